"""What is known, what follows from it, and what must be asked."""

from itertools import combinations

import pytest
from journeys import BROKEN, OPEN, WIN, alike, border, coast, colour, judge, leg, none_between, padded

from companion.errors import BadInput
from companion.ten_days import PARKS, Board, Contradiction, Fact, Source, Topic, challenge, geography

UTAH = ["Arches", "Zion", "Bryce Canyon", "Capitol Reef", "Canyonlands", "Mesa Verde"]


@pytest.mark.parametrize(
    "cards",
    [
        "Acadia, Yosemite",
        "Denali, Olympic",
        "Virgin Islands, Biscayne",
        "Arches, atlantic, Everglades",
        "Denali, motorhome, Olympic",
    ],
)
def test_geography_rules_out_what_is_beyond_doubt(cards):
    found = leg(cards)
    assert found.status == "broken"
    assert found.facts[0].source == "geography"


def test_geography_rules_out_four_steps_but_not_three():
    board = Board()
    known = {geography.steps("Olympic", park): board.borders("Olympic", park).holds for park in PARKS}
    assert [known[steps] for steps in (1, 2, 3, 4, 5)] == [None, None, None, False, False]


def test_a_neighbours_coast_leaves_a_coast_open():
    inland = [park for park in PARKS if "pacific" not in geography.oceans(park) and park != "Isle Royale"]
    for park in inland:
        near = any("pacific" in geography.oceans(n) or n == "Sequoia" for n in geography.neighbours(park))
        assert (Board().touches(park, "pacific").holds is False) == (not near)


def test_a_coast_that_only_the_rulebook_gives_leaves_its_neighbours_open_too():
    assert leg("Kings Canyon, pacific, Crater Lake").status == "unconfirmed"


def test_the_owner_overrules_geography():
    assert leg("Acadia, Yosemite", border("Acadia", "Yosemite")).status == "connected"
    assert leg("Arches, atlantic, Everglades", coast("Arches", "atlantic")).status == "connected"


def test_the_estimate_proposes_and_never_decides():
    verdict = judge(OPEN)
    (question,) = verdict.questions
    assert verdict.outcome == "unconfirmed"
    assert question.text == "Do Yellowstone and Grand Teton share a border?"
    assert (question.proposed, question.proposed_by) == ("yes", "estimate")
    assert judge(OPEN, *question.facts("yes")).outcome == "complete"
    assert judge(OPEN, *question.facts("no")).outcome == "broken"
    with pytest.raises(ValueError, match="owner"):
        Board([Fact(Topic.BORDER, ("Zion", "Arches"), True, Source.ESTIMATE)])


def test_a_colour_is_proposed_only_by_a_photo():
    cards = WIN.replace("Congaree", "Acadia")
    hint = Fact(Topic.ALIKE, ("Acadia", "Joshua Tree"), False, Source.PHOTO)
    assert judge(cards).questions[0].proposed is None
    hinted = judge(cards, hints=[hint])
    assert (hinted.outcome, hinted.questions[0].proposed) == ("unconfirmed", "no")


def test_a_motorhome_is_one_question():
    cards = WIN.replace("Wind Cave, Grand Teton", "Channel Islands, Sequoia").replace(
        "Channel Islands, Joshua", "Crater Lake, Joshua"
    )
    facts = [border("Crater Lake", "Joshua Tree")]
    (question,) = judge(cards, *facts).questions
    assert (question.kind, question.proposed) == ("between", question.options[0].value)
    assert "Acadia" not in [option.value for option in question.options]
    assert judge(cards, *facts, *question.facts("Kings Canyon")).legs[1].via == "Kings Canyon"
    assert judge(cards, *facts, *question.facts("none")).outcome == "broken"
    with pytest.raises(BadInput, match="does not answer"):
        question.facts("Acadia")


def test_a_motorhome_is_broken_only_when_every_third_park_is_ruled_out():
    noes = [border("Zion", park, False) for park in PARKS if park not in ("Zion", "Capitol Reef")]
    assert leg("Zion, motorhome, Arches", *noes).status == "unconfirmed"
    assert leg("Zion, motorhome, Arches", *noes, border("Capitol Reef", "Arches", False)).status == "broken"


def test_none_between_rules_out_the_second_border():
    assert (
        leg("Capitol Reef, Arches", none_between("Zion", "Arches"), border("Zion", "Capitol Reef")).status
        == "broken"
    )


def test_likeness_carries_over():
    board = Board([alike("Zion", "Arches"), alike("Arches", "Kenai Fjords"), alike("Zion", "Acadia", False)])
    assert board.colour("Zion") == "green"
    assert board.alike("Zion", "Great Smoky Mountains").holds is True
    assert board.alike("Acadia", "Great Smoky Mountains").holds is False
    assert set(board.alike("Arches", "Acadia").facts) == {
        alike("Zion", "Arches"),
        alike("Zion", "Acadia", False),
    }
    assert board.alike("Zion", "Denali").holds is None


def test_unlike_four_of_five_colours_is_the_fifth():
    unlike = [alike(a, b, False) for a, b in combinations(UTAH, 2)]
    assert Board(unlike[1:]).alike("Arches", "Zion").holds is True
    assert Board(unlike[2:]).alike("Arches", "Zion").holds is None
    with pytest.raises(Contradiction, match="five colours"):
        Board(unlike)


def test_legs_that_cannot_all_connect_are_broken():
    cards = padded("Kenai Fjords, airplane, Zion, airplane, Pinnacles")
    verdict = judge(cards, colour("Pinnacles", "red"))
    assert [(problem.rule, problem.days) for problem in verdict.problems] == [("together", (1, 2, 3, 4, 5))]
    assert "Pinnacles is red." in verdict.problems[0].reason
    assert judge(cards.replace("Zion", "Zion?"), colour("Pinnacles", "red")).outcome == "unconfirmed"


def test_two_hikes_cannot_pass_between_parks_that_have_none_between():
    verdict = judge(padded("Zion, Capitol Reef, Arches"), none_between("Zion", "Arches"))
    assert (verdict.problems[0].rule, verdict.problems[0].days) == ("together", (1, 2, 3))
    assert verdict.problems[0].facts == (none_between("Zion", "Arches"),)


def test_the_same_thing_is_asked_once():
    verdict = judge(padded("Yellowstone, Grand Teton, Yellowstone"))
    assert [q.id for q in verdict.questions].count("border:Grand Teton|Yellowstone") == 1


def test_a_win_needs_every_card_sure():
    verdict = judge(WIN.replace("motorhome", "motorhome?"))
    assert verdict.outcome == "unconfirmed"
    assert [(q.id, q.proposed) for q in verdict.questions] == [("card:3", "motorhome")]
    assert [leg.status for leg in verdict.legs].count("unconfirmed") == 1


def test_a_fault_on_an_unsure_card_is_only_a_doubt():
    verdict = judge(BROKEN.replace("Acadia", "Acadia?"))
    assert (verdict.outcome, verdict.problems) == ("unconfirmed", ())
    assert [doubt.days for doubt in verdict.doubts] == [(1, 2)]


def test_a_fault_on_sure_cards_stands_whatever_the_others_are():
    assert judge(BROKEN.replace("Congaree", "?").replace("Yosemite", "Yosemite?")).outcome == "broken"


@pytest.mark.parametrize("cards", [WIN, BROKEN])
def test_an_unsure_order_decides_nothing(cards):
    verdict = judge(cards, order_sure=False)
    assert (verdict.outcome, [q.id for q in verdict.questions]) == ("unconfirmed", ["order"])
    assert {leg.status for leg in verdict.legs} == {"unconfirmed"}


def test_a_challenge_opens_every_answer_but_not_the_rulebook():
    (fact,) = leg("Denali, motorhome, Olympic").facts
    answer = challenge(fact.id, Board()).facts("Glacier Bay")
    assert leg("Denali, motorhome, Olympic", *answer).via == "Glacier Bay"
    with pytest.raises(BadInput, match="Pinnacles borders Yosemite"):
        challenge("border:Yosemite|Pinnacles", Board())


@pytest.mark.parametrize(
    "key",
    ["", "border", "border:Zion", "border:Zion|Zion", "coast:Zion|Arches", "colour:Narnia", "x:Zion|Arches"],
)
def test_only_a_fact_can_be_challenged(key):
    with pytest.raises(BadInput, match="not a fact"):
        challenge(key, Board())
