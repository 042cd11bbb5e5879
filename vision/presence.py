"""Which candidates are dice at all."""

import math
import statistics

from vision.kinship import kin_of
from vision.opinion import Opinion

CLASSIFIER_WEIGHT, HEAT_WEIGHT, INDISTINCT_WEIGHT, BIAS = 1.3, 0.28, -1.3, -1.9
KIN_WEIGHT, ODD_SIZE_WEIGHT = 2.1, -5.9
"""From a logistic regression of whether a candidate is a die on what the networks and the other dice say."""
LEAST_PRESENCE, SURE_PRESENCE, CLEAR_PRESENCE = -1.5, 1.5, 3
"""Above the first a candidate may be a die, above the second it is read, and above the last it is one."""
SAME_DIE = 0.45
"""A distance between top faces, in edges."""
MOST_SIZE_RATIO = 1.7
_DECIDED = ("minus", "blank", "plus", "foreign", "stacked", "cocked")


def presence(opinion: Opinion) -> float:
    """Roughly the log odds that a candidate is a die."""
    return (
        CLASSIFIER_WEIGHT * _log_odds(1 - opinion.chance("nothing"))
        + HEAT_WEIGHT * _log_odds(opinion.heat)
        + INDISTINCT_WEIGHT * opinion.chance("hidden", "blurred")
        + BIAS
    )


def may_be_a_die(opinion: Opinion) -> bool:
    """With the best that the other dice could say for it."""
    return presence(opinion) > LEAST_PRESENCE - KIN_WEIGHT


def likely_dice(opinions: list[Opinion]) -> list[Opinion]:
    """One opinion of each, with what the others say of it weighed in."""
    clear = [opinion for opinion in opinions if presence(opinion) > CLEAR_PRESENCE]
    weighed = [_with_company_weighed(opinion, clear) for opinion in opinions if may_be_a_die(opinion)]
    return _of_one_size(_distinct([opinion for opinion in weighed if presence(opinion) > LEAST_PRESENCE]))


def _with_company_weighed(opinion: Opinion, clear: list[Opinion]) -> Opinion:
    """Something of the colour and size of the clear dice is likelier to be one."""
    sizes = [die.spot.size for die in clear if die is not opinion]
    oddness = abs(math.log(opinion.spot.size / statistics.median(sizes))) if sizes else 0
    evidence = KIN_WEIGHT * bool(kin_of(opinion, clear)) + ODD_SIZE_WEIGHT * max(oddness - 0.1, 0)
    return opinion.weighed("nothing", math.exp(-evidence / CLASSIFIER_WEIGHT))


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))


def vagueness(opinion: Opinion) -> float:
    return opinion.chance("nothing", "hidden", "blurred")


def _distinct(opinions: list[Opinion]) -> list[Opinion]:
    """The most decided opinion of each die."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda one: -max(map(one.chance, _DECIDED))):
        if all(opinion.spot.distance(other.spot) > SAME_DIE * other.spot.size for other in kept):
            kept.append(opinion)
    return kept


def _of_one_size(opinions: list[Opinion]) -> list[Opinion]:
    """Something far larger or smaller than the clear dice is scenery, unless it is as clearly a die."""
    clear = [opinion.spot.size for opinion in opinions if vagueness(opinion) < 0.05]
    if not clear:
        return opinions
    usual = statistics.median(clear)
    return [
        opinion
        for opinion in opinions
        if 1 / MOST_SIZE_RATIO < opinion.spot.size / usual < MOST_SIZE_RATIO or vagueness(opinion) < 0.05
    ]
