"""When a still frame calls for a verdict, on a painted strip whose reading is given."""

import numpy as np
import pytest
from journeys import WIN, days

from companion.app.table.watch.sighting import PATIENCE, Memory, sight
from companion.readers.hand.seen import SeenCard, SeenHand
from companion.readers.hand.strip import SeenStrip
from companion.vision.geometry import rectangle

BOARD, SKIN = (60, 90, 100), (215, 160, 120)
UNREAD = WIN.replace("Yosemite", "?")
ARM = np.s_[130:, 620:800]  # over the foot of day 4


class Watch:
    def __init__(self):
        self.memory = Memory.blank()
        self.sees("")

    def sees(self, read, lying=None, cover=None, colour=SKIN, still=1.2, light=1.0):
        """`read` is the reader's word, and `lying` the truth where that differs."""
        flat, cards = np.full((240, 2000, 3), BOARD, np.uint8), days(read) if read else []
        for index, day in enumerate(days(lying) if lying else cards):
            art = np.random.default_rng(list(str(day.card).encode())).integers(0, 256, (4, 4, 3))
            flat[40:200, 40 + 192 * index :][:, :180] = art.repeat(40, axis=0).repeat(45, axis=1)
        if cover:
            flat[cover] = colour
        hand = SeenHand(tuple(SeenCard(day.card, day.sure, b"") for day in cards))
        outlines = tuple(rectangle(40 + 192 * n, 40, 220 + 192 * n, 200) for n in range(len(cards)))
        lit = (flat * light).astype(np.uint8)
        self.last, self.memory = sight(self.memory, lit, SeenStrip(hand, outlines), still)
        return self.last.sees.value


@pytest.fixture
def watch():
    return Watch()


def test_the_same_card_read_better_or_worse_is_no_change(watch):
    assert watch.sees(WIN.replace("Yosemite", "Zion?"), lying=WIN) == "new"
    assert watch.sees(WIN) == "shown"
    assert watch.sees(UNREAD, lying=WIN, light=0.6) == "shown"


def test_another_card_in_place_of_an_unread_one_is_a_change(watch):
    assert watch.sees(UNREAD, lying=WIN) == "new"
    assert watch.sees(WIN.replace("Yosemite", "Zion")) == "new"


def test_an_unread_card_in_place_of_another_is_a_change(watch):
    assert watch.sees(WIN) == "new"
    assert watch.sees(UNREAD, lying=WIN.replace("Yosemite", "Zion")) == "new"


def test_lifting_a_card_and_putting_it_back_is_no_change(watch):
    assert watch.sees(WIN) == "new"
    assert watch.sees(WIN.removesuffix(", Congaree")) == "cards"
    assert watch.sees(WIN) == "shown"


@pytest.mark.parametrize("read", [WIN + ", Zion", ", ".join(["?"] * 10)])
def test_eleven_cards_or_ten_face_down_get_no_verdict(watch, read):
    assert watch.sees(read, lying=WIN) != "new"


def test_what_stays_beside_sure_cards_delays_the_verdict_only(watch):
    assert watch.sees(WIN, cover=ARM, still=2) == "hand"
    assert watch.last.again == PATIENCE - 2
    assert watch.sees(WIN, cover=ARM, still=PATIENCE) == "new"


def test_a_hand_that_hides_a_card_is_waited_for_however_long(watch):
    assert watch.sees(UNREAD, lying=WIN, cover=ARM, still=10 * PATIENCE) == "hand"
    assert watch.last.again is None


def test_a_hand_that_rested_on_the_empty_strip_leaves_no_trace(watch):
    assert watch.sees("", cover=ARM, still=PATIENCE) == "cards"
    assert watch.sees(WIN) == "new"


def test_a_shadow_or_a_pile_beside_the_strip_is_not_in_the_way(watch):
    assert watch.sees("", cover=ARM, colour=np.multiply(BOARD, 0.6)) == "cards"
    assert watch.sees("", cover=np.s_[:28, 600:800]) == "cards"


def test_a_strip_whose_cards_were_not_found_is_not_cleared(watch):
    watch.memory = Memory.blank()  # marked with the cards already there
    assert watch.sees(WIN) == "new"
    assert watch.sees("", lying=WIN) == "cards"
    assert watch.sees(WIN) == "shown"
    assert watch.sees("") == "cards"
    assert watch.sees(WIN) == "new"
