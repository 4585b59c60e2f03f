"""The coach against every winning journey on a small board, and against the checker on a full one."""

import random
from collections import Counter
from itertools import combinations, product
from operator import ne

import pytest
from journeys import WIN, alike, border, coast, colour, drive, none_between

from companion.ten_days import CARDS, OCEANS, PARKS, TRANSPORTS, Board, Day, Outcome, check, parse_journey
from companion.ten_days.coach.coach import Coach
from companion.ten_days.coach.links import FOOT, INDEX, views
from companion.ten_days.legs import link

DECK = {"Arches": 1, "Bryce Canyon": 1, "Canyonlands": 2, "Grand Canyon": 2, "Mesa Verde": 1, "Zion": 1}
ENDS = {"motorhome": "airplane", "airplane": "motorhome", "pacific": "atlantic", "atlantic": "pacific"}


def small_board(rng):
    """Its facts, and every journey that wins on it."""
    while True:
        borders = {frozenset(pair) for pair in combinations(DECK, 2) if rng.random() < 0.3}
        paint = {park: rng.choice(["green", "red", "blue", "yellow"]) for park in DECK}
        coasts = {each for each in product(DECK, OCEANS) if rng.random() < 0.25}
        ways = {
            (a, b): list(ways_between(a, b, borders, paint, coasts)) for a in DECK for b in DECK if a != b
        }
        wins = [journey for park in DECK for journey in journeys_from((park,), ways)]
        if 0 < len(wins) < 6000:
            facts = [border(a, b, frozenset((a, b)) in borders) for a in DECK for b in PARKS if a != b]
            facts += [colour(*each) for each in paint.items()]
            return facts + [coast(*each, each in coasts) for each in product(DECK, OCEANS)], wins


def ways_between(a, b, borders, paint, coasts):
    if frozenset((a, b)) in borders:
        yield ()
    if any({frozenset((a, third)), frozenset((third, b))} <= borders for third in DECK):
        yield ("motorhome",)
    if paint[a] == paint[b]:
        yield ("airplane",)
    yield from ((ocean,) for ocean in OCEANS if {(a, ocean), (b, ocean)} <= coasts)


def journeys_from(start, ways):
    if len(start) >= 10:
        yield from [start] if len(start) == 10 else []
        return
    for park in DECK:
        if start.count(park) < DECK[park]:
            for way in ways.get((start[-1], park), ()):
                yield from journeys_from((*start, *way, park), ways)


def distance(hand, wins):
    return min(sum(map(ne, hand, win)) for win in wins)


def hands(rng, wins):
    """Wins with cards changed, shuffled or missing, and hands with more copies than the deck has."""
    for _ in range(3):
        hand = list(rng.choice(wins))
        for day in rng.sample(range(10), rng.randint(0, 6)):
            hand[day] = rng.choice([*DECK, *TRANSPORTS])
        yield hand
    yield rng.sample(rng.choice(wins), 10)
    yield [card if rng.random() < 0.6 else None for card in rng.sample(rng.choice(wins), 10)]
    yield rng.choices(rng.sample([*DECK, *TRANSPORTS], 3), k=10)


@pytest.mark.parametrize("seed", range(12))
def test_the_count_the_plan_and_the_wanted_cards_agree_with_brute_force(seed):
    rng = random.Random(seed)
    facts, wins = small_board(rng)
    coach = Coach(Board(facts), DECK)
    for hand in hands(rng, wins):
        fewest, review = distance(hand, wins), coach.review(hand)
        assert (review.count.at_least, review.count.replacements, review.count.at_most) == (fewest,) * 3

        plan = {change.day: change.card for change in review.plan}
        assert len(plan) == fewest
        assert tuple(plan.get(day, card) for day, card in enumerate(hand, 1)) in wins

        assert {(change.day, change.card) for change in review.wanted} == {
            (day, card)
            for win in wins
            if sum(map(ne, hand, win)) == fewest
            for day, card in enumerate(win, 1)
            if card != hand[day - 1] and hand.count(card) < DECK.get(card, 11)
        }


@pytest.mark.parametrize("seed", range(12, 18))
def test_advice_leaves_as_few_replacements_as_any_move_could(seed):
    rng = random.Random(seed)
    facts, wins = small_board(rng)
    coach = Coach(Board(facts), DECK)
    for hand in hands(rng, wins):
        boats = hand.count("pacific") + hand.count("atlantic")
        rides = hand.count("motorhome") + hand.count("airplane")
        outside = Counter(DECK) - Counter(hand) + Counter(pacific=6 - boats, motorhome=8 - rides)
        drawn = rng.choice(list(outside))
        days = [day for day in range(10) if hand[day] is None] or range(10)
        moves = {
            (day + 1, face): [*hand[:day], face, *hand[day + 1 :]] for day in days for face in faces(drawn)
        }
        if None not in hand:
            moves[None] = hand
        advice = coach.place(hand, drawn)
        after = moves[advice.change and (advice.change.day, advice.change.card)]
        best = min(distance(each, wins) for each in moves.values())
        assert distance(after, wins) == advice.after.replacements == best


def faces(card):
    return {card, ENDS.get(card, card)}


def test_on_the_full_board_the_wanted_cards_are_those_that_the_checker_would_accept(sample):
    for day, card in ((0, "Acadia"), (2, "atlantic"), (9, "Arches")):
        hand = list(parse_journey(WIN))
        hand[day] = card
        winning = {
            (at + 1, new)
            for at in range(10)
            for new in CARDS
            if check([*map(Day, (*hand[:at], new, *hand[at + 1 :]))], sample.board).outcome
            is Outcome.COMPLETE
        }
        review = sample.review(hand)
        assert review.count.replacements == 1
        assert {(change.day, change.card) for change in review.wanted} == winning


PARTLY_KNOWN = [
    none_between("Zion", "Capitol Reef"),
    none_between("Dry Tortugas", "Everglades"),
    drive("Channel Islands", "Sequoia", True),
    drive("Dry Tortugas", "Everglades", False),
    border("Acadia", "Denali"),
    border("Arches", "Canyonlands", False),
    coast("Sequoia", "pacific", False),
    colour("Zion", "red"),
    alike("Zion", "Arches"),
    alike("Arches", "Joshua Tree", False),
    alike("Acadia", "Kenai Fjords"),
]


def test_every_leg_is_as_the_checker_judges_it(sample):
    for board in (sample.board, Board(PARTLY_KNOWN)):
        seen = views(board)
        for (a, b), transport in product(combinations(PARKS, 2), (None, *TRANSPORTS)):
            known, likely, possible = (
                bool(view[transport or FOOT].rows[INDEX[a]] >> INDEX[b] & 1)
                for view in (seen.known, seen.likely, seen.possible)
            )
            if transport == "airplane" and board is sample.board:
                holds = board.alike(a, b).holds
            elif transport == "motorhome" and not possible and INDEX[b] % 8:
                continue  # the checker is slow to rule out a drive, so one in eight of these is tried
            else:
                holds = link(a, transport, b, board).finding.holds
            assert (known, possible) == (holds is True, holds is not False), (a, transport, b)
            assert known <= likely <= possible
