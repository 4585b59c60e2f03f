"""A hand's order and its strays, on rendered holders, most with no DAY labels."""

import cv2
import numpy as np
import pytest
from companion.dataset.camera import View, aim, project, render
from companion.dataset.design import SAMPLE
from companion.dataset.furniture import Holder
from companion.dataset.sample import JOURNEYS
from companion.dataset.staging import hand, photograph, side_by_side

from companion.readers.hand.holder import HolderReader
from companion.readers.hand.order import OVERLAP, UNEVEN
from companion.vision.geometry import homography, widened, within
from companion.vision.photos.decoding import Photo

WIN = list(JOURNEYS["win"])
TABLE, SIZE = (195, 150, 98), (2400, 1350)


@pytest.fixture(scope="module")
def read():
    reader = HolderReader()
    return lambda *pictures: reader.read([Photo(pixels) for pixels in pictures])


def holders(*groups, label=""):
    holder = Holder(label=label)
    places = side_by_side([holder.length(len(group), SAMPLE) for group in (groups * 2)[:2]], bend=0, gap=6)
    sheets, corners = hand(groups, 1, places, holder, SAMPLE, np.random.default_rng(1))
    camera = aim(View(44, 0, 0, fill=0.4 if len(groups) == 1 else 0.72, size=SIZE), np.concatenate(corners))
    pixels = render(camera, SIZE, np.full((64, 64, 3), TABLE, np.uint8), sheets)
    return pixels, [project(camera, each) for each in corners]


def copy(pixels, card, place, source=None):
    moved = cv2.warpPerspective(pixels if source is None else source, homography(card, place), SIZE)
    mask = cv2.fillConvexPoly(np.zeros(SIZE[::-1], np.uint8), place.astype(np.int32), 1)
    cv2.copyTo(moved, mask, pixels)


def beyond(corners, steps=1.3):
    return corners[-1] + steps * (corners[-1] - corners[-2]).mean(axis=0)


def take_out(pixels, card):
    cv2.fillConvexPoly(pixels, within(card, widened(0.02)).astype(np.int32), TABLE)


def names(seen):
    return [card.name for card in seen.cards]


def test_ten_cards_in_their_slots_need_no_labels(read):
    seen = read(holders(WIN[:5], WIN[5:])[0])
    assert (names(seen), seen.order_sure) == (WIN, True)


@pytest.mark.parametrize("day", [1, 6])
def test_a_card_beside_the_holder_does_not_fill_an_empty_day(read, day):
    pixels, corners = holders(WIN[:5], WIN[5:])
    copy(pixels, corners[day - 1], beyond(corners))
    take_out(pixels, corners[day - 1])
    seen = read(pixels)
    assert (len(seen.cards), seen.order_sure) == (10, False)
    assert any("beside the others" in sentence for sentence in seen.advice)


@pytest.mark.parametrize("label", ["", "DAY {}"])
def test_a_card_beside_a_full_hand_is_left_out_and_only_labels_vouch_for_the_rest(read, label):
    pixels, corners = holders(WIN[:5], WIN[5:], label=label)
    copy(pixels, corners[1], beyond(corners))
    seen = read(pixels)
    assert (names(seen), seen.order_sure) == (WIN, bool(label))


def test_the_piles_behind_one_holder_are_no_second_holder(read):
    pixels, corners = holders(WIN[:5])
    others, places = holders(WIN[5:])
    for at, card in enumerate(places[:3]):
        up = 1.5 * (corners[0][0] - corners[0][3])
        copy(pixels, card, corners[0] + up + 1.3 * at * (corners[1] - corners[0]).mean(axis=0), others)
    assert names(read(pixels)) == WIN[:5]


def test_a_holder_that_is_out_of_focus_is_still_the_hands(read):
    shot = photograph(WIN, rows=2)
    pixels, foot = shot.pixels.copy(), int(np.max(shot.corners[:5], axis=(0, 1))[1])
    pixels[:foot] = cv2.GaussianBlur(pixels[:foot], (0, 0), 8)
    assert len(read(pixels).cards) == 10


@pytest.mark.parametrize("day", [3, 6])
def test_an_empty_day_is_placed(read, day):
    pixels, corners = holders(WIN[:5], WIN[5:])
    take_out(pixels, corners[day - 1])
    assert read(pixels).empty_day == day


def test_the_labels_show_that_day_one_is_empty(read):
    assert read(photograph(WIN[1:5], first_day=2).pixels).empty_day == 1


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [(WIN[:6], WIN[6:], UNEVEN), (WIN[:5], WIN[4:9], OVERLAP), (WIN[:5], WIN[:5], OVERLAP)],
)
def test_two_photos_that_may_share_a_card_have_no_sure_order(read, first, second, why):
    seen = read(holders(first)[0], holders(second)[0])
    assert not seen.order_sure
    assert why in seen.advice
