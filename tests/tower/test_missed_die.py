"""A throw with fewer dice than usual, of a set that the reader finds hard to see."""

import pytest

from tests.rig import dice


def faces(rig):
    return [roll["faces"] for roll in rig.gm.rolls]


def throw_short(rig, text="+0-", row=0):
    rig.show(dice(text, row), usual=4)
    rig.press()


def test_it_counts_on_the_second_press(rig):
    throw_short(rig)
    refusal = rig.guest.tower["refusal"]
    assert (faces(rig), refusal["reason"]) == ([], "wrong-count")
    assert "3 of the usual 4" in refusal["message"]
    rig.press()
    assert faces(rig) == [[1, 0, -1]]


def test_a_declaration_settles_the_number(rig):
    rig.gm.declare()
    throw_short(rig)
    assert faces(rig) == [[1, 0, -1]]


@pytest.mark.parametrize(("text", "row"), [("++0", 2), ("+0", 0)])
def test_other_dice_do_not_answer_the_question(rig, text, row):
    throw_short(rig)
    throw_short(rig, text, row)
    assert faces(rig) == []


def test_the_whole_throw_counts_once_the_last_die_is_seen(rig):
    throw_short(rig)
    rig.throw("+0-+")
    assert faces(rig) == [[1, 0, -1, 1]]


def test_the_question_is_not_put_again_after_a_cocked_die(rig):
    throw_short(rig, "+0/")
    rig.press()
    throw_short(rig, "+0 -")
    assert faces(rig) == [[1, 0, -1]]


def test_impatient_presses_during_the_spin_do_not_answer_it(live):
    live.show(None)
    live.press()
    live.press()
    live.show("+0-", usual=4)
    assert (faces(live), live.guest.tower["refusal"]["reason"]) == ([], "wrong-count")
    live.press()
    live.show("+0-", usual=4)
    assert faces(live) == [[1, 0, -1]]


def test_hands_free_waits_for_a_press(live):
    live.gm.post("/api/setup", {"hands_free": True})
    live.show("+0-", thrown=True, usual=4)
    assert (faces(live), live.guest.tower["refusal"]["reason"]) == ([], "wrong-count")
    live.press()
    live.show("+0-", usual=4)
    assert faces(live) == [[1, 0, -1]]
