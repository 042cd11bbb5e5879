"""The values that commands and records are made of, with their limits."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from pi_tower.rules.dice import MOST_DICE, parse_faces

LEVEL_LIMIT = 99
NAME_LIMIT = 60
TEXT_LIMIT = 20_000


def _one_line(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    line = " ".join(text.split())
    if not line.isprintable() and any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise ValueError("text cannot hold control characters")
    return line


def _faces(faces: Any) -> Any:
    return parse_faces(faces) if isinstance(faces, str) else faces


def same_text(one: str, other: str) -> bool:
    """Whether people would call these the same name."""
    return fold(one) == fold(other)


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, or if it is taken the first free one of `name 2`, `name 3` and so on."""
    used = set(map(fold, taken))
    names = chain([name], (f"{name[: NAME_LIMIT - 5].rstrip()} {number}" for number in count(2)))
    return next(free for free in names if fold(free) not in used)


Name = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LIMIT), BeforeValidator(_one_line)]
Phrase = Annotated[str, StringConstraints(min_length=1, max_length=200), BeforeValidator(_one_line)]
OptionalPhrase = Annotated[str, StringConstraints(max_length=200), BeforeValidator(_one_line)]
Note = Annotated[str, StringConstraints(max_length=1000), BeforeValidator(_one_line)]
Text = Annotated[str, StringConstraints(max_length=TEXT_LIMIT)]
Id = Annotated[int, Field(strict=True, ge=1, le=2**31)]
Count = Annotated[int, Field(strict=True, ge=0, le=LEVEL_LIMIT)]
Number = Annotated[int, Field(strict=True, ge=-LEVEL_LIMIT, le=LEVEL_LIMIT)]
Level = Number | Annotated[str, StringConstraints(min_length=1, max_length=24)]
"""A number, or a word on the rule set's ladder."""
Face = Annotated[int, Field(strict=True, ge=-1, le=1)]
Faces = Annotated[tuple[Face, ...], Field(min_length=1, max_length=MOST_DICE)]
TypedFaces = Annotated[Faces, BeforeValidator(_faces)]
"""A list of faces, or text such as `+ 0 -`."""
SideName = Literal["own", "opponent"]
Source = Literal["camera", "typed", "simulated"]
Sender = Literal["seat", "owner", "gm"]


class Value(BaseModel):
    """Immutable, and strict about unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def changed(self, **fields: Any) -> Self:
        """A checked copy, so that nothing is stored that could not be read back."""
        return self.model_validate(vars(self) | fields)


class Move(Value):
    """A command. `sender` is who may send it: any seat, the owner of what it names or the GM, or the GM."""

    sender: ClassVar[Sender]


class AdvisedMove(Move):
    """A command that the rules may advise against."""

    override: bool = Field(False, description="The GM passes the warning.")
