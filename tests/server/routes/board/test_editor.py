import csv
import html
import io
import re

import numpy as np
import pytest
from journeys import WIN
from PIL import Image
from serving import data, jpeg

from companion.box import open_box
from companion.box.board import board_picture
from companion.ten_days import Fact, Topic
from companion.ten_days.regions import REGIONS
from companion.ten_days.rulebook import UNCLEAR_DRIVES

BOARD = "/own/board"


@pytest.fixture
def digest(phone, scripted, box):
    exif = Image.Exif()
    exif[0x010F] = "A maker of phones"
    assert phone.upload(f"{BOARD}/photo", jpeg(exif=exif)).json["url"] == f"{BOARD}/pins"
    return board_picture.get(box).digest


def accept(phone, url):
    region, shown = url.split("?")[0], data(phone.get(url), "shown")
    phone.post(f"{region}/confirm", data={"park": shown["region"], "fingerprint": shown["fingerprint"]})
    return phone.post(f"{region}/accept", data={"fingerprint": shown["fingerprint"]}).json["url"]


def test_from_a_photo_to_a_whole_map_across_a_restart(phone, digest, scripted, start, box):
    assert data(phone.get(f"{BOARD}/pins"), "pins")["Zion"]["placed"] == "guessed"
    moved = phone.post(f"{BOARD}/pins", data={"picture": digest, "park": "Zion", "x": 0.25, "y": 0.5})
    assert moved.json["Zion"] == {"at": [250, 350], "placed": "owner"}
    assert phone.post(f"{BOARD}/pins/confirm", data={"picture": digest}).json["url"] == f"{BOARD}/doubts"
    url = accept(phone, f"{BOARD}/northwest")
    phone.post(f"{BOARD}/canyons/change", data={"fact": "border:Bryce Canyon|Zion", "answer": "no"})

    new_phone, link = start()
    phone = new_phone().join(link)
    assert "Settle what is unclear" in phone.get(BOARD).text and "6 of 63 parks" in phone.get(url).text
    for _ in list(REGIONS)[1:]:
        for drive in data(phone.get(url), "shown")["drives"]:
            phone.post(f"{url.split('?')[0]}/change", data={"fact": drive["id"], "answer": "no"})
        url = accept(phone, url)
    assert url == BOARD and "The whole map is known" in phone.get(url).text
    assert scripted.truth.faults(box.board()) == ["border:Bryce Canyon|Zion"]

    step = re.search(r'name="step" value="(\d+)" aria-label="Undo Alaska"', phone.get(url).text)[1]
    assert phone.post(f"{BOARD}/alaska/undo", data={"step": step}).json["url"] == f"{BOARD}/alaska"
    assert box.board().colour("Denali") is None


def test_a_region_says_where_its_marks_come_from(phone, digest, scripted):
    scripted.unseen = set(REGIONS["alaska"].parks)
    phone.upload(f"{BOARD}/photo", jpeg())
    assert "No territory could be traced" in phone.get(f"{BOARD}/alaska").text
    assert "Proposed from your photo" in phone.get(f"{BOARD}/canyons").text
    accept(phone, f"{BOARD}/canyons")
    assert "All of this is known" in phone.get(f"{BOARD}/canyons").text


def test_the_reveal_is_on_the_owners_picture_until_that_is_removed(phone, digest):
    def magenta():
        pixels = np.asarray(Image.open(io.BytesIO(phone.get(f"{phone.url}/reveal.png").data)).convert("RGB"))
        return ((pixels[..., 0] > 240) & (pixels[..., 1] < 120) & (pixels[..., 2] > 220)).mean()

    address = re.search(r'<image href="([^"]+)"', phone.photograph(WIN))[1]
    picture = phone.get(address)
    assert picture.mimetype == "image/jpeg" and b"A maker" not in picture.data and b"Exif" not in picture.data
    assert magenta() > 0.3
    phone.post(f"{BOARD}/photo/remove")
    assert "<image" not in phone.page and magenta() == 0 and phone.get(address).status_code == 404


def test_the_picture_is_for_phones_that_joined_and_stays_in_its_box(phone, digest, start):
    assert start()[0]().get(f"{BOARD}/{digest}.jpg").status_code == 403
    assert phone.get(f"/sample/board/{digest}.jpg").status_code == 404
    assert board_picture.get(open_box(sample=True)) is None


@pytest.mark.parametrize(
    ("route", "fields", "status", "cause"),
    [
        ("pins", {"park": "Zion", "x": "nan", "y": 0.5}, 400, "not on the board"),
        ("pins", {"park": "Zion", "x": 0.5}, 400, "not on the board"),
        ("pins", {"park": "Narnia", "x": 0.5, "y": 0.5}, 400, "Narnia"),
        ("pins", {"park": "Zion", "x": 0.5, "y": 0.5, "picture": "old"}, 400, "photographed again"),
        ("canyons/change", {"fact": "colour:Acadia", "answer": "red"}, 400, "not a part of Canyon country"),
        ("canyons/change", {"fact": "colour:Zion", "answer": "beige"}, 400, "must be one of"),
        ("canyons/change", {"fact": "drive:Arches|Zion", "answer": "yes"}, 400, "needs a third park"),
        ("canyons/change", {"fact": "border:Zion|Zion", "answer": "yes"}, 400, "not a fact"),
        ("canyons/confirm", {"park": "Zion", "fingerprint": "other"}, 409, "Look again"),
        ("canyons/confirm", {"park": "Acadia", "fingerprint": "other"}, 400, "not a part"),
        ("canyons/accept", {"fingerprint": "other"}, 409, "Look again"),
        ("doubts", {"fact": "border:Acadia|Zion", "answer": "yes"}, 409, "in the meantime"),
        ("doubts/accept", {"fingerprint": "other"}, 409, "Look again"),
        ("corners", {"corners": "0,0,1,1,1,0,0,1"}, 400, "do not make a board"),
        ("corners", {"corners": "0,0,9,0,9,9,0,9"}, 400, "do not make a board"),
        ("corners", {"corners": "0,0,1,0,1,nan,0,1"}, 400, "cannot be read"),
        ("corners", {"corners": "0,0,1,0,1,1,0,1", "picture": "old"}, 400, "photographed again"),
        ("colours", {"was": "red", "word": "rust"}, 400, "named anew"),
        ("photo", {}, 400, "one photo"),
        ("photo", {"photo": (io.BytesIO(b"%PDF-1.4"), "board.jpg")}, 400, "PDF"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(phone, digest, box, route, fields, status, cause):
    before = phone.get(f"{BOARD}/canyons").text
    refusal = phone.post(f"{BOARD}/{route}", data={"picture": digest} | fields)
    assert refusal.status_code == status and cause in refusal.json["error"]
    assert phone.get(f"{BOARD}/canyons").text == before and box.board().answers == {}


def test_a_colours_word_stays_text(phone):
    was = re.findall(r'name="was" value="(\w+)"', phone.get(BOARD).text)
    word = "<b>'\"x"
    assert phone.post(f"{BOARD}/colours", data={"was": was, "word": [*was[:-1], word]}).status_code == 200
    page = phone.get(f"{BOARD}/canyons")
    assert data(page, "shown")["colours"][-1]["word"] == word
    assert word not in page.text + phone.get(BOARD).text


def test_set_up_asks_only_what_is_unclear_and_ends_on_ready_to_play(phone, scripted, box):
    scripted.guessed = set()
    scripted.borders |= {("Bryce Canyon", "Zion"): 0.6, ("Arches", "Zion"): 0.3}
    scripted.colours["Acadia"] = ("red", 0.6)
    box.record(drives := [Fact(Topic.DRIVE, pair, True) for pair in UNCLEAR_DRIVES])
    url = phone.upload(f"{BOARD}/photo", jpeg()).json["url"]
    page = phone.get(url).text
    assert "What colour is Acadia?" in page and "3 things" in page and 'class="crop"' in page
    said = {"fact": "colour:Acadia", "answer": scripted.truth.colours["Acadia"]}
    assert "Tick each pair that touches" in phone.get(phone.post(url, data=said).json["url"]).text
    both = ["border:Bryce Canyon|Zion", "border:Arches|Zion"]
    page = phone.get(phone.post(url, data={"fact": both, "yes": both[0], "answer": "no"}).json["url"])
    assert len(box.board().answers) == 4 + len(drives)  # with the park that Acadia is like
    fingerprint = re.search(r'name="fingerprint" value="(\w+)"', page.text)[1]
    assert (
        "<h1>Ready to play"
        in phone.get(phone.post(f"{url}/accept", data={"fingerprint": fingerprint}).json["url"]).text
    )
    assert scripted.truth.faults(box.board()) == []
    assert not box.from_photo() & {"colour:Acadia", *both} and "colour:Zion" in box.from_photo()

    rows = list(csv.DictReader(phone.get(f"{BOARD}/map.csv").text.lstrip("\ufeff").splitlines()))
    assert "known_borders" not in rows[0] and len(rows) == 63
    assert all(row["colour"] and row["oceans"] and row["borders"] for row in rows)


def test_one_crop_asks_about_a_neighbourhoods_borders_and_coasts_and_no_others(phone, scripted, box):
    scripted.guessed = set()
    scripted.borders |= {("Denali", "Katmai"): 0.1, ("Gates of the Arctic", "Kobuk Valley"): 0.8}
    scripted.borders |= {("Acadia", "Cuyahoga Valley"): 0.1}
    scripted.coasts |= {("Lake Clark", "pacific"): 0.4}
    url = phone.upload(f"{BOARD}/photo", jpeg()).json["url"]
    page = phone.get(url).text
    asked = re.findall(r'name="fact" value="(.+?)"', page)
    assert asked[0] == "border:Gates of the Arctic|Kobuk Valley"
    assert sorted(asked[1:]) == ["border:Denali|Katmai", "coast:Lake Clark|pacific"]
    assert "the Pacific" in page and re.findall(r">(\d)</text>", page) == list("12345")

    said = {"fact": asked, "yes": "coast:Lake Clark|pacific", "answer": "no"}
    assert "Acadia and Cuyahoga Valley" in phone.get(phone.post(url, data=said).json["url"]).text
    assert box.board().touches("Lake Clark", "pacific").holds is True
    assert box.board().borders("Denali", "Katmai").holds is False


def test_a_crop_can_be_asked_one_by_one_and_what_is_skipped_hides_no_other_question(phone, scripted, box):
    def asked(page):
        return re.findall(r'name="fact" value="(.+?)"', page)

    def follow(page, label):
        return phone.get(html.unescape(re.search(f'href="([^"]+)">{label}<', page)[1])).text

    def say(page, answer):
        action = html.unescape(re.search(r'class="answers" action="(.+?)"', page)[1])
        return phone.get(phone.post(action, data={"fact": asked(page), "answer": answer}).json["url"]).text

    scripted.guessed = set()
    scripted.borders |= {("Denali", "Katmai"): 0.1, ("Gates of the Arctic", "Kobuk Valley"): 0.8}
    scripted.borders |= {("Acadia", "Cuyahoga Valley"): 0.1}
    scripted.coasts |= {("Lake Clark", "pacific"): 0.4}
    page = phone.get(url := phone.upload(f"{BOARD}/photo", jpeg()).json["url"]).text
    unknown, apart, together = asked(page)
    page = follow(page, "Ask one by one")
    assert asked(page) == [unknown]
    page = follow(page, "Don’t know")
    assert asked(page) == [apart]
    page = say(page, "no")
    assert asked(page) == [together]
    page = say(page, "yes")
    assert asked(page) == ["border:Acadia|Cuyahoga Valley"]
    assert box.board().answers.keys() == {apart, together}

    assert "<h1>Your board" in phone.get(BOARD).text
    fingerprint = re.search(r'name="fingerprint" value="(\w+)"', follow(page, "Leave the rest"))[1]
    home = phone.get(phone.post(f"{url}/accept", data={"fingerprint": fingerprint}).json["url"]).text
    assert "<h1>Ready to play" in home and ">Play<" in home
    assert asked(follow(home, "Settle what is unclear")) == [unknown]


def test_dragged_corners_keep_the_pins_and_the_uncut_photo_is_its_takers_alone(device, scripted, box):
    taker, other = device(), device()
    taker.upload(f"{BOARD}/photo", jpeg("blue", (1000, 700)))

    def colour_of(phone):
        return Image.open(io.BytesIO(phone.get(f"{BOARD}/corners/photo").data)).getpixel((5, 5))

    assert colour_of(taker)[0] < 9 and colour_of(other)[0] > 240
    before = board_picture.get(box)
    taker.post(f"{BOARD}/corners", data={"picture": before.digest, "corners": "0,0,0.5,0,0.5,1,0,1"})
    after = board_picture.get(box)
    assert (after.pins["Arches"].x, after.pins["Arches"].y) == pytest.approx(
        (2 * before.pins["Arches"].x, before.pins["Arches"].y), abs=0.001
    )
    assert "Acadia" in after.guessed and after.width < after.height
