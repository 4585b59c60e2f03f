"""The fewest days from one park to another, with no more transports than the box holds."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from companion.ten_days import geography
from companion.ten_days.board import Board
from companion.ten_days.cards import AIRPLANE, OCEANS, PARKS, STOCK, TRANSPORTS
from companion.ten_days.facts import Fact, Finding, Topic
from companion.ten_days.lookup import Trip, trip

Cards = tuple[str, ...]
# Whether to take a leg that is not known, given what the estimate says of it.
Gamble = Callable[[bool], bool]


@dataclass(frozen=True)
class Shortest:
    known: Trip | None
    """On legs that are known to connect."""
    estimated: Trip | None
    """With the estimate's borders and coasts too, if that is shorter."""
    settled: bool
    """Whether nothing that is still unknown could give a shorter trip than `known`, or any without it."""


def shortest(a: str, b: str, board: Board) -> Shortest:
    known = _search(a, b, board, lambda _: False)
    likely = _search(a, b, board, lambda estimated: estimated, known)
    if likely and not board.allows(_borders(likely)):  # they may put a park where none lies between
        likely = None
    settled = not (likely or _search(a, b, board, lambda _: True, known))
    return Shortest(trip(known, board) if known else None, trip(likely, board) if likely else None, settled)


def _search(a: str, b: str, board: Board, gamble: Gamble, to_beat: Cards | None = None) -> Cards | None:
    """Dijkstra's, by days and then by transports. A park is tried again if that saves a scarce card."""
    queue: list[tuple[int, int, Cards]] = [(1, 0, (a,))]
    reached: dict[str, list[Counter[tuple[str, ...]]]] = {park: [] for park in PARKS}
    while queue:
        days, transports, cards = heapq.heappop(queue)
        here = cards[-1]
        if to_beat and days >= len(to_beat):
            break
        if here == b:
            return cards
        used = Counter(STOCK[card].faces for card in cards if card in TRANSPORTS)
        if any(earlier <= used for earlier in reached[here]):
            continue
        reached[here].append(used)
        ahead = [park for park in PARKS if not any(earlier <= used for earlier in reached[park])]
        for step in _steps(here, ahead, board, gamble):
            stock = STOCK[step[0]]
            if used[stock.faces] < stock.cards:
                heapq.heappush(queue, (days + len(step), transports + len(step) - 1, cards + step))
    return None


def _steps(here: str, ahead: list[str], board: Board, gamble: Gamble) -> Iterator[Cards]:
    """The cards that may come next. No motorhome: walking through its third park takes as many days."""

    def taken(finding: Finding, estimated: bool) -> bool:
        return gamble(estimated) if finding.holds is None else finding.holds

    def on_coast(park: str, ocean: str) -> bool:
        return taken(board.touches(park, ocean), ocean in geography.oceans(park))

    oceans = [ocean for ocean in OCEANS if on_coast(here, ocean)]
    for park in ahead:
        if taken(board.borders(here, park), park in geography.neighbours(here)):
            yield (park,)
            continue
        if taken(board.alike(here, park), False):
            yield AIRPLANE, park
        yield from ((ocean, park) for ocean in oceans if on_coast(park, ocean))


def _borders(cards: Cards) -> list[Fact]:
    return [Fact(Topic.BORDER, pair, True) for pair in pairwise(cards) if all(card in PARKS for card in pair)]
