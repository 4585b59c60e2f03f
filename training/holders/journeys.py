"""Wins and near misses, by default on the sample map.

The judge here is a second, plain reading of the rules, so that the labels do not lean on the checker.
"""

import csv
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random

from companion.dataset.sample import MAP, OTHER_END

from companion.ten_days.cards import DAYS, OCEANS, PARKS, STOCK
from companion.ten_days.rulebook import is_unclear_drive

Journey = tuple[str, ...]

LOOKALIKES = (
    ("Glacier", "Glacier Bay"),
    ("Grand Canyon", "Grand Teton"),
    ("Great Basin", "Great Sand Dunes", "Great Smoky Mountains"),
    ("Kings Canyon", "Black Canyon of the Gunnison", "Bryce Canyon"),
    ("Gateway Arch", "Gates of the Arctic", "Arches"),
    ("Mammoth Cave", "Wind Cave"),
)
_WAYS = {None: 10, "motorhome": 3, "airplane": 4, "pacific": 2, "atlantic": 2}  # how often each is tried


@dataclass(frozen=True)
class Territory:
    colour: str
    oceans: frozenset[str]
    borders: frozenset[str]


Map = Mapping[str, Territory]


def is_complete(cards: Sequence[str], on: Map | None = None) -> bool:
    stops = [day for day, card in enumerate(cards) if card in PARKS]
    if len(cards) != DAYS or stops[:1] != [0] or stops[-1] != DAYS - 1 or not _in_the_box(cards):
        return False
    return all(
        end - start <= 2
        and _connects(cards[start], cards[start + 1] if end - start == 2 else None, cards[end], on)
        for start, end in pairwise(stops)
    )


def win(random: Random, through: str | None = None, on: Map | None = None) -> Journey:
    """A complete journey, grown at both ends from the park `through`."""
    while True:
        cards = [through or random.choice(list(PARKS))]
        for _ in range(60):
            cards = cards[::-1] if random.random() < 0.5 else cards
            by = random.choices(list(_WAYS), list(_WAYS.values()))[0]
            if onward := [park for park in PARKS if _connects(cards[-1], by, park, on)]:
                longer = [*cards, *([by] if by else []), random.choice(onward)]
                cards = longer if len(longer) <= DAYS and _in_the_box(longer) else cards
            if len(cards) == DAYS:
                return tuple(cards)


def near_miss(random: Random, slip: str, on: Map | None = None) -> tuple[Journey, Journey]:
    """A broken journey that the box could deal, and the win that it misses by one of SLIPS."""
    while True:
        almost, cards = SLIPS[slip](random, on or _map())
        unclear = any(
            by == "motorhome" and is_unclear_drive(a, b)
            for a, by, b in zip(cards, cards[1:], cards[2:], strict=False)
        )
        if _in_the_box(cards) and not is_complete(cards, on) and not unclear:
            return cards, almost


def _mistaken(random: Random, on: Map, family: Sequence[str]) -> tuple[Journey, Journey]:
    right, wrong = random.sample(family, 2)
    almost = win(random, right, on)
    return almost, _with(almost, almost.index(right), wrong)


def _flipped(random: Random, on: Map) -> tuple[Journey, Journey]:
    almost, day = win(random, on=on), random.randrange(DAYS)
    return almost, _with(almost, day, OTHER_END.get(almost[day], almost[day]))


def _swapped(random: Random, on: Map) -> tuple[Journey, Journey]:
    almost, day = win(random, on=on), random.randrange(DAYS - 1)
    return almost, (*almost[:day], almost[day + 1], almost[day], *almost[day + 2 :])


def _next_door(random: Random, on: Map) -> tuple[Journey, Journey]:
    almost, day = win(random, on=on), random.randrange(DAYS)
    neighbours = sorted(on[almost[day]].borders) if almost[day] in PARKS else []
    return almost, _with(almost, day, random.choice(neighbours or [almost[day]]))


def _twins(random: Random, on: Map) -> tuple[Journey, Journey]:
    almost, day = win(random, on=on), random.randrange(DAYS - 1)
    return almost, _with(almost, day + 1, almost[day] if almost[day] in PARKS else almost[day + 1])


def _holders_swapped(random: Random, on: Map) -> tuple[Journey, Journey]:
    almost = win(random, on=on)
    return almost, (*almost[DAYS // 2 :], *almost[: DAYS // 2])


SLIPS: dict[str, Callable[[Random, Map], tuple[Journey, Journey]]] = {
    "flipped transport": _flipped,
    "glacier": lambda random, on: _mistaken(random, on, LOOKALIKES[0]),
    "neighbours swapped": _swapped,
    "lookalike": lambda random, on: _mistaken(random, on, random.choice(LOOKALIKES[1:])),
    "park next door": _next_door,
    "holders swapped": _holders_swapped,
    "twins": _twins,
}


def _with(cards: Journey, day: int, card: str) -> Journey:
    return (*cards[:day], card, *cards[day + 1 :])


def _in_the_box(cards: Sequence[str]) -> bool:
    return all(count <= stock.cards for stock, count in Counter(STOCK[card] for card in cards).items())


def _connects(a: str, by: str | None, b: str, on: Map | None) -> bool:
    one, other = ((on or _map())[park] for park in (a, b))
    if a == b:
        return False
    if by in OCEANS:
        return by in one.oceans & other.oceans
    if by == "motorhome":
        return bool(one.borders & other.borders)
    return one.colour == other.colour if by == "airplane" else b in one.borders


@cache
def _map() -> Map:
    def listed(cell: str) -> frozenset[str]:
        return frozenset(cell.split("; ")) - {"none"}

    return {
        row["park"]: Territory(row["colour"], listed(row["oceans"]), listed(row["borders"]))
        for row in csv.DictReader(MAP.read_text(encoding="utf-8").splitlines())
    }
