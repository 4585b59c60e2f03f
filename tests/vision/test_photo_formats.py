"""Photos as people bring them. They are other people's: COMPANION_SHARED says where they are."""

import io
import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from companion.dataset import valley
from companion.dataset.sample import PHOTOS
from journeys import WIN
from PIL import Image, ImageCms
from serving import ScriptedReader, jpeg, new_app, open_queue

from companion.cli import main
from companion.readers import board
from companion.readers.hand.holder import HolderReader
from companion.readers.tableau import TableauReader
from companion.ten_days import PARKS
from companion.vision.photos.decoding import open_photo
from companion.vision.pipeline import Reader

ROUTES = (
    "/api/check",
    "/api/score",
    "/own/photos",
    "/own/valley/photos",
    "/own/teach/photos",
    "/own/teach/photos?test=1",
    "/own/coach/photos",
    "/own/board/photo",
)
BAD = {
    "is empty": b"",
    "is cut off": jpeg()[:-40],
    "is not a picture": b"park,colour\n",
    "is a video": b"\0\0\0\x14ftypqt  " + bytes(40),
    "is a PDF": b"%PDF-1.7\n",
}
SECRET = "Maple Street"


@pytest.fixture
def shared():
    folder = Path(os.environ.get("COMPANION_SHARED", ""))
    if not (folder / "formats" / "same-scene").is_dir():
        pytest.skip("COMPANION_SHARED does not hold the photo files")
    return folder


@pytest.fixture(scope="module")
def models():
    return Reader()


@pytest.fixture
def client(models):
    return new_app(open_queue(HolderReader(models)), tableau_reader=TableauReader(models))[0].test_client()


def upload(client, route, *files):
    return client.post(route, data={"photo": [(io.BytesIO(file), "photo.jpg") for file in files]})


def test_one_scene_reads_the_same_from_sixteen_files_and_a_phones_own_show_no_cards(shared):
    labels = json.loads((shared / "photos" / "labels.json").read_text(encoding="utf-8"))
    rows = next(each["rows"] for each in labels if each["file"] == "codenames/example4.jpg")
    names = shared / "photos" / "names" / "codenames.txt"
    command = [sys.executable, "-m", "companion", "read", "--json", "--names", names]
    done = subprocess.run([*command, *shared.glob("formats/*/*")], capture_output=True, check=True)
    found = {
        Path(each["photo"]): [[card["name"] for card in row] for row in each["rows"]]
        for each in map(json.loads, done.stdout.splitlines())
    }
    assert (len(found), done.stderr) == (18, b"")
    for path, read in found.items():
        # The cards are double-ended, and one file is a mirror image until its EXIF is applied.
        either_way_up = [rows, [row[::-1] for row in rows[::-1]]]
        assert read in (either_way_up if path.parent.name == "same-scene" else [[]]), path.name


def test_the_page_gives_the_reader_what_the_command_line_does(shared):
    (reader := ScriptedReader()).sees(WIN)
    client = new_app(open_queue(reader))[0].test_client()
    for path in shared.glob("formats/*/*"):
        assert upload(client, "/own/photos", path.read_bytes()).status_code == 200
        assert np.array_equal(reader.given.pop()[0].pixels, open_photo(path).pixels), path.name


def test_a_phones_own_photo_without_cards_is_a_verdict_and_no_error(shared, client):
    photo = (shared / "formats" / "from-phones" / "arrow.heic").read_bytes()
    checked, scored = (upload(client, route, photo).json for route in ("/api/check", "/api/score"))
    assert (checked["verdict"], checked["days"]) == ("unconfirmed", [])
    assert (scored["final"], scored["journey"]) == (False, [])


def test_every_route_names_the_cause_and_stores_nothing(client, box):
    client.get("/")
    for route in ROUTES:
        for cause, content in BAD.items():
            response = upload(client, route, content)
            assert (response.status_code, cause in response.json["error"]) == (400, True), (route, cause)
    assert stored_pictures(box) == []


@pytest.mark.parametrize("command", [["check"], ["score"], ["read"], ["teach", "--yes"]], ids=" ".join)
def test_every_command_names_the_cause(tmp_path, capsys, monkeypatch, models, command):
    for module in ("companion.vision.pipeline", "companion.readers.hand.holder"):
        monkeypatch.setattr(f"{module}.Reader", lambda: models)
    for cause, content in BAD.items():
        (path := tmp_path / "photo.jpg").write_bytes(content)
        with pytest.raises(SystemExit, match="2"):
            main([*command, str(path)])
        (line,) = capsys.readouterr().err.splitlines()
        assert f"{path} {cause}" in line


def test_a_video_among_photos_to_teach_is_named_and_the_photo_is_kept(client, box):
    response = upload(client, "/own/teach/photos", PHOTOS["win"].read_bytes(), BAD["is a video"])
    assert "Photo 2 is a video" in response.json["message"] and stored_pictures(box)


def test_nothing_that_is_stored_or_exported_carries_a_photos_metadata(client, box, monkeypatch):
    pins = {park: board.SeenPin((10.0 * place, 100.0), True, 1) for place, park in enumerate(PARKS)}
    monkeypatch.setattr(
        board, "read_board", lambda photo, *_, **__: board.SeenBoard(photo.pixels, pins, (), np.eye(3))
    )
    exif = Image.Exif()
    exif[0x010E], exif[0x8825] = SECRET, {1: "N", 2: (37.0, 44.0, 0.0)}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    tags = {"exif": exif, "xmp": SECRET.encode(), "comment": SECRET, "icc_profile": profile}
    for route in ROUTES[2:]:
        source = valley.PHOTOS["one-player"] if "valley" in route else PHOTOS["win"]
        with Image.open(source) as photo:
            photo.save(file := io.BytesIO(), "JPEG", quality=90 + ("test" in route), **tags)
        before, response = len(stored_pictures(box)), upload(client, route, file.getvalue())
        assert (response.status_code, len(stored_pictures(box)) > before) == (200, True), response.json
        if route == "/own/teach/photos":
            client.post(response.json["url"])
    with zipfile.ZipFile(io.BytesIO(client.get("/own/teach/export").data)) as export:
        exported = [export.read(name) for name in export.namelist() if name.endswith(".jpg")]
    assert exported
    for picture in (*stored_pictures(box), *exported):
        with Image.open(io.BytesIO(picture)) as image:
            assert [marker for marker, _ in image.applist] == ["APP0"]  # JFIF's own header
    files = (path for path in box.path.parent.rglob("*") if path.is_file())
    assert not any(SECRET.encode() in path.read_bytes() for path in files)


def stored_pictures(box):
    """Whichever table they are in."""
    with closing(sqlite3.connect(box.path)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        cells = (cell for table in tables for row in db.execute(f"SELECT * FROM {table}") for cell in row)
        return [cell for cell in cells if isinstance(cell, bytes)]
