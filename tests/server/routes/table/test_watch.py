"""Watch mode's routes, with the real reader on synthetic frames from across the table."""

import sqlite3
from dataclasses import replace

import numpy as np
import pytest
from companion.dataset.camera import View, aim, render
from companion.dataset.design import SAMPLE
from companion.dataset.exposure import Exposure
from companion.dataset.furniture import Holder, Place, stand
from companion.training.holders.designs import DESIGNS
from companion.training.holders.strip import StripScene
from journeys import WIN
from serving import jpeg, open_queue

from companion.app.ten_days import corrections
from companion.box import claims, open_box
from companion.box.table import on_table
from companion.box.ten_days.hands import Hand
from companion.readers.hand.holder import HolderReader
from companion.readers.hand.strip import astride
from companion.ten_days import parse_journey
from companion.vision.geometry import rectangle
from companion.vision.photos.decoding import to_jpeg
from companion.vision.reading import FoundCard

CARDS = list(parse_journey(WIN))
FLIPPED = [card.replace("pacific", "atlantic") for card in CARDS]
ACROSS = View(42, 170, -2, fill=0.9, distance=0.85, size=(1280, 720))
SQUARE = [(0.1, 0.4), (0.9, 0.4), (0.9, 0.6), (0.1, 0.6)]


@pytest.fixture(scope="module")
def queue():
    return open_queue(HolderReader())


@pytest.fixture(scope="module")
def scene():
    return StripScene(SAMPLE, ACROSS, seed=5)


@pytest.fixture
def tablet(start, queue, scene):
    new_phone, link = start(queue, sample=True)
    tablet = new_phone().join(link)
    assert mark(tablet, scene.corners).status_code == 200
    return tablet


def test_an_outline_that_lies_on_another_is_no_further_card():
    wide, slot, next_one = rectangle(0, 0, 260, 280), rectangle(56, 0, 242, 280), rectangle(240, 0, 426, 280)
    cards = [FoundCard(wide, 0.7), FoundCard(slot, 0), FoundCard(next_one, 0.6)]
    assert [astride(card, cards) for card in cards] == [False, True, False]


def mark(tablet, corners, **fields):
    view = {"width": 1280, "height": 720, "facing": "user", "angle": 90}
    return tablet.post(
        "/watch/camera", data=view | {"corners": ",".join(map(str, np.ravel(corners)))} | fields
    )


def send(tablet, picture, still=1.2, insist="false"):
    frame = picture if isinstance(picture, bytes) else to_jpeg(picture, 92)
    return tablet.upload("/watch/frames", frame, still=still, insist=insist)


def sees(tablet, picture, **options):
    reply = send(tablet, picture, **options).json
    return reply["sees"], reply["cards"]


def on_the_table():
    box = open_box(sample=True)
    shown = on_table.shown(box)
    return shown and corrections.judge(claims.get(box, Hand, shown.claim, shown.owner).state, box.board())


def stored(what):
    with sqlite3.connect(open_box(sample=True).path) as db:
        return db.execute(f"SELECT count(*) FROM {what}").fetchone()[0]


def test_cards_get_another_verdict_only_once_changed_or_cleared(tablet, scene, start, queue):
    assert sees(tablet, scene.frame()) == ("cards", 0)
    assert sees(tablet, scene.frame([*CARDS[:4], None, *CARDS[5:]])) == ("cards", 9)
    assert sees(tablet, scene.frame(CARDS, 7, reach=0.3)) == ("hand", 10)
    assert on_the_table() is None

    assert sees(tablet, scene.frame(CARDS)) == ("new", 10)
    assert [day.card for day in on_the_table().days] == CARDS
    assert on_the_table().outcome.value == "complete"

    assert sees(tablet, scene.frame(CARDS, exposure=Exposure(brightness=0.1))) == ("dark", 0)
    assert sees(tablet, np.full((720, 1280, 3), (200, 150, 120), np.uint8))[0] == "hand"  # on the lens
    send(tablet, scene.frame(CARDS, exposure=Exposure(blur=9)))  # the focus hunts
    tablet.client.application = start(queue, sample=True)[0]().client.application  # a restart
    assert sees(tablet, scene.frame(CARDS, exposure=Exposure(brightness=0.7, warmth=0.15))) == ("shown", 10)
    assert (stored("claims"), stored("claim_pictures")) == (1, 10)

    assert sees(tablet, scene.frame(FLIPPED)) == ("new", 10)
    assert on_the_table().outcome.value == "broken"
    assert sees(tablet, scene.frame()) == ("cards", 0)
    assert sees(tablet, scene.frame(FLIPPED)) == ("new", 10)


@pytest.mark.parametrize("design", [SAMPLE, next(each for each in DESIGNS if each.name == "left edge")])
def test_marks_from_the_wrong_end_give_questions_and_no_verdict(tablet, design):
    scene = StripScene(design, replace(ACROSS, size=(1920, 1080)), seed=5)
    mark(tablet, np.roll(scene.corners, 2, axis=0))
    assert sees(tablet, scene.frame(CARDS)) == ("new", 10)
    assert on_the_table().outcome.value == "unconfirmed"
    assert [number for number, day in enumerate(on_the_table().days, 1) if not day.sure] == [2, 5, 8]

    mark(tablet, scene.corners)
    assert sees(tablet, scene.frame(CARDS)) == ("new", 10)
    assert on_the_table().outcome.value == "complete"


def test_a_camera_that_mirrors_gets_no_verdict(tablet, scene):
    mark(tablet, (scene.corners * (-1, 1) + (1, 0))[[3, 2, 1, 0]])
    assert sees(tablet, scene.frame(CARDS)[:, ::-1].copy()) == ("illegible", 10)
    assert on_the_table() is None


def test_players_may_insist_on_a_strip_that_is_not_read_as_ten(tablet, scene):
    assert sees(tablet, scene.frame(CARDS[:9]), insist="true") == ("new", 9)
    assert on_the_table().outcome.value == "unconfirmed"


def test_a_frame_is_dropped_while_the_reader_has_a_photo(tablet, scene, queue):
    with queue.turn():
        assert send(tablet, scene.frame(CARDS)).json == {"sees": "busy", "cards": 0, "again": 1}
    assert stored("claims") == 0


def test_marks_are_one_devices_and_one_views(tablet, scene, start, queue):
    assert send(tablet, jpeg(size=(720, 1280))).status_code == 409
    assert send(tablet, jpeg(size=(640, 360))).status_code == 200
    assert tablet.post("/watch/stop").json["camera"]["on"] is False
    assert send(tablet, jpeg(size=(640, 360))).status_code == 409
    assert tablet.post("/watch/start").json["camera"]["corners"] == scene.corners.tolist()

    new_phone, link = start(queue, sample=True)
    other = new_phone().join(link)
    assert other.post("/watch/stop").json == {"camera": None}
    assert send(other, jpeg(size=(640, 360))).status_code == 409
    assert tablet.get("/watch/camera").json["camera"]["on"] is True
    mark(other, SQUARE)
    assert "Mark it again" in send(tablet, jpeg(size=(640, 360))).json["error"]


@pytest.mark.parametrize(
    ("corners", "fields", "cause"),
    [
        (SQUARE[::-1], {}, "do not make a strip"),
        ([SQUARE[index] for index in (0, 1, 3, 2)], {}, "do not make a strip"),
        ([(0.5, 0.5)] * 4, {}, "do not make a strip"),
        ([(-0.1, 0.4), *SQUARE[1:]], {}, "inside the picture"),
        ([SQUARE[index] for index in (1, 2, 3, 0)], {"width": 4000, "height": 3000}, "too short"),
        (SQUARE, {"width": 160, "height": 90}, "too small"),
        (SQUARE[:3], {}, "corners cannot be read"),
        ([("nan", 0.4), *SQUARE[1:]], {}, "corners cannot be read"),
        (SQUARE, {"height": 0}, "not a camera"),
        (SQUARE, {"facing": "sideways"}, "not a camera"),
    ],
)
def test_bad_marks_are_refused_and_the_old_ones_stay(phone, corners, fields, cause):
    before = mark(phone, SQUARE).json
    refusal = mark(phone, corners, **fields)
    assert refusal.status_code == 400 and cause in refusal.json["error"]
    assert phone.get("/watch/camera").json == before


def test_a_bad_frame_is_refused(phone):
    mark(phone, SQUARE)
    assert "not a picture" in send(phone, b"static").json["error"]
    assert "still cannot be read" in send(phone, jpeg(), still="inf").json["error"]
    assert "one frame" in phone.upload("/watch/frames", still=1, insist="false").json["error"]


def follow(tablet):
    return tablet.post("/watch/camera", data={"width": 1280, "height": 720, "facing": "user", "angle": 90})


def test_the_strip_is_found_and_followed_with_no_marks_and_a_nudge_gives_no_second_verdict(tablet, scene):
    assert follow(tablet).json["camera"]["window"] is None
    assert sees(tablet, scene.frame()) == ("searching", 0)
    found = send(tablet, scene.frame(CARDS)).json
    assert (
        np.abs(np.array(found["camera"]["corners"]) - scene.corners).max() < 0.04 and on_the_table() is None
    )
    assert sees(tablet, scene.frame(CARDS), still=4) == ("new", 10)
    assert on_the_table().outcome.value == "complete"

    nudged = np.roll(scene.frame(CARDS), (70, 30), axis=(0, 1))
    assert [sees(tablet, nudged, still=4)[0] for _ in range(2)] == ["found", "shown"]
    assert stored("claims") == 1


@pytest.mark.parametrize("elevation", [15, 30, 45])
def test_a_hidden_hand_in_its_holders_is_not_taken_for_the_strip(tablet, elevation):
    holder, noise = Holder(), np.random.default_rng(0)
    half = holder.length(5, SAMPLE) / 2 - 4
    halves = [
        stand(CARDS[5 * n : 5 * n + 5], 1 + 5 * n, Place((2 * n - 1) * half), holder, SAMPLE, noise)
        for n in (0, 1)
    ]
    lens = aim(
        View(elevation, distance=0.85, size=(1280, 720)),
        np.vstack([each for _, corners in halves for each in corners]),
    )
    frame = render(
        lens,
        (1280, 720),
        np.full((8, 8, 3), 150, np.uint8),
        [each for sheets, _ in halves for each in sheets],
    )
    follow(tablet)
    assert sees(tablet, frame, still=20) == ("searching", 0)
