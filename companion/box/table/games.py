"""Games in the store: which game each is, who plays it, and whether it is over."""

from dataclasses import dataclass
from enum import StrEnum

from companion.box import clock
from companion.box.store import Box

_CURRENT = "game"


class Title(StrEnum):
    TEN_DAYS = "ten-days"
    DEATH_VALLEY = "death-valley"


@dataclass(frozen=True)
class Game:
    id: int
    title: Title
    active: str
    """When one of its claims last changed."""
    ended: bool
    company: bool
    """Whether a second device has been at the table with one of its hands."""


@dataclass(frozen=True)
class Player:
    phone: str
    name: str | None
    seen: str


def current(box: Box) -> Game:
    """The table's game of 10 Days. There is always one, so that beginning to play tells nobody anything."""
    with box.reading():
        return get(box, int(box.setting(_CURRENT) or 0))


def get(box: Box, game: int) -> Game:
    row = box.row("SELECT * FROM games WHERE id = ?", game)
    if row is None:
        raise box.damaged("a game is missing")
    return Game(row["id"], Title(row["title"]), row["active"], bool(row["ended"]), bool(row["company"]))


def begin(box: Box, title: Title) -> int:
    return box.write("INSERT INTO games(title, active) VALUES (?, ?)", title, clock.now())


def end(box: Box, game: int) -> None:
    """The table's game is followed by the next, with the same players."""
    with box.transaction() as db:
        db.execute("UPDATE games SET ended = coalesce(ended, ?) WHERE id = ?", (clock.now(), game))
        if game == current(box).id:
            box.set_setting(_CURRENT, str(following := begin(box, Title.TEN_DAYS)))
            db.execute(
                "INSERT INTO game_players SELECT ?, phone, name, seen FROM devices "
                "WHERE name IS NOT NULL AND seen > ? ORDER BY rowid",
                (following, clock.lately()),
            )


def decided(box: Box) -> list[Game]:
    """The open games that have a result."""
    with box.reading() as db:
        rows = db.execute(
            "SELECT id FROM games INDEXED BY games_open WHERE ended IS NULL "
            "AND EXISTS (SELECT 1 FROM results WHERE game = games.id)"
        )
        return [get(box, row["id"]) for row in rows.fetchall()]


def note_active(box: Box, game: int) -> None:
    box.write("UPDATE games SET active = ? WHERE id = ?", clock.now(), game)


def note_company(box: Box, game: int) -> None:
    box.write("UPDATE games SET company = 1 WHERE id = ?", game)


def players(box: Box, game: int) -> list[Player]:
    """Those with a name or a claim, in the order of joining."""
    rows = box.rows("SELECT phone, name, seen FROM game_players WHERE game = ? ORDER BY rowid", game)
    return [Player(*row) for row in rows]


def seat(box: Box, game: int, phone: str) -> None:
    """Make the device a player under the name that it has now, or else the last that it had in this game."""
    statement = (
        "INSERT INTO game_players VALUES (?, ?, (SELECT name FROM devices WHERE phone = ?), ?) "
        "ON CONFLICT(game, phone) DO UPDATE SET name = coalesce(excluded.name, name), seen = excluded.seen"
    )
    box.write(statement, game, phone, phone, clock.now())


def unseat(box: Box, game: int, phone: str) -> None:
    """Whoever has had a hand in the game has played it, and stays."""
    played = "SELECT 1 FROM claims WHERE claims.game = game_players.game AND owner = phone"
    box.write(f"DELETE FROM game_players WHERE game = ? AND phone = ? AND NOT EXISTS ({played})", game, phone)


def drop_if_empty(box: Box, game: int) -> None:
    holders = " OR ".join(
        f"EXISTS (SELECT 1 FROM {table} WHERE game = :game)"
        for table in ("claims", "results", "held_answers")
    )
    with box.transaction() as db:
        if game != current(box).id:
            db.execute(f"DELETE FROM games WHERE id = :game AND NOT ({holders})", {"game": game})
