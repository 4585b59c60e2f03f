"""The checker against one that shares no code with it and tries every board that fits the known facts."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from journeys import alike, border, coast, colour, drive, none_between

from companion.ten_days import PARKS, Board, Day, check

PALETTE = ["green", "red", "blue", "orange", "purple"]
OCEANS = ["pacific", "atlantic"]
TRANSPORTS = ["motorhome", "airplane", *OCEANS]
# Close enough together that geography says little, with twins, rulebook facts and both kinds of drive.
WEST = [
    "Channel Islands", "Sequoia", "Joshua Tree", "Great Basin", "Grand Canyon", "Death Valley", "Zion",
    "Kings Canyon", "Yosemite",
]  # fmt: skip
TWINS = {"Great Basin", "Grand Canyon"}
UNCLEAR = [frozenset(("Channel Islands", "Sequoia")), frozenset(("Channel Islands", "Joshua Tree"))]
PRINTED = {*UNCLEAR, frozenset(("Great Basin", "Yosemite"))}
PAIRS = [frozenset(pair) for pair in combinations(WEST, 2)]
OUTSIDE = [
    border(park, other, False)
    for park in WEST
    for other in PARKS
    if other not in WEST and not Board().borders(park, other).holds
]


def connects(a, by, b, true):
    """`true` is the set of all that holds on one whole board."""
    if a == b:
        return False
    if by is None:
        return frozenset((a, b)) in true
    if by == "motorhome":
        through = any(frozenset((a, third)) in true and frozenset((third, b)) in true for third in WEST)
        return through or ("drive", frozenset((a, b))) in true
    if by == "airplane":
        return any((a, paint) in true and (b, paint) in true for paint in PALETTE)
    return (a, by) in true and (b, by) in true


def trips(cards):
    stops = [day for day, card in enumerate(cards) if card not in TRANSPORTS]
    return [
        (cards[first], cards[first + 1] if second - first == 2 else None, cards[second])
        for first, second in zip(stops, stops[1:])  # noqa: B905, RUF007
        if second - first <= 2
    ]


def well_formed(cards):
    shape = "".join("t" if card in TRANSPORTS else "p" for card in cards)
    fits = all(cards.count(park) <= (2 if park in TWINS else 1) for park in WEST)
    return fits and shape[0] == shape[-1] == "p" and "tt" not in shape


def random_board(rng):
    true = {pair for pair in PAIRS if rng.random() < 0.55} | PRINTED
    true |= {(park, rng.choice(PALETTE[: rng.choice([1, 2, 5])])) for park in WEST}
    true |= {(park, ocean) for park in WEST for ocean in OCEANS if rng.random() < 0.7}
    return true | {("Channel Islands", "pacific")} | {("drive", p) for p in UNCLEAR if rng.random() < 0.5}


def random_journey(rng, true):
    """Mostly legal steps, so that wins and near misses are common."""
    deck = [*WEST, *sorted(TWINS)]
    cards = [deck.pop(rng.randrange(len(deck)))]
    while len(cards) < 10:
        steps = [(by, park) for park in deck for by in [None, *(TRANSPORTS if len(cards) < 9 else [])]]
        legal = [(by, park) for by, park in steps if connects(cards[-1], by, park, true)]
        by, park = rng.choice(legal if legal and rng.random() < 0.9 else steps)
        deck.remove(park)
        cards += [by, park] if by else [park]
    if rng.random() < 0.2:
        cards[rng.randrange(10)] = rng.choice(WEST + TRANSPORTS)
    return cards


def subsets(items):
    return [set(chosen) for size in range(len(items) + 1) for chosen in combinations(items, size)]


def tell(rng, true, partly):
    """Facts about the board, and for each way to travel, every board that fits them."""
    new = Board()

    def hide(items, most):
        return rng.sample(items, min(len(items), rng.randint(0, most))) if partly else []

    pairs = hide([pair for pair in PAIRS if new.borders(*pair).holds is None], 7)
    calls = [("drive", pair) for pair in hide(UNCLEAR, 2)]
    coasts = hide([item for item in product(WEST, OCEANS) if new.touches(*item).holds is None], 4)
    unpainted = hide(WEST, 4)
    paint = {park: name for park in WEST for name in PALETTE if (park, name) in true}
    compared = [(a, b) for a, b in combinations(WEST, 2) if partly and rng.random() < 0.25]
    apart = [(a, b) for a, b in combinations(WEST, 2) if partly and not connects(a, "motorhome", b, true)]

    facts = [border(*pair, pair in true) for pair in PAIRS if pair not in pairs]
    facts += [drive(*pair, ("drive", pair) in true) for pair in UNCLEAR if ("drive", pair) not in calls]
    facts += [coast(*item, item in true) for item in product(WEST, OCEANS) if item not in coasts]
    facts += [colour(park, paint[park]) for park in WEST if park not in unpainted]
    facts += [alike(a, b, paint[a] == paint[b]) for a, b in compared]
    facts += [none_between(a, b) for a, b in apart]

    roads = [(true - set(pairs + calls)) | chosen for chosen in subsets(pairs + calls)]
    roads = [
        board
        for board in roads
        if not any({frozenset((a, c)), frozenset((c, b))} <= board for a, b in apart for c in WEST)
    ]
    paints = [paint | dict(zip(unpainted, c, strict=True)) for c in product(PALETTE, repeat=len(unpainted))]
    skies = [
        set(p.items()) for p in paints if all((p[a] == p[b]) == (paint[a] == paint[b]) for a, b in compared)
    ]
    seas = [(true - set(coasts)) | chosen for chosen in subsets(coasts)]
    return OUTSIDE + facts, {(None, "motorhome"): roads, ("airplane",): skies, tuple(OCEANS): seas}


def three_valued(results, yes):
    return yes if all(results) else "unconfirmed" if any(results) else "broken"


def expected(cards, boards):
    legs = [
        three_valued([connects(*trip, board) for board in fitting], "connected")
        for trip in trips(cards)
        for ways, fitting in boards.items()
        if trip[1] in ways
    ]
    # Roads, colours and coasts vary independently, so each can be tried on its own.
    parts = {
        three_valued(
            [all(connects(*t, board) for t in trips(cards) if t[1] in ways) for board in fitting], "complete"
        )
        for ways, fitting in boards.items()
    }
    if "broken" in parts or not well_formed(cards):
        return "broken", legs
    return ("unconfirmed" if "unconfirmed" in parts else "complete"), legs


@cache
def games(partly):
    rng, played = random.Random(10), []
    for _ in range(60):
        true = random_board(rng)
        facts, boards = tell(rng, true, partly)
        board = Board(facts)
        played += [(random_journey(rng, true), board, boards, true) for _ in range(12)]
    return played


@pytest.mark.parametrize("partly", [False, True], ids=["whole", "partly known"])
def test_the_checker_agrees_with_brute_force(partly):
    outcomes = Counter()
    for cards, board, boards, _ in games(partly):
        verdict = check([Day(card) for card in cards], board)
        assert (verdict.outcome, [leg.status for leg in verdict.legs]) == expected(cards, boards), cards
        assert bool(verdict.problems) == (verdict.outcome == "broken")
        assert bool(verdict.questions) == (verdict.outcome == "unconfirmed")
        outcomes[verdict.outcome] += 1
    assert len(outcomes) == (3 if partly else 2)
    assert min(outcomes.values()) > 50


def test_true_answers_to_one_checklist_settle_the_verdict():
    def is_true(fact, true):
        a, b = fact.subject
        holds = {
            "border": frozenset((a, b)) in true,
            "between": connects(a, "motorhome", b, true - {("drive", frozenset((a, b)))}),
            "drive": ("drive", frozenset((a, b))) in true,
            "alike": connects(a, "airplane", b, true),
            "coast": (a, b) in true,
        }
        return holds[fact.topic] == fact.value

    for cards, board, _, true in games(True):
        days = [Day(card) for card in cards]
        answers = [
            next(option.facts for option in question.options if all(is_true(f, true) for f in option.facts))
            for question in check(days, board).questions
        ]
        if answers:
            wins = well_formed(cards) and all(connects(*trip, true) for trip in trips(cards))
            verdict = check(days, board.revised(fact for facts in answers for fact in facts))
            assert verdict.outcome == ("complete" if wins else "broken"), cards


def test_broken_with_an_unsure_card_is_broken_whatever_that_card_is():
    rng, broken = random.Random(3), 0
    for cards, board, _, true in games(False):
        unsure = rng.randrange(10)
        outcome = check([Day(card, day != unsure) for day, card in enumerate(cards)], board).outcome
        assert outcome != "complete"
        if outcome == "broken":
            broken += 1
            for card in WEST + TRANSPORTS:
                other = [*cards[:unsure], card, *cards[unsure + 1 :]]
                assert not (well_formed(other) and all(connects(*trip, true) for trip in trips(other)))
    assert broken > 50
