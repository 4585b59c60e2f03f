"""Claims in the store: one hand each, with its owner, its pictures and a revision. No verdict is stored."""

import json
import secrets
import sqlite3
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any

from companion.box import games
from companion.box.store import Box
from companion.errors import BadInput
from companion.ten_days import Day

FORMAT = 1
KEPT_PER_OWNER = 100  # many evenings' worth, and some tens of megabytes of pictures


class NoSuchClaim(BadInput):
    """The same for another's claim as for none, so that it gives nothing away."""

    def __init__(self) -> None:
        super().__init__("This device has no such journey. Go back to the start and take a photo.")


@dataclass(frozen=True)
class Slot:
    """One place in a holder."""

    day: Day
    picture: str | None = None
    """The key of the card's straightened picture."""
    by_player: bool = False
    """Whether the player entered or confirmed the card."""
    overruled: str | None = None
    """The card that the camera was sure of, if the player has put another in its place."""


@dataclass(frozen=True)
class Hand:
    """A reading, with the player's corrections."""

    slots: tuple[Slot, ...] = ()
    order_sure: bool = True
    advice: tuple[str, ...] = ()
    photos: tuple[str, ...] = ()
    """A digest of each photo that it was read from."""
    first_photo: str | None = None
    """The key of a photo of one holder, kept until the other's arrives."""


@dataclass(frozen=True)
class Claim:
    id: str
    owner: str
    revision: int
    hand: Hand


def add(box: Box, owner: str, hand: Hand, pictures: Mapping[str, bytes]) -> Claim:
    return Claim(insert(box, owner, _state(hand), pictures, pictures_used(hand)), owner, 1, hand)


def revise(box: Box, claim: Claim, hand: Hand, pictures: Mapping[str, bytes] | None = None) -> Claim:
    """Store the next revision. Call it in the transaction that fetched `claim`."""
    claim = replace(claim, revision=claim.revision + 1, hand=hand)
    update(box, claim.id, claim.revision, _state(hand), pictures or {}, pictures_used(hand))
    return claim


def get(box: Box, key: str, viewer: str) -> Claim:
    """The claim, if it is `viewer`'s own."""
    row = visible_row(box, key, viewer, holding="slots")
    if row is None:
        raise NoSuchClaim
    return _claim(row)


def latest(box: Box, owner: str, limit: int) -> list[Claim]:
    """The owner's claims that hold a card, newest first."""
    with box.reading() as db:
        rows = db.execute(
            "SELECT * FROM claims WHERE owner = ? AND json_array_length(state, '$.slots') > 0 "
            "ORDER BY rowid DESC LIMIT ?",
            (owner, limit),
        )
        return [_claim(row) for row in rows]


def picture(box: Box, claim: Claim, key: str) -> bytes:
    return picture_of(box, claim.id, key)


# The rows themselves, which Death Valley's claims share. `used` is the keys of the pictures to keep.


def insert(box: Box, owner: str, state: str, pictures: Mapping[str, bytes], used: list[str]) -> str:
    """Store a new claim at revision 1, and give its id."""
    claim = secrets.token_hex(8)
    with box.transaction() as db:
        db.execute(
            "INSERT INTO claims(id, owner, revision, created, state) VALUES (?, ?, 1, ?, ?)",
            (claim, owner, datetime.now(UTC).isoformat(timespec="seconds"), state),
        )
        _keep_pictures(db, claim, pictures, used)
        games.keep_going(box)
        db.execute(
            "DELETE FROM claims WHERE rowid IN "
            "(SELECT rowid FROM claims WHERE owner = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (owner, KEPT_PER_OWNER),
        )
    return claim


def update(
    box: Box, claim: str, revision: int, state: str, pictures: Mapping[str, bytes], used: list[str]
) -> None:
    with box.transaction() as db:
        db.execute("UPDATE claims SET revision = ?, state = ? WHERE id = ?", (revision, state, claim))
        _keep_pictures(db, claim, pictures, used)
        games.keep_going(box)


def visible_row(box: Box, claim: str, viewer: str, holding: str) -> sqlite3.Row | None:
    """`holding` is a field of the state that only one game's claims have."""
    with box.reading() as db:
        row: sqlite3.Row | None = db.execute(
            "SELECT * FROM claims WHERE id = ? AND owner = ? AND json_type(state, ?) IS NOT NULL",
            (claim, viewer, f"$.{holding}"),
        ).fetchone()
    return row


def picture_of(box: Box, claim: str, key: str) -> bytes:
    with box.reading() as db:
        row = db.execute(
            "SELECT jpeg FROM claim_pictures WHERE claim = ? AND key = ?", (claim, key)
        ).fetchone()
    if row is None:
        raise NoSuchClaim
    return bytes(row["jpeg"])


def _keep_pictures(db: sqlite3.Connection, claim: str, new: Mapping[str, bytes], used: list[str]) -> None:
    db.executemany("INSERT INTO claim_pictures VALUES (?, ?, ?)", [(claim, *each) for each in new.items()])
    db.execute(
        "DELETE FROM claim_pictures WHERE claim = ? AND key NOT IN (SELECT value FROM json_each(?))",
        (claim, json.dumps(used)),
    )


def pictures_used(hand: Hand) -> list[str]:
    return [key for key in (hand.first_photo, *(slot.picture for slot in hand.slots)) if key]


def _state(hand: Hand) -> str:
    return json.dumps({"format": FORMAT, **asdict(hand)})


def _claim(row: sqlite3.Row) -> Claim:
    state = json.loads(row["state"])
    if state["format"] > FORMAT:
        raise BadInput("This journey was saved by a newer version. Update the companion to open it.")
    return Claim(row["id"], row["owner"], row["revision"], hand_from(state))


def hand_from(state: Mapping[str, Any]) -> Hand:
    """The inverse of `asdict`."""
    slots = tuple(
        Slot(
            Day(**slot["day"] | {"alternatives": tuple(slot["day"]["alternatives"])}),
            slot["picture"],
            slot["by_player"],
            slot.get("overruled"),
        )
        for slot in state["slots"]
    )
    return Hand(
        slots, state["order_sure"], tuple(state["advice"]), tuple(state["photos"]), state["first_photo"]
    )
