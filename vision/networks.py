"""The two shipped networks, run by OpenCV."""

from pathlib import Path

import cv2

from vision.reading import Picture

MODELS = Path(__file__).parent / "models"


class Network:
    """One ONNX file. Not for use from two threads at once."""

    def __init__(self, path: Path) -> None:
        # From bytes, because OpenCV cannot open every path that Python can.
        self._model = bytearray(path.read_bytes())
        self._by_shape: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def __call__(self, batch: Picture) -> Picture:
        # OpenCV plans its buffers anew whenever the input's shape changes, which costs more than
        # the run itself, so the last few shapes each keep a network.
        net = self._by_shape.pop(batch.shape, None) or cv2.dnn.readNetFromONNX(self._model)  # type: ignore[call-overload]
        self._by_shape[batch.shape] = net
        if len(self._by_shape) > 4:
            del self._by_shape[next(iter(self._by_shape))]
        net.setInput(batch)
        return net.forward()
