"""Second stage: what each candidate is, from several looks at its close-up."""

import math
from dataclasses import dataclass, field

import numpy as np

from vision.crops import CLASSES, SIDE, SPAN, USUAL_LOG_LEAN_ERROR, Spot, as_input, crop_axes, cut
from vision.finder import Candidate
from vision.networks import Network
from vision.reading import Picture

LOOKS = ((-0.1, False), (0.1, True), (0.35, False), (-0.35, True), (0.2, False), (-0.2, True))
"""The turn in radians, and whether mirrored. Only a doubtful candidate gets them all."""
CERTAIN = 0.97
NOTHING, COCKED = CLASSES.index("nothing"), CLASSES.index("cocked")
_TOP = slice(round(SIDE / 2 * (1 - 0.6 / SPAN)), round(SIDE / 2 * (1 + 0.6 / SPAN)))
_SLOPES = np.array([(1, x, y) for y in range(SIDE)[_TOP] for x in range(SIDE)[_TOP]], np.float32)
_EVEN_SLOPE = _SLOPES @ np.linalg.pinv(_SLOPES)


@dataclass
class Opinion:
    spot: Spot
    heat: float
    burnt: float = 0
    """The share of the top face that is too bright for the camera."""
    darkest: int = 0
    """The level of its darkest point."""
    roughness: float = 255
    """How far the top face strays from an even slope of light, in levels."""
    looks: list[Picture] = field(default_factory=list)
    """From each look, the probabilities of `CLASSES`."""
    leans: list[Picture] = field(default_factory=list)
    """From each look, the lean across and down the picture, and its likely error, in radians."""
    _factors: dict[str, float] = field(default_factory=dict)
    _total: Picture = field(default_factory=lambda: np.zeros(len(CLASSES)))

    def add(self, chances: Picture, lean: Picture) -> None:
        self.looks.append(chances)
        self.leans.append(lean)
        self._total += chances

    def weigh(self, name: str, factor: float) -> None:
        """Take in what the other dice say, as a factor on one class's odds. It replaces any before."""
        self._factors[name] = factor

    def chance(self, *names: str) -> float:
        weights = self._total.tolist()
        for name, factor in self._factors.items():
            weights[CLASSES.index(name)] *= factor
        return float(sum(weights[CLASSES.index(name)] for name in names) / sum(weights))

    @property
    def settled(self) -> bool:
        agreed = np.min(self.looks, axis=0)
        return bool(agreed[NOTHING] > CERTAIN or (len(self.looks) > 1 and agreed.max() > CERTAIN))


def classify(classifier: Network, picture: Picture, candidate: Candidate) -> Opinion:
    opinion = Opinion(candidate.spot, candidate.heat)
    for turn, mirrored in LOOKS:
        spot = opinion.spot
        axes = crop_axes(picture, spot, turn, mirrored)
        crop = cut(picture, spot, axes)
        outputs = classifier(np.ascontiguousarray(as_input(crop, picture, spot).transpose(2, 0, 1)[None]))[0]
        scores, correction, lean, log_error = outputs[:-6], outputs[-6:-3], outputs[-3:-1], outputs[-1]
        odds = np.exp(scores - scores.max())
        opinion.add(odds / odds.sum(), np.append(axes @ lean, math.exp(log_error + USUAL_LOG_LEAN_ERROR)))
        if len(opinion.looks) <= 2 and opinion.looks[-1][NOTHING] < 0.5:
            opinion.spot = _recentred(picture, spot, axes, correction.clip(-0.3, 0.3))
        if opinion.settled:
            break
    top = crop[_TOP, _TOP]
    opinion.burnt = float(((top.min(axis=2) > 235) & (top.max(axis=2) > 250)).mean())
    opinion.darkest = int(top.max(axis=2).min())
    colours = top.reshape(-1, 3).astype(np.float32)
    opinion.roughness = float((colours - _EVEN_SLOPE @ colours).std(axis=0).max())
    return opinion


def _recentred(picture: Picture, spot: Spot, axes: Picture, correction: Picture) -> Spot:
    across, down = axes @ correction[:2] * spot.size
    return Spot(
        min(max(spot.x + across, 0), picture.shape[1] - 1),
        min(max(spot.y + down, 0), picture.shape[0] - 1),
        spot.size * math.exp(correction[2]),
    )
