"""Pictures of cards that are not rectangles show what lay behind them too."""

from functools import cache

import cv2
import numpy as np
import pytest
from companion.dataset.cards import face
from companion.dataset.design import SAMPLE
from companion.training.benchmark.decks import DECKS
from companion.training.holders.designs import DESIGNS
from taught import alone

from companion.ten_days import PARKS
from companion.vision.pictures.examples import Examples
from companion.vision.pictures.shape import odd_shape

NAMES, ODD = list(PARKS)[:12], DECKS["odd"]


@cache
def lying(name, table):
    """On a cloth of this many checks across."""
    card = np.asarray(face(name, 160, ODD))
    cut = cv2.fillPoly(
        np.zeros(card.shape[:2], np.uint8), [np.int32(np.multiply(ODD.cut, card.shape[1::-1]))], 1
    )
    checks = np.indices(cut.shape) * table // 160 % 2
    return np.where(cut[..., None], card, np.uint8(30 + 100 * checks.sum(axis=0))[..., None])


@pytest.mark.parametrize("design", [SAMPLE, *DESIGNS], ids=lambda each: each.name)
def test_a_rectangle_is_compared_whole_whatever_its_frame(design):
    assert odd_shape([np.asarray(face(name, 64, design)) for name in NAMES]) is None


def test_the_table_behind_an_odd_card_neither_hides_it_nor_passes_for_it():
    pictures = Examples(
        [*((name, lying(name, 1)) for name in NAMES), (NAMES[0], lying(NAMES[0], 14))], deck=NAMES
    )
    for name in NAMES[1:7]:
        pixels, (card,) = alone(lying(name, 14))
        found = pictures.identify(pixels, card)
        assert (found.name, found.sure) == (name, True)
