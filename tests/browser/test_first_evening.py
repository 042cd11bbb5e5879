"""From an empty tower to a first roll, by what the screen says; and keeping its campaigns and history."""

import io
import re

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.benchmarks.trays import two_throws
from tests.browser.phone import USUAL_PHONE
from vision.media.pictures import decode_picture, encode_jpeg
from vision.reader import Reader
from vision.reading import FACE_TEXT

HARDWARE = re.compile(r"(?i)\b(button|press|lights|read the tray|camera set-up|not working)\b")


def as_a_phone_takes_it(jpeg):
    """3,000 pixels wide, and stored on its side with a note of which way is up."""
    image, exif, file = Image.open(io.BytesIO(jpeg)), Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    large = image.resize((3000, 3000 * image.height // image.width), Image.Resampling.BICUBIC)
    large.transpose(Image.Transpose.ROTATE_90).save(file, "JPEG", quality=92, exif=exif)
    return file.getvalue()


def says_nothing_of_hardware(phone, screen):
    assert HARDWARE.findall(phone.page.inner_text("body")) == []
    phone.audit(screen)


def first_evening(room, jpeg, faces, **phone):
    table = room.start(camera=None, pins="none", real_reader=True)
    gm = table.phone(**phone)
    gm.sees("No GM is seated yet")
    says_nothing_of_hardware(gm, "first-0-empty")
    gm.tap("I’m the GM")
    says_nothing_of_hardware(gm, "first-0-code")
    gm.write("The GM’s code", table.tower.gm_code)
    gm.finish("Use the code")

    gm.sees("Step 1 of 4")
    gm.write("The campaign’s name", "The Drowned Coast")
    says_nothing_of_hardware(gm, "first-1-name")
    gm.tap("Start the campaign")
    gm.sees("This tower has no camera")
    gm.tap("Next")
    ann = table.player("Ann", **phone)
    gm.sees("Scan to join", "Seated: Ann")
    says_nothing_of_hardware(gm, "first-3-invite")
    gm.go("Tower")
    expect(gm.button("Begin session")).to_have_count(0)
    says_nothing_of_hardware(gm, "first-tower")
    gm.go("Table")
    gm.tap("Next")
    gm.sees("photograph them from above")
    gm.tap("Declare a roll")
    gm.finish("+1")
    gm.tap("1", within=gm.region("Set the difficulty"))
    gm.sees("throws 3 dice", "Odds")
    says_nothing_of_hardware(gm, "first-5-throw")

    photo = as_a_phone_takes_it(jpeg)
    gm.photograph(photo, within=gm.region("Next throw"))
    for each in (gm, ann):
        each.sees_result("Margin", dice=faces)
    says_nothing_of_hardware(gm, "first-6-result")
    [roll] = table.state["rolls"]
    assert (roll["session"], roll["source"], roll["margin"]) == (1, "camera", sum(roll["faces"]))
    [kept] = (table.folder / "data" / "pictures").glob("*.jpg")
    assert decode_picture(kept.read_bytes()).shape[1] == 1600
    gm.is_in("The Drowned Coast")

    ann.photograph(photo)
    ann.is_told("sent already")
    assert len(table.state["rolls"]) == 1


def test_from_an_empty_tower_to_a_scored_photo_of_rendered_dice(room):
    picture = two_throws()[0]
    first_evening(room, encode_jpeg(picture), [FACE_TEXT[face] for face in Reader().read(picture, 3).faces])


@pytest.mark.shared
def test_from_an_empty_tower_to_a_scored_photo_of_real_dice(room, shared):
    first_evening(room, (shared / "photos/from-above/002.jpg").read_bytes(), "0-+", viewport=USUAL_PHONE)


def test_another_game_takes_the_empty_campaigns_place_and_a_camera_is_checked(room):
    table = room.start(pins="none")
    gm = table.phone()
    gm.tap("I’m the GM")
    gm.write("The GM’s code", table.tower.gm_code)
    gm.finish("Use the code")
    gm.write("The campaign’s name", "Neon Rain")
    gm.tap("Fate", "Start the campaign")
    gm.sees("Check the camera")
    gm.audit("first-2-camera")
    listed = [(each["name"], each["rules"]) for each in table.state["campaigns"]]
    assert (listed, table.state["removed_campaigns"]) == ([("Neon Rain", "fate")], [])
    gm.page.get_by_role("link", name="See the camera’s view").tap()
    gm.sees("What the tower sees")
    gm.go("Table")
    gm.tap("Skip the steps")
    gm.sees("tap Read the tray")
    table.lay("++0-")
    gm.tap("Read the tray")
    gm.sees_result("Sum +1")


def test_a_campaign_is_renamed_removed_and_brought_back_without_leaving_this_one(table):
    table.do("new_campaign", name="Neon Rain", rules="fate")
    gm = table.gm()
    gm.go("Tower")
    gm.tap("Campaigns", "Edit Our game")
    gm.audit("campaign-edit")
    gm.write("Name", "The Salt Road")
    gm.finish("Rename")
    gm.finish("Campaigns", "Edit The Salt Road", "Remove the campaign", "Remove it")
    assert [each["name"] for each in table.state["campaigns"]] == ["Neon Rain"]
    gm.tap("Campaigns")
    gm.audit("campaign-removed")
    gm.tap("Bring back The Salt Road")
    expect(gm.button("Edit The Salt Road")).to_be_visible()
    gm.is_in("Neon Rain")


def test_history_has_times_and_finds_an_old_roll(table):
    table.do("declare", name="Élodie", aspect="Lighthouse keeper", value=1, difficulty=1)
    table.do("type_roll", faces="+ + 0")
    for number in range(60):
        table.do("add_note", note=f"Rain {number}")
    ann = table.player("Ann", timezone_id="UTC", locale="en-US")
    ann.go("History")
    minutes = table.state["rolls"][0]["at"] % 86_400 // 60
    time = f"{minutes // 60 % 12 or 12}:{minutes % 60:02}"
    ann.sees(time, "Session 1 · ")
    ann.audit("history-times")

    lines = ann.page.locator(".events > li:not(.heading)")
    ann.write("Search", "rain")
    expect(lines).to_have_count(50)
    ann.tap("Earlier")
    expect(lines).to_have_count(60)
    ann.write("Search", "dragon")
    ann.sees("Nothing in this campaign")
    ann.write("Search", "elodie keeper")
    expect(lines).to_have_count(2)
    ann.sees(time)
    ann.audit("history-search")
    ann.tap("Open the roll")
    ann.sees("Lighthouse keeper", within=ann.page.locator("dialog"))
