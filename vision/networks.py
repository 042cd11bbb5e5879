"""The shipped networks, run by OpenCV."""

from pathlib import Path

import cv2
import numpy as np

from vision.reading import Picture

MODELS = Path(__file__).parent / "models"


class Network:
    """One ONNX file. Not for use from two threads at once."""

    def __init__(self, path: Path) -> None:
        # From bytes, because OpenCV cannot open every path that Python can.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))

    def __call__(self, batch: Picture) -> Picture:
        self._net.setInput(batch)
        return self._net.forward()
