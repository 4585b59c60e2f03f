"""Which way up a hand stands when its titles run along the cards' edges and no DAY label shows."""

from types import SimpleNamespace

import numpy as np
import pytest

from companion.readers.hand.way_up import Sight, one_way_up, way_up
from companion.vision.geometry import rectangle, turned
from companion.vision.reading import FoundCard
from companion.vision.text.lines import TextLine
from companion.vision.text.title_search import SeenTitle

ACROSS = np.array([1.0, 0.0])
BEHIND_A_LIP, LYING_FLAT, LIP_ON_TOP = (0.2, 0.92), (0.2, 0.8), (0.08, 0.8)


def outline(slot):
    return rectangle(100 + 110 * slot, 400, 200 + 110 * slot, 540)


def transport(upright, inverted=None):
    """Its words stand at these fractions of its height."""

    def word(name, height, turn):
        middle = 400 + 140 * height
        line = TextLine(turned(rectangle(450, middle - 5, 510, middle + 5), turn))
        return [SeenTitle(SimpleNamespace(name=name), (line,))]

    titles = word("motorhome", upright, 0) + (word("airplane", inverted, 2) if inverted else [])
    return FoundCard(outline(3), 0.9, "motorhome", titles=tuple(titles))


def judged(transports, along=ACROSS, parks=3):
    pixels = np.full((900, 1400, 3), (70, 90, 40), np.uint8)
    pixels[400:460] = (150, 190, 240)
    hand = [FoundCard(outline(slot), 0.9, "Zion") for slot in range(parks)] + transports
    direction, known = way_up(pixels, hand, along)
    assert direction.tolist() == ACROSS.tolist()
    return known


@pytest.mark.parametrize("along", [ACROSS, -ACROSS])
@pytest.mark.parametrize("words", [BEHIND_A_LIP, (0.15,)])
def test_up_is_known_where_the_skies_and_the_lip_agree(words, along):
    assert judged([transport(*words)], along)


@pytest.mark.parametrize(
    "words", [[], [LYING_FLAT], [LIP_ON_TOP], [BEHIND_A_LIP, LIP_ON_TOP], [LYING_FLAT, (0.15,)], [(0.4,)]]
)
def test_the_skies_alone_are_only_a_guess(words):
    assert not judged([transport(*each) for each in words])


def test_two_skies_are_too_few():
    assert not judged([transport(*BEHIND_A_LIP)], parks=2)


def sight(turns, known):
    """Parks whose print is turned by these quarters, in a photo taken to be upright."""
    parks = [FoundCard(turned(outline(slot), turn), 0.9, "Zion", None) for slot, turn in enumerate(turns)]
    return Sight(None, parks, [], ACROSS, known)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("turns", "rightwards", "known"),
    [((1, 1, 1), 1, True), ((3, 3, 3), -1, True), ((3, 3, 1), 1, False), ((3,), 1, False)],
)
def test_one_photos_way_up_settles_the_others_if_its_print_all_runs_one_way(turns, rightwards, known, order):
    first, second = one_way_up([sight((1, 1, 1), True), sight(turns, False)][::order])[::order]
    assert (first.direction[0], first.up_known) == (1, True)
    assert (second.direction[0], second.up_known) == (rightwards, known)


def test_two_guesses_at_the_way_up_do_not_settle_each_other():
    assert not any(each.up_known for each in one_way_up([sight((1, 1, 1), False)] * 2))
