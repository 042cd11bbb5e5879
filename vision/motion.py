"""What moved between two frames, whatever the light did meanwhile."""

import cv2
import numpy as np

from vision.reading import Picture

LONG_SIDE = 160
LEAST_CHANGE, MOST_NOISE = 0.09, 0.35
"""In the logarithm of local contrast."""
EDGE_ALLOWANCE = 0.22
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 24)


def texture(frame: Picture) -> Picture:
    """A thumbnail of local contrast, which a soft shadow or a flicker leaves nearly as it was."""
    scale = LONG_SIDE / max(frame.shape)
    size = max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))
    grey = cv2.cvtColor(cv2.resize(frame, (size[0] * 2, size[1] * 2)), cv2.COLOR_BGR2GRAY)
    logarithm = cv2.LUT(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), _LOGARITHMS)
    return cv2.subtract(logarithm, cv2.blur(logarithm, (7, 7)))


def changes(before: Picture, after: Picture) -> Picture:
    """Where two textures differ by more than the camera's noise."""
    if before.shape != after.shape:
        return np.ones(after.shape, bool)
    difference = cv2.absdiff(before, after)
    # Not the median: noise is strongest in the dark parts, which may be few.
    sampled = np.sort(difference[::4, ::4], axis=None)
    noise = float(sampled[len(sampled) * 9 // 10])
    # A trembling camera or a change of light alters an edge by a part of its own strength.
    edges = cv2.dilate(np.abs(before), np.ones((3, 3), np.uint8))
    return np.asarray(difference - edges * EDGE_ALLOWANCE > min(max(noise * 5, LEAST_CHANGE), MOST_NOISE))
