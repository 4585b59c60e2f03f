"""The owner's picture: under the reveal, in a shared box, and from the command line."""

import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from journeys import WIN, judge
from PIL import Image
from sample_board import ScriptedBoard
from serving import jpeg

from companion.app import reveals
from companion.app.board import photo
from companion.app.sharing import box_import, shared_box
from companion.box import open_box
from companion.box.board import board_picture
from companion.cli import companion
from companion.errors import BadInput
from companion.formats import archive
from companion.overlay.chart import drawn_chart
from companion.overlay.picture import Picture
from companion.overlay.plane import Rect
from companion.ten_days import PARKS


@pytest.fixture
def scripted(monkeypatch):
    return ScriptedBoard(monkeypatch)


@pytest.fixture
def friend(tmp_path, scripted):
    box = open_box(folder=tmp_path / "friend")
    photo.store(box, scripted.seen())
    photo.move_pin(box, photo.required(box).digest, "Acadia", 0.5, 0.25)
    return box


def take_in(box, content):
    return box_import.apply(box, box_import.opened(box, io.BytesIO(content), "it"))


def test_the_route_runs_through_the_owners_pins(friend):
    journey = WIN.replace("Wind Cave", "Acadia")
    root = ElementTree.fromstring(reveals.svg(friend, judge(journey)))
    x, y, zoom = map(float, root.find(".//*[@data-sheet]").get("data-sheet").split())
    stop = next(each for each in root.findall(".//*[@data-day='1']") if each.get("class") == "rv-stop")
    at = [float(part) for part in stop.get("transform").split("(")[1].split(")")[0].split()]
    assert at == pytest.approx([x + 500 * zoom, y + 175 * zoom], abs=2)
    assert root.find(".//{*}image").get("height") == "700"


def test_a_voyage_follows_the_coast_of_a_board_that_lies_otherwise():
    ours = drawn_chart()
    theirs = Picture("", Rect(0, 0, 1000, 860), {park: ours.pin(park) * 0.8j + 850 for park in PARKS})
    voyage = ("Acadia", "Big Bend", "atlantic")
    assert abs(theirs.voyage(*voyage).at(0.5) - (ours.voyage(*voyage).at(0.5) * 0.8j + 850)) < 3
    assert theirs.voyage("Katmai", "Olympic", "pacific") is None


def test_the_bare_board_names_every_park_on_either_ground(friend, box):
    for each in (friend, box):
        root = ElementTree.fromstring(
            reveals.board(each, marks={"Zion": "chosen"}, link=lambda p: f"/?a&{p}")
        )
        parks = {park.get("data-park"): park for park in root.findall(".//{*}a")}
        assert parks.keys() == PARKS.keys() and parks["Zion"].get("href") == "/?a&Zion"
        assert [name for name, park in parks.items() if park.get("data-mark")] == ["Zion"]


def test_the_picture_and_pins_travel_in_a_shared_box(friend, box):
    content = shared_box.export(friend)[0]
    assert take_in(box, content).added == ["A picture of the board, with its pins"]
    assert board_picture.with_jpeg(box) == board_picture.with_jpeg(friend)
    assert shared_box.export(box)[0] == content and take_in(box, content).added == []


def test_an_import_keeps_the_owners_own_picture(friend, box, scripted):
    scripted.ground = (9, 9, 9)
    photo.store(box, scripted.seen())
    own = board_picture.with_jpeg(box)
    assert "Your picture of the board" in take_in(box, shared_box.export(friend)[0]).kept[0]
    assert board_picture.with_jpeg(box) == own


@pytest.mark.parametrize(
    ("pins", "picture"),
    [
        ({"Zion": [1.5, 0, "read"]}, None),
        ({"Zion": [float("nan"), 0, "read"]}, None),
        ({"Zion": ["0", 0, "read"]}, None),
        ({"Zion": [0, 0, "sure"]}, None),
        ({"Narnia": [0, 0, "read"]}, None),
        ({}, jpeg(size=(4000, 120))),
        ({}, jpeg(size=(400, 300), comment="home")),
        ({}, b"no picture"),
    ],
    ids=range(8),
)
def test_a_damaged_board_in_a_shared_box_is_refused(friend, box, pins, picture):
    found = archive.unpack(io.BytesIO(shared_box.export(friend)[0]))
    found.index.board.pins |= pins
    if picture:
        found.index.board.file = path = archive.blob_path(picture)
        found = replace(found, blobs={path: picture})
    with pytest.raises(BadInput, match="damaged"):
        take_in(box, archive.pack(found))
    assert board_picture.get(box) is None


def test_the_command_stores_a_picture_that_the_overlay_is_drawn_on(scripted, tmp_path, box):
    def run(*args):
        return json.loads(CliRunner().invoke(companion, [*map(str, args), "--json"]).output)

    (file := tmp_path / "board.jpg").write_bytes(jpeg())
    scripted.ground = (0, 0, 0)
    assert run("map", "photo", file)["guessed"] == ["Zion"]
    run("check", "--days", WIN, "--overlay", tmp_path / "out.png")
    pixels = np.asarray(Image.open(tmp_path / "out.png").convert("RGB")).astype(int)
    assert (abs(pixels - 59).max(axis=2) < 6).mean() > 0.3  # black, under the veil
    assert run("map", "photo", "--remove")["removed"] and board_picture.get(box) is None
