"""Second stage: what each candidate is, from several looks at its close-up."""

import math
from dataclasses import dataclass, field

import numpy as np

from vision.crops import CLASSES, Spot, as_input, crop_axes, cut
from vision.finder import Candidate
from vision.networks import Network
from vision.reading import Picture

LOOKS = ((-0.1, False), (0.1, True), (0.35, False), (-0.35, True), (0.2, False), (-0.2, True))
"""The turn in radians, and whether mirrored. Only a doubtful candidate gets them all."""
CERTAIN = 0.99
NOTHING = CLASSES.index("nothing")


@dataclass
class Opinion:
    """`looks` holds the probabilities of `CLASSES` from each look."""

    spot: Spot
    heat: float
    looks: list[Picture] = field(default_factory=list)

    def chance(self, *names: str) -> float:
        return sum(float(look[CLASSES.index(name)]) for look in self.looks for name in names) / len(
            self.looks
        )

    @property
    def settled(self) -> bool:
        agreed = np.min(self.looks, axis=0)
        return bool(agreed[NOTHING] > CERTAIN or (len(self.looks) > 1 and agreed.max() > CERTAIN))


def classify(classifier: Network, picture: Picture, candidate: Candidate) -> Opinion:
    opinion = Opinion(candidate.spot, candidate.heat)
    for turn, mirrored in LOOKS:
        spot = opinion.spot
        axes = crop_axes(picture, spot, turn, mirrored)
        planes = as_input(cut(picture, spot, axes), picture, spot).transpose(2, 0, 1)
        outputs = classifier(np.ascontiguousarray(planes[None]))[0]
        odds = np.exp(outputs[: len(CLASSES)] - outputs[: len(CLASSES)].max())
        opinion.looks.append(odds / odds.sum())
        if len(opinion.looks) <= 2 and opinion.looks[-1][NOTHING] < 0.5:
            opinion.spot = _recentred(picture, spot, axes, outputs[len(CLASSES) :][:3].clip(-0.3, 0.3))
        if opinion.settled:
            break
    return opinion


def _recentred(picture: Picture, spot: Spot, axes: Picture, correction: Picture) -> Spot:
    across, down = axes @ correction[:2] * spot.size
    return Spot(
        min(max(spot.x + across, 0), picture.shape[1] - 1),
        min(max(spot.y + down, 0), picture.shape[0] - 1),
        spot.size * math.exp(correction[2]),
    )
