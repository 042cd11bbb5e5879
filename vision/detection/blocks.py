"""Where to look for dice that lie in a tight square."""

from collections.abc import Iterator
from itertools import permutations

from vision.detection.crops import Spot
from vision.detection.detector import CLOSE_SIDE, Candidate
from vision.detection.prediction import Prediction
from vision.reading import Picture

FEWEST_TO_COMPARE = 3
"""With fewer dice in view, a block's size does not stand out from the others'."""
BEST_EDGE = 26
"""In pixels, for the detector to part touching dice."""


def side_to_part(whole: Spot, picture: Picture) -> int:
    """The detector's scale for dice of half this size."""
    return int(min(max(picture.shape) * BEST_EDGE * 2 / whole.size, CLOSE_SIDE))


def is_inside(spot: Spot, whole: Spot) -> bool:
    return spot.distance(whole) < 0.6 * whole.size


def is_part(spot: Spot, whole: Spot) -> bool:
    """Whether it may be one die of a block."""
    return is_inside(spot, whole) and spot.size < 0.7 * whole.size


def fourth_corners(dice: list[Prediction]) -> Iterator[Candidate]:
    """The free place beside each three dice that touch in an L."""
    for middle, first, last in permutations(dice, 3):
        corner, size = middle.spot, middle.spot.size
        if max(corner.distance(first.spot), corner.distance(last.spot)) > 1.3 * size:
            continue
        one, other = (complex(die.spot.x - corner.x, die.spot.y - corner.y) for die in (first, last))
        fourth = Spot(corner.x + (one + other).real, corner.y + (one + other).imag, size)
        if abs(one * 1j - other) < 0.3 * size and not any(is_inside(die.spot, fourth) for die in dice):
            yield Candidate(fourth, min(middle.heat, first.heat, last.heat))
