"""The results of games. Every read goes by an index, and touches only the rows that it returns."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime
from typing import Any

from companion.box import clock
from companion.box.store import Box
from companion.box.table import games
from companion.box.table.games import Title
from companion.errors import BadInput, NotFound
from companion.names import look

FORMAT = 1
LAST_ID = 2**63 - 1  # SQLite's largest integer
DELETIONS_KEPT = 20
BY_HAND = {"by_hand": True}
"""The whole record of a game that was played without the camera."""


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

    @property
    def by_hand(self) -> bool:
        return self.record == BY_HAND


@dataclass(frozen=True)
class JournalEntry:
    id: int
    game: int
    claim: str | None
    created: datetime
    played: Played


class NoSuchEntry(NotFound):
    def __init__(self) -> None:
        super().__init__("The journal has no such entry. Someone may have deleted it.")


def put(box: Box, game: int, claim: str | None, played: Played) -> int:
    """Make the game's result, or rewrite it in its place, under its date and with any names put right."""
    with box.transaction() as db:
        db.execute(
            "INSERT INTO results(game, claim, created, record) VALUES (?, ?, ?, ?) "
            "ON CONFLICT(game) DO UPDATE SET claim = excluded.claim, record = excluded.record",
            (game, claim, clock.now(), record_json(played)),
        )
        number, named = db.execute("SELECT id, named FROM results WHERE game = ?", (game,)).fetchone()
        seats = played.seats
        if named and played.title is Title.TEN_DAYS:
            seats = get(box, number).played.seats
        elif named:
            names = [each.name for each in get(box, number).played.seats] + [""] * len(seats)
            seats = tuple(replace(each, name=names[place] or each.name) for place, each in enumerate(seats))
        seat(box, number, seats)
    return int(number)


def add(box: Box, title: Title, when: datetime, seats: Sequence[Seat], form: str) -> int:
    """A game that was played without the camera. The same `form` again gives the entry that it made."""
    with box.transaction() as db:
        if made := db.execute("SELECT id FROM results WHERE form = ?", (form,)).fetchone():
            return int(made[0])
        games.end(box, game := games.begin(box, title))
        number = put(box, game, None, Played(title, (), BY_HAND))
        db.execute("UPDATE results SET form = ? WHERE id = ?", (form, number))
        correct(box, number, when, seats)
    return number


def correct(box: Box, number: int, when: datetime, seats: Sequence[Seat]) -> None:
    with box.transaction() as db:
        created = when.astimezone(UTC).isoformat(timespec="microseconds")
        db.execute("UPDATE results SET created = ?, named = 1 WHERE id = ?", (created, number))
        seat(box, number, seats)


def record_json(played: Played) -> str:
    return json.dumps({"format": FORMAT, **played.record})


def seat(box: Box, number: int, seats: Sequence[Seat]) -> None:
    """A name that looks like a known player's is that player's, so that nobody gets two tallies."""
    with box.transaction() as db:
        db.execute("DELETE FROM result_seats WHERE result = ?", (number,))
        seats = [replace(each, name=_as_known(db, each.name)) for each in seats]
        rated = sum(bool(each.name) for each in seats) > 1
        db.executemany(
            "INSERT INTO result_seats SELECT results.id, ?, ?, ?, ?, title, created, ? "
            "FROM results JOIN games ON games.id = game WHERE results.id = ?",
            [(place, *astuple(each), rated, number) for place, each in enumerate(seats)],
        )


def delete(box: Box, number: int) -> None:
    box.write("DELETE FROM results WHERE id = ?", number)


def set_aside(box: Box, entry: JournalEntry) -> None:
    """Delete it, so that `bring_back` can undo that."""
    seats = json.dumps([astuple(each) for each in entry.played.seats])
    with box.transaction() as db:
        db.execute(
            "INSERT INTO deleted_results "
            "SELECT NULL, id, game, claim, created, record, ?, ? FROM results WHERE id = ?",
            (entry.played.title, seats, entry.id),
        )
        db.execute("DELETE FROM deleted_results WHERE deletion <= last_insert_rowid() - ?", (DELETIONS_KEPT,))
        delete(box, entry.id)


def is_set_aside(box: Box, number: int) -> bool:
    return bool(box.row("SELECT 1 FROM deleted_results WHERE id = ?", bounded(number)))


def bring_back(box: Box, number: int) -> JournalEntry:
    """Under its own number and date. A second time changes nothing."""
    with box.transaction() as db:
        if row := db.execute("SELECT * FROM deleted_results WHERE id = ?", (bounded(number),)).fetchone():
            db.execute(
                "INSERT OR IGNORE INTO games(id, title, active, ended) "
                "VALUES (:game, :title, :created, :created)",
                dict(row),
            )
            db.execute(
                "INSERT INTO results(id, game, claim, created, record) "
                "VALUES (:id, :game, :claim, :created, :record)",
                dict(row),
            )
            seat(box, number, [Seat(*each) for each in json.loads(row["seats"])])
            db.execute("DELETE FROM deleted_results WHERE id = ?", (number,))
        return get(box, number)


def get(box: Box, number: int) -> JournalEntry:
    found = _entries(box, "SELECT * FROM results WHERE id = ?", bounded(number))
    if not found:
        raise NoSuchEntry
    return found[0]


def of_game(box: Box, game: int) -> JournalEntry | None:
    return next(iter(_entries(box, "SELECT * FROM results WHERE game = ?", game)), None)


def latest(box: Box, limit: int, before: int = LAST_ID, player: str | None = None) -> list[JournalEntry]:
    """Newest first by date, from the entry that is next older than number `before`."""
    with box.reading() as db:
        last = db.execute(
            "SELECT created, id FROM results WHERE id >= ? ORDER BY id LIMIT 1", (bounded(before),)
        ).fetchone() or (clock.NEVER, LAST_ID)
        if player is None:
            older = (  # in two parts, since SQLite would not seek to the id within a date
                "SELECT * FROM results WHERE created = ? AND id < ? UNION ALL "
                "SELECT * FROM results WHERE created < ? ORDER BY created DESC, id DESC LIMIT ?"
            )
            return _entries(box, older, *last, last[0], limit)
        return _entries(
            box,
            "SELECT * FROM results WHERE id IN (SELECT result FROM result_seats "
            "WHERE name = ? AND (created, result) < (?, ?) ORDER BY created DESC, result DESC LIMIT ?) "
            "ORDER BY +created DESC, id DESC",
            player,
            *last,
            limit,
        )


def bounded(number: int) -> int:
    return min(max(number, 0), LAST_ID)


def _as_known(db: sqlite3.Connection, name: str) -> str:
    if not name or db.execute("SELECT 1 FROM known_players WHERE name = ?", (name,)).fetchone():
        return name
    known, wanted = (each for (each,) in db.execute("SELECT name FROM known_players")), look(name)
    return next((each for each in known if look(each) == wanted), name)


def _entries(box: Box, query: str, *values: object) -> list[JournalEntry]:
    with box.reading() as db:
        return [_entry(box, db, row) for row in db.execute(query, values).fetchall()]


def _entry(box: Box, db: sqlite3.Connection, row: sqlite3.Row) -> JournalEntry:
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
    return JournalEntry(row["id"], row["game"], row["claim"], datetime.fromisoformat(row["created"]), played)
