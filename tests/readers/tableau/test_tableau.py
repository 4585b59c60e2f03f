from dataclasses import replace

import cv2
import numpy as np
import pytest
from companion.dataset.camera import View
from companion.dataset.exposure import Exposure
from companion.dataset.sample import PHOTOS as HOLDER_PHOTOS
from companion.dataset.valley import PHOTOS, TABLEAUX, ValleyCard, sample_cards
from companion.dataset.valley.faces import Style
from companion.dataset.valley.table import Setting, photograph
from PIL import Image

from companion.death_valley import parse_ability
from companion.death_valley.questions import NO_CARDS
from companion.vision.photos.decoding import Photo, open_photo

CLOSE = Setting(view=View(80, fill=0.85, size=(900, 700)))


def close_up(card, **changes):
    return Photo(photograph([[card], []], setting=replace(CLOSE, **changes)).pixels)


@pytest.mark.parametrize("name", PHOTOS)
def test_the_sample_photos_are_read_whole_and_sure_with_no_names_known(tableau_reader, name):
    seen = tableau_reader.read(open_photo(PHOTOS[name]))
    rows = [(player.journey, player.scrapbook) for player in seen.players]
    assert tuple(tuple(tuple(face.name for face in row) for row in pair) for pair in rows) == TABLEAUX[name]
    assert all(player.layout_sure for player in seen.players)
    for face in (face for pair in rows for row in pair for face in row):
        card = sample_cards()[face.name]
        assert (face.hazard, face.stars, face.skulls) == (card.hazard, card.stars, card.skulls)
        assert parse_ability(face.ability_text) == parse_ability(card.ability)
        assert face.name_sure and face.hazard_sure and face.stars_sure
        assert face.ability_sure or "[star]" in card.ability  # yellow on a pale panel, it may be a sun


@pytest.mark.parametrize("icon", ["heat", "terrain", "flood", "animal", "star"])
def test_an_icon_printed_in_the_texts_own_ink_is_known_by_its_shape(tableau_reader, icon):
    card = ValleyCard("Odd Well", "flood", 1, ability=f"-2 for each [{icon}] in your Journey.")
    face = tableau_reader.read_card(close_up(card, style=Style(inline="ink", artist=77)))
    assert face.ability_text == card.ability


def test_stars_on_art_of_their_own_yellow_are_counted(tableau_reader):
    yellow = Image.new("RGB", (8, 8), (253, 210, 60))
    for name in ("Crooked Gulch", "Glass Dunes"):
        face = tableau_reader.read_card(close_up(name, art=lambda _: yellow))
        assert (face.stars, face.stars_sure) == (sample_cards()[name].stars, True)


def test_skulls_and_the_ongoing_triangle_are_read(tableau_reader):
    card = replace(sample_cards()["Borrowed Lake"], stars=0, skulls=2)
    face = tableau_reader.read_card(close_up(card))
    assert (face.stars, face.skulls, face.ability_text) == (0, 2, card.ability)


def test_a_new_name_is_not_snapped_to_a_known_one_like_it(tableau_reader):
    face = tableau_reader.read_card(close_up(ValleyCard("Devil's Hill", "heat")), ["Devil's Hole"])
    assert (face.name, face.name_sure) == ("Devil's Hill", True)


def test_a_hazard_whose_colour_and_count_disagree_is_unsure(tableau_reader):
    colours = {**Style().colours, "heat": Style().colours["flood"]}
    assert not tableau_reader.read_card(close_up("Amber Flats", style=Style(colours=colours))).hazard_sure


def test_blurred_print_asks_for_a_close_up(tableau_reader):
    photo = close_up("Kettle Basin", view=View(80, fill=0.5, size=(320, 240)), exposure=Exposure(blur=1))
    face = tableau_reader.read_card(photo)
    assert (face.hazard, face.ability_sure, face.too_small) == ("heat", False, True)


def test_a_row_that_runs_out_of_the_photo_is_unsure(tableau_reader):
    shot = photograph(*TABLEAUX["one-player"], setting=Setting(view=View(85, size=(1200, 800))))
    (rows,) = tableau_reader.read(Photo(shot.pixels[:, : int(shot.corners[2][:, 0].mean()) - 60])).players
    assert (len(rows.journey), rows.layout_sure) == (2, False)


def test_a_photo_taken_from_the_side_is_turned_by_the_cards(tableau_reader):
    shot = photograph([["Amber Flats", "Echo Wash"], []], setting=CLOSE)
    (rows,) = tableau_reader.read(Photo(cv2.rotate(shot.pixels, cv2.ROTATE_90_CLOCKWISE))).players
    assert ([face.name for face in rows.journey], rows.lone_row) == (["Amber Flats", "Echo Wash"], True)


def test_a_photo_with_no_such_cards_gives_advice_and_no_rows(tableau_reader):
    blanks = [Photo(np.full((*size, 3), 200, np.uint8)) for size in ((1, 1), (300, 400))]
    hand = open_photo(HOLDER_PHOTOS["win"])
    dark, blurred = Photo(hand.pixels // 8), Photo(cv2.GaussianBlur(hand.pixels, (0, 0), 9))
    for photo in (*blanks, hand, dark, blurred):
        seen = tableau_reader.read(photo)
        assert not seen.players and seen.advice[0] == NO_CARDS


@pytest.mark.parametrize("blur", [2, 3, 4, 5])
def test_a_blurred_name_is_never_surely_another(tableau_reader, blur):
    photo = close_up("Tin Cup Ridge", view=View(80, fill=0.6, size=(700, 500)), exposure=Exposure(blur=blur))
    face = tableau_reader.read_card(photo)
    assert face.name == "Tin Cup Ridge" or not face.name_sure
