"""Mending outlines, with a stand-in for the reader that names whatever it is given."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from companion.readers.hand.doubts import doubted
from companion.readers.hand.edge_titles import moved_to_their_titles
from companion.readers.hand.layout import hand_layout
from companion.readers.hand.repair import repaired, without_doubles
from companion.vision.geometry import contains, overlap, rectangle, turned
from companion.vision.reading import FoundCard
from companion.vision.text.lines import TextLine
from companion.vision.text.title_search import SeenTitle

PIXELS, ACROSS = np.zeros((900, 1400, 3), np.uint8), np.array([1.0, 0.0])


def card(slot, top, foot, name=None, score=0.6):
    outline = FoundCard(rectangle(100 + 110 * slot, top, 200 + 110 * slot, foot), score)
    return replace(outline, name=name, doubt=None) if name else outline


def titled(slot, across):
    middle = 100 + 110 * slot + 100 * across
    title = SeenTitle(None, (TextLine(rectangle(middle - 5, 420, middle + 5, 520)),))
    return replace(card(slot, 400, 540, "Zion"), titles=(title,))


def sure_in(holder):
    return [each.sure for each in doubted([holder], ACROSS)[0]]


def mended_names(found):
    def identify(cards):
        return [replace(each, name="Mended", doubt=None) for each in cards]

    return [each.name for each in repaired(found, identify, PIXELS, 5) if each.name]


def test_the_halves_of_a_card_become_one():
    row = [card(slot, 400, 540, f"Park {slot}") for slot in range(4)]
    assert "Mended" in mended_names([*row, card(4, 400, 470), card(4, 470, 540)])


def test_a_whole_card_is_not_joined_to_the_board_behind_it():
    row = [card(slot, 400, 470, f"Park {slot}") for slot in range(4)]
    assert "Mended" not in mended_names([*row, card(4, 400, 470), card(4, 330, 400, "Territory", 0.3)])


def test_an_outline_far_taller_than_the_hands_others_is_not_sure():
    hand = [*(card(slot, 400, 540, "Zion") for slot in range(4)), card(4, 280, 540, "Congaree")]
    assert sure_in(hand) == [True] * 4 + [False]


def test_a_title_on_the_edge_opposite_the_hands_others_is_not_sure():
    assert sure_in([titled(slot, 0.9 if slot == 3 else 0.1) for slot in range(5)]) == [1, 1, 1, 0, 1]


def test_a_title_on_the_rim_beside_a_card_with_none_is_not_sure():
    assert sure_in([titled(0, 0.98), titled(1, 0.98), card(2, 400, 540), titled(3, 0.98)]) == [0, 0, 0, 1]


def test_a_doubtful_outline_over_a_sure_card_is_not_another_card():
    sure, beside, over = card(0, 400, 540, "Zion", 0.9), card(1, 400, 540), card(0, 440, 600)
    assert without_doubles([sure, beside, over]) == [sure, beside]


def test_two_outlines_named_by_the_two_ends_of_one_transport_are_one_card():
    whole, foot = card(0, 400, 540, "motorhome", 0.9), card(0, 460, 560, "airplane")
    assert without_doubles([whole, foot]) == [whole]


def test_a_faint_outline_across_clear_cards_is_not_another_card():
    row = [card(0, 400, 540, "Zion", 0.9), card(1, 400, 540, "motorhome", 0.9)]
    across = FoundCard(rectangle(100, 420, 330, 570), 0.15, "airplane", None)
    assert without_doubles([*row, across]) == row


def test_two_sure_parks_that_overlap_both_stay():
    parks = [card(0, 400, 540, "Zion", 0.9), card(0, 460, 560, "Arches")]
    assert without_doubles(parks) == parks


@pytest.mark.parametrize(("letters", "rivalled"), [(14, True), (6, False)])
def test_the_boards_small_names_are_not_a_second_hand(letters, rivalled):
    def row(top, height):
        lines = [
            TextLine(rectangle(110 + 110 * n, top + 9, 190 + 110 * n, top + 9 + height)) for n in range(5)
        ]
        return [
            replace(card(n, top, top + 140, "Zion"), titles=(SeenTitle(None, (lines[n],)),)) for n in range(5)
        ]

    hand = [replace(each, score=0.7) for each in row(600, 14)]
    layout = hand_layout(hand + row(200, letters), ACROSS, 5)
    assert layout.groups == [hand]
    assert layout.rivalled is rivalled


@pytest.mark.parametrize(("fourth", "rivalled"), [(0.85, True), (0.3, False)])
def test_three_discards_and_a_territory_are_not_a_second_hand(fourth, rivalled):
    def row(top, scores):
        return [card(n, top, top + 140, "Zion", score) for n, score in enumerate(scores)]

    hand = row(600, [0.9] * 5)
    layout = hand_layout([*hand, *row(200, [0.9, 0.9, 0.9, fourth]), card(4, 200, 340, score=0.9)], ACROSS, 5)
    assert layout.groups == [hand]
    assert layout.rivalled is rivalled


def unnamed_after_repair(*blanks):
    row = [card(slot, 400, 540, f"Park {slot}", 0.8) for slot in range(4)]
    return [each for each in repaired([*row, *blanks], list, PIXELS, 5) if not each.name]


def test_the_halves_of_a_wordless_card_become_one():
    (whole,) = unnamed_after_repair(card(4, 400, 470), card(4, 470, 540))
    assert overlap(whole.corners, card(4, 400, 540).corners) > 0.99


@pytest.mark.parametrize(
    "blanks",
    [(card(4, 400, 530), card(4, 530, 558)), (card(7, 400, 470), card(7, 470, 540))],
    ids=["a whole card and its label", "far from the row"],
)
def test_other_blank_outlines_are_not_joined(blanks):
    assert unnamed_after_repair(*blanks) == list(blanks)


def reader_of(printed):
    """Names an outline by the first of these lines that it holds."""

    def read(outline):
        for name, quad in printed:
            if contains(outline.corners, quad.mean(0)):
                title = SeenTitle(SimpleNamespace(name=name, spelling=name), (TextLine(quad),))
                return replace(outline, name=name, doubt=None, titles=(title,))
        return outline

    return lambda cards: [read(each) for each in cards]


def test_an_outline_that_leaves_out_the_titles_band_is_read_at_its_neighbours_height():
    parks = ["Zion", "Arches", "Acadia", "Denali", "Katmai"]
    read = reader_of(
        [(park, rectangle(110 + 110 * n, 405, 190 + 110 * n, 425)) for n, park in enumerate(parks)]
    )
    found = read([card(n, 435 if n == 2 else 400, 540, score=0.9) for n in range(5)])
    assert sorted(each.name for each in repaired(found, read, PIXELS, 5)) == sorted(parks)


def left_edges(*parks):
    lines = [turned(rectangle(105 + 110 * n, 420, 115 + 110 * n, 520), 3) for n in range(len(parks))]
    return reader_of([(park, line) for park, line in zip(parks, lines, strict=True) if park])


@pytest.mark.parametrize("third", ["Acadia", None], ids=["a park", "a wordless card"])
def test_an_outline_that_holds_its_neighbours_edge_title_is_moved_to_its_own(third):
    read = left_edges("Zion", "Arches", third, "Denali", "Katmai")
    row = read([card(slot, 400, 540) for slot in (0, 1, 2.22, 3.15, 4)])
    assert [each.name for each in row[2:4]] == ["Denali", None]
    assert [each.name for each in moved_to_their_titles(row, ACROSS, read)] == [third, "Denali"]


def test_no_outline_is_moved_where_every_title_may_be_a_neighbours():
    read = left_edges("Zion", "Arches", "Acadia", "Denali", "Katmai")
    row = read([card(slot + 0.22, 400, 540) for slot in range(5)])
    assert [each.name for each in row] == ["Arches", "Acadia", "Denali", "Katmai", None]
    assert moved_to_their_titles(row, ACROSS, read) == []


def test_one_title_that_no_neighbour_could_own_shows_the_side_against_the_rest():
    read = left_edges("Zion", None, "Acadia", "Denali", "Katmai")
    row = read([card(slot, 400, 540) for slot in (0, 1, 2.2, 3.2, 4.2)])
    row[1] = replace(titled(1, 0.5), name="airplane")
    assert [each.name for each in row] == ["Zion", "airplane", "Denali", "Katmai", None]
    assert sure_in(row) == [True, True, False, False, False]
    assert [each.name for each in moved_to_their_titles(row, ACROSS, read)] == ["Acadia", "Denali", "Katmai"]


def test_a_name_on_the_board_behind_a_wordless_card_is_not_its_edge_title():
    read = left_edges("Zion", None, "Acadia", "Denali", "Katmai")
    row = read([card(slot, 400, 540) for slot in range(5)])
    behind = SeenTitle(SimpleNamespace(name="Everglades"), (TextLine(rectangle(190, 375, 260, 390)),))

    def misread(cards):
        return [replace(each, name="Everglades", doubt=None, titles=(behind,)) for each in cards]

    assert moved_to_their_titles(row, ACROSS, misread) == []
    row[1:2] = misread(row[1:2])
    assert sure_in(row) == [True, False, True, True, True]


@pytest.mark.parametrize(("sixth", "counts"), [(0.3, [5, 4]), (0.9, [6, 4])])
def test_a_name_on_the_board_beside_a_full_holder_does_not_make_up_a_short_hand(sixth, counts):
    behind = [card(slot, 200, 340, "Zion", score) for slot, score in enumerate([0.9] * 5 + [sixth])]
    before = [card(slot, 500, 640, "Zion", 0.9) for slot in range(4)]
    assert [len(group) for group in hand_layout(behind + before, ACROSS, 10).groups] == counts


@pytest.mark.parametrize("outlined", [True, False])
def test_a_title_in_a_slot_is_sure_only_if_the_finder_saw_some_of_a_card_there(outlined):
    parks = ["Zion", "Arches", "Acadia", "Denali", "Katmai"]
    read = reader_of(
        [(park, rectangle(110 + 110 * n, 405, 190 + 110 * n, 425)) for n, park in enumerate(parks)]
    )
    found = read([card(n, 435 if n == 4 else 400, 540, score=0.9) for n in range(4 + outlined)])
    (row,) = hand_layout(repaired(found, read, PIXELS, 5), ACROSS, 5).groups
    assert sure_in(row) == [True] * 4 + [outlined]
