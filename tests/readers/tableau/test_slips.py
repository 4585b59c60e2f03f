"""The recogniser's usual slips, and outlines that are a little off."""

import numpy as np
import pytest
from companion.dataset.camera import View
from companion.dataset.valley import ValleyCard
from companion.dataset.valley.table import Setting, photograph

from companion.readers import tableau
from companion.readers.tableau.face.fit import FaceFit
from companion.readers.tableau.face.layout import balanced
from companion.readers.tableau.face.lettering import HEIGHT, WIDTH, Letter, text_of
from companion.readers.tableau.face.marks import find_holes
from companion.readers.tableau.face.name import _spaced, read_name, title_case
from companion.readers.tableau.face.sign import signed
from companion.readers.tableau.face.stars import Stars, count_stars
from companion.readers.tableau.face.words import mended
from companion.readers.tableau.seen import SeenFace
from companion.vision.geometry import rectangle, straighten, turned, within
from companion.vision.photos.decoding import Photo
from companion.vision.text.prints import Print

CARD = ValleyCard("Odd Well", "flood", 2, ability="+2 for each [heat] in your Journey.")


def letters(text):
    """Evenly spaced; `_` is ink that was not read."""
    return [Letter(character, 30 + 12 * at, 1) for at, character in enumerate(text) if character != "_"]


@pytest.fixture(scope="module")
def shot(tableau_reader):
    pixels = photograph([[CARD], []], setting=Setting(view=View(80, fill=0.7, size=(1000, 800)))).pixels
    return pixels, np.array(tableau_reader.read_card(Photo(pixels)).corners) * (1000, 800)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("+l point for each", "+1 point for each"),
        ("+_FOR EACH", "+1 FOR EACH"),
        ("-I per card", "-1 per card"),
        ("+2 for each", "+2 for each"),
        ("if this is", "if this is"),
    ],
)
def test_a_one_that_is_a_bare_stroke_is_still_a_one(read, meant):
    assert text_of(signed(letters(read), np.zeros((40, 400)), 30)) == meant


def test_a_one_that_was_not_seen_is_never_sure():
    assert signed(letters("+_FOR EACH"), np.zeros((40, 400)), 30)[1].chance <= 0.5


@pytest.mark.parametrize(
    ("read", "meant"),
    [("+2F THIS IS", "+2 IF THIS IS"), ("for every2 inyour", "for every 2 in your"), ("another", "another")],
)
def test_words_that_ran_together_are_parted(read, meant):
    assert mended(read) == meant


@pytest.mark.parametrize(
    ("read", "holes"),
    [
        ("+3 for each ___in it", 1),
        ("+3 for each As in it", 1),
        ("+3 for each of them", 0),
        ("+3 ____in it", 0),
    ],
)
def test_a_gap_or_a_scrap_where_the_sentence_needs_an_icon_is_looked_at(read, holes):
    assert len(find_holes(letters(read), [], 30)) == holes


@pytest.mark.parametrize(
    ("chance", "meant"), [(0.001, ("MULEJET", False)), (0.2, ("MULE JET", True)), (0.04, ("MULEJET", True))]
)
def test_a_suspected_space_parts_a_name_and_makes_it_a_guess(chance, meant):
    characters = ["", " ", *"MULEJT"]
    steps = np.eye(len(characters))[[characters.index(each) for letter in "MULEJET" for each in (letter, "")]]
    steps[7, :2] = 1 - chance, chance
    seen = Print(text="MULEJET", confidence=1, characters=characters, probabilities=steps)
    assert _spaced(seen, [seen]) == meant


@pytest.mark.parametrize(
    ("read", "gap", "meant"),
    [("MULEJET", 0.54, "MULE JET"), ("MULEJET", 0.39, "MULEJET"), ("MULESET", 0.54, "MULESET")],
)
def test_a_wide_gap_before_a_j_is_a_space_but_a_guess(read, gap, meant):
    characters = ["", " ", *"MULEJTS"]
    steps = np.eye(len(characters))[[characters.index(each) for letter in read for each in (letter, "")]]
    seen = Print(text=read, confidence=1, characters=characters, probabilities=steps)
    assert _spaced(seen, [seen], [gap]) == (meant, meant != read)


@pytest.mark.parametrize(("read", "meant"), [("WIDOW'SCRATER", "Widow's Crater"), ("O'SHEA", "O'Shea")])
def test_a_possessive_ends_its_word(read, meant):
    assert title_case(read).lower() == meant.lower()


def test_capitals_that_the_strip_cuts_are_known_to_be_cut(tableau_reader, shot):
    pixels, quad = shot
    face = balanced(straighten(pixels, quad, WIDTH, HEIGHT))[:, tableau.PRINT_COLUMNS]
    ocr, top = tableau_reader._reader.ocr, tableau.PRINT_TOPS[0]
    whole = read_name(ocr, face[top:], [])
    assert (whole.name, whole.cut) == ("Odd Well", False)
    assert read_name(ocr, face[top + whole.foot - 27 :], []).cut


def test_an_s_on_its_own_gets_its_apostrophe_back():
    assert title_case("DRIFTER S SALT SINK") == "Drifter's Salt Sink"


@pytest.mark.parametrize("outline", [(0, -0.09, 1, 1), (-0.06, 0, 1, 1)])
def test_stars_are_found_when_the_outline_takes_in_some_table(shot, outline):
    pixels, quad = shot
    face = balanced(straighten(pixels, within(quad, rectangle(*outline)), WIDTH, HEIGHT))
    assert count_stars(face, sharp=True) == Stars(2, 0, sure=True)


def test_a_card_that_was_fitted_upside_down_is_turned(tableau_reader, shot, monkeypatch):
    pixels, quad = shot
    monkeypatch.setattr(tableau, "find_faces", lambda *_: [FaceFit(turned(quad, 2), 0.7)])
    face = tableau_reader.read_card(Photo(pixels))
    assert (face.name, face.hazard, face.stars) == ("Odd Well", "flood", 2)


@pytest.mark.parametrize(("sharp", "score", "cards"), [(True, 0.5, 2), (True, 1, 3), (False, 0.5, 3)])
def test_in_a_sharp_photo_a_poor_fit_with_nothing_sure_is_a_back(sharp, score, cards):
    def face(name, sure):
        return SeenFace(name=name, name_sure=sure, hazard="heat", hazard_sure=sure)

    fits = [FaceFit(rectangle(100 * at, 0, 100 * at + 88, 62), each) for at, each in enumerate((1, 1, score))]
    faces = [face("Odd Well", sharp), face("Dry Gap", sharp), face("Death Vallet", False)]
    kept, backs = tableau._sorted_out(fits, faces)
    assert [each for _, each in kept] == faces[:cards]
    assert len(backs) == 3 - cards
