"""Every example and note in the rulebook, on a new box."""

import pytest
from journeys import WIN, border, coast, colour, drive, judge, leg, none_between

from companion.ten_days import PARKS, STOCK, Board, Contradiction


def test_the_deck_has_63_parks_on_76_cards_and_14_transports():
    assert len(PARKS) == 63
    assert sum(park.cards for park in PARKS.values()) == 76
    assert sum(stock.cards for stock in set(STOCK.values())) == 76 + 14


def test_the_rulebooks_win_is_complete_on_a_new_box():
    verdict = judge(WIN)
    assert (verdict.outcome, verdict.problems, verdict.questions) == ("complete", (), ())
    assert [(leg.start, leg.end, leg.by) for leg in verdict.legs] == [
        (1, 2, "foot"),
        (2, 4, "motorhome"),
        (4, 5, "foot"),
        (5, 7, "boat"),
        (7, 8, "foot"),
        (8, 10, "airplane"),
    ]
    assert {fact.source for leg in verdict.legs for fact in leg.facts} == {"rulebook"}


@pytest.mark.parametrize(
    "cards",
    [
        "Wind Cave, Grand Teton",
        "Yosemite, Pinnacles",
        "Channel Islands, Joshua Tree",
        "Channel Islands, Sequoia",
        "Dry Tortugas, Everglades",
        "Hawai'i Volcanoes, Haleakalā",
        "Grand Teton, motorhome, Yosemite",
        "Glacier, motorhome, Theodore Roosevelt",
        "Kenai Fjords, airplane, Great Smoky Mountains",
        "Joshua Tree, airplane, Congaree",
        "Crater Lake, pacific, Hawai'i Volcanoes",
        "Pinnacles, pacific, Channel Islands",
        "Hawai'i Volcanoes, pacific, Haleakalā",
        "Channel Islands, pacific, Sequoia",
        "Channel Islands, pacific, Joshua Tree",
        "Dry Tortugas, atlantic, Everglades",
    ],
)
def test_each_example_connects_in_both_directions(cards):
    assert leg(cards).status == "connected"
    assert leg(", ".join(reversed(cards.split(", ")))).status == "connected"


@pytest.mark.parametrize(
    "cards",
    [
        "Hawai'i Volcanoes, motorhome, Haleakalā",
        "Isle Royale, atlantic, Everglades",
        "Isle Royale, pacific, Crater Lake",
        "Yellowstone, Yellowstone",
        "Yellowstone, motorhome, Yellowstone",
        "Great Smoky Mountains, airplane, Great Smoky Mountains",
        "Badlands, pacific, Badlands",
    ],
)
def test_what_the_notes_forbid_is_broken(cards):
    assert leg(cards).status == "broken"


def test_a_motorhome_names_the_park_it_drives_through():
    assert leg("Grand Teton, motorhome, Yosemite").via == "Great Basin"
    assert leg("Glacier, motorhome, Theodore Roosevelt").reason.startswith("Yellowstone borders both")


def test_twins_may_both_be_used_with_a_park_between():
    cards = "Grand Teton, Wind Cave, Grand Teton, Great Basin, Yosemite, Pinnacles, pacific, "
    assert judge(cards + "Joshua Tree, airplane, Congaree").outcome == "complete"


def test_a_journey_needs_no_transport():
    cards = "Glacier, Yellowstone, Theodore Roosevelt, Yellowstone, Grand Teton, Wind Cave, Grand Teton, "
    verdict = judge(cards + "Great Basin, Yosemite, Pinnacles", border("Yellowstone", "Grand Teton"))
    assert verdict.outcome == "complete"


def test_every_fault_is_listed_at_once():
    verdict = judge("motorhome, Zion, Acadia, airplane, pacific, Arches, Arches, Denali, Katmai, atlantic")
    assert verdict.outcome == "broken"
    assert [(problem.rule, problem.days) for problem in verdict.problems] == [
        ("start", (1,)),
        ("leg", (2, 3)),
        ("transports", (4, 5)),
        ("leg", (6, 7)),
        ("copies", (6, 7)),
        ("leg", (7, 8)),
        ("end", (10,)),
    ]


@pytest.mark.parametrize(
    ("cards", "too_many"),
    [
        (["motorhome"] * 4 + ["airplane"] * 4, False),
        (["motorhome"] * 5 + ["airplane"] * 4, True),
        (["pacific"] * 3 + ["atlantic"] * 3, False),
        (["pacific"] * 4 + ["atlantic"] * 3, True),
        (["Badlands", "Zion"] * 2, True),
        (["Badlands", "Zion", "Badlands"], False),
        (["Badlands", "Zion", "Badlands", "Arches", "Badlands"], True),
    ],
)
def test_the_two_ends_of_a_card_share_its_copies(cards, too_many):
    rules = [problem.rule for problem in judge(", ".join([*cards, *list(PARKS)[-10:-1]][:10])).problems]
    assert ("copies" in rules) == too_many


@pytest.mark.parametrize(
    ("a", "b"),
    [("Dry Tortugas", "Everglades"), ("Channel Islands", "Sequoia"), ("Channel Islands", "Joshua Tree")],
)
def test_an_unclear_drive_is_the_tables_call(a, b):
    cards = f"{a}, motorhome, {b}"
    assert leg(cards).status == "unconfirmed"
    assert leg(cards, none_between(a, b)).status == "unconfirmed"
    assert leg(cards, drive(a, b, False)).status == "unconfirmed"
    assert leg(cards, drive(a, b, True)).status == "connected"
    assert leg(cards, none_between(a, b), drive(a, b, False)).status == "broken"
    assert leg(cards, drive(a, b, False), border(a, "Zion"), border("Zion", b)).status == "connected"


def test_the_table_has_no_say_in_other_drives():
    facts = none_between("Zion", "Arches"), drive("Zion", "Arches", True)
    assert leg("Zion, motorhome, Arches", *facts).status == "broken"


def test_the_owner_may_overrule_an_inferred_coast():
    assert leg("Channel Islands, pacific, Sequoia").facts[1].source == "inferred"
    assert leg("Channel Islands, pacific, Sequoia", coast("Sequoia", "pacific", False)).status == "broken"


@pytest.mark.parametrize(
    ("facts", "named"),
    [
        ([border("Pinnacles", "Yosemite", False)], "Pinnacles borders Yosemite"),
        ([colour("Kenai Fjords", "red")], "Kenai Fjords is green"),
        ([coast("Isle Royale", "atlantic")], "Isle Royale does not touch the Atlantic"),
        ([colour("Congaree", "red"), colour("Joshua Tree", "blue")], "Joshua Tree are the same colour"),
        (
            [border("Haleakalā", "American Samoa"), border("American Samoa", "Hawai'i Volcanoes")],
            "No third park borders both Haleakalā and Hawai'i Volcanoes",
        ),
    ],
)
def test_nothing_overrules_the_rulebook(facts, named):
    with pytest.raises(Contradiction, match=rf"{named} \(rulebook\)"):
        Board(facts)
