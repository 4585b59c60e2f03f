"""Nothing is sure that glare, a token or the photo's edge could hide."""

import cv2
import numpy as np
import pytest
from companion.dataset.camera import View
from companion.dataset.valley import sample_cards
from companion.dataset.valley.table import Setting, photograph

from companion.vision.geometry import within
from companion.vision.photos.decoding import Photo

ROWS = [["Amber Flats", "Echo Wash", "Tin Cup Ridge"], ["Kit Foxes"]]


@pytest.fixture(scope="module")
def shot():
    return photograph(ROWS, setting=Setting(view=View(88, fill=0.85, size=(1600, 1200))))


@pytest.mark.parametrize(
    ("spot", "sure"),
    [
        ((0.39, 0.13), (False, True, True)),
        ((0.58, 0.79), (True, False, True)),
        ((0.62, 0.95), (True, True, False)),
        ((0.6, 0.5), (True, True, True)),
    ],
)
def test_glare_puts_in_doubt_only_what_it_could_hide(tableau_reader, shot, spot, sure):
    pixels, card = shot.pixels.copy(), shot.corners[0]
    radius = (0.06 if spot[1] < 0.7 else 0.035) * np.linalg.norm(card[1] - card[0])
    cv2.circle(pixels, within(card, np.array(spot)).astype(int).tolist(), int(radius), (255, 255, 255), -1)
    face = tableau_reader.read(Photo(pixels)).players[0].journey[0]
    assert (face.stars_sure, face.name_sure, face.ability_sure) == sure


@pytest.mark.parametrize(("shown", "sure"), [(0.06, False), (0.14, False), (0.4, False), (1.08, True)])
def test_a_row_is_in_doubt_if_a_sliver_of_another_card_shows_at_the_edge(tableau_reader, shot, shown, sure):
    edge = int(within(shot.corners[2], np.array([shown, 0.5]))[0])
    (rows,) = tableau_reader.read(Photo(shot.pixels[:, :edge].copy())).players
    assert rows.layout_sure == sure


def test_a_scrapbook_that_is_cut_off_is_not_taken_for_none(tableau_reader, shot):
    edge = int(within(shot.corners[3], np.array([0.5, 0.15]))[1])
    (rows,) = tableau_reader.read(Photo(shot.pixels[:edge].copy())).players
    assert not rows.layout_sure


@pytest.mark.parametrize("colour", [(176, 110, 70), (180, 180, 185), (225, 225, 225)])
def test_a_count_is_not_sure_with_something_on_the_last_star(tableau_reader, shot, colour):
    pixels = shot.pixels.copy()
    for card, name in zip(shot.corners, ROWS[0], strict=False):
        last = 0.26 + 0.13 * max(0, sample_cards()[name].stars - 1)
        middle, radius = within(card, np.array([last + 0.03, 0.13])), 0.1 * np.linalg.norm(card[1] - card[0])
        cv2.circle(pixels, middle.astype(int).tolist(), int(radius), colour, -1)
    clear, covered = (tableau_reader.read(Photo(each)).players[0].journey for each in (shot.pixels, pixels))
    assert [[face.stars_sure for face in row] for row in (clear, covered)] == [[True] * 3, [False] * 3]


def test_a_new_name_is_not_sure_with_a_token_on_its_first_letters(tableau_reader, shot):
    pixels, card = shot.pixels.copy(), shot.corners[0]
    middle, radius = within(card, np.array([0.16, 0.79])), 0.06 * np.linalg.norm(card[1] - card[0])
    cv2.circle(pixels, middle.astype(int).tolist(), int(radius), (60, 140, 70), -1)
    face = tableau_reader.read(Photo(pixels)).players[0].journey[0]
    assert face.name != "Amber Flats" and not face.name_sure


def test_a_lone_card_across_the_table_is_named_in_the_advice(tableau_reader):
    seen = tableau_reader.read(Photo(photograph(ROWS, [["Cinder Cone"], []]).pixels))
    assert not seen.players[0].layout_sure and "Cinder Cone lies across the table" in seen.advice[-1]
