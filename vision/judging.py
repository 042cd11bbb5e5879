"""Third stage: from opinions to dice. The limits are set on simulated validation throws."""

import math
import statistics
from dataclasses import replace

from vision.classifier import Opinion
from vision.leaning import weigh_leans
from vision.reading import Die, DieProblem, Picture

FACES = {"minus": -1, "blank": 0, "plus": 1}

HEAT_WEIGHT, INDISTINCT_WEIGHT = 0.45, -2.2
"""From a logistic regression of whether a candidate is a die on what the two networks say."""
LEAST_PRESENCE = 0.2
SMOOTH = 3
"""No symbol that can be seen leaves a top face this close to an even slope of light, in levels."""
MOST_RIVALRY = 0.02
"""The most that a sure die may be given for its other two faces together."""
MOST_DOUBT = {"foreign": 0.25, "stacked": 0.5, "cocked": 0.25, "hidden": 0.15, "blurred": 0.3, "nothing": 0.3}
LEAST_CONFIDENCE, LEAST_CONFIDENCE_ALONE = 0.6, 0.92
"""A single die has no others to bear out its size and lean."""
SAME_DIE, OVERLAPPING = 0.45, 0.7
"""Distances between top faces, in edges."""
MOST_SIZE_RATIO = 1.7
MOST_BURNT, DARK_INK = 0.5, 130
SURELY_STACKED = 0.85
RAISED = 1.03
"""A die on another is nearer the camera, and looks at least this much larger than the rest."""

_PROBLEMS: dict[str, DieProblem] = {"foreign": "not-fudge", "stacked": "stacked", "cocked": "cocked"}


def presence(opinion: Opinion) -> float:
    """Roughly the log odds that a candidate is a die."""
    indistinct = INDISTINCT_WEIGHT * opinion.chance("hidden", "blurred")
    return _log_odds(1 - opinion.chance("nothing")) + HEAT_WEIGHT * _log_odds(opinion.heat) + indistinct


def judge(opinions: list[Opinion], picture: Picture) -> tuple[Die, ...]:
    distinct = _of_one_size(
        _distinct([opinion for opinion in opinions if presence(opinion) > LEAST_PRESENCE])
    )
    weigh_leans(distinct, picture)
    _weigh_sizes(distinct)
    for opinion in distinct:
        for symbol in ("minus", "plus"):
            opinion.weigh(symbol, 0.1 if opinion.roughness < SMOOTH else 1)
    dice = _dice(_without_dice_beneath(distinct))
    return tuple(sorted(dice, key=lambda die: (die.x, die.y)))


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))


def _vagueness(opinion: Opinion) -> float:
    return opinion.chance("nothing", "hidden", "blurred")


def _distinct(opinions: list[Opinion]) -> list[Opinion]:
    """The most decided opinion of each die."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda one: -max(map(one.chance, (*FACES, *_PROBLEMS)))):
        if all(opinion.spot.distance(other.spot) > SAME_DIE * other.spot.size for other in kept):
            kept.append(opinion)
    return kept


def _of_one_size(opinions: list[Opinion]) -> list[Opinion]:
    """Something far larger or smaller than the clear dice is scenery, unless it is as clearly a die."""
    clear = [opinion.spot.size for opinion in opinions if _vagueness(opinion) < 0.05]
    if not clear:
        return opinions
    usual = statistics.median(clear)
    return [
        opinion
        for opinion in opinions
        if 1 / MOST_SIZE_RATIO < opinion.spot.size / usual < MOST_SIZE_RATIO or _vagueness(opinion) < 0.05
    ]


def _weigh_sizes(opinions: list[Opinion]) -> None:
    for opinion in opinions:
        others = [other.spot.size for other in opinions if other is not opinion and _vagueness(other) < 0.5]
        if others:
            raised = opinion.spot.size > RAISED * statistics.median(others)
            opinion.weigh("stacked", 1 if raised else 0.25)


def _without_dice_beneath(opinions: list[Opinion]) -> list[Opinion]:
    """Of two top faces that overlap, the lower is either a die beneath the upper or one of its sides."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda one: (_vagueness(one) > 0.5, -one.spot.size)):
        spot = opinion.spot
        above = [top for top in kept if spot.distance(top.spot) < OVERLAPPING * min(top.spot.size, spot.size)]
        if not above:
            kept.append(opinion)
        elif _vagueness(opinion) < 0.5:
            above[0].weigh("stacked", 1000)
    return kept


def _dice(opinions: list[Opinion]) -> list[Die]:
    least = LEAST_CONFIDENCE_ALONE if len(opinions) == 1 else LEAST_CONFIDENCE
    # Glare can burn a symbol out, so a burnt face is blank only if another as burnt has ink still dark.
    ink_survives = any(
        opinion.burnt > MOST_BURNT / 2
        and opinion.darkest < DARK_INK
        and opinion.chance("minus", "plus") > 0.9
        for opinion in opinions
    )
    return [_die(opinion, least, opinion.burnt > MOST_BURNT and not ink_survives) for opinion in opinions]


def _die(opinion: Opinion, least: float, burnt_out: bool) -> Die:
    spot, face = opinion.spot, _sure_face(opinion, least, burnt_out)
    confidence = round(max(map(opinion.chance, FACES)), 4)
    die = Die(face, round(spot.x), round(spot.y), round(float(spot.size), 1), confidence)
    if face is not None:
        return die
    # A weak suspicion is put to the table as a question: only a strong one costs them a new throw.
    cause = max(_doubts(opinion), key=opinion.chance, default="")
    named = cause in _PROBLEMS and opinion.chance(*_PROBLEMS) > 0.5
    die = replace(die, problem=_PROBLEMS[cause] if named else "unsure")
    if opinion.chance("stacked") > SURELY_STACKED:
        return die
    opinion.weigh("stacked", 0)
    return replace(die, unless_stacked=_sure_face(opinion, least, burnt_out))


def _doubts(opinion: Opinion) -> list[str]:
    return [name for name, most in MOST_DOUBT.items() if opinion.chance(name) > most]


def _sure_face(opinion: Opinion, least: float, burnt_out: bool) -> int | None:
    best = max(FACES, key=opinion.chance)
    confidence = opinion.chance(best)
    if _doubts(opinion) or confidence < least or opinion.chance(*FACES) - confidence > MOST_RIVALRY:
        return None
    return None if burnt_out and best == "blank" else FACES[best]
