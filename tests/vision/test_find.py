"""The finder's look inside a lone outline, with a stand-in for the model."""

import numpy as np
import pytest

from companion.vision.finder import Finder, Outline
from companion.vision.geometry import rectangle


@pytest.mark.parametrize(("height", "cards"), [(150, 5), (25, 1)], ids=["a spread", "a title's letters"])
def test_a_lone_outline_gives_way_only_to_cards_that_fill_it(monkeypatch, height, cards):
    lone = Outline(rectangle(100, 100, 400, 300), 0.8)
    inside = [Outline(rectangle(110 + 55 * n, 120, 160 + 55 * n, 120 + height), 0.9) for n in range(5)]
    finder = Finder()
    monkeypatch.setattr(finder, "_look", lambda _, window, *__: inside if window[0] else [lone])
    monkeypatch.setattr(finder, "_refined", lambda _, __, rough: rough)
    assert len(finder.find(np.zeros((600, 800, 3), np.uint8))) == cards
