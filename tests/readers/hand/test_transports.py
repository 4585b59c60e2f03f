"""What a transport's picture adds to its words."""

from dataclasses import replace

import numpy as np
import pytest
from companion.dataset.cards import face
from companion.dataset.design import SAMPLE
from printed import title

from companion.readers.hand.transports import by_picture, by_words, chances_of
from companion.vision.geometry import rectangle, turned
from companion.vision.reading import Doubt, FoundCard
from companion.vision.vehicles import VehicleGuesser

FAINT = [("motorhome", 0.1, False)]
OUTVOTED = [("motorhome", 0.1, True), ("airplane", 0.9, True)]
TIED = [("motorhome", 0.9, True)]


def judged(words, motorhome, airplane, boat=0.1):
    """Each word is read upright, at a fraction of the card's height, and clearly or not."""
    titles = tuple(
        title(name, rectangle(10, 140 * at - 5, 90, 140 * at + 5), read=1 if clear else 0.5)
        for name, at, clear in words
    )
    card = FoundCard(rectangle(0, 0, 100, 140), 0.9, words[0][0], titles=titles)
    card = by_words(card, [], {"motorhome": motorhome, "airplane": airplane, "pacific": boat})
    return card.name, card.doubt


@pytest.mark.parametrize(("words", "chance"), [(FAINT, 0.4), (OUTVOTED, 0.8)])
def test_a_picture_that_agrees_settles_a_doubtful_word(words, chance):
    assert judged(words, chance, 0.1) == ("motorhome", None)


@pytest.mark.parametrize("chances", [(0.2, 0.05), (0.1, 0.5), (0.5, 0.3), (0.4, 0.1, 0.6)])
def test_a_faint_word_stays_unsure_unless_the_picture_plainly_agrees(chances):
    assert judged(FAINT, *chances) == ("motorhome", Doubt.FAINT)


def test_words_that_differ_need_a_plainer_picture_than_a_faint_one_does():
    assert judged(OUTVOTED, 0.4, 0.1) == ("motorhome", Doubt.WHICH_END)


def test_the_picture_breaks_a_tie_only_as_a_guess():
    assert judged(TIED, 0.1, 0.95) == ("airplane", Doubt.WHICH_END)


@pytest.mark.parametrize("clear", [True, False])
def test_a_picture_that_plainly_shows_the_other_end_puts_the_word_in_doubt(clear):
    assert judged([("motorhome", 0.1, clear)], 0.06, 0.9) == ("airplane", Doubt.WHICH_END)


@pytest.mark.parametrize(
    ("name", "chance", "doubt"),
    [("pacific", 0.1, Doubt.WHICH_END), ("motorhome", 0.3, Doubt.WHICH_END), ("motorhome", 0.9, None)],
)
def test_a_lone_word_near_the_middle_needs_the_pictures_support(name, chance, doubt):
    assert judged([(name, 0.48, True)], chance, 0.05) == (name, doubt)


@pytest.mark.parametrize(
    ("at", "turn", "doubt"), [(0.43, 0, None), (0.43, 2, Doubt.WHICH_END), (0.57, 2, Doubt.WHICH_END)]
)
def test_a_lip_cannot_have_moved_a_word_up_across_the_middle(at, turn, doubt):
    word = title("pacific", turned(rectangle(10, 140 * at - 5, 90, 140 * at + 5), turn))
    assert by_words(FoundCard(rectangle(0, 0, 100, 140), 0.9, "pacific", titles=(word,)), []).doubt is doubt


@pytest.mark.parametrize(
    ("at", "turn", "read", "doubt"),
    [
        (0.58, 2, 0.9, None),
        (0.58, 2, 0.3, Doubt.WHICH_END),
        (0.58, 0, 0.9, Doubt.WHICH_END),
        (0.3, 2, 0.9, Doubt.WHICH_END),
    ],
    ids=["as it should be", "hardly read", "the same way up", "on the same side"],
)
def test_the_other_ends_faint_word_supports_one_near_the_middle(at, turn, read, doubt):
    other = title("atlantic", turned(rectangle(10, 140 * at - 5, 90, 140 * at + 5), turn), read=read)
    titles = (title("pacific", rectangle(10, 62, 90, 72)), other)
    card = by_words(FoundCard(rectangle(0, 0, 100, 140), 0.9, "pacific", titles=titles), [])
    assert (card.name, card.doubt) == ("pacific", doubt)


@pytest.mark.parametrize(("chance", "doubt"), [(0.06, Doubt.NOT_ITS_OWN), (0.9, None)])
def test_a_word_that_may_be_the_next_cards_needs_the_pictures_support(chance, doubt):
    word = title("airplane", rectangle(-70, 10, 10, 20))
    card = FoundCard(rectangle(0, 0, 100, 140), 0.9, "airplane", doubt=Doubt.NOT_ITS_OWN, titles=(word,))
    assert by_words(card, [], {"motorhome": 0.06, "airplane": chance, "pacific": 0.06}).doubt is doubt


def test_a_boats_picture_does_not_settle_its_ocean():
    assert judged([("pacific", 0.1, False)], 0.05, 0.05, 1.0) == ("pacific", Doubt.FAINT)


@pytest.mark.parametrize("size", [(57, 88), (88, 57)], ids=["portrait", "landscape"])
@pytest.mark.parametrize("name", ["motorhome", "airplane"])
@pytest.mark.parametrize("style", ["scene", "silhouette", "badge"])
@pytest.mark.parametrize("drawing", [0, 1])
def test_a_wordless_card_of_either_shape_is_guessed(size, name, style, drawing):
    design = replace(SAMPLE, size=size, transport=style, drawing=drawing, words="none")
    printed = face(name, 120, design).convert("RGB")
    card = FoundCard(rectangle(0, 0, *printed.size), 0.9)
    card = by_picture(card, chances_of(VehicleGuesser(), np.asarray(printed), card))
    assert (card.name, card.doubt) == (name, Doubt.WORDLESS)
