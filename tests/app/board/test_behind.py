"""A hand on the strip of a synthetic board, through the real models."""

import io
import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from click.testing import CliRunner
from companion.dataset.sample import PHOTOS
from companion.training.boards.called import Evening
from companion.training.boards.land import NAMES
from companion.training.scenes.compose import paste
from PIL import Image
from serving import open_queue

from companion.app.board import behind, hints
from companion.app.ten_days import corrections, photos
from companion.box import open_box
from companion.box.board import board_picture
from companion.cli import companion
from companion.readers import board as reading
from companion.readers.board.behind import row_of
from companion.readers.board.matching import Landmarks
from companion.readers.board.reader import flat_board
from companion.readers.board.seen import OUT_OF_VIEW
from companion.readers.hand.holder import HolderReader
from companion.readers.hand.seen import SeenCard, SeenHand
from companion.ten_days import PARKS, Fact, Topic
from companion.vision.geometry import project, rectangle, straighten, within
from companion.vision.photos.decoding import Photo, decode

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def queue():
    return open_queue(HolderReader())


@pytest.fixture(scope="module")
def evening():
    return Evening(3)


@pytest.fixture(scope="module")
def first(evening, queue, tmp_path_factory):
    box, called = open_box(folder=tmp_path_factory.mktemp("box")), evening.called(10)
    return box, called, *photos.first_photos(box, "ann", queue, [io.BytesIO(called.case.jpeg)])


def likely(box, hand):
    return corrections.judge(hand, box.board(), hints.for_hand(box, hand)).likely


def test_one_photo_gives_the_likely_verdict_and_the_boxs_picture_but_no_fact(first):
    box, called, hand, _ = first
    assert likely(box, hand) == called.verdict == "complete"
    assert board_picture.get(box).seen and box.board().answers == {}


def test_no_card_is_in_the_picture_or_in_the_photo_that_it_was_cut_from(first):
    box, called, *_ = first
    kept = board_picture.original(box, "ann")
    pixels = decode(kept.jpeg, side=5000).pixels
    middles = called.corners.mean(axis=1)
    assert all(
        np.abs(pixels[y - 30 : y + 30, x - 30 : x + 30] - np.float32(128)).max() < 4
        for x, y in middles.astype(int)
    )
    assert board_picture.original(box, "ben") is None


def test_other_cards_are_painted_out_on_the_board_and_beside_it(first, queue):
    pixels = decode(first[1].case.jpeg).pixels.copy()
    near, beside = rectangle(1200, 900, 2100, 2100), rectangle(0, 0, 200, 300)
    for (left, top), _, (right, bottom), _ in (near.astype(int), beside.astype(int)):
        pixels[top:bottom, left:right] = np.random.default_rng(0).integers(0, 255, (bottom - top, 1, 3))
    with queue.turn() as reader:
        flat = flat_board(Photo(pixels), reader.cards.ocr, list(first[1].corners), lambda: [near, beside])
    x, y = project(near.mean(axis=0), flat.from_photo).astype(int)
    assert len(flat.cards) == 2 and tuple(flat.picture[y, x]) == OUT_OF_VIEW


@pytest.mark.parametrize(
    ("earlier", "order_sure", "later", "outcome"),
    [
        ("Zion", False, (None, False), ("Zion", True)),
        ("Zion", True, ("Arches", True), ("Arches", False)),
        ("airplane", False, ("motorhome", True), ("motorhome", True)),
        ("airplane", False, ("motorhome", False), ("motorhome", False)),
    ],
)
def test_a_second_reading_loses_no_sure_card_and_overrules_none(earlier, order_sure, later, outcome):
    corners = tuple(map(tuple, rectangle(0.1, 0.1, 0.2, 0.3).tolist()))
    before = SeenHand((SeenCard(earlier, True, b"", corners=corners),), order_sure)
    card = behind.of_both(SeenCard(*later, b"", corners=corners), before)
    assert (card.name, card.sure) == outcome


@pytest.mark.parametrize("day", [-1.3, 10.3])
def test_a_card_beside_the_board_does_not_fill_an_empty_day_at_the_other_end(queue, box, day):
    evening = Evening(21003, held_out=True)
    first, second, *_ = slots = evening._slots
    spare = replace(first, x=first.x + day * (second.x - first.x))
    evening._slots = [spare, *slots[:-1]] if day < 0 else [*slots[1:], spare]
    hand, _ = photos.first_photos(box, "phone", queue, [io.BytesIO(evening.called(0).case.jpeg)])
    assert hand.backdrop and len(hand.slots) == 10
    assert not hand.order_sure


def test_the_backdrop_stands_upright_with_the_cards_below_the_map(first):
    *_, hand, pictures = first
    own = hand.backdrop
    assert Image.open(io.BytesIO(pictures[own.picture])).size == (own.width, own.height)
    middles = np.array([own.cards[slot.picture] for slot in hand.slots]).mean(axis=1)
    assert (np.diff(middles[:, 0]) > 0).all() and middles[:, 1].min() > own.pins["Big Bend"][1]


def test_a_later_photo_is_matched_and_not_read(first, evening, queue, monkeypatch):
    box, called = first[0], evening.called(1)
    monkeypatch.delattr(reading, "read_board")
    checked = photos.check(box, queue, [io.BytesIO(called.case.jpeg)])
    assert checked.verdict.likely == called.verdict == "broken"
    assert right(checked.behind.in_view, called) >= 0.9 * len(checked.behind.in_view) > 30


def test_a_part_of_the_map_speaks_for_its_own_parks_and_does_not_become_the_picture(evening, queue, box):
    hand, _ = photos.first_photos(box, "ann", queue, [io.BytesIO(evening.called(0).case.jpeg)])
    ticked = {
        q.id: q.ticked for q in corrections.judge(hand, box.board(), hints.for_hand(box, hand)).questions
    }
    assert (ticked["border:Mount Rainier|North Cascades"], ticked["border:Lassen Volcanic|Redwood"]) == (
        None,
        "yes",
    )
    assert board_picture.get(box) is None


def test_another_board_is_not_taken_for_the_stored_one(first):
    other = Evening(7).called(0)  # in the same colours
    landmarks = Landmarks(decode(board_picture.with_jpeg(first[0])[1]).pixels)
    assert landmarks.find(decode(other.case.jpeg).pixels, row_of(list(other.corners))) is None


def test_a_later_photos_backdrop_blurs_a_card_on_the_map_but_not_the_maps_own_print(first, evening, queue):
    called = evening.called(1)
    photo = decode(called.case.jpeg)
    with queue.turn() as reader:
        found = behind.look(first[0], reader, photo, reader.read([photo]))
    to_photo = np.diag([1 / photo.scale, 1 / photo.scale, 1]) @ found.to_photo
    pin = found.picture.pins["Denali"]
    inset = project(rectangle(pin.x - 0.05, pin.y - 0.08, pin.x + 0.05, pin.y + 0.08), to_photo)
    assert found.landmarks.is_print(photo.pixels, to_photo, inset)
    for card in called.corners:
        pixels = photo.pixels.copy()
        face = np.dstack([straighten(pixels, card / photo.scale, 60, 90), np.full((90, 60), 255, np.uint8)])
        paste(pixels, face, inset, (0, 0, 0))
        assert not found.landmarks.is_print(pixels, to_photo, inset)


def test_a_card_stays_sharp_on_the_backdrop_where_its_outline_is_too_narrow(first, evening, queue):
    photo = decode(evening.called(1).case.jpeg)
    with queue.turn() as reader:
        found = behind.look(first[0], reader, photo, reader.read([photo]))
        narrow = [within(card, rectangle(0.4 * (day == 5), 0, 1, 1)) for day, card in enumerate(found.hand)]
        whole, cut = (
            decode(behind.backdrop(each, reader, "key", [], adopted=False, live=False)[1]).pixels.astype(int)
            for each in (found, replace(found, hand=narrow))
        )
    assert (np.abs(whole - cut).max(axis=2) > 20).sum() < 100


def test_a_stored_fact_that_the_photo_contradicts_is_named_in_the_advice(first, queue, box):
    called = first[1]
    parks = next(pair for pair in pairwise(called.cards) if set(pair) <= PARKS.keys())
    box.record([Fact(Topic.BORDER, parks, False)])
    (advice,) = photos.check(box, queue, [io.BytesIO(called.case.jpeg)]).advice
    assert "disagrees" in advice and all(park in advice for park in parks)


def test_the_boxs_picture_speaks_for_a_hand_whose_own_photo_lacks_one_of_its_parks(first):
    box, called, hand, _ = first
    seen, park = board_picture.get(box).seen, called.cards[0]
    lacking = seen | {"guessed": [park], "likely": [], "outlines": seen["outlines"] | {park: []}}
    assert likely(box, replace(hand, backdrop=replace(hand.backdrop, seen=lacking))) == "complete"


def test_a_holders_photo_is_not_searched_for_a_board(box, queue, monkeypatch):
    monkeypatch.delattr(reading, "read_board")
    assert photos.check(box, queue, [io.BytesIO(PHOTOS["win"].read_bytes())]).behind is None


def test_the_command_gives_the_pins_and_draws_on_the_photo_and_stores_nothing(first, tmp_path, box):
    called = first[1]
    (path := tmp_path / "hand.jpg").write_bytes(called.case.jpeg)
    done = CliRunner().invoke(
        companion, ["check", str(path), "--json", "--overlay", str(tmp_path / "out.png")]
    )
    found = json.loads(done.output)
    assert (found["verdict"], found["likely"]) == ("unconfirmed", "complete") and board_picture.get(
        box
    ) is None
    assert right(found["board"]["pins"], called) >= 58
    drawn, photo = (
        np.asarray(Image.open(each).convert("RGB"), float) for each in (tmp_path / "out.png", path)
    )
    changed = np.abs(drawn - photo).max(axis=2) > 45
    x, y = found["board"]["pins"][called.cards[0]]
    assert changed.mean() < 0.1 and changed[y - 40 : y + 40, x - 40 : x + 40].mean() > 0.25


def right(pins, called):
    spots = project(np.array(list(pins.values())), np.linalg.inv(called.case.to_photo)).round().astype(int)
    return sum(
        called.case.truth.regions[y, x] == NAMES.index(park) for park, (x, y) in zip(pins, spots, strict=True)
    )


def test_a_board_that_looks_like_one_large_card_does_not_hide_the_hand(evening, queue):
    called = evening.called(6)
    with queue.turn() as reader:
        hand = reader.read([decode(called.case.jpeg)])
    assert {card.name for card in hand.cards} >= set(called.cards) & set(NAMES)


def test_the_maps_names_turn_a_hand_that_a_patterned_cloth_leaves_upside_down(first, queue, box, monkeypatch):
    called = first[1]
    photo = decode(called.case.jpeg)
    size = np.multiply(photo.pixels.shape[1::-1], photo.scale)
    upturned = (np.roll(card, 2, axis=0) / size for card in called.corners[::-1])
    cards = tuple(SeenCard(None, False, b"", corners=tuple(map(tuple, each))) for each in upturned)
    monkeypatch.setattr(behind, "patchwork_above", lambda *_: True)
    with queue.turn() as reader:
        found = behind.look(box, reader, photo, SeenHand(cards, order_sure=False))
    assert np.allclose(found.hand, called.corners, atol=1)
