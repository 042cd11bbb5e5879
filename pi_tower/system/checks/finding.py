"""The result of one check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A `note` is worth knowing but stops no game. A `fault` says how to fix it."""

    state: Literal["ok", "note", "fault"]
    message: str
