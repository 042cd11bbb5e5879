"""Whether two readings show the same throw. Distances are in die edges."""

from collections.abc import Sequence
from dataclasses import replace

from vision.reading import Die

STAYED = 0.25
NUDGED = {1: 0.35, 2: 0.5}
"""By number of dice. Few dice may land as they lay by chance, so they are allowed less."""
NUDGED_AT_MOST = 0.75
KNOCKED = 1.5
"""How far all the dice may shift together, when the tray or the camera is knocked."""


def partners(before: Sequence[Die], after: Sequence[Die], reach: float = 0.5) -> dict[int, int]:
    """For each die in `after` that lies where one did, and shows no other face, that one's index."""
    pairs = sorted(
        (now.distance(then) / then.size, later, earlier)
        for later, now in enumerate(after)
        for earlier, then in enumerate(before)
        if _may_show_the_same(then, now)
    )
    found: dict[int, int] = {}
    for distance, later, earlier in pairs:
        if distance <= reach and later not in found and earlier not in found.values():
            found[later] = earlier
    return found


def unmoved(before: Sequence[Die], after: Sequence[Die]) -> bool:
    """Whether `after` is the throw in `before`: as it was, nudged, knocked, or with dice taken away."""
    if not after or len(after) > len(before):
        return False
    if len(partners(before, after, NUDGED.get(len(after), NUDGED_AT_MOST))) == len(after):
        return True
    return _some_slid(before, after) or _shifted_together(before, after)


def _may_show_the_same(then: Die, now: Die) -> bool:
    return None in (then.face, now.face) or then.face == now.face


def _some_slid(before: Sequence[Die], after: Sequence[Die]) -> bool:
    """At least two dice lie exactly as they did, and the others were pushed without turning over."""
    stayed = partners(before, after, STAYED)
    were = [die for index, die in enumerate(before) if index not in stayed.values() and die.face is not None]
    are = [die for index, die in enumerate(after) if index not in stayed]
    return len(stayed) >= 2 and len(partners(were, are, float("inf"))) == len(are)


def _shifted_together(before: Sequence[Die], after: Sequence[Die]) -> bool:
    if len(after) < 3:
        return False
    first = after[0]
    for then in before:
        if first.distance(then) <= KNOCKED * then.size:
            shifted = [replace(die, x=die.x + then.x - first.x, y=die.y + then.y - first.y) for die in after]
            if len(partners(before, shifted, STAYED)) == len(after):
                return True
    return False
