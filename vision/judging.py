"""Third stage: from opinions to dice. The limits are set on simulated validation throws."""

import math
import statistics
from dataclasses import replace

from vision.crops import Place
from vision.kinship import caution_for, with_kin_weighed
from vision.leaning import with_leans_weighed
from vision.opinion import Opinion
from vision.presence import CLEAR_PRESENCE, SURE_PRESENCE, likely_dice, presence, vagueness
from vision.reading import Die, DieProblem, Picture

FACES = {"minus": -1, "blank": 0, "plus": 1}

MOST_RIVALRY = 0.02
"""The most that a sure die may be given for its other two faces together."""
UNSEEN = 0.2
"""The share of a blank's odds of being hidden that counts toward that."""
MOST_DOUBT = {"foreign": 0.18, "stacked": 0.5, "cocked": 0.15, "hidden": 0.15, "blurred": 0.3, "nothing": 0.3}
LEAST_CONFIDENCE, LEAST_CONFIDENCE_ALONE = 0.6, 0.92
"""A single die has no others to bear out its size and lean."""
OVERLAPPING, TWO_FACES = 0.7, 0.95
"""Distances between top faces, in edges."""
MOST_BURNT, DARK_INK = 0.9, 70
SURELY_STACKED = 0.85
RAISED = 1.03
"""A die on another is nearer the camera, and looks at least this much larger than the rest."""

_PROBLEMS: dict[str, DieProblem] = {"foreign": "not-fudge", "stacked": "stacked", "cocked": "cocked"}


def judge(opinions: list[Opinion], picture: Picture, nadir: Place = (0, 0)) -> tuple[Die, ...]:
    distinct = _without_second_faces(with_leans_weighed(likely_dice(opinions), picture, nadir))
    weighed = [with_kin_weighed(_with_size_weighed(opinion, distinct), distinct) for opinion in distinct]
    dice = _dice(_without_dice_beneath(weighed))
    return tuple(sorted(dice, key=lambda die: (die.x, die.y)))


def _with_size_weighed(opinion: Opinion, opinions: list[Opinion]) -> Opinion:
    others = [other.spot.size for other in opinions if other is not opinion and vagueness(other) < 0.5]
    if not others or opinion.spot.size > RAISED * statistics.median(others):
        return opinion
    return opinion.weighed("stacked", 0.25)


def _without_second_faces(opinions: list[Opinion]) -> list[Opinion]:
    """A cocked die shows two faces, and each may have been taken for a die."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=vagueness):
        same = [index for index, other in enumerate(kept) if _one_cocked_die(opinion, other)]
        if same:
            kept[same[0]] = kept[same[0]].weighed("cocked", 30)
        else:
            kept.append(opinion)
    return kept


def _one_cocked_die(first: Opinion, second: Opinion) -> bool:
    less, more = sorted((first.chance("cocked"), second.chance("cocked")))
    return less > 0.05 and more > 0.5 and first.spot.distance(second.spot) < TWO_FACES * second.spot.size


def _without_dice_beneath(opinions: list[Opinion]) -> list[Opinion]:
    """Of two top faces that overlap, the lower is either a die beneath the upper or one of its sides."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda one: (vagueness(one) > 0.5, -one.spot.size)):
        spot = opinion.spot
        above = [top for top in kept if spot.distance(top.spot) < OVERLAPPING * min(top.spot.size, spot.size)]
        if not above:
            kept.append(opinion)
        elif vagueness(opinion) < 0.5:
            kept[kept.index(above[0])] = above[0].weighed("stacked", 1000)
    return kept


def _dice(opinions: list[Opinion]) -> list[Die]:
    least = LEAST_CONFIDENCE_ALONE if len(opinions) == 1 else LEAST_CONFIDENCE
    # Glare can burn a symbol out, so a burnt face is blank only if others as burnt have ink still dark.
    inks = [
        opinion.shades.darkest
        for opinion in opinions
        if opinion.shades.burnt > MOST_BURNT / 4 and opinion.shows_ink
    ]
    ink_survives = max(inks, default=255) < DARK_INK
    dice = []
    for opinion in opinions:
        burnt_out = opinion.shades.burnt > MOST_BURNT and not ink_survives and opinion.chance("blank") > 0.5
        dice.append(_die(opinion, least, math.inf if burnt_out else caution_for(opinion, opinions)))
    return dice


def _die(opinion: Opinion, least: float, caution: float) -> Die:
    spot, face = opinion.spot, _sure_face(opinion, least, caution)
    confidence = round(max(map(opinion.chance, FACES)), 4)
    die = Die(face, round(spot.x), round(spot.y), round(float(spot.size), 1), confidence)
    present = presence(opinion)
    if present < (SURE_PRESENCE if opinion.chance("cocked") > 0.5 else CLEAR_PRESENCE):
        die = replace(die, perhaps_nothing=True)
    if present < SURE_PRESENCE:
        return replace(die, face=None, problem="not-fudge" if opinion.chance("foreign") > 0.5 else "unsure")
    if face is not None:
        return die
    # A weak suspicion is put to the table as a question: only a strong one costs them a new throw.
    cause = max(_doubts(opinion), key=opinion.chance, default="")
    named = cause in _PROBLEMS and opinion.chance(*_PROBLEMS) > 0.5
    die = replace(die, problem=_PROBLEMS[cause] if named else "unsure")
    if opinion.chance("stacked") > SURELY_STACKED:
        return die
    return replace(die, unless_stacked=_sure_face(opinion.weighed("stacked", 0), least, caution))


def _doubts(opinion: Opinion) -> list[str]:
    return [name for name, most in MOST_DOUBT.items() if opinion.chance(name) > most]


def _sure_face(opinion: Opinion, least: float, caution: float) -> int | None:
    best = max(FACES, key=opinion.chance)
    confidence = opinion.chance(best)
    rivalry = (
        opinion.chance(*FACES) - confidence + (opinion.chance("hidden") * UNSEEN if best == "blank" else 0)
    )
    return None if _doubts(opinion) or confidence < least or rivalry * caution > MOST_RIVALRY else FACES[best]
