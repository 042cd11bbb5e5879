from dataclasses import replace

import pytest

from vision.reading import Die, Reading


def reading(*dice, **options):
    made = [Die(None, 0, 0, 50, 0.5, die) if isinstance(die, str) else Die(die, 0, 0, 50, 1) for die in dice]
    return Reading(tuple(made), **options)


@pytest.mark.parametrize(
    ("found", "reason", "total", "message"),
    [
        (reading(1, 0, -1), None, 0, "+ 0 - = 0"),
        (reading(1, 1, expected=2), None, 2, "+ + = +2"),
        (reading(expected=4), "no-dice", None, "There are no dice in the tray."),
        (
            reading(1, 1, 0, 0, expected=3),
            "wrong-count",
            None,
            "There are 4 dice in the tray, and this roll takes 3.",
        ),
        (reading(*[0] * 13), "wrong-count", None, "There are 13 dice in the tray, and 12 is the most."),
        (
            reading("unsure", expected=3),
            "wrong-count",
            None,
            "There is 1 die in the tray, and this roll takes 3. Look for",
        ),
        (reading(1, "stacked", expected=3), "stacked", None, "One die is lying on another."),
        (reading("cocked", "unsure", "cocked"), "cocked", None, "2 dice are leaning"),
        (reading("not-fudge", "cocked"), "not-fudge", None, "One die is not a Fudge die."),
        (reading(1, "unsure"), "unsure", None, "One die is hard to read."),
        (reading(1, 1, problem="obstructed"), "obstructed", None, "A hand"),
    ],
)
def test_reason_total_and_message(found, reason, total, message):
    assert (found.reason, found.total) == (reason, total)
    assert found.message.startswith(message)


def test_a_die_that_only_looks_tall_is_read_when_every_die_is_accounted_for():
    tall, flat = Die(None, 0, 0, 50, 0.4, "stacked", face_if_counted=-1), Die(1, 90, 0, 50, 1)
    found = Reading((tall, flat))
    assert found.expecting(2).faces == (-1, 1)
    assert found.expecting(3).reason == found.expecting(None).reason == "stacked"
    assert Reading((tall, Die(None, 90, 0, 50, 0.4, "cocked"))).expecting(2).reason == "stacked"
    assert Reading((tall,)).expecting(1).reason == "stacked"


@pytest.mark.parametrize(
    ("in_view", "confidence", "perhaps_nothing", "reason"),
    [(4, 0.8, False, None), (4, 0.7, False, "unsure"), (4, 0.8, True, "unsure"), (3, 0.8, False, "unsure")],
)
def test_with_no_number_four_dice_outweigh_a_weak_hint_of_a_fifth(
    in_view, confidence, perhaps_nothing, reason
):
    tall = Die(None, 0, 0, 50, confidence, "unsure", -1, perhaps_nothing)
    others = (Die(1, 90 * place, 0, 50, 1) for place in range(1, in_view))
    assert Reading((tall, *others)).expecting(None).reason == reason


def doubtful(x, presence):
    return Die(None, x, 0, 50, presence, "unsure", 0 if presence > 0.5 else None, True, presence=presence)


def test_the_count_drops_what_may_be_no_die_or_confirms_it():
    found = Reading((Die(1, 0, 0, 50, 1), doubtful(90, 0.9), doubtful(180, 0.05)))
    assert [found.expecting(count).faces for count in (1, 2)] == [(1,), (1, 0)]
    assert found.expecting(3).reason == found.expecting(None).reason == "unsure"


def test_the_count_does_not_choose_between_two_equally_doubtful_dice():
    found = Reading((Die(1, 0, 0, 50, 1), doubtful(90, 0.8), doubtful(180, 0.6)))
    assert found.expecting(2).reason == "wrong-count"


def test_a_plain_extra_die_is_never_dropped():
    assert reading(1, 0, -1).expecting(2).reason == "wrong-count"


def test_the_count_does_not_clear_a_stack_whose_lower_die_may_have_been_found():
    tall = Die(None, 0, 0, 50, 0.4, "stacked", face_if_counted=-1)
    assert Reading((tall, doubtful(30, 0.9))).expecting(2).reason == "stacked"


@pytest.mark.parametrize(
    ("lean", "stacked", "reason"),
    [
        ((0, -0.8), 0.005, None),
        ((0, -0.8), 0.05, "unsure"),
        ((0.8, 0), 0.005, "unsure"),
        ((0, 0), 0, "unsure"),
    ],
)
def test_from_the_side_the_count_confirms_a_die_that_lies_close_behind_another(lean, stacked, reason):
    behind = replace(doubtful(0, 0.9), lean=lean)
    in_front = Die(1, 0, 36, 50, 0.94, lean=lean, stacked=stacked)
    assert Reading((behind, in_front)).expecting(2).reason == reason
