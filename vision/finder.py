"""Runs the detector at whichever scales a picture needs, and the classifier on what it proposes."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from vision.decision.features import Recall
from vision.detection import blocks, quality
from vision.detection.candidates import distinct, is_clear, is_likely
from vision.detection.classifier import CERTAIN, Classifier
from vision.detection.crops import BELOW_THE_PICTURE, PIP_CLASSES, Place, Spot
from vision.detection.detector import CLOSE_SIDE, FAR_SIDE, USUAL_SIDE, Candidate, Search, search
from vision.detection.networks import Network, shared_network
from vision.detection.prediction import FACES, FUDGE_FACES, Prediction
from vision.memory.tray_memory import TrayChange
from vision.reading import Die, Outline, Picture, Reading, View

COMFORTABLE = (15, 42)
"""Die edges, in pixels at the detector's usual scale, that need no second search at another."""
CLOSE_UP = 2 * COMFORTABLE[1]
"""A die that is larger than this fills over a quarter of the picture's width, and needs a third scale."""
BEST_WHEN_ANGLED = 32
"""From the side, a top face is foreshortened and abuts other dice's sides. The detector needs this edge."""
OTHER_SIDES = (384, 208, CLOSE_SIDE)
"""A die that the detector misses at one scale is usually found at one of these."""
STRONG_HEAT = 0.6
"""So strong a candidate is classified even where the tray seems bare: a die may be remembered with it."""


@dataclass
class Examination:
    """A reading with the work that led to it."""

    reading: Reading = field(default_factory=lambda: Reading(()))
    searches: list[Search] = field(default_factory=list)
    predictions: list[Prediction] = field(default_factory=list)
    view: View = field(default_factory=View)
    recall: Recall = field(default_factory=Recall)
    nadir: Place = (0, 0)
    """Where the camera was taken to be when the close-ups were cut."""

    @property
    def candidates(self) -> list[Prediction]:
        """One prediction for each thing that may be a die."""
        return distinct(self.predictions, self.view.angled)

    def hand_map(self, picture: Picture, dice: tuple[Die, ...]) -> Picture:
        """At the usual scale, a die in close-up passes for a hand. So its own scale is used."""
        least = CLOSE_UP * max(picture.shape) / USUAL_SIDE
        close = dice and all(die.size > least and not die.problem for die in dice)
        return (min(self.searches, key=lambda one: one.side) if close else self.searches[0]).hand


@dataclass(frozen=True)
class Request:
    picture: Picture
    outline: Outline | None
    pips: bool
    change: TrayChange | None = None


class Finder:
    """Holds the networks. A `nadir` of `BELOW_THE_PICTURE` chooses the angled ones, loaded at first need."""

    def __init__(self, models: Path) -> None:
        self._models = models
        self._classifier = Classifier(models / "overhead", angled=False)

    @cached_property
    def _angled_classifier(self) -> Classifier:
        return Classifier(self._models / "angled", angled=True)

    def detect(self, picture: Picture, nadir: Place = (0, 0), side: int = USUAL_SIDE) -> Search:
        angled = nadir == BELOW_THE_PICTURE
        path = self._models / ("angled" if angled else "overhead") / "detector.onnx"
        # A network keeps the buffers of its largest input, which at `CLOSE_SIDE` are over 10 MB.
        detector = Network(path) if side > USUAL_SIDE else shared_network(path)
        return search(detector, picture, side, spacing=0.42) if angled else search(detector, picture, side)

    def find(self, request: Request, nadir: Place) -> Examination:
        """At the usual scale, and again at another if the dice are large, small or absent."""
        work = Examination(view=View(angled=nadir == BELOW_THE_PICTURE), nadir=nadir)
        self._search(work, request, USUAL_SIDE)
        if max(_clear_sizes(work, request.picture), default=math.inf) > COMFORTABLE[1]:
            self._search(work, request, FAR_SIDE)
            if max(_clear_sizes(work, request.picture), default=math.inf) > CLOSE_UP:
                self._search_for_close_up(work, request)
        if work.view.angled:
            self._search_closer(work, request)
        elif min(_clear_sizes(work, request.picture), default=0) < COMFORTABLE[0]:
            self._search(work, request, CLOSE_SIDE)
        if not (work.view.angled or request.change):
            self._look_into_blocks(work, request)
        return work

    def find_missing(self, work: Examination, request: Request, count: int) -> None:
        """Try other scales while there are some dice, but fewer than `count`.

        What only this finds has a heat of 0, so that the decision knows that it was hunted for.
        """
        searched = {search.side for search in work.searches}
        for side in (side for side in OTHER_SIDES if side not in searched):
            dice = [one.spot for one in work.candidates if is_likely(one)]
            if not 0 < len(dice) < count:
                return
            size = statistics.median(spot.size for spot in dice)
            for candidate in self.detect(request.picture, work.nadir, side).candidates:
                spot = replace(candidate.spot, size=size)
                apart = all(spot.distance(die) > 0.6 * size for die in dice)
                if 0.6 < candidate.spot.size / size < 1.6 and apart and not _was_tried(spot, work):
                    self.add(work, request, Candidate(spot, 0))

    def add(self, work: Examination, request: Request, candidate: Candidate) -> None:
        """Classify a candidate, unless it lies outside the tray or is a mark on its floor."""
        picture, pips, nadir = request.picture, request.pips, work.nadir
        if not quality.within(request.outline, picture, candidate.spot):
            return
        if request.change and candidate.heat < STRONG_HEAT and request.change.is_bare(candidate.spot):
            return
        if nadir == BELOW_THE_PICTURE:
            work.predictions.append(self._angled_classifier.classify(picture, candidate, nadir, pips))
            return
        prediction = self._classifier.classify(picture, candidate, nadir, pips)
        if pips and prediction.chance(*FUDGE_FACES, "nothing") < CERTAIN:
            # Only the angled networks can count pips, and they have learnt to from overhead too.
            counted = self._angled_classifier.classify(
                picture, replace(candidate, spot=prediction.spot), nadir, pips
            )
            if max(counted.chance(*PIP_CLASSES), prediction.chance("foreign")) > 0.3:
                prediction = counted
        work.predictions.append(prediction)

    def _search(self, work: Examination, request: Request, side: int) -> None:
        work.searches.append(self.detect(request.picture, work.nadir, side))
        known = [one.spot for one in work.predictions if _is_settled(one)]
        earlier = len(work.predictions)
        for candidate in work.searches[-1].candidates:
            spot = candidate.spot
            if not any(spot.distance(old) < 0.4 * old.size and spot.size < 1.5 * old.size for old in known):
                self.add(work, request, candidate)
        for resized in list(_resized(work.predictions[earlier:], work.predictions)):
            self.add(work, request, resized)

    def _search_for_close_up(self, work: Examination, request: Request) -> None:
        """At this scale an empty tray passes for a blank die. So it needs a mark, or a die seen before."""
        earlier = list(work.predictions)
        self._search(work, request, FAR_SIDE // 2)
        marked = any(
            one.chance(*FACES) - one.chance("blank") > 0.5 for one in work.predictions[len(earlier) :]
        )
        if not (marked or any(map(is_clear, earlier))):
            work.predictions = earlier

    def _look_into_blocks(self, work: Examination, request: Request) -> None:
        """Four dice in a square can pass for one large die, and a blank among them for none."""
        dice = list(filter(is_likely, work.candidates))
        if len(dice) < blocks.FEWEST_TO_COMPARE:
            searches = {one.side: one for one in work.searches}
            for die in dice:
                side = blocks.side_to_part(die.spot, request.picture)
                if side not in searches:
                    searches[side] = self.detect(request.picture, work.nadir, side)
                self._split_if_a_block(work, request, die.spot, searches[side])
        clear = [one.spot for one in work.candidates if is_clear(one)]
        work.predictions = [
            one for one in work.predictions if sum(blocks.is_part(die, one.spot) for die in clear) < 2
        ]
        for candidate in blocks.fourth_corners(list(filter(is_likely, work.candidates))):
            self.add(work, request, candidate)

    def _split_if_a_block(self, work: Examination, request: Request, whole: Spot, closer: Search) -> None:
        inside = Examination(nadir=work.nadir)
        for candidate in closer.candidates:
            if blocks.is_part(candidate.spot, whole):
                self.add(inside, request, candidate)
        if sum(map(is_clear, inside.candidates)) > 1:
            outside = [one for one in work.predictions if not blocks.is_inside(one.spot, whole)]
            work.predictions = outside + inside.predictions

    def _search_closer(self, work: Examination, request: Request) -> None:
        """An angled picture again, at the scale that suits its dice. Those found replace doubtful ones."""
        # A block of dice can pass for one large die of another kind, whose size would mislead.
        sizes = [one.spot.size for one in work.predictions if is_clear(one) and one.chance("foreign") < 0.5]
        side = max(request.picture.shape) * BEST_WHEN_ANGLED / min(sizes) if sizes else CLOSE_SIDE
        if side < USUAL_SIDE * 1.15:
            return
        earlier = len(work.predictions)
        self._search(work, request, int(min(side, CLOSE_SIDE)))
        closer = [one.spot for one in work.predictions[earlier:] if is_clear(one)]
        work.predictions[:earlier] = [
            one
            for one in work.predictions[:earlier]
            if _is_settled(one)
            or all(one.spot.distance(spot) > 0.6 * max(one.spot.size, spot.size) for spot in closer)
        ]


def _is_settled(prediction: Prediction) -> bool:
    return prediction.certainty > CERTAIN and is_clear(prediction)


def _was_tried(spot: Spot, work: Examination) -> bool:
    return any(
        spot.distance(one.spot) < 0.1 * spot.size and abs(math.log(one.spot.size / spot.size)) < 0.1
        for one in work.predictions
    )


def _resized(fresh: list[Prediction], everything: list[Prediction]) -> Iterator[Candidate]:
    """The detector may take a symbol for the whole die, so weak candidates are tried at the others' size."""
    clear = [one.spot.size for one in everything if one.chance("nothing") < 0.05]
    for prediction in fresh:
        spot = prediction.spot
        size = statistics.median(clear) if clear else spot.size * 1.5
        weak = prediction.heat > 0.15 and prediction.chance("nothing") > 0.1
        if weak and 0.14 < abs(math.log(size / spot.size)) < 1:
            yield Candidate(replace(spot, size=size), prediction.heat)


def _clear_sizes(work: Examination, picture: Picture) -> list[float]:
    """In pixels at the detector's usual scale."""
    return [one.spot.size * USUAL_SIDE / max(picture.shape) for one in work.predictions if is_clear(one)]
