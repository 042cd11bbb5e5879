import json

import pytest
from click.testing import CliRunner

from pi_tower.cli import main


def score(arguments):
    return CliRunner().invoke(main, f"score {arguments}", catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--rules fsharp --value 1 --faces=+0-", (1, 0, True, None, "narrow", None)),
        ("--rules favors --value MEDIOCRE --faces='1 1 0 0'", (1, 1, True, "Good", "narrow", "gm")),
        (
            "--rules favors --value -1 --bonus -1 --faces=--00",
            (-4, -4, False, "Terrible-1", "overwhelming", "player"),
        ),
        (
            "--rules favors --value Great --faces=---0 --against Fair --against-faces=+000",
            (-1, -2, False, "Mediocre", "solid", "player"),
        ),
        ("--rules fate --value good --faces=0000 --difficulty 3", (3, 0, None, "Good", "ties", None)),
    ],
)
def test_json(arguments, expected):
    names = ("total", "margin", "success", "word", "outcome", "narrator")
    assert json.loads(score(f"{arguments} --json").output) == dict(zip(names, expected, strict=True))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            "favors --value Mediocre --faces=++00",
            "Total 1 (Good), margin +1. Narrow success. The GM narrates.",
        ),
        ("FATE --value 0 --faces=0000", "Total 0 (Mediocre), margin 0. Tie."),
        (
            "favors --value Fair --faces=0000 --against Great",
            "Total 0 (Fair), margin -2. Solid win for the opponent. The player narrates.",
        ),
    ],
)
def test_plain_words(arguments, words):
    assert score(f"--rules {arguments}").output == f"{words}\n"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--rules fsharp --value 1 --faces=++++", 1, "F# uses three dice"),
        ("--rules fsharp --value Good --faces=+++", 2, "Give a whole number"),
        ("--rules favors --value Epic --faces=++++", 2, "one of Terrible, Poor"),
        ("--rules fate --value 1 --faces=+x++", 2, "'x' is not a face"),
        ("--rules fsharp --value 1 --faces=+++ --against 1", 2, "no opposed rolls"),
        ("--rules fate --value 1 --faces=++++ --against-faces=++++", 2, "opponent's level"),
        ("--rules fate --value 1 --faces=++++ --against 1 --difficulty 1", 2, "not both"),
    ],
)
def test_a_mistake_names_its_cause(arguments, status, cause):
    result = score(arguments)
    assert result.exit_code == status and cause in result.output
