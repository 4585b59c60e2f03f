import numpy as np

from companion.readers.hand.backgrounds import compared

PAPER, PURPLE, GOLD, GREEN, RED = (
    (235, 220, 190),
    (110, 60, 130),
    (220, 160, 40),
    (50, 120, 70),
    (180, 50, 40),
)


def card(band=None):
    picture = np.full((140, 100, 3), PAPER, np.uint8)
    picture[120:] = band or PAPER
    return picture


def test_a_band_shows_which_cards_have_one_colour():
    said = compared([card(band) for band in (PURPLE, GOLD, PURPLE, GREEN)])
    assert said == {(0, 1): False, (0, 2): True, (0, 3): False, (1, 2): False, (1, 3): False, (2, 3): False}


def test_a_card_whose_outline_cut_its_band_off_differs_from_none():
    said = compared([card(band) for band in (None, PURPLE, GOLD, PURPLE, GREEN, RED)])
    assert said[1, 3] and not said[1, 2]
    assert not any(0 in pair for pair in said)
