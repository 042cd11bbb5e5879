"""A hand-held photo is a press on that picture."""

import io
import json
import threading
import zipfile
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from pi_tower.engine.actor import GM
from pi_tower.tower.capture import photos
from tests.rig import PATIENCE, dice, moved_view, rigged
from vision.media.pictures import decode_picture

PLACES = (60 + 50j, 210 + 90j, 110 + 200j, 300 + 260j)


def scattered(text, places=PLACES):
    return tuple(
        replace(die, x=int(at.real), y=int(at.imag)) for die, at in zip(dice(text), places, strict=False)
    )


def from_elsewhere(found):
    """The same dice, from closer and from another side of the table."""
    return moved_view(found, 600 + 300j, turn=2, zoom=1.4)


def send(rig, tray, phone=None, query="", **options):
    data = tray if isinstance(tray, bytes) else rig.photo(tray)
    return (phone or rig.gm).post(f"/api/photo{query}", data=data, **options)


def replaced(rig):
    [roll] = rig.store.journal.rolls(GM, 1)
    return roll.throws["own"].earlier


def error(response):
    return response.status_code, response.json.get("error")


def test_a_player_photographs_a_declared_throw_with_no_camera_and_no_outline(rig):
    rig.gm.post("/api/setup", {"outline": [[0, 0], [0.2, 0], [0.2, 0.2]]})
    rig.camera.picture = None
    ann = rig.player("Ann")
    ann.declare()
    roll = send(rig, "++0", ann).json
    assert (roll["faces"], roll["source"], roll["who"], roll["success"]) == ([1, 1, 0], "camera", "Ann", True)
    assert rig.flashes == ["success"]
    assert rig.sight.outlines_used == [None]
    assert rig.guest.get(f"/api/pictures/{roll['picture']}").mimetype == "image/jpeg"


def test_a_photo_counts_once_even_after_other_rolls_a_restart_and_in_another_format(tmp_path):
    with rigged(tmp_path) as rig:
        first = rig.photo("+++")
        roll = send(rig, first, key="first").json
        assert error(send(rig, first, rig.player("Bo"))) == (409, "unmoved")
        assert send(rig, "-00").status_code == 200
    with rigged(tmp_path) as rig:
        rig.photo("+++")
        copy = io.BytesIO()
        Image.open(io.BytesIO(first)).save(copy, "BMP")
        assert "sent already" in send(rig, copy.getvalue()).json["message"]
        assert send(rig, first, key="first").json == roll
        assert len(rig.gm.rolls) == 2


def test_a_refused_photo_may_be_sent_again(rig):
    declaration = rig.gm.declare()["id"]
    four = rig.photo(scattered("+0-+"))
    assert error(send(rig, four)) == (409, "wrong-count")
    rig.gm.do("withdraw", declaration=declaration)
    rig.gm.declare(rules="fate")
    assert send(rig, four).json["faces"] == [1, 0, -1, 1]


def test_a_bad_file_is_refused_and_troubles_nobody_else(rig):
    before, large = rig.gm.table, io.BytesIO()
    Image.new("1", (6000, 6000)).save(large, "PNG")
    for data, expected, words in (
        (b"", (400, "not-a-picture"), "empty"),
        (b"Dear diary", (400, "not-a-picture"), "not a picture"),
        (rig.photo("+0-")[:-200], (400, "not-a-picture"), "cut off"),
        (large.getvalue(), (400, "not-a-picture"), "over 25 megapixels"),
        (bytes(photos.LARGEST_FILE + 1), (413, "too-large"), "30 MB"),
    ):
        response = send(rig, data)
        assert error(response) == expected
        assert words in response.json["message"]
    assert (rig.gm.table, rig.gm.tower["refusal"], rig.flashes) == (before, None, [])


def test_advice_is_about_the_photo_and_not_the_tray(rig):
    assert "in that photo" in send(rig, "").json["message"]
    assert "Hold the phone still" in send(rig, rig.photo("+0-", "blurred")).json["message"]


def test_the_same_dice_from_another_side_are_no_new_throw(rig):
    found = scattered("+0-")
    assert send(rig, found).status_code == 200
    assert error(send(rig, from_elsewhere(found))) == (409, "unmoved")
    assert send(rig, scattered("+0-", PLACES[1:])).status_code == 200


def test_a_die_at_the_same_pixel_of_two_photos_is_not_left_over(rig):
    assert send(rig, scattered("+0-")).status_code == 200
    assert send(rig, scattered("+0+")).json["faces"] == [1, 0, 1]


def test_the_camera_and_a_photo_do_not_both_count_one_throw(rig):
    rig.show(scattered("+0-"))
    rig.press()
    assert error(send(rig, from_elsewhere(scattered("+0-")))) == (409, "unmoved")
    assert send(rig, scattered("--0")).status_code == 200
    assert error(rig.gm.post("/api/capture")) == (409, "unmoved")
    rig.show(from_elsewhere(scattered("--0")))
    assert error(rig.gm.post("/api/capture")) == (409, "unmoved")
    rig.throw("+++", row=4)
    assert [roll["total"] for roll in rig.gm.rolls] == [3, -2, 0]


def test_taking_one_of_too_many_dice_away_is_picking(rig):
    rig.gm.declare()
    assert error(send(rig, scattered("+++-"))) == (409, "wrong-count")
    assert "picking" in send(rig, from_elsewhere(scattered("+++"))).json["message"]
    assert error(send(rig, "")) == (409, "no-dice")
    assert send(rig, scattered("000")).status_code == 200
    assert rig.gm.table["events"][0]["text"].count("plus, plus, plus, minus") == 1


@pytest.mark.parametrize("finish", ["all the dice", "that die alone", "the camera"])
def test_a_held_throw_is_finished_by_throwing_the_leaning_die_again(rig, finish):
    rig.gm.declare()
    assert error(send(rig, scattered("+-/"))) == (409, "cocked")
    assert error(send(rig, from_elsewhere(scattered("+-/")))) == (409, "cocked")
    after = from_elsewhere(scattered("+-0", (*PLACES[:2], PLACES[3])))
    if finish == "the camera":
        rig.show(after)
        rig.press()
    else:
        send(rig, after if finish == "all the dice" else after[2:])
    [roll] = rig.gm.rolls
    assert (sorted(roll["faces"]), replaced(rig)) == ([-1, 0, 1], ())


def test_throwing_a_held_throw_afresh_is_marked(rig):
    rig.gm.declare()
    send(rig, scattered("--/"))
    assert send(rig, scattered("+++")).status_code == 200
    assert replaced(rig) == ((-1, -1, None),)


def test_a_doubtful_die_never_takes_its_face_from_another_photo(rig):
    rig.gm.declare()
    send(rig, scattered("+-/"))
    assert error(send(rig, scattered("+?0"))) == (409, "unsure")
    assert rig.gm.do("answer_die", die=1, face=1)["faces"] == [1, 1, 0]


def test_a_hidden_photo_stays_hidden_and_the_next_one_is_public(rig):
    ann = rig.player("Ann")
    rig.gm.declare(hidden=True)
    assert error(send(rig, scattered("++"))) == (409, "wrong-count")
    assert send(rig, scattered("+0-")).json["hidden"] is True
    assert error(send(rig, from_elsewhere(scattered("+0-")), ann)) == (409, "unmoved")
    assert ann.get(f"/api/pictures/{rig.gm.rolls[0]['picture']}").status_code == 404
    assert ann.get(f"/api/pictures/{send(rig, scattered('--0'), ann).json['picture']}").status_code == 200


def test_a_photo_taken_for_one_declaration_is_not_given_to_another(rig):
    declaration = rig.player("Ann").declare()["id"]
    assert error(send(rig, "+0-", query="?declaration=0")) == (409, "changed")
    assert send(rig, "+0-", query=f"?declaration={declaration}").json["who"] == "Ann"


def test_play_goes_on_while_a_photo_is_decoded(rig, monkeypatch):
    started, finish, decode = threading.Event(), threading.Event(), photos.decode_picture

    def slow(*arguments):
        started.set()
        assert finish.wait(PATIENCE)
        return decode(*arguments)

    monkeypatch.setattr(photos, "decode_picture", slow)
    sending = rig.meanwhile(send, rig, "+0-")
    assert started.wait(PATIENCE)
    rig.player("Ann").declare()
    finish.set()
    assert sending.result(PATIENCE).json["rules"] is None


class TestWhosePhoto:
    @pytest.fixture(autouse=True)
    def seated(self, rig):
        self.ann, self.bo = rig.player("Ann"), rig.player("Bo")

    @pytest.mark.parametrize("head", ["Ann's", "hidden"])
    def test_it_is_its_senders_throw_whoever_heads_the_queue(self, rig, head):
        first = (self.ann.declare() if head == "Ann's" else rig.gm.declare(hidden=True))["id"]
        own = self.bo.declare()["id"]
        assert self.bo.table["photo_for"] == own
        roll = send(rig, "++0", self.bo).json
        assert (roll["who"], roll["hidden"], roll["marks"]) == ("Bo", False, [])
        assert [waiting["id"] for waiting in rig.gm.table["queue"]] == [first]

    def test_with_no_declaration_it_is_a_plain_roll_that_is_not_hidden(self, rig):
        rig.gm.do("hide_rolls", on=True)
        self.ann.declare()
        roll = send(rig, "++0", self.bo).json
        assert (roll["who"], roll["hidden"], len(rig.gm.table["queue"])) == (None, False, 1)

    def test_for_someone_else_it_needs_the_right_to_type_their_dice_in_and_is_marked(self, rig):
        query = f"?declaration={self.ann.declare()['id']}"
        rig.gm.declare()
        assert error(send(rig, "++0", self.bo, query)) == (403, "forbidden")
        assert error(send(rig, "++?", query=query)) == (409, "unsure")
        roll = self.ann.do("answer_die", die=2, face=0)
        assert (roll["who"], "photo by someone else" in roll["marks"]) == ("Ann", True)
        assert send(rig, "--0").json["marks"] == []

    @pytest.mark.parametrize("hidden", [False, True])
    def test_it_never_takes_the_place_of_anothers_held_throw(self, rig, hidden):
        rig.gm.do("hide_rolls", on=True) if hidden else self.ann.declare()
        rig.throw("--?")
        before = rig.gm.table
        assert "unfinished" in send(rig, "++0", self.bo).json["message"]
        assert rig.gm.table == before

    def test_it_is_refused_if_its_throw_is_made_while_it_is_read(self, rig, monkeypatch):
        self.ann.declare(rules="fate", difficulty=None, opponent={"name": "Troll", "value": 1})
        decode = photos.decode_picture
        monkeypatch.setattr(photos, "decode_picture", lambda *given: (rig.throw("----"), decode(*given))[1])
        assert error(send(rig, "++00", self.ann)) == (409, "changed")
        assert rig.gm.rolls[0]["opponent"]["faces"] == []

    @pytest.mark.parametrize("when", ["before it is sent", "while it is read"])
    def test_one_begun_in_another_campaign_is_refused(self, rig, monkeypatch, when):
        def switch():
            rig.gm.do("new_campaign", name="Another", rules="fsharp")
            assert self.ann.declare()["id"] == declaration

        declaration, decode = self.ann.declare()["id"], photos.decode_picture
        query = f"?declaration={declaration}&campaign={self.ann.table['campaign']['id']}"
        if when == "before it is sent":
            switch()
        else:
            monkeypatch.setattr(photos, "decode_picture", lambda *given: (switch(), decode(*given))[1])
        assert "another campaign" in send(rig, "++0", self.ann, query).json["message"]
        assert rig.gm.rolls == []


class TestWhoSeesAPhoto:
    """The photo is green, but for the pixel that tells the scripted reader what is in it."""

    def photo(self, rig, tray):
        picture = decode_picture(rig.photo(tray))
        picture[1:] = 0, 255, 0
        return cv2.imencode(".png", picture)[1].tobytes()

    def green(self, jpeg):
        return np.mean(np.abs(decode_picture(jpeg).astype(int) - (0, 255, 0)).max(axis=2) < 30)

    def zipped(self, rig):
        with zipfile.ZipFile(io.BytesIO(rig.gm.get("/api/setup/pictures.zip").data)) as archive:
            return [
                archive.read(each["file"]) for each in json.loads(archive.read("labels.json"))["pictures"]
            ]

    @pytest.mark.parametrize("query", ["", "?small=true", "?crop=true"])
    def test_others_get_only_the_dice(self, rig, query):
        ann = rig.player("Ann")
        path = f"/api/pictures/{send(rig, self.photo(rig, scattered('+0-')), ann).json['picture']}{query}"
        assert self.green(ann.get(path).data) > 0.8
        for other in (rig.guest, rig.player("Bo"), rig.gm):
            assert 0.02 < self.green(other.get(path).data) < 0.2

    @pytest.mark.parametrize("deleted_by", ["its sender", "Forget"])
    @pytest.mark.parametrize(("tray", "kept"), [("", 0), ("66", 1)])
    def test_a_refused_one_is_its_senders_alone_and_can_be_deleted(self, rig, tray, kept, deleted_by):
        ann, bo = rig.player("Ann"), rig.player("Bo")
        send(rig, self.photo(rig, tray), ann)
        bo.post("/api/refusal/dismiss")
        path = f"/api/pictures/{ann.tower['refusal']['picture']}"
        assert self.green(ann.get(path).data) > 0.9
        for other in (rig.guest, bo, rig.gm):
            assert (other.tower["refusal"], other.get(path).status_code) == (None, 404)
        assert [self.green(jpeg) < 0.05 for jpeg in self.zipped(rig)] == [True] * kept
        ann.post("/api/refusal/dismiss") if deleted_by == "its sender" else rig.gm.post("/api/setup/forget")
        assert (ann.get(path).status_code, self.zipped(rig)) == (404, [])
        assert list(rig.folder.rglob("*.jpg")) == []
