"""Pairing titles with cards, on print that is given instead of read."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from printed import crisp, title

from companion.readers.hand.park_lexicon import park_lexicon
from companion.vision.geometry import overlap, rectangle
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.lines import TextLine
from companion.vision.text.naming import Naming
from companion.vision.text.page import ANY_CARDS, Page
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import ALPHABET

DECK = Lexicon(["Forest", "Dragon", "Castle", "Candle", "Glacier", "Glacier Bay"])
UPRIGHT = np.eye(4)[0]


def card(slot):
    return FoundCard(rectangle(50 + 320 * slot, 50, 350 + 320 * slot, 470), 0.95)


def line(text, slot, top=70, height=44, title=4.0):
    middle, half = 200 + 320 * slot, 0.22 * height * (len(text) + 1)
    return TextLine(rectangle(middle - half, top, middle + half, top + height), seen=crisp(text), title=title)


def named(cards, lines, lexicon=DECK, pixels=None, unspotted="", calls=None):
    calls = [] if calls is None else calls
    spotter = SimpleNamespace(spot=lambda _: calls.append("closer") or [])
    recogniser = SimpleNamespace(read=lambda _, quads: [(crisp(unspotted), UPRIGHT) for _ in quads])
    ocr = SimpleNamespace(recognise=lambda *_: calls.append("second") or crisp(""))
    pixels = np.full((600, 1400, 3), 60, np.uint8) if pixels is None else pixels
    return Naming(Page(pixels, lines, spotter, recogniser, ocr), lexicon, cards, unclaimed=True).name()


def usual():
    return [line("Forest", 0), line("Dragon", 1), line("Castle", 2)]


def test_a_title_that_no_outline_claims_is_a_card_of_its_neighbours_shape_but_never_sure():
    *outlined, implied = named([card(0), card(1), card(2)], [*usual(), line("Candle", 3)])
    assert [each.sure for each in outlined] == [True] * 3
    assert (implied.name, implied.sure) == ("Candle", False)
    assert overlap(implied.corners, card(3).corners) > 0.95


def test_small_print_that_names_another_card_is_no_card():
    mention = line("Candle", 1, top=380, height=20, title=-3)
    assert [each.name for each in named([card(0), card(1), card(2)], [*usual(), mention])] == [
        "Forest",
        "Dragon",
        "Castle",
    ]


def test_a_name_printed_at_both_ends_is_one_card():
    assert len(named([card(0), card(1), card(2)], [*usual(), line("Dragon", 1, top=410)])) == 3


def test_one_title_names_only_one_of_two_outlines_around_it():
    shifted = FoundCard(card(1).corners + np.float32([0, -40]), 0.4)
    assert [each.name for each in named([card(0), card(1), card(2), shifted], usual())][1::2] == [
        "Dragon",
        None,
    ]


@pytest.mark.parametrize(
    ("below", "covered", "unspotted", "doubt"),
    [
        ([], False, "", None),
        ([], True, "", Doubt.PART),
        ([], False, "bay", Doubt.PART),
        ([line("b", 0, top=104)], False, "", Doubt.PART),
    ],
    ids=["in plain view", "covered below", "letters that were not spotted", "an unread line"],
)
def test_glacier_is_sure_only_when_nothing_could_be_bay(below, covered, unspotted, doubt):
    pixels = np.full((600, 1400, 3), 60, np.uint8)
    pixels[114:200, :350] = 250 if covered else 60
    lines = [line("Glacier", 0), *usual()[1:], *below]
    first = named([card(0), card(1), card(2)], lines, pixels=pixels, unspotted=unspotted)[0]
    assert first.doubt is doubt


def test_a_title_is_not_swallowed_by_a_long_name_on_the_next_card():
    long = "Black Canyon of the Gunnison National Park"
    deck = Lexicon(["Biscayne", long], closed=True)
    rest = [line("of the Gunnison", 1, top=100, height=40), line("National Park", 1, top=140, height=30)]
    lines = [line("Biscayne", 0, top=80, height=70), line("Black Canyon", 1, top=60, height=40), *rest]
    assert [each.name for each in named([card(0), card(1)], lines, deck)] == ["Biscayne", long]


@pytest.mark.parametrize(("printed", "sure"), [("eton National Park", False), ("Zion Natiomai Pork", True)])
def test_words_that_every_card_bears_do_not_vouch_for_a_name(printed, sure):
    steps = 0.8 * crisp(printed).probabilities + 0.2 * crisp("Zion National Park").probabilities
    smeared = replace(line(printed, 0, height=30), seen=Print.of(ALPHABET, steps))
    others = [line("Grand Teton", slot, height=30) for slot in (1, 2)]
    first = named([card(0), card(1), card(2)], [smeared, *others], park_lexicon())[0]
    assert (first.sure and first.name) == (sure and "Zion")


def test_a_photo_of_any_number_of_doubtful_cards_gets_a_bounded_number_of_costly_looks():
    calls, cards = [], [card(slot) for slot in range(60)]
    smeared = Print.of(ALPHABET, 0.6 * crisp("Candle").probabilities + 0.4 / len(ALPHABET))
    named(cards, [replace(line("Candle", slot), seen=smeared) for slot in range(60)], calls=calls)
    assert Counter(calls) == {
        "closer": ANY_CARDS.closer[0] + ANY_CARDS.last[0],
        "second": ANY_CARDS.second_opinions,
    }


def test_another_games_cards_get_no_costly_look_from_a_deck_that_is_known_whole():
    calls = []
    named(
        [card(0), card(1)],
        [line("Wizard", 0), line("Unicorn", 1)],
        Lexicon(DECK.names, closed=True),
        calls=calls,
    )
    assert calls == []


def test_names_in_another_script_are_read_by_the_large_recogniser():
    greek = Print.of(["", *"ΔΡΑΚΟΣ"], np.eye(7))
    ocr = SimpleNamespace(recognise=lambda *_: greek)
    page = Page(np.zeros((600, 400, 3), np.uint8), [replace(line("dragon", 0), seen=None)], None, None, ocr)
    (seen,) = Naming(page, Lexicon(["ΔΡΑΚΟΣ", "ΠΥΡΓΟΣ"]), [card(0)], unclaimed=True).name()
    assert seen.name == "ΔΡΑΚΟΣ"
    assert not seen.titles[0].legibility.agreed


def test_most_of_a_title_gives_a_guess_that_is_not_sure():
    deck = Lexicon([*DECK.names, "Castle in the Northern Air"])
    *_, last = named([card(slot) for slot in range(4)], [*usual(), line("in the Northern", 3)], deck)
    assert (last.name, last.doubt) == ("Castle in the Northern Air", Doubt.PART)


def test_a_games_second_layout_is_as_sure_as_its_first():
    lines = [line(DECK.names[slot % 4], slot, top=70 if slot < 6 else 400, title=1) for slot in range(10)]
    assert all(each.sure for each in named([card(slot) for slot in range(10)], lines))


@pytest.mark.parametrize(("slot", "looked"), [(3, True), (8, False)])
def test_only_cards_near_a_known_decks_named_ones_get_a_costly_look(slot, looked):
    calls = []
    named([card(0), card(1), card(2), card(slot)], usual(), Lexicon(DECK.names, closed=True), calls=calls)
    assert bool(calls) == looked


@pytest.mark.parametrize(("closed", "clear"), [(True, True), (False, False)])
def test_a_name_that_is_a_letter_off_is_clear_only_in_a_deck_that_is_known_whole(closed, clear):
    seen = title("Adreno Injectors", rectangle(0, 0, 90, 10))
    assert replace(seen, match=replace(seen.match, cost=5, closed=closed)).clear == clear


@pytest.mark.parametrize(("height", "alone"), [(16, True), (44, False)], ids=["a note", "a title"])
def test_a_parks_name_is_not_sure_above_a_transports_word_in_larger_print(height, alone):
    """The outline may have taken in the board behind the card, and a territory's name with it."""
    lines = [line("Zion", 0, height=24), line("Motorhome", 0, top=170, height=height, title=4 - 6 * alone)]
    (found,) = named([card(0)], lines, park_lexicon())
    assert (found.name == "Zion" and found.sure) is alone
