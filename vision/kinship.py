"""What dice of one colour say about each other. They are likely one set, with one ink."""

from vision.opinion import Opinion

FAINT_INK, PLAIN_INK = 25, 45
"""Contrasts, in levels."""
GHOST_SHARE = 0.55
"""A weak symbol this much fainter than its kin's may be the one on the far side of a clear die."""
GHOSTLY = 100
BESIDE_PLAIN_INK, INK_UNKNOWN, BESIDE_FAINT_INK = 0.5, 4, 15
"""For a blank face. The fainter the set's ink, the likelier that a symbol went unseen."""
FOREIGN_AMONG_KIN = 0.35
"""Another kind of die is seldom of the same plastic as a Fudge die."""


def kin_of(opinion: Opinion, dice: list[Opinion]) -> list[Opinion]:
    body = opinion.shades.body
    allowance = 12 + 0.15 * max(body)
    return [
        die
        for die in dice
        if die.spot.distance(opinion.spot) > opinion.spot.size / 2
        and all(abs(own - other) < allowance for own, other in zip(body, die.shades.body, strict=True))
    ]


def _inks_of_kin(opinion: Opinion, dice: list[Opinion]) -> list[int]:
    return [die.shades.contrast for die in kin_of(opinion, dice) if die.shows_ink]


def with_kin_weighed(opinion: Opinion, dice: list[Opinion]) -> Opinion:
    return opinion.weighed("foreign", FOREIGN_AMONG_KIN) if _inks_of_kin(opinion, dice) else opinion


def caution_for(opinion: Opinion, dice: list[Opinion]) -> float:
    """By how much to multiply the odds that a face is not what it looks."""
    inks = _inks_of_kin(opinion, dice)
    if opinion.chance("blank") < opinion.chance("minus", "plus"):
        ghostly = opinion.shades.contrast < min(PLAIN_INK, GHOST_SHARE * max(inks, default=0))
        return GHOSTLY if ghostly else 1
    if inks and min(inks) >= PLAIN_INK:
        return BESIDE_PLAIN_INK
    return BESIDE_FAINT_INK if inks and min(inks) < FAINT_INK else INK_UNKNOWN
