"""A line of a synthetic card, through the real recogniser."""

from pathlib import Path

import numpy as np

from companion.readers.tableau.face.ability import read_ability
from companion.readers.tableau.face.strips import Strips
from companion.vision.photos.decoding import open_photo
from companion.vision.text.recogniser import Recogniser

FRAMINGS = [
    [53.1, 60.6, 443.4, 8.0, 446.8, 38.9, 55.9, 91.5],
    [62.1, 58.2, 434.1, 8.0, 437.7, 41.4, 65.1, 91.5],
    [2.1, 68.4, 488.5, 2.8, 491.8, 31.9, 4.6, 97.4],
]


def test_a_plus_a_third_as_high_as_its_digit_is_never_sure_as_a_minus():
    pixels = open_photo(Path(__file__).with_name("tiny-plus.png")).pixels
    framings = list(np.array(FRAMINGS, np.float32).reshape(-1, 4, 2))
    found = read_ability(Recogniser(), pixels, Strips(framings, [framings], framings[0]), 0.0)
    assert found.text[1:] == "4 for every [terrain] card in your Scrapbook."
    assert found.text[0] == "+" or not found.sure
