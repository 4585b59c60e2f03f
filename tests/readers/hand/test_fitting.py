"""Fitting a hand's slots, with stand-ins for the models that know where the true cards are."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from printed import title

from companion.readers.hand.doubts import doubted
from companion.readers.hand.fitting import fitted
from companion.readers.hand.layout import hand_layout
from companion.readers.hand.slots import Row
from companion.vision.geometry import overlap, rectangle
from companion.vision.reading import FoundCard

PIXELS, ACROSS = np.zeros((900, 1400, 3), np.uint8), np.array([1.0, 0.0])


def card(slot, top=400, foot=540, name=None, score=0.9, slots=1):
    outline = FoundCard(rectangle(200 + 110 * slot, top, 190 + 110 * (slot + slots), foot), score)
    return replace(outline, name=name, doubt=None) if name else outline


def fit(outlines, truth, wanted=5):
    def true(each):
        return next((one for one in truth if overlap(one.corners, each.corners) > 0.7), None)

    def inspect(_, cards):
        return [replace(each, score=0.75 if true(each) else 0.02) for each in cards]

    def name(cards):
        return [replace(c, name=one.name, doubt=one.doubt) if (one := true(c)) else replace(c) for c in cards]

    layout = fitted(SimpleNamespace(inspect=inspect), name, PIXELS, outlines, wanted)
    return layout if layout.rows[0].direction[0] > 0 else layout.turned()


HAND = [card(slot, name=f"Park {slot}") for slot in range(5)]
NAMES = [each.name for each in HAND]


@pytest.mark.parametrize(
    "outlines",
    [
        [card(0), card(1), card(3), card(4)],
        [card(1), card(2), card(3)],
        [card(0), card(1), card(2), card(3), card(4, 400, 470), card(4, 470, 540)],
        [card(0), card(1, slots=2), card(3), card(4)],
        [card(0), card(1), card(2, 445), card(3), card(4)],
    ],
    ids=["one missed", "both ends missed", "one in halves", "two as one", "one without its band"],
)
def test_each_slot_of_the_fit_gets_its_card(outlines):
    assert [each.name for each in fit(outlines, HAND).cards] == NAMES


def test_a_second_outline_of_a_named_card_is_no_further_card():
    assert [each.name for each in fit([*map(card, range(5)), card(2.4, score=0.8)], HAND).cards] == NAMES


def test_a_card_with_no_words_fills_its_slot_too():
    truth = [*HAND[:2], card(2), *HAND[3:]]
    assert [each.name for each in fit([card(0), card(1), card(3), card(4)], truth).cards] == [
        each.name for each in truth
    ]


@pytest.mark.parametrize("empty", [1, 2, 3])
def test_an_empty_slot_stays_a_gap_in_its_place(empty):
    truth = HAND[:empty] + HAND[empty + 1 :]
    (row,) = fit([card(slot) for slot in range(5) if slot != empty], truth).rows
    assert (len(row.cards), row.gaps()) == (4, [empty])


def test_nothing_is_sought_beyond_a_full_holder():
    assert len(fit([card(slot) for slot in range(5)], [*HAND, card(5, name="On the board")]).cards) == 5


@pytest.mark.parametrize("slot", [-2.5, 6.5])
@pytest.mark.parametrize(("cards", "name", "kept"), [(5, None, 5), (5, "Zion", 6), (4, None, 5)])
def test_a_nameless_outline_apart_from_a_full_holder_is_left_out(slot, cards, name, kept):
    hand = HAND[:cards] if slot < 0 else HAND[-cards:]
    layout = hand_layout([*hand, card(slot, name=name)], ACROSS, 5)
    assert len(layout.cards) == kept and set(hand) <= set(layout.cards)


def test_the_space_between_two_holders_is_no_gap():
    assert Row([card(slot) for slot in (0, 1, 2, 3, 4, 6, 7, 8, 9, 10)], ACROSS).gaps() == []


@pytest.mark.parametrize(("fourth", "rivalled"), [(0.85, True), (0.3, False)])
def test_three_discards_and_a_territory_are_not_a_second_hand(fourth, rivalled):
    others = [card(n, 100, 240, "Zion", score) for n, score in enumerate([0.9, 0.9, 0.9, fourth])]
    layout = hand_layout([*HAND, *others, card(4, 100, 240)], ACROSS, 5)
    assert (layout.cards, layout.rivalled) == (HAND, rivalled)


def titled(slot, across):
    middle = 200 + 110 * slot + 100 * across
    return replace(
        card(slot, name="Zion"), titles=(title("Zion", rectangle(middle - 5, 420, middle + 5, 520)),)
    )


def sure_in(holder):
    return [each.sure for each in doubted([holder])[0]]


def test_an_outline_far_taller_than_the_hands_others_is_not_sure():
    assert sure_in([*(card(slot, name="Zion") for slot in range(4)), card(4, 280, 540, "Congaree")]) == [
        1
    ] * 4 + [0]


def test_a_title_on_the_edge_opposite_the_hands_others_is_not_sure():
    assert sure_in([titled(slot, 0.9 if slot == 3 else 0.1) for slot in range(5)]) == [1, 1, 1, 0, 1]


def test_a_title_on_the_rim_beside_a_card_with_none_is_not_sure():
    assert sure_in([titled(0, 0.98), titled(1, 0.98), card(2), titled(3, 0.98)]) == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("shift", "front_first", "staggered"), [(5.3, True, False), (2.5, False, True), (0.5, False, False)]
)
def test_a_holder_further_back_is_first_only_when_it_stands_behind_the_other(shift, front_first, staggered):
    behind = [card(slot + shift, 200, 340, "Zion") for slot in range(5)]
    layout = hand_layout([*behind, *HAND], ACROSS, 10)
    assert layout.cards == (HAND + behind if front_first else behind + HAND)
    assert layout.staggered == staggered
