import numpy as np

from companion.readers.tableau.layout import PlayerRows, sides_of
from companion.vision.geometry import rectangle, turned


def card(column, row, quarters=0):
    return turned(rectangle(0, 0, 88, 62) + np.array([column * 90, row * 65], np.float32), quarters)


GRID = [card(0, 0), card(1, 0), card(0, 1)]


def test_the_opponents_rows_run_the_other_way():
    far = [card(1, -1.5, 2), card(0, -1.5, 2), card(1, -2.5, 2)]
    assert sides_of(far + GRID, []) == [PlayerRows(([3, 4], [5])), PlayerRows(([0, 1], [2]))]


def test_the_face_up_card_in_line_with_a_row_is_left_out():
    assert sides_of([*GRID, card(-1.35, 0)], [card(-1.35, -1.1)]) == [PlayerRows(([0, 1], [2]))]


def test_the_face_up_card_beyond_the_journey_is_not_a_row():
    assert sides_of([*GRID, card(0, -1.3)], [card(1.1, -1.3)]) == [PlayerRows(([0, 1], [2]))]


def test_a_lone_card_loosely_above_a_row_may_be_the_deserts():
    row = [card(0, 1), card(1, 1)]
    assert [player.sure for player in sides_of([card(0, 0), *row], [])] == [True]
    assert [player.sure for player in sides_of([card(-0.25, -0.25), *row], [])] == [False]


def test_one_card_across_the_table_is_taken_for_the_deserts_and_asked_about():
    for backs in ([], [card(0.3, -2.7)]):  # an opponent's discard pile looks like the deck
        assert sides_of([*GRID, card(0.5, -1.4, 2)], backs) == [PlayerRows(([0, 1], [2]), False, 3)]


def test_of_two_lone_cards_the_nearer_to_the_deck_is_the_deserts():
    deserts, own, deck = card(0.5, -1.3), card(0, 0), card(-0.55, -1.3)
    assert sides_of([deserts, own], [deck])[0].rows == ([1],)
    assert sides_of([own, deserts], [deck])[0].rows == ([0],)


def test_a_card_that_shows_no_face_at_a_rows_end_makes_the_rows_unsure():
    assert not sides_of(GRID, [card(2, 0)])[0].sure


def test_a_hole_in_a_row_makes_the_rows_unsure():
    assert not sides_of([*GRID, card(3, 0), card(4, 0)], [])[0].sure


def test_one_upright_card_facing_upside_down_rows_may_be_the_players_own():
    far = [card(1, -1.5, 2), card(0, -1.5, 2), card(1, -2.5, 2)]
    for backs in ([], [card(0.3, 1.2)]):  # a discard pile looks like the deck
        assert sides_of([*far, card(0, 0)], backs) == [
            PlayerRows(([3],), False),
            PlayerRows(([0, 1], [2]), False),
        ]
