"""Claims in the store, of every kind: each with its owner, its game, its pictures and a revision.

A claim's state is stored as JSON under the names of its fields, so renaming one takes a migration.
"""

import json
import secrets
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import msgspec

from companion.box import clock
from companion.box.store import Box
from companion.box.table import devices, games
from companion.errors import NotFound, Stale


class Kind(StrEnum):
    HAND = "hand"
    COACHED = "coached"
    SHEET = "sheet"


class Worth(StrEnum):
    """A claim makes room only for its owner's others of the same kind and worth."""

    BLANK = "blank"
    USUAL = "usual"
    IN_PLAY = "in play"


# A hundred are many evenings' worth, and some tens of megabytes of pictures.
KEPT = {Worth.BLANK: 5, Worth.USUAL: 100, Worth.IN_PLAY: 100}
WHOLE_PHOTO, KEPT_WHOLE = (
    "photo-",
    10,
)  # how such a picture's key begins; each player's latest hands keep theirs
_THEIRS = (
    "(owner = ? OR kind = 'sheet' AND EXISTS "
    "(SELECT 1 FROM game_players WHERE game = claims.game AND phone = ?))"
)
_NOUNS = {Kind.HAND: "journey", Kind.COACHED: "hand", Kind.SHEET: "game"}


class State(Protocol):
    KIND: ClassVar[Kind]

    @property
    def pictures(self) -> list[str]:
        """The keys of those to keep."""

    @property
    def worth(self) -> Worth: ...


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Claim(Generic[S]):
    id: str
    owner: str
    game: int
    revision: int
    created: str
    state: S


class NoSuchClaim(NotFound):
    """The same for another's claim as for none, so that it gives nothing away."""

    def __init__(self, kind: Kind = Kind.HAND) -> None:
        super().__init__(f"This device has no such {_NOUNS[kind]}. Go back to the start and take a photo.")


class StaleClaim(Stale):
    def __init__(self, kind: Kind = Kind.HAND) -> None:
        super().__init__(
            f"This {_NOUNS[kind]} changed in the meantime. Here it is as it stands: please look again."
        )


def add(box: Box, owner: str, state: S, pictures: Mapping[str, bytes], *, by_table: bool = False) -> Claim[S]:
    """A hand is of the table's game, and a sheet begins its own. The table's camera is no player."""
    with box.transaction() as db:
        if state.KIND is Kind.SHEET:
            game = games.begin(box, games.Title.DEATH_VALLEY)
        else:
            game = games.current(box).id
            if devices.has_company(box, owner):
                games.note_company(box, game)
        if not by_table:
            games.seat(box, game, owner)
        claim = Claim(secrets.token_hex(8), owner, game, 0, clock.now(), state)
        db.execute(
            "INSERT INTO claims(id, owner, game, kind, revision, created, state) "
            "VALUES (?, ?, ?, ?, 0, ?, '')",
            (claim.id, owner, game, state.KIND, claim.created),
        )
        return revise(box, claim, state, pictures)


def revise(box: Box, claim: Claim[S], state: S, pictures: Mapping[str, bytes] | None = None) -> Claim[S]:
    """Store the next revision. Call it in the transaction that fetched `claim`."""
    claim = replace(claim, revision=claim.revision + 1, state=state)
    with box.transaction() as db:
        db.execute(
            "UPDATE claims SET revision = ?, state = ?, worth = ?, changed = ? WHERE id = ?",
            (claim.revision, msgspec.json.encode(state).decode(), state.worth, clock.now(), claim.id),
        )
        new = [(claim.id, *each) for each in (pictures or {}).items()]
        db.executemany("INSERT INTO claim_pictures VALUES (?, ?, ?)", new)
        db.execute(
            "DELETE FROM claim_pictures WHERE claim = ? AND key NOT IN (SELECT value FROM json_each(?))",
            (claim.id, json.dumps(state.pictures)),
        )
        games.note_active(box, claim.game)
        _make_room(box, claim)
    return claim


def get(box: Box, kind: type[S], key: str, viewer: str) -> Claim[S]:
    """The claim, if it is `viewer`'s own. A sheet lies face up, and belongs to each player of its game."""
    found = _select(box, kind, f"id = ? AND {_THEIRS}", key, viewer, viewer)
    if not found:
        raise NoSuchClaim(kind.KIND)
    return found[0]


def find(box: Box, kind: type[S], key: str) -> Claim[S] | None:
    """Whoever's it is, so never for a page."""
    return next(iter(_select(box, kind, "id = ?", key)), None)


def current(box: Box, kind: type[S], key: str, viewer: str, revision: int) -> Claim[S]:
    """The claim, if it is still at the revision that the player saw."""
    claim = get(box, kind, key, viewer)
    if claim.revision != revision:
        raise StaleClaim(kind.KIND)
    return claim


def latest(box: Box, kind: type[S], owner: str, limit: int, worth: Worth = Worth.USUAL) -> list[Claim[S]]:
    """The owner's, newest first."""
    return _select(box, kind, "owner = ? AND worth = ? ORDER BY rowid DESC LIMIT ?", owner, worth, limit)


def played(box: Box, kind: type[S], phone: str, limit: int) -> list[Claim[S]]:
    """Those that this phone may open, but for blank ones; newest first."""
    return _select(
        box, kind, f"{_THEIRS} AND worth != 'blank' ORDER BY rowid DESC LIMIT ?", phone, phone, limit
    )


def since(box: Box, kind: type[S], time: str) -> list[Claim[S]]:
    """Everybody's that have changed since then, the last changed first."""
    return _select(box, kind, "changed > ? ORDER BY changed DESC", time)


def open_sheets(box: Box) -> list[tuple[str, int]]:
    """The id and revision of each sheet of this sitting whose game has not ended."""
    rows = box.rows(
        "SELECT claims.id, revision FROM claims JOIN games ON games.id = game "
        "WHERE kind = 'sheet' AND changed > ? AND ended IS NULL ORDER BY changed",
        clock.lately(),
    )
    return [(key, revision) for key, revision in rows]


def last_changed(box: Box, kind: type[S], game: int) -> Claim[S] | None:
    return next(iter(_select(box, kind, "game = ? ORDER BY changed DESC LIMIT 1", game)), None)


def is_hand(box: Box, key: str) -> bool:
    return bool(box.row("SELECT 1 FROM claims WHERE id = ? AND kind = ?", key, Kind.HAND))


def others_hold_hands(box: Box, game: int, phone: str) -> bool:
    return bool(box.row("SELECT 1 FROM claims WHERE game = ? AND owner != ?", game, phone))


def move(box: Box, claim: Claim[S], game: int) -> Claim[S]:
    with box.transaction() as db:
        db.execute("UPDATE claims SET game = ? WHERE id = ?", (game, claim.id))
        games.drop_if_empty(box, claim.game)
    return replace(claim, game=game)


def picture(box: Box, claim: Claim[Any], key: str) -> bytes:
    row = box.row("SELECT jpeg FROM claim_pictures WHERE claim = ? AND key = ?", claim.id, key)
    if row is None:
        raise NoSuchClaim(claim.state.KIND)
    return bytes(row["jpeg"])


def _make_room(box: Box, claim: Claim[S]) -> None:
    with box.transaction() as db:
        older = "SELECT id FROM claims WHERE owner = ? AND kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        db.execute(
            f"DELETE FROM claim_pictures WHERE claim IN ({older}) AND key LIKE ?",
            (claim.owner, claim.state.KIND, KEPT_WHOLE, f"{WHOLE_PHOTO}%"),
        )
        oldest = db.execute(
            "SELECT id, game FROM claims WHERE owner = ? AND kind = ? AND worth = ? "
            "ORDER BY changed DESC, rowid DESC LIMIT -1 OFFSET ?",
            (claim.owner, claim.state.KIND, claim.state.worth, KEPT[claim.state.worth]),
        )
        for key, game in oldest.fetchall():
            db.execute("DELETE FROM claims WHERE id = ?", (key,))
            games.drop_if_empty(box, game)


def _select(box: Box, kind: type[S], condition: str, *values: object) -> list[Claim[S]]:
    rows = box.rows(f"SELECT * FROM claims WHERE kind = ? AND {condition}", kind.KIND, *values)
    return [_claim(box, kind, row) for row in rows]


def _claim(box: Box, kind: type[S], row: sqlite3.Row) -> Claim[S]:
    try:
        state = msgspec.json.decode(row["state"], type=kind)
    except msgspec.DecodeError:
        raise box.damaged(f"a {_NOUNS[kind.KIND]} cannot be read") from None
    return Claim(row["id"], row["owner"], row["game"], row["revision"], row["created"], state)
