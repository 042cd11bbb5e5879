"""Searches at further scales, and the choice between the overhead and angled networks."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import cv2
import numpy as np
import pytest

from tests.vision.trays import IVORY, RED, dice, from_a_chair, picture
from vision.detection.candidates import is_likely
from vision.detection.classifier import Classifier
from vision.detection.detector import CLOSE_SIDE, FAR_SIDE, Candidate
from vision.detection.networks import MODELS
from vision.finder import Examination, Finder, Request
from vision.memory.table_memory import TableMemory
from vision.memory.tray_memory import EmptyTray
from vision.reader import Reader
from vision.reading import Die, Reading
from vision.simulate.demo import STAGE
from vision.simulate.evenings import any_tower
from vision.simulate.render import render
from vision.simulate.stage import camera_over_origin, turn

FACES = (1, 0, -1, 1)


def block(faces, yaw, half_pitch):
    """Up to four dice on the corners of a square."""
    places = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]) * half_pitch @ turn(2, yaw)[:2, :2].T
    return dice(faces, places[: len(faces)], yaw=yaw)


def from_afar(degrees):
    """A die's edge is a twentieth of the picture's width."""
    camera = camera_over_origin((960, 720), 48, 0.9, np.radians(degrees), bearing=np.pi)
    return replace(from_a_chair(degrees), camera=camera)


@pytest.mark.parametrize("faces", [(1, 1, 0, 0), (0, 1, -1, 0)])
@pytest.mark.parametrize("yaw", [0, 0.7])
def test_a_distant_block_is_read_from_the_side_without_the_number(reader, faces, yaw):
    reading = reader.read(picture(block(faces, yaw, 0.505), from_afar(45)))
    assert (reading.reason, sorted(reading.faces)) == (None, sorted(faces))


@pytest.mark.parametrize("degrees", [35, 50])
@pytest.mark.parametrize("yaw", [0.1, 0.6])
def test_a_stack_is_not_read_from_the_side(reader, degrees, yaw):
    *flat, lower, upper = dice(FACES, yaw=0.3)
    stacked = upper.placed(lower.centre[:2] + 0.1, turn(2, yaw), lower.edge, "stacked")
    tray = picture([*flat, replace(lower, pose="beneath"), stacked], from_a_chair(degrees))
    assert [reader.read(tray, count).status for count in (4, None)] == ["refused"] * 2


@pytest.mark.parametrize("stage", [STAGE, from_a_chair(45)], ids=["overhead", "angled"])
@pytest.mark.parametrize(("usual", "found"), [(3, 3), (4, 4), (8, 4)])
def test_a_missed_die_is_hunted_only_while_there_are_too_few(stage, usual, found):
    finder, request = Finder(MODELS), Request(picture(dice(FACES), stage), None, False)
    work = finder.find(request, (0, int(stage.angled)))
    work.predictions = work.candidates[:3]
    finder.find_missing(work, request, usual)
    assert sum(map(is_likely, work.candidates)) == found


def test_dice_that_show_their_sides_under_a_wide_lens_are_not_taken_for_an_angled_view(reader):
    rng = np.random.default_rng([6, 1, 96])
    tower = any_tower(rng, held_out=True)
    trays = [render(tower.throw(rng, 4), rng).picture for _ in range(8)]
    assert sum(reader.read(tray).view.angled for tray in trays) <= 1


def test_readers_in_two_threads_share_the_networks_and_read_as_one_does(reader):
    trays = [picture(dice(FACES)), picture(dice(FACES[::-1]), from_a_chair(45))]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda tray: Reader().read(tray), trays * 4))
    assert together == [reader.read(tray) for tray in trays] * 4


def close_up(tray, share):
    """The middle of the tray, with a die's edge that share of the picture's width."""
    width = int(STAGE.die / share)
    return cv2.resize(cv2.getRectSubPix(tray, (width, width * 3 // 4), (400, 300)), (640, 480))


@pytest.mark.parametrize("share", [0.35, 0.5])
def test_a_die_in_close_up_is_read_or_at_worst_asked_about(reader, share):
    asked = 0
    for face, style in product((-1, 0, 1), (IVORY, RED)):
        reading = reader.read(close_up(picture(dice([face], [(0, 0)], style)), share))
        assert (reading.reason, reading.faces) in ((None, (face,)), ("unsure", ()))
        asked += reading.reason == "unsure"
    assert asked <= 1


@pytest.mark.parametrize("share", [0.1, 0.35, 0.5])
def test_a_hand_or_a_bare_floor_in_close_up_is_no_die(reader, share):
    assert reader.read(close_up(picture([]), share)).status == "refused"
    assert reader.read(close_up(picture([], hand=(400, 300)), share)).status == "refused"


def test_an_empty_tray_is_no_blank_die_in_close_up(reader):
    tray = np.full((600, 800, 3), 60, np.uint8)
    cv2.rectangle(tray, (220, 120), (580, 480), (200, 205, 210), -1)
    work = reader.examine(tray)
    assert FAR_SIDE // 2 in [search.side for search in work.searches]
    assert work.reading.reason == "no-dice"


def test_a_large_thing_in_the_empty_tray_does_not_hide_the_dice_that_land_on_it():
    tray = picture(dice(FACES))
    patch_of_glare = Die(None, 400, 300, 600, 0.1, "unsure")
    with patch.object(Reader, "read", return_value=Reading((patch_of_glare,))):
        reader = Reader(empty=cv2.medianBlur(tray, 9))
    assert reader.read(tray).faces == FACES


def test_hunting_repeats_no_search():
    finder, request = Finder(MODELS), Request(picture(dice(FACES), from_afar(45)), None, False)
    work = finder.find(request, (0, 1))
    assert CLOSE_SIDE in [search.side for search in work.searches]
    with patch.object(finder, "detect", wraps=finder.detect) as detect:
        finder.find_missing(work, request, 8)
    assert [call.args[2] for call in detect.call_args_list] == [384, 208]


@pytest.mark.parametrize(("on_a_die", "heat", "classified"), [(False, 0.3, 0), (False, 0.9, 1), (True, 0, 1)])
def test_a_weak_candidate_is_passed_over_where_the_remembered_tray_is_bare(on_a_die, heat, classified):
    tray, finder = picture(dice(FACES[:1])), Finder(MODELS)
    request = Request(tray, None, False, EmptyTray.seen_in(picture([])).change_in(tray))
    spot, work = finder.detect(tray).candidates[0].spot, Examination()
    finder.add(work, request, Candidate(spot if on_a_die else replace(spot, x=560), heat))
    assert len(work.predictions) == classified


def test_a_remembered_tilt_spares_a_second_look_at_each_die():
    tilted = replace(STAGE, camera=camera_over_origin((800, 600), 68, 1, tilt=0.33, bearing=1.5))
    reader, tray = Reader(memory=TableMemory()), picture(dice(FACES), tilted)
    reader.memory.teach("first", tray, reader.read(tray, 4))
    with patch.object(Classifier, "classify", autospec=True, side_effect=Classifier.classify) as classify:
        reading = reader.read(picture(dice(FACES[::-1], yaw=0.4), tilted))
    assert (reading.faces, reading.view.angle) == (FACES[::-1], pytest.approx(0.33, abs=0.1))
    assert len({call.args[3] for call in classify.call_args_list}) == 1


def small_block(faces, die, yaw):
    """Touching dice, each `die` pixels wide in a picture of 800."""
    stage = replace(STAGE, camera=camera_over_origin((800, 600), die, 1, 0, 0), die=die, tray=None)
    return picture(block(faces, yaw, 0.503), stage)


@pytest.mark.parametrize("faces", [(0, 0, 1, -1), (1, 0, 0, 0), (1, -1, 0)])
@pytest.mark.parametrize(("die", "yaw"), [(28, 0), (28, 0.6), (32, 0.3)])
def test_a_small_block_is_neither_one_large_die_nor_given_a_fourth(reader, faces, die, yaw):
    reading = reader.read(small_block(faces, die, yaw))
    assert (reading.reason, sorted(reading.faces)) == (None, sorted(faces))
