"""A photo that teaches is read as a hand is."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from companion.dataset.design import Design
from companion.dataset.spreads import spread
from companion.training.holders.designs import DESIGNS
from companion.training.holders.shoot import Setup, shoot

from companion.readers.hand.holder import HolderReader
from companion.readers.hand.spread import read_spread
from companion.vision.geometry import heading, overlap, rectangle, turned
from companion.vision.photos.decoding import Photo
from companion.vision.reading import Doubt, FoundCard

HAND = (
    *("Zion", "Arches", "motorhome", "Denali", "Acadia"),
    *("Saguaro", "airplane", "Olympic", "Redwood", "Badlands"),
)


@pytest.fixture(scope="module")
def reader():
    return HolderReader()


def cards_in(reader, pixels):
    return [card for row in read_spread(reader, Photo(pixels)).rows for card in row]


@pytest.mark.parametrize("name", ["left edge", "right edge", "postcard"])
def test_cards_on_the_strip_stand_upright_and_the_board_teaches_nothing(reader, name):
    design = next(each for each in DESIGNS if each.name == name)
    (shot,) = shoot(HAND, Setup(design, "board strip", frozenset({"board", "no labels"})), [], Random(1))
    sure = [card for card in cards_in(reader, shot.pixels) if card.sure]
    assert len(sure) >= 8
    for card in sure:
        true = shot.corners[HAND.index(card.name)]
        assert overlap(card.corners, true) > 0.6 and heading(card.corners) @ heading(true) > 0.9


def test_a_wordless_transport_is_guessed_by_its_vehicles(reader):
    cards = cards_in(reader, spread(HAND[:4], design=Design(words="none")).pixels)
    assert (cards[2].name, cards[2].doubt) == ("motorhome", Doubt.WORDLESS)


def test_a_name_on_a_strip_of_tablecloth_is_not_sure(reader, monkeypatch):
    shot, see = spread(HAND[:2] + HAND[3:5]), reader.cards.see
    strip = FoundCard(rectangle(100, 1500, 700, 1600), 0.9, "Capitol Reef", None, upright=True)
    monkeypatch.setattr(reader.cards, "see", lambda *each: replace(s := see(*each), cards=[*s.cards, strip]))
    assert {card.name for card in cards_in(reader, shot.pixels) if card.sure} == {*HAND[:2], *HAND[3:5]}


def test_a_park_that_lies_upside_down_is_taught_as_it_is_printed(reader):
    shot = spread(HAND[:2] + HAND[3:5])
    (left, top), (right, foot) = (np.int32(edge(shot.corners[1], axis=0)) for edge in (np.min, np.max))
    (pixels := shot.pixels.copy())[top:foot, left:right] = shot.pixels[top:foot, left:right][::-1, ::-1]
    card = cards_in(reader, pixels)[1]
    assert card.name == "Arches" and heading(card.corners) @ heading(turned(shot.corners[1], 2)) > 0.9


@pytest.mark.parametrize("cards", [["Zion", "Arches", "Denali"], ["motorhome", "airplane"]])
@pytest.mark.parametrize("seed", range(3))
def test_no_end_or_title_band_is_cut_off(reader, cards, seed):
    shot = spread(cards, seed)
    (row,) = read_spread(reader, Photo(shot.pixels)).rows
    assert [card.name for card in row] == cards
    assert all(overlap(card.corners, true) > 0.85 for card, true in zip(row, shot.corners, strict=True))
