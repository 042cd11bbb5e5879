"""Picture in, reading out: find, classify, judge."""

from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from vision import quality
from vision.classifier import Opinion, classify
from vision.crops import Spot, cut
from vision.finder import Search, search
from vision.judging import NO_DIE, judge
from vision.networks import MODELS, Network
from vision.reading import Die, Outline, Picture, PictureProblem, Reading

USUAL_LOOK, CLOSE_LOOK, FAR_LOOK = 288, 512, 144
"""The long side that the picture is shrunk to for the detector."""
COMFORTABLE = (15, 48)
"""Die edges, in pixels of the usual look, that need no second look at another scale."""


@dataclass
class Examination:
    """A reading with the work that led to it."""

    reading: Reading
    searches: list[Search] = field(default_factory=list)
    opinions: list[Opinion] = field(default_factory=list)


class Reader:
    """Use one per thread. `empty` is the tray with no dice: what passes for a die there is scenery."""

    def __init__(self, empty: Picture | None = None, models: Path = MODELS) -> None:
        self._detector = Network(models / "detector.onnx")
        self._classifier = Network(models / "classifier.onnx")
        self._empty = empty
        self._scenery: tuple[Die, ...] = ()
        if empty is not None:
            self._scenery = self.read(empty).dice

    def read(self, picture: Picture, expected: int | None = None, outline: Outline | None = None) -> Reading:
        return self.examine(picture, outline).reading.expecting(expected)

    def glance(self, picture: Picture) -> Search:
        """The first stage alone, which is enough to follow dice and hands in motion."""
        return search(self._detector, picture, USUAL_LOOK)

    def examine(self, picture: Picture, outline: Outline | None = None) -> Examination:
        if quality.highlights(picture) < quality.DARKEST:
            return Examination(Reading((), "too-dark"))
        work = Examination(Reading(()))
        dice = self._look(work, picture, outline, USUAL_LOOK)
        sizes = [die.size * USUAL_LOOK / max(picture.shape) for die in dice if die.confidence > 0.5]
        if min(sizes, default=0) < COMFORTABLE[0]:
            dice = self._look(work, picture, outline, CLOSE_LOOK)
        if max(sizes, default=np.inf) > COMFORTABLE[1]:
            dice = self._look(work, picture, outline, FAR_LOOK)
        work.reading = Reading(dice, _picture_problem(work, picture, outline, dice))
        return work

    def _look(
        self, work: Examination, picture: Picture, outline: Outline | None, side: int
    ) -> tuple[Die, ...]:
        work.searches.append(search(self._detector, picture, side))
        known = [opinion.spot for opinion in work.opinions if opinion.chance("nothing") < 0.05]
        for candidate in work.searches[-1].candidates:
            spot = candidate.spot
            seen = any(
                spot.distance(other) < 0.4 * other.size and spot.size < 1.5 * other.size for other in known
            )
            if not seen and quality.within(outline, picture, spot.x, spot.y):
                work.opinions.append(classify(self._classifier, picture, candidate))
        return tuple(die for die in judge(work.opinions) if not self._is_scenery(picture, die))

    def _is_scenery(self, picture: Picture, die: Die) -> bool:
        if self._empty is None or self._empty.shape != picture.shape:
            return False
        for thing in self._scenery:
            if die.distance(thing) < 0.3 * thing.size:
                now = cut(picture, Spot(die.x, die.y, thing.size), np.eye(2))
                before = cut(self._empty, Spot(thing.x, thing.y, thing.size), np.eye(2))[6:-6, 6:-6]
                return bool(cv2.matchTemplate(now, before, cv2.TM_CCOEFF_NORMED).max() > 0.93)
        return False


def _picture_problem(
    work: Examination, picture: Picture, outline: Outline | None, dice: tuple[Die, ...]
) -> PictureProblem | None:
    if any(die.problem is None for die in dice):
        blurred = False
    elif dice:
        blur = [opinion.chance("blurred") for opinion in work.opinions if opinion.chance("nothing") < NO_DIE]
        blurred = bool(np.mean(blur) > 0.4)
    else:
        blurred = quality.sharpness(picture) < quality.SOFTEST
    if quality.obstructed(work.searches[0].hand, picture, outline, dice):
        return "obstructed"
    return "blurred" if blurred else None
