"""The journal in the store. Every read goes by an index, and touches only the rows that it returns."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from companion.box.claims import NoSuchClaim
from companion.box.store import Box
from companion.errors import BadInput
from companion.names import look

FORMAT = 1
LAST_ID = 2**63 - 1  # SQLite's largest integer


class Game(StrEnum):
    TEN_DAYS = "ten-days"
    DEATH_VALLEY = "death-valley"


@dataclass(frozen=True)
class Seat:
    name: str
    """Empty if the player gave none."""
    points: int | None = None
    won: bool = True


@dataclass(frozen=True)
class Played:
    """A finished game, with all that it takes to show it again when its claim is gone."""

    game: Game
    seats: tuple[Seat, ...]
    record: Mapping[str, Any]


@dataclass(frozen=True)
class Origin:
    claim: str
    revision: int
    basis: str
    """A digest of the cards as played."""


@dataclass(frozen=True)
class Entry:
    id: int
    created: datetime
    origin: Origin
    played: Played


@dataclass(frozen=True)
class Tally:
    name: str
    journeys: int
    games: int
    games_won: int
    best: int | None


class NoSuchEntry(NoSuchClaim):
    def __init__(self) -> None:
        BadInput.__init__(self, "The journal has no such entry. Someone may have deleted it.")


def put(box: Box, origin: Origin, played: Played) -> int:
    """Make the claim's entry, or rewrite it in its place and under its date."""
    record = json.dumps({"format": FORMAT, **played.record})
    with box.transaction() as db:
        db.execute(
            "INSERT INTO journal(claim, revision, basis, game, created, record) VALUES (?, ?, ?, ?, ?, ?) "
            "ON CONFLICT(claim) DO UPDATE SET "
            "revision = excluded.revision, basis = excluded.basis, record = excluded.record",
            (*astuple(origin), played.game, datetime.now(UTC).isoformat(timespec="seconds"), record),
        )
        number: int = db.execute("SELECT id FROM journal WHERE claim = ?", (origin.claim,)).fetchone()[0]
        seat(box, number, played.seats)
    return number


def seat(box: Box, number: int, seats: Sequence[Seat]) -> None:
    """A name that looks like a known player's is that player's, so that nobody gets two tallies."""
    with box.transaction() as db:
        db.execute("DELETE FROM journal_seats WHERE entry = ?", (number,))
        seats = [replace(each, name=_as_known(db, each.name)) for each in seats]
        db.executemany(
            "INSERT INTO journal_seats VALUES (?, ?, ?, ?, ?)",
            [(number, place, *astuple(each)) for place, each in enumerate(seats)],
        )


def withdraw(box: Box, number: int) -> None:
    """Remove an entry that its claim may make again."""
    with box.transaction() as db:
        db.execute("DELETE FROM journal WHERE id = ?", (number,))


def delete(box: Box, number: int) -> None:
    """Remove an entry for good."""
    with box.transaction() as db:
        claim = get(box, number).origin.claim
        db.execute("INSERT OR IGNORE INTO journal_deleted SELECT id FROM claims WHERE id = ?", (claim,))
        withdraw(box, number)


def is_behind(box: Box, claim: str, revision: int) -> bool:
    """Whether the journal has yet to hear of this revision. A deleted entry's claim is heard no more."""
    with box.reading() as db:
        heard = db.execute(
            "SELECT 1 FROM journal WHERE claim = :claim AND revision >= :revision "
            "UNION ALL SELECT 1 FROM journal_deleted WHERE claim = :claim",
            {"claim": claim, "revision": revision},
        )
        return heard.fetchone() is None


def get(box: Box, number: int) -> Entry:
    found = _entries(box, "SELECT * FROM journal WHERE id = ?", _bounded(number))
    if not found:
        raise NoSuchEntry
    return found[0]


def of_claim(box: Box, claim: str) -> Entry | None:
    return next(iter(_entries(box, "SELECT * FROM journal WHERE claim = ?", claim)), None)


def latest(box: Box, limit: int, before: int = LAST_ID, player: str | None = None) -> list[Entry]:
    """Newest first, from the entry that is next older than number `before`."""
    if player is None:
        return _entries(
            box, "SELECT * FROM journal WHERE id < ? ORDER BY id DESC LIMIT ?", _bounded(before), limit
        )
    return _entries(
        box,
        "SELECT * FROM journal WHERE id IN "
        "(SELECT DISTINCT entry FROM journal_seats WHERE name = ? AND entry < ? ORDER BY entry DESC LIMIT ?) "
        "ORDER BY id DESC",
        player,
        _bounded(before),
        limit,
    )


def players(box: Box, limit: int, skip: int = 0) -> list[Tally]:
    """Whoever played last comes first."""
    return _tallies(box, "ORDER BY latest DESC, name LIMIT ? OFFSET ?", limit, _bounded(skip))


def player(box: Box, name: str) -> Tally | None:
    return next(iter(_tallies(box, "WHERE name = ?", name)), None)


def _as_known(db: sqlite3.Connection, name: str) -> str:
    if not name or db.execute("SELECT 1 FROM journal_players WHERE name = ?", (name,)).fetchone():
        return name
    known, wanted = (each for (each,) in db.execute("SELECT name FROM journal_players")), look(name)
    return next((each for each in known if look(each) == wanted), name)


def _tallies(box: Box, which: str, *values: object) -> list[Tally]:
    with box.reading() as db:
        rows = db.execute(
            "SELECT name, journeys, games, games_won, "
            f"(SELECT max(points) FROM journal_seats WHERE name = p.name) FROM journal_players AS p {which}",
            values,
        )
        return [Tally(*row) for row in rows]


def _bounded(number: int) -> int:
    return min(max(number, 0), LAST_ID)


def _entries(box: Box, query: str, *values: object) -> list[Entry]:
    with box.reading() as db:
        return [_entry(db, row) for row in db.execute(query, values).fetchall()]


def _entry(db: sqlite3.Connection, row: sqlite3.Row) -> Entry:
    record = json.loads(row["record"])
    if record.pop("format") > FORMAT:
        raise BadInput("The journal was written by a newer version. Update the companion to open it.")
    seats = db.execute(
        "SELECT name, points, won FROM journal_seats WHERE entry = ? ORDER BY seat", (row["id"],)
    )
    return Entry(
        row["id"],
        datetime.fromisoformat(row["created"]),
        Origin(row["claim"], row["revision"], row["basis"]),
        Played(
            Game(row["game"]), tuple(Seat(name, points, bool(won)) for name, points, won in seats), record
        ),
    )
