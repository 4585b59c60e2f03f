"""The real models, on rendered photos of the sample edition."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from companion.dataset.camera import View, aim, project, render
from companion.dataset.design import SAMPLE
from companion.dataset.furniture import Holder, Place
from companion.dataset.sample import JOURNEYS
from companion.dataset.staging import hand as stand_hand
from companion.dataset.staging import photograph

from companion.readers.hand.holder import INDISTINCT, HolderReader
from companion.ten_days.cards import PARKS
from companion.vision.geometry import rectangle, within
from companion.vision.photos.decoding import Photo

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


def staged(cards, design=SAMPLE, holder=None, front_first=False):
    places = [Place(-5, 0, 1), Place(6, -172, -1)][:: -1 if front_first else 1]
    random = np.random.default_rng(1)
    sheets, corners = stand_hand([cards[:5], cards[5:]], 1, places, holder or Holder(), design, random)
    camera = aim(View(44, 2, 0.5, fill=0.85, size=(1800, 1350)), np.concatenate(corners))
    pixels = render(camera, (1800, 1350), np.full((64, 64, 3), (195, 150, 98), np.uint8), sheets)
    return pixels, [project(camera, each) for each in corners]


def cover(pixels, card, box, colour):
    cv2.fillConvexPoly(pixels, within(card, rectangle(*box)).astype(np.int32), colour)


@pytest.mark.parametrize("colour", [(255, 255, 255), (222, 170, 140)], ids=["glare", "thumb"])
def test_glacier_is_not_sure_where_bay_may_be_hidden_below_it(reader, colour):
    pixels, corners = staged(
        ["Glacier Bay", *WIN[1:]], replace(SAMPLE, title=(0.15, 0.03, 0.85, 0.28), tallest=0.36, notes=())
    )
    cover(pixels, corners[0], (0.2, 0.16, 0.8, 0.4), colour)
    assert sure(read(reader, pixels)) == [None, *WIN[1:]]


@pytest.mark.parametrize("seed", range(3))
def test_glacier_and_glacier_bay_are_both_sure_in_plain_view(reader, seed):
    cards = ["Glacier", "Glacier Bay", *WIN[2:]]
    assert sure(read(reader, photograph(cards, rows=2, seed=seed))) == cards


OVER_THE_ART = replace(
    SAMPLE, art=(0, 0, 1, 1), window="square", keyline=None, ink="white", halo="deep", tallest=0.42,
    title=(0.07, 0.06, 0.93, 0.25), notes=(((0.15, 0.28, 0.85, 0.305), "NATIONAL PARK", "dark"),),
)  # fmt: skip


def test_glacier_is_not_sure_where_bay_may_be_hidden_above_small_print(reader):
    pixels, corners = staged(["Glacier Bay", *WIN[1:]], replace(OVER_THE_ART, title=(0.2, 0.04, 0.8, 0.26)))
    cover(pixels, corners[0], (0.2, 0.155, 0.8, 0.27), (255, 255, 255))
    first = read(reader, pixels).cards[0]
    assert (first.name, first.sure) == ("Glacier", False)


def test_an_ocean_noted_on_a_park_is_not_a_sure_boat(reader):
    pixels, corners = staged(WIN, replace(SAMPLE, notes=(((0.2, 0.225, 0.8, 0.275), "PACIFIC", "paper"),)))
    cover(pixels, corners[4], (0, 0, 1, 0.21), (255, 255, 255))
    assert sure(read(reader, pixels))[:5] == [*WIN[:4], None]


@pytest.mark.parametrize("label", ["DAY {}", "{}"])
def test_labels_put_the_front_holder_first(reader, label):
    assert sure(read(reader, staged(WIN, holder=Holder(label=label), front_first=True)[0])) == WIN


def test_a_holder_that_faces_away_is_read_from_its_own_side(reader):
    first, second = photograph(WIN[:5]).pixels, photograph(WIN[5:], first_day=6).pixels
    assert sure(read(reader, np.vstack([second[::-1, ::-1], first]))) == WIN


def test_titles_along_an_edge_are_read_and_the_labels_show_which_way_is_up(reader):
    edgeways = replace(
        SAMPLE, turn=90, title=(0.04, 0.06, 0.22, 0.84), art=(0.26, 0.04, 0.94, 0.96), notes=(), wrap=False
    )
    assert sure(read(reader, staged(WIN, edgeways)[0][::-1, ::-1])) == WIN


def test_a_row_of_faint_outlines_without_labels_may_be_the_board(reader, monkeypatch):
    find = reader.cards.find

    def faintly(*given):
        photo, cards = find(*given)
        return photo, [replace(card, score=0.45 * card.score) for card in cards]

    monkeypatch.setattr(reader.cards, "find", faintly)
    monkeypatch.setattr("companion.readers.hand.holder.first_days", lambda _, holders: [None] * len(holders))
    hand = read(reader, photograph(WIN, rows=2))
    assert (hand.order_sure, hand.advice) == (False, (INDISTINCT,))


def test_of_two_photos_the_advice_names_the_bad_one(reader):
    good = photograph(WIN[:5]).pixels
    assert "The second photo shows no cards." in read(reader, good, np.full_like(good, 150)).advice
    assert read(reader, good[:, ::-1], good).advice[0].startswith("The first photo is mirrored.")
