"""The look-up, against the journey checker and against a plain search."""

import random
from itertools import combinations, pairwise, permutations

import pytest
from journeys import alike, border, coast, colour, drive, none_between

from companion.box import open_box
from companion.ten_days import PARKS, STOCK, TRANSPORTS, Board, Day, Source, Status, check
from companion.ten_days.journey import surplus
from companion.ten_days.legs import link
from companion.ten_days.lookup import profile, ways
from companion.ten_days.shortest import shortest


@pytest.fixture
def sample():
    return open_box(sample=True).board()


def part_of(board, share):
    answers = list(board.answers.values())
    return Board(random.Random(share).sample(answers, round(share * len(answers))))


def pairs(count):
    return random.Random(7).sample(list(permutations(PARKS, 2)), count)


def among_ten(cards, board):
    """The checker's verdict on these cards, with unnamed ones to make ten."""
    return check([*map(Day, cards), *[Day(None)] * (10 - len(cards))], board)


def fewest_days(start, board):
    """Bellman-Ford over every leg that the checker connects, motorhomes included."""
    legs = [
        (a, b, 2 if transport else 1)
        for a, b in combinations(PARKS, 2)
        for transport in (None, *TRANSPORTS)
        if transport != "motorhome" or board.via(a, b)  # the others are slow to judge, and never connect
        if link(a, transport, b, board).finding.holds
    ]
    legs += [(b, a, days) for a, b, days in legs]
    found = {each: {each: 1} for each in start}
    for days in found.values():
        while better := {b: days[a] + n for a, b, n in legs if a in days and days[a] + n < days.get(b, 99)}:
            days.update(better)
    return found


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_each_way_is_what_the_checker_says_of_those_cards(sample, share):
    board, seen = part_of(sample, share), set()
    for a, b in [*pairs(60), ("Dry Tortugas", "Everglades"), ("Glacier", "Theodore Roosevelt")]:
        for way in ways(a, b, board):
            judged = among_ten(way.trip.cards, board).legs[0]
            assert (way.leg.status, way.leg.by, way.leg.via) == (judged.status, judged.by, judged.via)
            assert set(judged.facts) <= set(way.leg.facts)
            seen.add(way.leg.status)
    assert seen >= {Status.CONNECTED, Status.BROKEN}


@pytest.mark.parametrize("share", [0.7, 1])
def test_the_shortest_trip_is_as_short_as_any_and_the_checker_accepts_it(sample, share):
    board, asked = part_of(sample, share), pairs(24)
    fewest = fewest_days([a for a, _ in asked], board)
    for a, b in asked:
        found = shortest(a, b, board)
        assert (found.known and len(found.known.cards)) == fewest[a].get(b)
        if found.known:
            cards = found.known.cards
            verdict = among_ten(cards, board)
            assert (cards[0], cards[-1], verdict.problems) == (a, b, ())
            assert {leg.status for leg in verdict.legs} == {Status.CONNECTED}
        if found.settled:
            assert fewest[a].get(b) == len(shortest(a, b, sample).known.cards)
        assert found.settled or share < 1


def test_a_motorhome_names_every_park_that_it_can_cross():
    board = Board([border("Grand Teton", "Zion"), border("Zion", "Yosemite")])
    leg = ways("Grand Teton", "Yosemite", board)[1].leg
    assert (leg.reason, len(leg.facts)) == ("Through Great Basin or Zion.", 4)
    assert {fact.source for fact in leg.facts} == {Source.RULEBOOK, Source.OWNER}


def test_a_drive_that_the_table_allows_is_a_way():
    ends = ("Dry Tortugas", "Everglades")
    assert ways(*ends, Board([none_between(*ends)]))[1].leg.status is Status.UNCONFIRMED
    assert ways(*ends, Board([none_between(*ends), drive(*ends, True)]))[1].leg.status is Status.CONNECTED


def test_the_estimate_guesses_at_borders_but_not_at_colours():
    foot, _, airplane, *_ = ways("Zion", "Bryce Canyon", Board())
    assert (foot.leg.status, foot.likely) == (Status.UNCONFIRMED, True)
    assert (airplane.leg.status, airplane.likely) == (Status.UNCONFIRMED, None)


def test_an_estimated_trip_is_never_given_as_known():
    found = shortest("Zion", "Acadia", Board())
    assert (found.known, found.settled) == (None, False)
    assert Status.UNCONFIRMED in {leg.status for leg in found.estimated.legs}
    assert Status.BROKEN not in {leg.status for leg in found.estimated.legs}


def test_a_known_trip_on_a_new_box_may_not_be_the_shortest():
    found = shortest("Wind Cave", "Haleakalā", Board())
    assert found.known.cards[-4:] == ("Yosemite", "Pinnacles", "pacific", "Haleakalā")
    assert not found.settled


def test_a_trip_takes_no_more_airplanes_than_the_box_holds():
    loose = [park for park in PARKS if _unconnected(park)]
    chain = loose[:18]
    facts = [(border if n % 2 else alike)(a, b) for n, (a, b) in enumerate(pairwise(chain))]
    eight = shortest(chain[0], chain[15], Board(facts)).known
    assert eight.cards.count("airplane") == STOCK["airplane"].cards == 8
    assert shortest(chain[0], chain[17], Board(facts)).known is None

    # A long walk round the first flight saves a card for the last.
    detour = [chain[0], *loose[-3:], chain[1]]
    found = shortest(
        chain[0], chain[17], Board([*facts, *(border(*pair) for pair in pairwise(detour))])
    ).known
    assert found.cards[:5] == tuple(detour)
    assert not list(surplus(found.cards))


def _unconnected(park):
    """Whether a new box knows of no way to this park."""
    found = profile(park, Board())
    facts = (*found.neighbours.values(), *found.coasts.values())
    return not found.alike and not any(fact.value and fact.source is not Source.ESTIMATE for fact in facts)


def test_a_park_tells_what_is_known_from_what_is_estimated():
    board = Board([border("Yosemite", "Zion"), border("Yosemite", "Kings Canyon", False)])
    found = profile("Yosemite", board)
    sources = {park: fact.source for park, fact in found.neighbours.items()}
    assert (sources["Pinnacles"], sources["Zion"]) == (Source.RULEBOOK, Source.OWNER)
    assert sources["Lassen Volcanic"] is Source.ESTIMATE
    assert not {"Kings Canyon", "Acadia"} & {*sources, *found.not_ruled_out}
    assert (found.colour, found.colour_facts, found.cards) == (None, (), 1)
    assert (found.coasts["atlantic"].value, found.coasts["atlantic"].source) == (False, Source.GEOGRAPHY)
    assert found.coasts["pacific"].source is Source.ESTIMATE
    assert profile("Yosemite", Board([coast("Yosemite", "pacific")])).coasts["pacific"].source is Source.OWNER


def test_a_colour_that_follows_shows_what_it_follows_from():
    found = profile("Congaree", Board([colour("Joshua Tree", "red")]))
    assert (found.colour, found.alike) == ("red", ("Joshua Tree",))
    assert [fact.source for fact in found.colour_facts] == [Source.RULEBOOK, Source.OWNER]
