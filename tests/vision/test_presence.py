"""Which outlines that nothing named are kept as cards."""

from dataclasses import replace

import numpy as np
import pytest

from companion.vision.geometry import rectangle
from companion.vision.presence import real_cards
from companion.vision.reading import FoundCard

PIXELS = np.zeros((1500, 2000, 3), np.uint8)


def outline(slot, score=0.92, width=200, height=280, top=100):
    return FoundCard(rectangle(100 + 220 * slot, top, 100 + 220 * slot + width, top + height), score)


NAMED = [replace(outline(slot), name=f"Card {slot}", doubt=None, worded=True) for slot in range(4)]


@pytest.mark.parametrize(
    ("others", "kept"),
    [
        ([outline(4)], True),
        ([outline(slot, 0.85, 130, 180, top=600) for slot in range(4)], True),
        ([replace(outline(4), back=True)], False),
        ([outline(4, 0.25, height=200)], False),
        ([outline(0, 0.7, 900, 800, top=600)], False),
        ([outline(8.2)], False),
    ],
    ids=["one of the deck", "a smaller deck", "a back", "a faint panel", "a lid", "half out of view"],
)
def test_a_nameless_outline_is_judged_by_the_named_cards_around_it(others, kept):
    assert real_cards([*NAMED, *others], PIXELS) == [*NAMED, *others * kept]


def test_a_deck_with_no_names_is_kept_though_its_faces_look_like_backs():
    cards = [replace(outline(slot), back=True) for slot in range(4)]
    assert real_cards(cards, PIXELS) == cards


def test_a_faint_outline_on_a_bare_table_is_no_card():
    assert real_cards([outline(0, 0.35)], PIXELS) == []
