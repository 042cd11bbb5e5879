"""What the reader found in one picture, and whether that makes a trustworthy roll."""

import cmath
import math
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

Picture = np.ndarray[Any, np.dtype[Any]]
"""Height x width x 3 bytes, in OpenCV's blue, green, red order."""

Outline = tuple[tuple[float, float], ...]
"""The tray's corners, as fractions of the picture's width and height."""

DieProblem = Literal["not-fudge", "stacked", "cocked", "unsure"]
PictureProblem = Literal["too-dark", "blurred", "obstructed", "too-low"]

MOST_DICE = 12
OVERLAPPING = 0.9
"""A distance between top faces, in edges."""
SURELY_UNSTACKED = 0.02
"""Top faces that overlap only by foreshortening are no stack, if their chances of it sum to less."""
STRAY_ODDS = 30
"""To make the count, a doubtful die is dropped only if each that stays has this many times its odds."""
USUAL_THROW, LEAST_IF_USUAL = 4, 0.75
"""Tables throw four dice at least four times as often as five. So with four in view and no number given, the
odds that one hides another are a quarter of the decision's, and this confidence is within its threshold.
"""
FACE_TEXT = {1: "+", 0: "0", -1: "-"}

_PICTURE_MESSAGES: dict[PictureProblem, str] = {
    "too-dark": "The tray is too dark to read. Check the lamp, or add light.",
    "blurred": "The picture is blurred. Let the dice stop, and check the camera's focus.",
    "obstructed": "A hand or something else is over the tray. Move it away.",
    "too-low": "The camera is too low to see the tops of the dice. Look down on them from higher up.",
}
_DIE_MESSAGES: dict[str, tuple[str, str]] = {
    "not-fudge": ("One die is not a Fudge die. Take it out.", "{} dice are not Fudge dice. Take them out."),
    "stacked": (
        "One die is lying on another. Throw the top one again.",
        "{} dice are lying on others. Throw the top ones again.",
    ),
    "cocked": (
        "One die is leaning, not flat. Throw that one again.",
        "{} dice are leaning, not flat. Throw those again.",
    ),
    "unsure": (
        "One die is hard to read. Say what it shows.",
        "{} dice are hard to read. Say what they show.",
    ),
}


@dataclass(frozen=True)
class Die:
    """One die. `x` and `y` are the centre of its top face, and `size` its edge, in pixels."""

    face: int | None
    x: int
    y: int
    size: float
    confidence: float
    problem: DieProblem | None = None
    face_if_counted: int | None = None
    """The face, where the number of dice would settle the only doubt: that it is stacked, or no die."""
    perhaps_nothing: bool = False
    """It may be a shadow, a token or a mark on the floor."""
    pips: int | None = None
    """For an ordinary die, the likeliest number of pips. It is sure only if `face` is."""
    presence: float = 1
    """The chance that it is a die at all."""
    lean: tuple[float, float] = (0, 0)
    """Across and down the picture, in radians: how its top face is turned away from the camera."""
    colour: str | None = None
    """Of its body, as `#rrggbb`, once `colours.with_colours` has measured it."""
    stacked: float = 0
    """The chance that it lies on another."""
    scores: tuple[float, ...] = field(default=(), repr=False)
    """What the networks made of it, for the table memory to keep."""

    def counted(self) -> "Die":
        """The die as it reads once the number of dice is known to be right."""
        if self.face_if_counted is None:
            return self
        return replace(self, face=self.face_if_counted, problem=None, face_if_counted=None)

    def distance(self, other: "Die") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def distance_on_the_table(self, other: "Die") -> float:
        """In pixels, with the foreshortening undone."""
        gap = complex(other.x - self.x, other.y - self.y) * cmath.rect(1, -cmath.phase(complex(*self.lean)))
        return math.hypot(gap.real / math.cos(min(math.hypot(*self.lean), 1.2)), gap.imag)


@dataclass(frozen=True)
class View:
    """Where the camera is. `angled` means an upright picture from the side, read by the angled networks."""

    angled: bool = False
    tilt: tuple[float, float] = (0, 0)
    """The lean of a flat die at the picture's centre."""

    @property
    def angle(self) -> float:
        """Radians from vertical."""
        return math.hypot(*self.tilt)


@dataclass(frozen=True)
class Reading:
    """The dice from left to right. `expected` is how many there should be, if that is known."""

    dice: tuple[Die, ...]
    problem: PictureProblem | None = None
    expected: int | None = None
    view: View = View()
    usual: int | None = None
    """The table's usual number, if fewer are seen and dice of their set are easily missed."""

    def expecting(self, count: int | None) -> "Reading":
        """The same findings, held against another number of dice."""
        dice = self.dice if count is None else _without_strays(self.dice, count)
        # With every die accounted for, one that looks tall is not on another and a faint one is no shadow,
        # unless it overlaps a second: the two may be a stack. A lone die has no others to vouch for it.
        if _is_usual_throw(dice) if count is None else len(dice) == count > 1:
            counted = tuple(die if _overlaps(die, dice) else die.counted() for die in dice)
            dice = counted if all(die.problem in (None, "unsure") for die in counted) else dice
        return replace(self, dice=dice, expected=count)

    @property
    def may_lack_a_die(self) -> bool:
        return self.expected is None and self.usual is not None

    @property
    def reason(self) -> str | None:
        """Why this is no roll. `cocked` and `unsure` imply that the number of dice is right."""
        problems = {die.problem for die in self.dice}
        if self.problem:
            return self.problem
        if not self.dice:
            return "no-dice"
        if "not-fudge" in problems:
            return "not-fudge"
        if "stacked" in problems:
            return "stacked"
        if len(self.dice) > MOST_DICE or self.expected not in (None, len(self.dice)) or self.may_lack_a_die:
            return "wrong-count"
        return next((problem for problem in ("cocked", "unsure") if problem in problems), None)

    @property
    def status(self) -> Literal["read", "refused"]:
        return "refused" if self.reason else "read"

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces that are certain: all of them when the status is `read`."""
        return tuple(die.face for die in self.dice if die.face is not None)

    @property
    def total(self) -> int | None:
        return None if self.reason else sum(self.faces)

    @property
    def message(self) -> str:
        """The roll, or why there is none and what to do about it."""
        reason = self.reason
        if reason is None:
            total = f"{sum(self.faces):+d}" if self.total else "0"
            return f"{' '.join(FACE_TEXT[face] for face in self.faces)} = {total}"
        if self.problem:
            return _PICTURE_MESSAGES[self.problem]
        if reason == "no-dice":
            return "There are no dice in the tray. Throw them in."
        if reason == "wrong-count":
            return self.count_message
        affected = sum(die.problem == reason for die in self.dice)
        return _DIE_MESSAGES[reason][affected > 1].format(affected)

    @property
    def count_message(self) -> str:
        found = "is 1 die" if len(self.dice) == 1 else f"are {len(self.dice)} dice"
        if self.may_lack_a_die:
            return (
                f"The tower sees {len(self.dice)} of the usual {self.usual} dice. "
                "If no more were thrown, press the button. Otherwise type the roll in."
            )
        if self.expected is None:
            return f"There {found} in the tray, and {MOST_DICE} is the most. Throw fewer."
        advice = "Look for a stray or hidden die." if len(self.dice) < self.expected else "Throw again."
        return f"There {found} in the tray, and this roll takes {self.expected}. {advice}"


def _is_usual_throw(dice: tuple[Die, ...]) -> bool:
    doubtful = any(die.perhaps_nothing or die.confidence < LEAST_IF_USUAL for die in dice)
    return len(dice) == USUAL_THROW and not doubtful


def _overlaps(die: Die, dice: tuple[Die, ...]) -> bool:
    def distance(other: Die) -> float:
        flat = die.stacked + other.stacked < SURELY_UNSTACKED
        return die.distance_on_the_table(other) if flat else die.distance(other)

    return any(
        other is not die and distance(other) < OVERLAPPING * min(die.size, other.size) for other in dice
    )


def _without_strays(dice: tuple[Die, ...], count: int) -> tuple[Die, ...]:
    """The `count` likeliest dice, if the rest may all be nothing. Otherwise every die."""
    ranked = sorted(dice, key=lambda die: (die.perhaps_nothing, -die.presence))
    kept, strays = ranked[:count], ranked[count:]
    if not (kept and strays and strays[0].perhaps_nothing):
        return dice
    last, first = kept[-1].presence, strays[0].presence
    if kept[-1].perhaps_nothing and last * (1 - first) <= STRAY_ODDS * first * (1 - last):
        return dice
    return tuple(die for die in dice if any(die is other for other in kept))
