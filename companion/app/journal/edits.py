"""Adding to the journal by hand, and putting it right."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from companion.app.journal.words import TITLES
from companion.app.table.shared_table import Table
from companion.box import Box, clock
from companion.box.journal import results, standings
from companion.box.journal.results import JournalEntry, Seat
from companion.box.table import devices
from companion.box.table.devices import player_name
from companion.box.table.games import Title
from companion.errors import BadInput, NotFound
from companion.names import look

MOST_PLAYERS = {Title.TEN_DAYS: 8, Title.DEATH_VALLEY: 2}  # 10 Days leaves room for house rules
EARLIEST = date(2000, 1, 1)  # before either game, so an earlier year is a slip


@dataclass(frozen=True)
class Typed:
    """One row of the form."""

    name: str
    points: str = ""
    won: bool = False


def add(box: Box, title: Title, day: str, rows: Sequence[Typed], form: str) -> int:
    """A game played without the camera. `form` is new on each page, so a double tap adds one game."""
    sent = hashlib.sha256(repr((form, title, day, rows)).encode()).hexdigest()
    return results.add(box, title, _moment(day), _seats(title, rows), sent)


def change(box: Box, number: int, day: str, rows: Sequence[Typed]) -> None:
    """Of a game that was added by hand. Under the same date it keeps its place."""
    when = _moment(day)
    with box.transaction():
        entry = results.get(box, number)
        same_day = when.astimezone().date() == entry.created.astimezone().date()
        results.correct(box, number, entry.created if same_day else when, _seats(entry.played.title, rows))


def rename(box: Box, number: int, names: Sequence[str]) -> None:
    """Say who played a game that the camera judged: a name for each side, or the winner's and the rest."""
    names = _different(names)
    with box.transaction():
        entry = results.get(box, number)
        title, seats = entry.played.title, list(entry.played.seats)
        if title is Title.TEN_DAYS and names:
            seats = [Seat(names[0]), *(Seat(name, won=False) for name in names[1:] if name)]
            _require_room(title, seats, places(title, entry))
        elif len(names) == len(seats):
            seats = [replace(seat, name=name) for seat, name in zip(seats, names, strict=True)]
        else:
            raise BadInput("The players of this game have changed. Reload the page and try again.")
        results.correct(box, number, entry.created, seats)


def delete(table: Table, box: Box, number: int) -> None:
    """Its game ends too, or the result would be derived again. A second tap changes nothing."""
    with table.box.transaction(), box.transaction():
        if not results.is_set_aside(box, number):
            entry = results.get(box, number)
            table.close(box, entry.game)
            results.set_aside(box, entry)


def places(title: Title, entry: JournalEntry | None) -> int:
    """How many players the form has room for."""
    seats = len(entry.played.seats) if entry else 0
    fixed = entry and title is Title.DEATH_VALLEY and not entry.played.by_hand
    return seats if fixed else max(seats, MOST_PLAYERS[title])


def known_names(table: Table, box: Box, limit: int) -> list[str]:
    """Those at the table, then those who played last."""
    found: dict[str, str] = {}
    for name in (
        *devices.names(table.box).values(),
        *(each.name for each in standings.players(box, limit)),
    ):
        found.setdefault(look(name), name)
    return list(found.values())[:limit]


def save(box: Box, number: int, day: str, rows: Sequence[Typed]) -> None:
    """Of a game that the camera judged, only the names can change."""
    if results.get(box, number).played.by_hand:
        change(box, number, day, rows)
    else:
        rename(box, number, [row.name for row in rows])


def undelete(box: Box, number: int) -> int:
    return results.bring_back(box, number).id


def title_of(value: str) -> Title:
    if value not in tuple(Title):
        raise NotFound("There is no such page. Go back to the start.")
    return Title(value)


def _moment(typed: str) -> datetime:
    """Today's game has just ended. An earlier day's is put at noon."""
    now = datetime.fromisoformat(clock.now()).astimezone()
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        raise BadInput(f"That is not a date. Give the day of the game like this: {now.date()}.") from None
    if day > now.date():
        raise BadInput("That day is still to come. Give the day on which the game was played.")
    if day < EARLIEST:
        raise BadInput(f"The year {day.year} is before these games were made. Check the date.")
    return now if day == now.date() else datetime.combine(day, time(12))


def _seats(title: Title, rows: Sequence[Typed]) -> list[Seat]:
    seats = [
        Seat(name, _points(row.points) if title is Title.DEATH_VALLEY else None, row.won)
        for name, row in zip(_different([row.name for row in rows]), rows, strict=True)
    ]
    if any(not seat.name and (seat.won or seat.points is not None) for seat in seats):
        raise BadInput("A player with a win or with points has no name. Type it in.")
    if not (seats := [seat for seat in seats if seat.name]):
        raise BadInput("Say who played.")
    _require_room(title, seats, MOST_PLAYERS[title])
    if title is Title.DEATH_VALLEY:
        return _by_points(seats)
    if sum(seat.won for seat in seats) != 1:
        raise BadInput("Tick the one player who won.")
    return sorted(seats, key=lambda seat: not seat.won)


def _by_points(seats: list[Seat]) -> list[Seat]:
    """The higher score wins. A tie is shared, unless a tick says who won it."""
    points = [seat.points for seat in seats if seat.points is not None]
    ticked = any(seat.won for seat in seats)
    if len(points) < len(seats) and not ticked:
        raise BadInput("Give each player’s points, or tick who won.")
    if len(points) < 2 or (ticked and points[0] == points[1]):
        return seats
    if behind := [seat.name for seat in seats if seat.won and seat.points != max(points)]:
        raise BadInput(f"{behind[0]} is ticked as the winner, but has fewer points. Check both.")
    return [replace(seat, won=seat.points == max(points)) for seat in seats]


def _points(typed: str) -> int | None:
    if not (typed := typed.strip().replace("−", "-")):
        return None
    if not re.fullmatch(r"[+-]?\d{1,3}", typed):
        raise BadInput("Points are a whole number, from −999 to 999.")
    return int(typed)


def _different(typed: Sequence[str]) -> list[str]:
    names = [player_name(name) for name in typed]
    if len({look(name) for name in names if name}) < sum(map(bool, names)):
        raise BadInput("Give the players different names.")
    return names


def _require_room(title: Title, seats: Sequence[Seat], most: int) -> None:
    if len(seats) > most:
        raise BadInput(f"The journal takes up to {most} players for a game of {TITLES[title]}.")
