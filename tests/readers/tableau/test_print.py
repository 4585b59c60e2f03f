"""From the recognisers' chances to a name and a sentence, with the recognisers scripted."""

import re
from types import SimpleNamespace

import numpy as np
import pytest

from companion.readers.tableau.face.ability import read_ability
from companion.readers.tableau.face.lines import CHARACTERS, STRETCHES
from companion.readers.tableau.face.name import read_name, title_case
from companion.readers.tableau.face.spellings import spellings
from companion.readers.tableau.face.strips import Strips
from companion.vision.geometry import rectangle
from companion.vision.text.prints import Print

FRAMINGS = [rectangle(0, 0, 300, 30)] * len(STRETCHES)
STRIPS = Strips(FRAMINGS, [FRAMINGS], FRAMINGS[0])


def printed(text):
    """`{a|b}` is a at 0.7 and b at 0.3; either may be empty."""
    steps = []
    for token in re.findall(r"\{.*?\}|\[.+?\]|.", text):
        shares = zip(token[1:-1].split("|"), (0.7, 0.3), strict=True) if token[0] == "{" else [(token, 1)]
        steps += [sum(np.eye(len(CHARACTERS))[CHARACTERS.index(each)] * share for each, share in shares)]
        steps += [np.eye(len(CHARACTERS))[0]]
    return Print.of(CHARACTERS, np.array(steps))


def sentence(text, ongoing=0.0):
    reader = SimpleNamespace(characters=lambda *_: printed(text).probabilities)
    found = read_ability(reader, None, STRIPS, ongoing)
    return found.text, found.sure


def name(ours, second, known=()):
    reader, ocr = (
        SimpleNamespace(characters=lambda *_: printed(ours).probabilities),
        SimpleNamespace(recognise=lambda *_: printed(second)),
    )
    return read_name(reader, ocr, None, STRIPS, known)


def test_a_spellings_chance_is_that_of_all_its_alignments():
    seen = Print.of(["", "a"], np.array([[0.6, 0.4], [0.6, 0.4]]))
    assert spellings(seen) == pytest.approx({"a": 0.64, "": 0.36})


def test_an_icon_between_two_spaces_is_not_lost_for_being_spread_over_two_steps():
    letter, space, gap, half = [0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0], [0.4, 0, 0, 0.6]

    def read(*steps):
        return spellings(Print.of(["", "a", " ", "[heat]"], np.array(steps, float)))

    assert read(letter, space, half, half, space, letter)["a [heat] a"] > 0.95
    assert read(letter, space, half, half, letter)["a [heat]a"] == pytest.approx(0.84)
    assert read(letter, space, gap, space, letter) == {"a a": 1}


@pytest.mark.parametrize(
    "text", ["+2 for {c|e}ach [heat] in your journey.", "+2 for each{| }[heat] in your journey{.|}"]
)
def test_a_hazy_letter_or_space_that_changes_no_meaning_leaves_a_sentence_sure(text):
    assert sentence(text) == ("+2 for each [heat] in your Journey.", True)


@pytest.mark.parametrize(
    "text",
    [
        "{+|-}2 for each [heat] in your journey.",
        "+{2|3} for each [heat] in your journey.",
        "+2 for each {[heat]|[animal]} in your journey.",
    ],
)
def test_a_hazy_sign_number_or_icon_is_unsure(text):
    assert sentence(text) == ("+2 for each [heat] in your Journey.", False)


def test_a_reading_that_makes_sense_is_preferred_and_is_no_surer_for_it():
    assert sentence("+2 for each {[?]|[flood]} in your journey.") == (
        "+2 for each [flood] in your Journey.",
        False,
    )


@pytest.mark.parametrize(("sign", "sure"), [("-", True), ("{+|-}", False)])
def test_a_hazy_sign_in_small_type_asks_for_a_close_up(sign, sure):
    small = [rectangle(0, 0, 300, 16)] * len(STRETCHES)
    reader = SimpleNamespace(
        characters=lambda *_: printed(f"{sign}2 for each card in your journey.").probabilities
    )
    found = read_ability(reader, None, Strips(small, [small], small[0]), 0.0)
    assert (found.sure, found.too_small) == (sure, not sure)


def test_the_triangle_opens_the_sentence():
    text = "[ongoing] Before you Travel, you may shuffle the deck."
    assert sentence("before you travel, you may shuffle the deck.", ongoing=1.0) == (text, True)


def test_nonsense_is_not_shown():
    assert sentence("xq zzv kkp") == (None, False)


@pytest.mark.parametrize(
    ("ours", "second", "known", "meant"),
    [
        ("odd well", "odd well", [], ("Odd Well", True)),
        ("odd we{l|i}l", "odd we{l|i}l", [], ("Odd Well", False)),
        ("odd we{l|i}l", "odd we{l|i}l", ["Odd Well"], ("Odd Well", True)),
        ("tin cup rid{g|c}e", "tin cup ridce", [], ("Tin Cup Ridce", False)),
        ("tin cup ridce", "tin cup ridce", ["Tin Cup Ridge"], ("Tin Cup Ridce", False)),
        ("mule{ |}jet", "mulejet", [], ("Mule Jet", False)),
    ],
)
def test_a_name_is_sure_only_if_both_recognisers_are(ours, second, known, meant):
    assert name(ours, second, known) == meant


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("DEVIL'S END OF TWENTY-MILE ROAD", "Devil's End of Twenty-Mile Road"),
        ("DRIFTER S SALT SINK", "Drifter's Salt Sink"),
        ("WIDOW'SCRATER", "Widow's Crater"),
    ],
)
def test_capitals_become_a_name(read, meant):
    assert title_case(read) == meant
