"""What the networks make of one candidate."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from vision.crops import CLASSES, Spot
from vision.faces import FACE_CLASSES, Shades
from vision.reading import Picture

CLASSIFIER_SAY, FACE_READER_SAY = 0.5, 0.6
"""The weights of the two networks' log odds on what a face shows."""
_ON_THE_FACE = [CLASSES.index(name) for name in FACE_CLASSES]


@dataclass(frozen=True, eq=False)
class Look:
    chances: Picture
    """Of each of `CLASSES`, by the classifier."""
    face_scores: Picture | None
    """Of each of `FACE_CLASSES`, by the face reader. It is not asked about what is plainly no die."""
    lean: Picture
    """Across and down the picture, and its likely error, in radians."""


@dataclass(frozen=True, eq=False)
class Opinion:
    spot: Spot
    heat: float
    looks: tuple[Look, ...]
    shades: Shades = field(default_factory=Shades)
    factors: Mapping[str, float] = field(default_factory=dict)

    def weighed(self, name: str, factor: float) -> Self:
        """With what the other dice say, as a factor on one class's odds."""
        return replace(self, factors={**self.factors, name: self.factors.get(name, 1) * factor})

    def chance(self, *names: str) -> float:
        return sum(map(self._chances.__getitem__, names))

    @property
    def shows_ink(self) -> bool:
        """Whether it is sure enough of a symbol to say what the set's ink is like."""
        return self.chance("minus", "plus") > 0.9

    @property
    def lean(self) -> Picture:
        return np.asarray(sum(look.lean for look in self.looks) / len(self.looks))

    @cached_property
    def _chances(self) -> dict[str, float]:
        chances = sum(look.chances for look in self.looks) / len(self.looks) + np.full(len(CLASSES), 1e-9)
        if scores := [look.face_scores for look in self.looks if look.face_scores is not None]:
            on_the_face = chances[_ON_THE_FACE]
            odds = on_the_face**CLASSIFIER_SAY * np.exp(FACE_READER_SAY * sum(scores) / len(scores))
            chances[_ON_THE_FACE] = odds / odds.sum() * on_the_face.sum()
        chances *= [self.factors.get(name, 1) for name in CLASSES]
        return dict(zip(CLASSES, (chances / chances.sum()).tolist(), strict=True))
