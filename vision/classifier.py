"""Second stage: what each candidate is, from several looks at its close-up and at its top face."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.crops import (
    CLASSES,
    MEASURES,
    USUAL_LOG_LEAN_ERROR,
    Place,
    Spot,
    as_input,
    crop_axes,
    cut,
    place_of,
)
from vision.faces import FACE_SIDE, FACE_SPAN, as_face_input, shades_of
from vision.finder import Candidate
from vision.networks import Network
from vision.opinion import Look, Opinion
from vision.reading import Picture

LOOKS = ((-0.1, False), (0.1, True), (0.35, False), (-0.35, True), (0.2, False), (-0.2, True))
"""The turn in radians, and whether mirrored. Only a doubtful candidate gets them all."""
CERTAIN, CERTAIN_AT_ONCE = 0.97, 0.99
NOTHING, COCKED = CLASSES.index("nothing"), CLASSES.index("cocked")


class Classifier:
    def __init__(self, models: Path) -> None:
        self._classifier = Network(models / "classifier.onnx")
        self._face_reader = Network(models / "faces.onnx")

    def classify(self, picture: Picture, candidate: Candidate, nadir: Place = (0, 0)) -> Opinion:
        opinion = Opinion(candidate.spot, candidate.heat, ())
        for turn, mirrored in LOOKS:
            opinion = self._look_again(picture, opinion, nadir, turn, mirrored)
            if settled(opinion):
                break
        if opinion.chance("nothing") > CERTAIN:
            return opinion
        return replace(opinion, shades=shades_of(cut(picture, opinion.spot, np.eye(2), FACE_SIDE, FACE_SPAN)))

    def _look_again(
        self, picture: Picture, before: Opinion, nadir: Place, turn: float, mirrored: bool
    ) -> Opinion:
        spot, face_scores = before.spot, None
        place = place_of(picture, spot, nadir)
        axes = crop_axes(place, turn, mirrored)
        outputs = _run(self._classifier, as_input(cut(picture, spot, axes), place))
        chances, measures = np.exp(_log_chances(outputs[: len(CLASSES)])), outputs[-len(MEASURES) :]
        if len(before.looks) < 2 and chances[NOTHING] < 0.5:
            spot = _recentred(picture, spot, axes, measures[:3].clip(-0.3, 0.3))
        if chances[NOTHING] < CERTAIN:
            # The face reader has no use for a direction, so its looks are turned further apart.
            face = cut(picture, spot, crop_axes(place, turn * 4, mirrored), FACE_SIDE, FACE_SPAN)
            face_scores = _log_chances(_run(self._face_reader, as_face_input(face)))
        lean = np.append(axes @ measures[3:5], math.exp(measures[5] + USUAL_LOG_LEAN_ERROR))
        return replace(before, spot=spot, looks=(*before.looks, Look(chances, face_scores, lean)))


def settled(opinion: Opinion) -> bool:
    agreed = np.min([look.chances for look in opinion.looks], axis=0)
    best = int(agreed.argmax())
    least = CERTAIN_AT_ONCE if len(opinion.looks) == 1 and best != NOTHING else CERTAIN
    return bool(agreed[best] > least and opinion.chance(CLASSES[best]) > least)


def _run(network: Network, crop: Picture) -> Picture:
    return np.asarray(network(np.ascontiguousarray(crop.transpose(2, 0, 1)[None]))[0])


def _log_chances(scores: Picture) -> Picture:
    return np.asarray(scores - np.logaddexp.reduce(scores))


def _recentred(picture: Picture, spot: Spot, axes: Picture, correction: Picture) -> Spot:
    across, down = axes @ correction[:2] * spot.size
    return Spot(
        min(max(spot.x + across, 0), picture.shape[1] - 1),
        min(max(spot.y + down, 0), picture.shape[0] - 1),
        spot.size * math.exp(correction[2]),
    )
