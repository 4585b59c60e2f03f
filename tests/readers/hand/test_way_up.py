"""Which way up a hand stands when its titles run along the cards' edges and no DAY label shows."""

import numpy as np
import pytest
from printed import crisp, title

from companion.readers.hand.layout import Layout
from companion.readers.hand.slots import Row
from companion.readers.hand.way_up import votes, way_up, ways_up
from companion.vision.geometry import rectangle, turned
from companion.vision.reading import FoundCard
from companion.vision.text.lines import TextLine
from companion.vision.text.page import Page
from companion.vision.text.recogniser import Recogniser

ACROSS = np.array([1.0, 0.0])
BEHIND_A_LIP, LYING_FLAT, LIP_ON_TOP = (0.2, 0.92), (0.2, 0.8), (0.08, 0.8)


def outline(slot):
    return rectangle(100 + 110 * slot, 400, 200 + 110 * slot, 540)


def transport(upright, inverted=None):
    """Its words stand at these fractions of its height."""

    def word(name, height, turn):
        middle = 400 + 140 * height
        return [title(name, turned(rectangle(450, middle - 5, 510, middle + 5), turn))]

    titles = word("motorhome", upright, 0) + (word("airplane", inverted, 2) if inverted else [])
    return FoundCard(outline(3), 0.9, "motorhome", titles=tuple(titles))


def judged(transports, along=ACROSS, parks=3, looks=0):
    pixels = np.full((900, 1400, 3), (70, 90, 40), np.uint8)
    pixels[400:460] = (150, 190, 240)
    hand = [
        FoundCard(turned(outline(slot), 1), 0.9, "Zion", rightwards=(looks, 0)) for slot in range(parks)
    ] + transports
    way, known = way_up(Page(pixels, [], None, Recogniser(), None), Layout([Row(hand, along)], False))
    assert (way * along).tolist() == ACROSS.tolist()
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


@pytest.mark.parametrize(("looks", "known"), [(0.6, True), (0.1, False), (-0.6, False)])
def test_with_no_lip_the_inspector_must_bear_out_the_skies(looks, known):
    assert judged([transport(*LYING_FLAT)], looks=looks) == known


def photo(turns, labelled=False):
    """Parks on a blank page, whose print is turned by these quarters."""
    parks = [FoundCard(turned(outline(slot), turn), 0.9, "Zion") for slot, turn in enumerate(turns)]
    days = [6, 7, 8, 9, 10, 1, 2, 3, 4, 5][: len(turns) * labelled]
    labels = [
        TextLine(rectangle(120 + 110 * slot, 550, 180 + 110 * slot, 570), seen=crisp(f"day {day}"))
        for slot, day in enumerate(days)
    ]
    page = Page(np.zeros((900, 1400, 3), np.uint8), labels, None, Recogniser(), None)
    return page, Layout([Row(parks, ACROSS)], False)


def test_labels_show_the_way_up_though_the_later_holder_stands_first():
    assert way_up(*photo([1] * 10, labelled=True)) == (1, True)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("turns", "settled"), [((1, 1, 1), (1, True)), ((3, 3, 3), (-1, True)), ((3, 3, 1), None), ((3,), None)]
)
def test_one_photos_way_up_settles_the_others_if_its_print_all_runs_one_way(turns, settled, order):
    first, second = ways_up([photo((1, 1, 1), labelled=True), photo(turns)][::order])[::order]
    assert first == (1, True)
    assert (second if second[1] else None) == settled


def test_two_guesses_at_the_way_up_do_not_settle_each_other():
    assert not any(known for _, known in ways_up([photo((1, 1, 1))] * 2))


def test_a_guess_at_a_smear_has_no_vote():
    def park(slot, read):
        return FoundCard(outline(slot), 0.9, "Zion", titles=(title("Zion", outline(slot), read),))

    assert votes([park(0, 0.1), park(1, 0.3), park(2, 0.9)], ACROSS) == {1: 1}


def test_a_park_with_its_title_along_an_edge_has_no_vote_however_its_outline_was_turned():
    edge = turned(rectangle(105, 410, 120, 530), 1)
    park = FoundCard(outline(0), 0.9, "Zion", titles=(title("Zion", edge),))
    assert not votes([park, park], ACROSS)
