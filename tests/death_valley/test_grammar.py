import random
import re

import pytest
from companion.dataset.valley import sample_cards
from hypothesis import given, settings
from hypothesis import strategies as st
from valley import ability, wordings

from companion.death_valley import Source, describe, parse_ability, shipped_cards
from companion.death_valley.abilities import InPlay

BATCHES = wordings()
ALL = [pair for batch in BATCHES.values() for pair in batch]
KNOWN = [(sentence, meaning) for sentence, meaning in ALL if meaning]


@pytest.mark.parametrize("batch", BATCHES)
def test_most_are_understood_and_none_is_misunderstood(batch):
    parsed = [(sentence, meaning, parse_ability(sentence)) for sentence, meaning in BATCHES[batch]]
    assert [sentence for sentence, meaning, found in parsed if found not in (meaning, None)] == []
    assert len(parsed) >= 40
    assert sum(found is not None for *_, found in parsed) >= (0.9 if batch == "fifth" else 0.75) * len(parsed)


@pytest.mark.parametrize(
    "noise",
    [
        lambda text: text.replace(" ", ""),
        str.upper,
        lambda text: text.replace("'", "’").replace("Journey", "Joumey").replace("Scrapbook", "Scrapb0ok"),
        lambda text: text.replace("Journey", "Jour ney").replace("if ", "lf ").replace("+1", "+ l"),
        lambda text: text.replace("adjacent", "adjacnt").replace(",", "."),
    ],
)
def test_the_slips_of_ocr_change_no_meaning(noise):
    for sentence, _ in ALL:
        assert parse_ability(noise(sentence)) == parse_ability(sentence), sentence


def test_a_word_that_is_not_accounted_for_stops_a_sentence_being_understood():
    luck = random.Random(5)
    for sentence, _ in KNOWN:
        words = sentence.split()
        for stranger in ("twice-over", "doubled", "except", "half", "matching"):
            at = luck.randrange(1, len(words) + 1)
            if stranger == "except" and "".join(words[at:]).startswith(("this", "it")):
                continue  # "except this card" is a phrase of the grammar
            assert parse_ability(" ".join([*words[:at], stranger, *words[at:]])) is None, (sentence, stranger)


@pytest.mark.parametrize(
    "sentence",
    [
        "",
        "[ongoing]",
        "+2",
        "+2 for each",
        "+2 for each [heat] card",
        "+2 for each in your Journey.",
        "2 for each [heat] in your Journey.",
        "+1 2 for each [heat] in your Journey.",
        "[ongoing] After you rest,",
        "+3 if you have 2 [heat] cards.",
        "+2 for every two [heat] and [flood] cards in your Journey.",
        "+2 for each card in your Journey (max 3).",
        "+1 for each [heat] in your Journey and +2 for each [flood] in your Journey if this is rightmost.",
        "[ongoing] After you rest, this card is worth 2 more.",
        "[ongoing] When you travel, you cannot bust with this card.",
        "If the card above this one is [heat], ignore it when checking for a bust.",
        "If the card above this one is [heat], +1 for each [star] on it.",
        "The card above this one scores nothing if it is in your Journey.",
        "The card above this one scores nothing if in your Journey.",
        "If you have busted, the card above this one scores nothing.",
        "+3 if there is a [heat] above and below this card.",
        "+3 if there is a [heat] directly to the left and right of this card.",
        "+1 for each card in your Journey with the same hazard as this card.",
        "+1 for each card hidden under your [heat] cards.",
        "+3 if this is the rightmost card in your Journey. Otherwise, -1.",
        "+3 if you have as many [heat] cards as your opponent.",
    ],
)
def test_a_sentence_that_is_cut_short_or_has_two_meanings_is_asked_about(sentence):
    assert parse_ability(sentence) is None


def test_the_plain_words_mean_what_they_describe():
    scoring = [meaning for _, meaning in KNOWN if not isinstance(meaning.effects[0], InPlay)]
    # "The most" is shown as "more than", which differs only in asking about a tie.
    scoring = [meaning for meaning in scoring if not re.search(r"Check\.(MOST|FEWEST)", repr(meaning))]
    assert [describe(each) for each in scoring if parse_ability(describe(each)) != each] == []


def test_every_shipped_and_sample_ability_is_understood():
    assert all(card.ability or card.ability_source is Source.UNKNOWN for card in shipped_cards().values())
    assert all(parse_ability(card.ability) for card in sample_cards().values())
    assert shipped_cards()["devilshole"].ability == ability("+4 per 2 hidden/this")


WORDS = sorted({word for sentence, _ in ALL for word in re.findall(r"\S+", sentence)})


@settings(max_examples=150)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join))
def test_any_text_is_described_or_declined(text):
    found = parse_ability(text)
    assert found is None or describe(found).endswith(".")
