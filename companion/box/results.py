"""The results of games. Every read goes by an index, and touches only the rows that it returns."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import datetime
from typing import Any

from companion.box import clock, games
from companion.box.claims import NoSuchClaim
from companion.box.games import Title
from companion.box.store import Box
from companion.errors import BadInput
from companion.names import look

FORMAT = 1
LAST_ID = 2**63 - 1  # SQLite's largest integer


@dataclass(frozen=True)
class Seat:
    name: str
    """Empty if the player gave none."""
    points: int | None = None
    won: bool = True


@dataclass(frozen=True)
class Played:
    """A finished game, with all that it takes to show it again when its claim is gone."""

    title: Title
    seats: tuple[Seat, ...]
    record: Mapping[str, Any]


@dataclass(frozen=True)
class Entry:
    id: int
    game: int
    claim: str | None
    created: datetime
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


def put(box: Box, game: int, claim: str | None, played: Played) -> int:
    """Make the game's result, or rewrite it in its place and under its date."""
    with box.transaction() as db:
        db.execute(
            "INSERT INTO results(game, claim, created, record) VALUES (?, ?, ?, ?) "
            "ON CONFLICT(game) DO UPDATE SET claim = excluded.claim, record = excluded.record",
            (game, claim, clock.now(), record_json(played)),
        )
        number: int = db.execute("SELECT id FROM results WHERE game = ?", (game,)).fetchone()[0]
        seat(box, number, played.seats)
    return number


def record_json(played: Played) -> str:
    return json.dumps({"format": FORMAT, **played.record})


def seat(box: Box, number: int, seats: Sequence[Seat]) -> None:
    """A name that looks like a known player's is that player's, so that nobody gets two tallies."""
    with box.transaction() as db:
        db.execute("DELETE FROM result_seats WHERE result = ?", (number,))
        seats = [replace(each, name=_as_known(db, each.name)) for each in seats]
        db.executemany(
            "INSERT INTO result_seats VALUES (?, ?, ?, ?, ?)",
            [(number, place, *astuple(each)) for place, each in enumerate(seats)],
        )


def delete(box: Box, number: int) -> None:
    with box.transaction() as db:
        db.execute("DELETE FROM results WHERE id = ?", (number,))


def get(box: Box, number: int) -> Entry:
    found = _entries(box, "SELECT * FROM results WHERE id = ?", _bounded(number))
    if not found:
        raise NoSuchEntry
    return found[0]


def of_game(box: Box, game: int) -> Entry | None:
    return next(iter(_entries(box, "SELECT * FROM results WHERE game = ?", game)), None)


def latest(box: Box, limit: int, before: int = LAST_ID, player: str | None = None) -> list[Entry]:
    """Newest first, from the entry that is next older than number `before`."""
    if player is None:
        return _entries(
            box, "SELECT * FROM results WHERE id < ? ORDER BY id DESC LIMIT ?", _bounded(before), limit
        )
    return _entries(
        box,
        "SELECT * FROM results WHERE id IN "
        "(SELECT DISTINCT result FROM result_seats WHERE name = ? AND result < ? "
        "ORDER BY result DESC LIMIT ?) ORDER BY id DESC",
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
    if not name or db.execute("SELECT 1 FROM tallies WHERE name = ?", (name,)).fetchone():
        return name
    known, wanted = (each for (each,) in db.execute("SELECT name FROM tallies")), look(name)
    return next((each for each in known if look(each) == wanted), name)


def _tallies(box: Box, which: str, *values: object) -> list[Tally]:
    with box.reading() as db:
        rows = db.execute(
            "SELECT name, journeys, games, games_won, "
            f"(SELECT max(points) FROM result_seats WHERE name = p.name) FROM tallies AS p {which}",
            values,
        )
        return [Tally(*row) for row in rows]


def _bounded(number: int) -> int:
    return min(max(number, 0), LAST_ID)


def _entries(box: Box, query: str, *values: object) -> list[Entry]:
    with box.reading() as db:
        return [_entry(box, db, row) for row in db.execute(query, values).fetchall()]


def _entry(box: Box, db: sqlite3.Connection, row: sqlite3.Row) -> Entry:
    record = json.loads(row["record"])
    if record.pop("format") > FORMAT:
        raise BadInput("The journal was written by a newer version. Update the companion to open it.")
    seats = db.execute(
        "SELECT name, points, won FROM result_seats WHERE result = ? ORDER BY seat", (row["id"],)
    )
    played = Played(
        games.get(box, row["game"]).title,
        tuple(Seat(name, points, bool(won)) for name, points, won in seats),
        record,
    )
    return Entry(row["id"], row["game"], row["claim"], datetime.fromisoformat(row["created"]), played)
