import subprocess
import sys

import numpy as np
import pytest
from companion.dataset.cards import COLOURS, face
from companion.dataset.sample import JOURNEYS, OTHER_END, PHOTOS, park_cards
from companion.dataset.staging import photograph

from companion.box.home import open_box
from companion.ten_days.cards import PARKS
from companion.ten_days.journey import check
from companion.ten_days.verdict import Day
from companion.vision.geometry import straighten
from companion.vision.photos.decoding import open_photo


def unlikeness(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other, float)).mean()


def test_naming_the_sample_files_loads_no_picture_library():
    code = "import sys, companion.dataset.sample; print({'numpy', 'cv2', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_deck_has_every_park_with_its_state_in_five_colours():
    assert {park.name: park.state for park in park_cards().values()} == {
        park.name: park.state for park in PARKS.values()
    }
    assert {park.colour for park in park_cards().values()} == set(COLOURS)


@pytest.mark.parametrize(("name", "outcome"), [("win", "complete"), ("near-miss", "broken")])
def test_the_sample_map_settles_the_sample_journeys(tmp_path, name, outcome):
    board = open_box(sample=True, folder=tmp_path).board()
    assert check([Day(card) for card in JOURNEYS[name]], board).outcome == outcome


def test_every_park_has_a_picture_of_its_own_on_its_colour():
    faces = {park: face(park.name, 100) for park in park_cards().values()}
    assert len({picture.crop((10, 50, 90, 140)).tobytes() for picture in faces.values()}) == 63
    assert all(picture.getpixel((2, 2)) == COLOURS[park.colour] for park, picture in faces.items())


@pytest.mark.parametrize("card", OTHER_END)
def test_a_transport_turned_half_round_is_its_other_end(card):
    assert face(card, 120).rotate(180).tobytes() == face(OTHER_END[card], 120).tobytes()


@pytest.mark.parametrize("name", PHOTOS)
def test_a_committed_photo_shows_its_journey(name):
    drawn = photograph(JOURNEYS[name], rows=2, seed=list(PHOTOS).index(name))
    committed = open_photo(PHOTOS[name]).pixels
    for quad in drawn.corners:
        assert unlikeness(straighten(committed, quad, 40, 60), straighten(drawn.pixels, quad, 40, 60)) < 5
    assert PHOTOS[name].stat().st_size < 400_000


@pytest.mark.parametrize(("count", "rows"), [(0, 1), (1, 2), (5, 1), (9, 2), (11, 1)])
def test_a_photo_shows_each_card_where_its_corners_say(count, rows):
    cards = (*JOURNEYS["win"], "Zion")[:count]
    shot = photograph(cards, rows=rows)
    faces = {card: np.asarray(face(card, 228).resize((20, 30)))[:24] for card in cards}
    seen = [straighten(shot.pixels, quad, 20, 30)[:24] for quad in shot.corners]
    assert [min(faces, key=lambda card: unlikeness(faces[card], one)) for one in seen] == list(cards)
