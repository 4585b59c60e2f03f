"""Who has won how often, and against whom. Triggers keep the totals, so no read here counts games."""

from dataclasses import dataclass
from datetime import datetime

from companion.box.journal.results import bounded
from companion.box.store import Box
from companion.box.table.games import Title


@dataclass(frozen=True)
class Totals:
    games: int
    wins: int
    rated: int
    """The games that name two players or more. The others are known for their winners alone."""
    rated_wins: int

    @property
    def percent(self) -> int | None:
        """The win rate. It is 0 or 100 only if it is exactly that."""
        if not self.rated:
            return None
        rounded = round(100 * self.rated_wins / self.rated)
        return min(max(rounded, 1), 99) if 0 < self.rated_wins < self.rated else rounded


@dataclass(frozen=True)
class Tally:
    name: str
    titles: dict[Title, Totals]
    best: int | None


@dataclass(frozen=True)
class Rivalry:
    """A game that a third player won, or that the two shared, is neither a win nor a loss."""

    rival: str
    title: Title
    games: int
    wins: int
    losses: int


@dataclass(frozen=True)
class BestScore:
    entry: int
    name: str
    points: int
    created: datetime


def players(box: Box, limit: int, skip: int = 0) -> list[Tally]:
    """Whoever played last comes first."""
    return _tallies(box, "ORDER BY latest DESC, name LIMIT ? OFFSET ?", limit, bounded(skip))


def player(box: Box, name: str) -> Tally | None:
    return next(iter(_tallies(box, "WHERE name = ?", name)), None)


def rivalries(box: Box, name: str, limit: int) -> list[Rivalry]:
    """Those with the most games first."""
    rows = box.rows(
        "SELECT rival, title, games, wins, losses FROM rivalries WHERE name = ? ORDER BY games DESC LIMIT ?",
        name,
        limit,
    )
    return [Rivalry(rival, Title(title), *counts) for rival, title, *counts in rows]


def best_scores(box: Box, limit: int) -> list[BestScore]:
    """Of equal scores, the earlier stands higher."""
    rows = box.rows(
        "SELECT result, name, points, created FROM result_seats WHERE points IS NOT NULL "
        "ORDER BY points DESC, created LIMIT ?",
        limit,
    )
    return [BestScore(entry, name, points, datetime.fromisoformat(at)) for entry, name, points, at in rows]


def _tallies(box: Box, which: str, *values: object) -> list[Tally]:
    with box.reading() as db:
        rows = db.execute(
            "SELECT name, (SELECT max(points) FROM result_seats WHERE name = p.name) "
            f"FROM known_players AS p {which}",
            values,
        )
        totals = (
            "SELECT title, games, wins, rated, rated_wins FROM tallies WHERE name = ? ORDER BY title DESC"
        )
        return [
            Tally(name, {Title(title): Totals(*each) for title, *each in db.execute(totals, (name,))}, best)
            for name, best in rows.fetchall()
        ]
