"""A box whose cards have been approved, with the real reader."""

import numpy as np
import pytest
from companion.dataset.camera import View
from companion.dataset.exposure import Exposure
from companion.dataset.valley import sample_cards
from companion.dataset.valley.faces import Style, face
from companion.dataset.valley.table import Setting, photograph

from companion.app.death_valley import readings
from companion.app.death_valley.scoring import judge
from companion.box.death_valley import valley_cards
from companion.death_valley import Asks, Hazard, Source, parse_ability
from companion.death_valley.cards import known_card
from companion.readers.tableau.approved import ApprovedCards
from companion.readers.tableau.face.network import FaceNetwork
from companion.readers.tableau.face.top_row import TopRowNetwork
from companion.readers.tableau.seen import SeenFace
from companion.vision.geometry import rectangle
from companion.vision.photos.decoding import Photo, decode, to_jpeg

CARDS = sample_cards()


@pytest.fixture(scope="module")
def pictures():
    return {
        name: to_jpeg(np.asarray(face(card, 616, Style()).convert("RGB"))) for name, card in CARDS.items()
    }


def test_rows_too_blurred_to_read_are_scored_with_no_question_but_the_hidden_count(
    tableau_reader, box, pictures
):
    for name, card in CARDS.items():
        facts = (Hazard(card.hazard), card.stars, card.skulls, parse_ability(card.ability), card.ability)
        valley_cards.record(box, "Learned", [(known_card(name, *facts, Source.OWNER), pictures[name])])
    setting = Setting(view=View(70, 5, 2, fill=0.9, size=(1200, 800)), exposure=Exposure(blur=3.5))
    photo = Photo(
        photograph([["Rattle Scree", "Kit Foxes", "Kettle Basin"], ["Glass Dunes"]], setting=setting).pixels
    )
    deck = valley_cards.deck(box)
    unaided = judge(readings.sheet_of(tableau_reader.read(photo, readings.names(deck)))[0], deck)
    assert {question.kind for question in unaided.questions} - {Asks.HIDDEN}

    sheet, _ = readings.sheet_of(readings.read_with(box, tableau_reader, photo))
    (score,) = judge(sheet, deck).scores
    # A skull and 6 stars; abilities 6, 1 and −1.
    assert (score.total, [question.kind for question in score.questions], sheet.advice) == (
        11,
        [Asks.HIDDEN],
        (),
    )


def recognised(pictures, shown, **read):
    pixels = decode(shown).pixels
    quad = rectangle(0, 0, *pixels.shape[1::-1])
    return ApprovedCards(list(pictures.items()), FaceNetwork(), TopRowNetwork()).recognise(
        pixels, quad, SeenFace(**read), list(CARDS)
    )


def test_a_card_that_was_never_approved_is_not_taken_for_one_that_was(pictures):
    for name in list(CARDS)[::3]:
        others = {other: jpeg for other, jpeg in pictures.items() if other != name}
        assert recognised(others, pictures[name]) == SeenFace()


@pytest.mark.parametrize(
    ("title", "name", "sure"),
    [
        ("Echo Wesh", "Echo Wash", True),
        ("Amber Flats", "Amber Flats", False),
        ("Mule Gap", "Mule Gap", False),
    ],
)
def test_a_picture_mends_a_misread_letter_and_only_doubts_another_name(pictures, title, name, sure):
    found = recognised(pictures, pictures["Echo Wash"], name=title, name_sure=True)
    assert (found.name, found.name_sure) == (name, sure)


def test_only_stars_that_read_otherwise_than_in_the_approved_picture_can_contradict_the_owner(pictures):
    for stars, news in ((1, False), (2, True)):
        found = recognised(pictures, pictures["Echo Wash"], stars=stars, skulls=0, stars_sure=True)
        assert (found.pictured, found.stars_sure) == (True, news)
