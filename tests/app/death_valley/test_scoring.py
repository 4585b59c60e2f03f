"""What a photographed card is taken to be."""

import msgspec
import pytest
from valley import ability, seen, wordings

from companion.app.death_valley.card_form import RULES, THINGS, read_card_form
from companion.app.death_valley.readings import as_solo, sheet_of
from companion.app.death_valley.scoring import judge
from companion.death_valley import Ability, Asks, Card, Solo, Source, describe, shipped_cards
from companion.death_valley.abilities import Place
from companion.errors import BadInput
from companion.readers.tableau.seen import SeenRows, SeenTableau

GOLF = "Devil's Golf Course"
REVIEWED = "-2 for each [heat] in your Journey."


def sheet(*players):
    return sheet_of(SeenTableau(players))[0]


def scored(*journey):
    return judge(sheet(SeenRows(journey)), shipped_cards()).scores[0]


def test_a_new_card_scores_at_once_but_waits_for_approval():
    score = scored(seen("Salt Pan", "flood", 2))
    assert (score.total, [each.kind for each in score.questions]) == (3, [Asks.APPROVE])
    assert score.tableau.journey[0].sure


def test_a_sure_card_that_agrees_with_the_review_confirms_it():
    score = scored(seen(GOLF, "terrain", 5, REVIEWED))
    assert (score.total, score.final) == (5, True)
    assert score.tableau.journey[0].card.ability_source is Source.CARD


@pytest.mark.parametrize("unsure", ["name", "hazard", "stars", "ability"])
def test_an_unsure_reading_confirms_nothing(unsure):
    score = scored(seen(GOLF, "terrain", 5, REVIEWED, unsure))
    assert (score.total, score.final) == (5, False)


def test_the_card_itself_beats_the_review():
    score = scored(seen(GOLF, "flood", 4, "+3 for each [flood] in your Journey."))
    assert (score.total, score.final) == (7, False)


def test_the_review_fills_in_what_could_not_be_read():
    score = scored(seen(GOLF, None, None, None, "hazard stars ability"), seen("Salt Pan"))
    assert (score.total, score.final) == (3, False)


@pytest.mark.parametrize(
    "face",
    [
        seen("Devil's Cornfield", "flood", 2, None, "ability"),
        seen("Devil's Cornfield", "heat", 3, None, "ability"),
        seen("Devil's Cornfield", "heat", 2, REVIEWED),
    ],
)
def test_a_sure_reading_that_contradicts_a_firm_fact_is_asked_about(face):
    score = scored(face)
    assert (score.total, score.final) == (2, False)
    assert "The photo" in score.questions[0].text


def test_a_card_that_is_there_twice_is_unsure():
    score = scored(*[seen(GOLF, "terrain", 5, REVIEWED)] * 2)
    assert [placed.sure for placed in score.tableau.journey] == [False, False]


def test_a_photo_with_no_cards_is_not_a_final_zero():
    assert not judge(sheet(), shipped_cards()).scores[0].final


def test_the_taps_say_which_side_is_the_explorer_and_how_often_each_busted():
    explorer, own = SeenRows((seen("A", "flood"),), lone_row=True), SeenRows((seen("B"),), (seen("C"),))
    taps = ("given:heat",) * 3 + ("you_busted",) * 2 + ("given:flood",)
    yours, its = as_solo(sheet(explorer, own), Solo(), taps).sides
    assert (yours.busts, its.busts, its.journey[0].name) == (2, 1, "A")
    assert (its.lone_row, its.layout_sure) == (False, True)
    assert not as_solo(sheet(own, explorer), Solo(), ("given:animal",)).sides[1].layout_sure


def test_an_explorer_missing_from_the_photo_is_empty_only_if_the_taps_say_so():
    alone = sheet(SeenRows((seen("B"),), (seen("C"),)))
    sure = [
        as_solo(alone, Solo(), taps).sides[1].layout_sure
        for taps in ((), ("given:heat",), ("given:heat",) * 3)
    ]
    assert sure == [False, False, True]


def test_every_meaning_is_stored_whole():
    meanings = [meaning for batch in wordings().values() for _, meaning in batch if meaning]
    assert msgspec.json.decode(msgspec.json.encode(meanings), type=list[Ability]) == meanings


def built(**menus):
    face = {"name": "A", "hazard": "heat", "stars": "1", "skulls": "0", "how": "menus"}
    return read_card_form(face | {"amount": "2", "thing": "card", "place": "journey"} | menus, Card())[
        0
    ].ability


@pytest.mark.parametrize(
    ("menus", "meaning"),
    [
        ({"rule": "2", "thing": "hidden", "place": "this"}, "+2 per 2 hidden/this"),
        ({"rule": "1", "only_heat": "on", "others": "on"}, "+2 per card/journey/heat/others"),
        ({"rule": "once", "position": "rightmost"}, "+2 if rightmost"),
        ({"rule": "none", "only_flood": "on"}, "+2 if at_most card/journey/flood 0"),
        ({"rule": "more"}, "+2 if more card/journey card/their_journey"),
        ({"rule": "cancel", "place": "adjacent"}, "cancel score card/adjacent"),
        ({"rule": "exempt", "place": "above"}, "exempt card/above"),
    ],
)
def test_the_menus_build_what_they_say(menus, meaning):
    assert built(**menus) == ability(meaning)


def test_every_choice_of_the_menus_is_described_or_refused():
    for rule, thing, place in ((r, t, p) for r in RULES for t in THINGS for p in Place):
        try:
            assert describe(built(rule=rule, thing=thing, place=place)).endswith(".")
        except BadInput:
            assert rule in ("cancel", "exempt", "more")
