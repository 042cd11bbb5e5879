"""Third stage: from opinions to dice. The limits are set on simulated validation throws."""

import statistics
from dataclasses import replace

from vision.classifier import Opinion
from vision.reading import Die, DieProblem

FACES = {"minus": -1, "blank": 0, "plus": 1}

NO_DIE = 0.7
"""A candidate at least this likely to be nothing is dropped."""
MOST_RIVALRY = 0.03
"""The most that a sure die may be given for its other two faces together."""
MOST_DOUBT = {"foreign": 0.15, "stacked": 0.4, "cocked": 0.3, "hidden": 0.15, "blurred": 0.3, "nothing": 0.3}
LEAST_CONFIDENCE = 0.6
SAME_DIE, OVERLAPPING = 0.45, 0.7
"""Distances between top faces, in edges."""
MOST_SIZE_RATIO = 1.75

_PROBLEMS: dict[str, DieProblem] = {"foreign": "not-fudge", "stacked": "stacked", "cocked": "cocked"}


def judge(opinions: list[Opinion]) -> tuple[Die, ...]:
    likely = [opinion for opinion in opinions if opinion.chance("nothing") < NO_DIE]
    distinct: list[Opinion] = []
    for opinion in sorted(likely, key=lambda opinion: (opinion.chance("nothing", "hidden"), -opinion.heat)):
        if all(opinion.spot.distance(kept.spot) > SAME_DIE * kept.spot.size for kept in distinct):
            distinct.append(opinion)
    dice = _without_dice_beneath(_of_one_size([_die(opinion) for opinion in distinct]))
    return tuple(sorted(dice, key=lambda die: (die.x, die.y)))


def _die(opinion: Opinion) -> Die:
    spot = opinion.spot
    best = max(FACES, key=opinion.chance)
    confidence = opinion.chance(best)
    die = Die(FACES[best], round(spot.x), round(spot.y), round(float(spot.size), 1), round(confidence, 4))
    doubts = [name for name, most in MOST_DOUBT.items() if opinion.chance(name) > most]
    if not doubts and opinion.chance(*FACES) - confidence <= MOST_RIVALRY and confidence >= LEAST_CONFIDENCE:
        return die
    # A weak suspicion is put to the table as a question: only a strong one costs them a new throw.
    cause = max(doubts, key=opinion.chance, default="")
    named = cause in _PROBLEMS and opinion.chance(*_PROBLEMS) > 0.5
    return replace(die, face=None, problem=_PROBLEMS[cause] if named else "unsure")


def _of_one_size(dice: list[Die]) -> list[Die]:
    """Something far larger or smaller than the sure dice is scenery, unless it too looks like a die."""
    sure = [die.size for die in dice if die.problem is None]
    if not sure:
        return dice
    usual = statistics.median(sure)
    return [
        die if fits else replace(die, face=None, problem="unsure")
        for die in dice
        if (fits := 1 / MOST_SIZE_RATIO < die.size / usual < MOST_SIZE_RATIO) or die.problem is None
    ]


def _without_dice_beneath(dice: list[Die]) -> list[Die]:
    """Of two top faces that overlap, the upper is stacked, and the lower cannot be read until it is gone."""
    kept: list[Die] = []
    for die in sorted(dice, key=lambda die: (die.problem != "stacked", die.problem == "unsure", -die.size)):
        above = next((top for top in kept if die.distance(top) < OVERLAPPING * min(top.size, die.size)), None)
        if above is None:
            kept.append(die)
        elif above.problem is None:
            kept[kept.index(above)] = replace(above, face=None, problem="stacked")
    return kept
