"""The tally of this sitting: games with no gap longer than `clock.IDLE`, the last of them lately."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from companion.box import Box, clock
from companion.box.journal import results
from companion.box.journal.results import JournalEntry
from companion.names import look

MOST_GAMES = 100  # more than a day without sleep, and a bound on the work


@dataclass(frozen=True)
class Wins:
    name: str
    wins: int
    games: int


def tally(box: Box) -> list[Wins]:
    """All who played under a name, most wins first. Empty until a game of this sitting has its result."""
    counts: dict[str, Wins] = {}
    with box.reading():
        for seat in (seat for entry in _sitting(box) for seat in entry.played.seats if seat.name):
            so_far = counts.get(look(seat.name), Wins(seat.name, 0, 0))
            counts[look(seat.name)] = Wins(so_far.name, so_far.wins + seat.won, so_far.games + 1)
    return sorted(counts.values(), key=lambda each: (-each.wins, each.games, each.name))


def _sitting(box: Box) -> Iterator[JournalEntry]:
    later, before = datetime.fromisoformat(clock.now()), results.LAST_ID
    for _ in range(MOST_GAMES):
        entry = next(iter(results.latest(box, 1, before)), None)
        if entry is None or later - entry.created > clock.IDLE:
            return
        yield entry
        later, before = entry.created, entry.id
