"""The real models, on rendered photos of the sample edition."""

import cv2
import numpy as np
import pytest
from companion.dataset.sample import JOURNEYS
from companion.dataset.staging import photograph

from companion.readers.holder import HolderReader
from companion.ten_days.cards import PARKS
from companion.vision.geometry import rectangle, within
from companion.vision.photo import Photo

WIN = list(JOURNEYS["win"])
FLIPPED = [{"motorhome": "airplane", "airplane": "motorhome", "pacific": "atlantic"}.get(c, c) for c in WIN]


@pytest.fixture(scope="module")
def reader():
    return HolderReader()


def read(reader, *shots):
    return reader.read([Photo(np.ascontiguousarray(getattr(shot, "pixels", shot))) for shot in shots])


def sure(hand):
    return [card.name if card.sure else None for card in hand.cards]


@pytest.mark.parametrize("start", range(0, len(PARKS), 10))
def test_every_park_is_read_by_its_title(reader, start):
    parks = (list(PARKS) * 2)[start : start + 10]
    assert [card.name for card in read(reader, photograph(parks, rows=2, seed=start)).cards] == parks


@pytest.mark.parametrize(("cards", "rows"), [(WIN, 1), (FLIPPED, 2)])
def test_the_upper_end_of_a_transport_counts(reader, cards, rows):
    hand = read(reader, photograph(cards, rows=rows))
    assert sure(hand) == cards
    assert hand.order_sure


@pytest.mark.parametrize("quarters", [1, 2])
def test_up_comes_from_the_cards_not_the_camera(reader, quarters):
    assert sure(read(reader, np.rot90(photograph(WIN, rows=2).pixels, quarters))) == WIN


def test_day_labels_put_two_photos_in_order(reader):
    hand = read(reader, photograph(WIN[5:], first_day=6), photograph(WIN[:5]))
    assert sure(hand) == WIN
    assert hand.order_sure


def test_two_holders_that_both_start_at_day_one_have_no_sure_order(reader):
    assert not read(reader, photograph(WIN[:5]), photograph(WIN[5:])).order_sure


@pytest.mark.parametrize("cards", [WIN[:9], [*WIN, "Zion"]], ids=["nine", "eleven"])
def test_the_wrong_number_of_cards_is_not_made_ten(reader, cards):
    assert [card.name for card in read(reader, photograph(cards, rows=2)).cards] == cards


def test_more_copies_than_the_box_holds_are_not_sure(reader):
    assert sure(read(reader, photograph(["Zion", "Badlands", "Zion", "Badlands", "Acadia"]))) == [
        None,
        "Badlands",
        None,
        "Badlands",
        "Acadia",
    ]


def test_glare_is_blamed_on_its_day(reader):
    shot = photograph(WIN, rows=2)
    pixels = shot.pixels.copy()
    cv2.fillConvexPoly(
        pixels, within(shot.corners[3], rectangle(0.05, 0.02, 0.95, 0.4)).astype(np.int32), (255, 255, 255)
    )
    hand = read(reader, pixels)
    assert sure(hand) == [*WIN[:3], None, *WIN[4:]]
    assert any("glare on day 4" in sentence for sentence in hand.advice)
