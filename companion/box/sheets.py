"""Death Valley claims: the rows as read and corrected, and a solo game's taps. No score is stored."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from companion.box import claims
from companion.box.store import Box
from companion.death_valley import Hazard, Row, Solo
from companion.errors import BadInput

FORMAT = 1


@dataclass(frozen=True)
class Entry:
    """One card: what was read or typed, and what the player said of it for this game."""

    name: str | None = None
    hazard: Hazard | None = None
    stars: int | None = None
    skulls: int = 0
    text: str = ""
    sure: tuple[str, ...] = ()
    """Which of `name`, `hazard`, `stars` and `ability` were surely read."""
    too_small: bool = False
    picture: str | None = None
    """The key of the card's straightened picture."""
    photo: str | None = None
    """The key of the photo that it lies in."""
    corners: tuple[tuple[float, float], ...] = ()
    """As (x, y) fractions of that photo."""
    confirmed: bool = False
    """The player has looked at it and said which card it is."""
    hidden: int | None = None
    points: int | None = None
    lesson: int | None = None
    """The first step of the box's history that taught this card under its present name."""


@dataclass(frozen=True)
class Side:
    journey: tuple[Entry, ...] = ()
    scrapbook: tuple[Entry, ...] = ()
    busts: int | None = None
    lone_row: bool = False
    layout_sure: bool = True

    def row(self, row: Row) -> tuple[Entry, ...]:
        return self.journey if row is Row.JOURNEY else self.scrapbook


@dataclass(frozen=True)
class Sheet:
    sides: tuple[Side, ...] = ()
    """The player's, then the opponent's. A solo game has none until its photo is taken."""
    advice: tuple[str, ...] = ()
    solo: Solo | None = None
    taps: tuple[str, ...] = ()
    change: str = ""
    """What the last change did, in words for the player."""
    lesson: int | None = None
    """The step of the box's history that it made, if any."""
    before: "Sheet | None" = None
    """The sheet without that change."""

    def entries(self) -> Iterator[Entry]:
        return (entry for side in self.sides for entry in side.journey + side.scrapbook)

    @property
    def photos(self) -> list[str]:
        return list(dict.fromkeys(entry.photo for entry in self.entries() if entry.photo))


@dataclass(frozen=True)
class SheetClaim:
    id: str
    revision: int
    sheet: Sheet


class NoSuchSheet(claims.NoSuchClaim):
    def __init__(self) -> None:
        BadInput.__init__(self, "This device has no such game. Go back to the start and take a photo.")


def add(box: Box, owner: str, sheet: Sheet, pictures: Mapping[str, bytes]) -> SheetClaim:
    return SheetClaim(claims.insert(box, owner, _state(sheet), pictures, _pictures_used(sheet)), 1, sheet)


def revise(
    box: Box, claim: SheetClaim, sheet: Sheet, pictures: Mapping[str, bytes] | None = None
) -> SheetClaim:
    """Store the next revision. Call it in the transaction that fetched `claim`."""
    claims.update(box, claim.id, claim.revision + 1, _state(sheet), pictures or {}, _pictures_used(sheet))
    return SheetClaim(claim.id, claim.revision + 1, sheet)


def get(box: Box, key: str, viewer: str) -> SheetClaim:
    """The claim, if `viewer` may see it."""
    row = claims.visible_row(box, key, viewer, holding="sides")
    if row is None:
        raise NoSuchSheet
    return _claim(row)


def latest(box: Box, owner: str, limit: int) -> list[SheetClaim]:
    """The owner's games, newest first."""
    with box.reading() as db:
        rows = db.execute(
            "SELECT * FROM claims WHERE owner = ? AND json_type(state, '$.sides') IS NOT NULL "
            "ORDER BY rowid DESC LIMIT ?",
            (owner, limit),
        )
        return [_claim(row) for row in rows]


def _pictures_used(sheet: Sheet) -> list[str]:
    own = sheet.photos + [entry.picture for entry in sheet.entries() if entry.picture]
    return own + (_pictures_used(sheet.before) if sheet.before else [])


def _state(sheet: Sheet) -> str:
    return json.dumps({"format": FORMAT, **asdict(sheet)})


def _claim(row: sqlite3.Row) -> SheetClaim:
    state = json.loads(row["state"])
    if state["format"] > FORMAT:
        raise BadInput("This game was saved by a newer version. Update the companion to open it.")
    return SheetClaim(row["id"], row["revision"], _sheet(state))


def _sheet(state: dict[str, Any]) -> Sheet:
    sides = tuple(
        Side(**side | {row.value: tuple(map(_entry, side[row])) for row in Row}) for side in state["sides"]
    )
    solo = state["solo"] and Solo(**state["solo"])
    undo = state.get("change", ""), state.get("lesson"), state.get("before") and _sheet(state["before"])
    return Sheet(sides, tuple(state["advice"]), solo, tuple(state["taps"]), *undo)


def _entry(stored: dict[str, Any]) -> Entry:
    hazard, corners = stored["hazard"] and Hazard(stored["hazard"]), tuple(map(tuple, stored["corners"]))
    return replace(Entry(**stored), hazard=hazard, sure=tuple(stored["sure"]), corners=corners)
