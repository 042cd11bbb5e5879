"""Close-ups as the classifier sees them. Training and reading share this, so they cannot drift apart."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.reading import Picture

SIDE = 48
SPAN = 1.9
"""A close-up's width in die edges: room for the side faces, and for whatever the die leans on."""

CLASSES = ("minus", "blank", "plus", "cocked", "stacked", "foreign", "hidden", "blurred", "nothing")
MEASURES = ("right", "down", "log size", "lean right", "lean down", "log lean error")
"""What the classifier gives after its scores: how to centre the close-up, and how the die lies."""
USUAL_LOG_LEAN_ERROR = -2.0


@dataclass(frozen=True)
class Spot:
    """Where a die's top face is thought to be, and its edge, in pixels."""

    x: float
    y: float
    size: float

    def distance(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def crop_axes(picture: Picture, spot: Spot, turn: float = 0, mirrored: bool = False) -> Picture:
    """The picture's directions of a close-up's right and down, as columns.

    Right points away from the picture's centre. A flat die then shows its side on the left
    wherever it lies, and one that shows any other side is leaning.
    """
    angle = math.atan2(spot.y - picture.shape[0] / 2, spot.x - picture.shape[1] / 2) + turn
    cos, sin, flip = math.cos(angle), math.sin(angle), -1 if mirrored else 1
    return np.array([[cos, -sin * flip], [sin, cos * flip]])


def cut(picture: Picture, spot: Spot, axes: Picture) -> Picture:
    """SIDE x SIDE x 3 bytes. Beyond the picture's edge, the edge is repeated."""
    step = spot.size * SPAN / SIDE
    if step > 4:
        picture, spot = shrunk_around(picture, spot, int(step / 2))
        step = spot.size * SPAN / SIDE
    # Sampling twice as finely and averaging keeps a hairline symbol from falling between pixels.
    side = SIDE * 2 if step > 1.25 else SIDE
    linear = axes * (step * SIDE / side)
    origin = np.array([spot.x, spot.y]) - linear.sum(axis=1) * (side - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(
        picture, np.column_stack([linear, origin]), (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return crop if side == SIDE else cv2.resize(crop, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def shrunk_around(picture: Picture, spot: Spot, factor: int) -> tuple[Picture, Spot]:
    reach = int(spot.size * SPAN * 0.75)
    left, top = (
        min(max(int(at) - reach, 0), max(limit - reach, 0))
        for at, limit in ((spot.x, picture.shape[1]), (spot.y, picture.shape[0]))
    )
    patch = picture[top : top + 2 * reach, left : left + 2 * reach]
    patch = cv2.resize(patch, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    x, y = (spot.x - left + 0.5) / factor - 0.5, (spot.y - top + 0.5) / factor - 0.5
    return patch, Spot(x, y, spot.size / factor)


def as_input(crop: Picture, picture: Picture, spot: Spot) -> Picture:
    """SIDE x SIDE x 4: the colours at a standard contrast, and how far from the centre the die lies."""
    mean, spread = cv2.meanStdDev(crop[SIDE // 6 : -SIDE // 6, SIDE // 6 : -SIDE // 6])
    gain = 1 / (float(spread.mean()) + 6)
    height, width = picture.shape[:2]
    off_centre = math.hypot(spot.x - width / 2, spot.y - height / 2) / max(width, height)
    mix = np.zeros((4, 4), np.float32)
    mix[0, 0] = mix[1, 1] = mix[2, 2] = gain
    # Some of the mean stays in, since a colour is evidence too: skin, or a shadow's grey.
    mix[:3, 3] = -(mean[:, 0] * 0.7 + mean.mean() * 0.25) * gain
    mix[3, 3] = off_centre * 5 - 1.3
    return cv2.transform(crop.astype(np.float32), mix)
