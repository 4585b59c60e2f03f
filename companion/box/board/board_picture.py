"""The owner's straightened board picture, and where each park lies on it."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from companion.box.store import Box
from companion.ten_days import PARKS

REVISION = "picture_revision"  # a setting that changes with the picture and its pins


class PlacedBy(StrEnum):
    READ = "read"  # by its printed name
    GUESSED = "guessed"  # from where the other parks lie, or one of several places that its name may mean
    OWNER = "owner"


@dataclass(frozen=True)
class Pin:
    """In fractions of the picture's width and height."""

    x: float
    y: float
    placed: PlacedBy


@dataclass(frozen=True)
class BoardPicture:
    digest: str
    width: int
    height: int
    pins: Mapping[str, Pin]
    """For every park."""
    advice: tuple[str, ...] = ()
    """How the photo could have been better."""
    seen: Mapping[str, Any] = field(default_factory=dict)
    """What the picture suggests, as JSON; empty until it has been surveyed with these pins."""

    @property
    def guessed(self) -> list[str]:
        return [park for park, pin in self.pins.items() if pin.placed is PlacedBy.GUESSED]


@dataclass(frozen=True)
class Original:
    """The photo that the picture was cut from. It may show a hidden hand, so it is its owner's alone."""

    owner: str
    corners: tuple[tuple[float, float], ...]
    """The picture's, from its top left, in fractions of the photo."""
    jpeg: bytes


def get(box: Box) -> BoardPicture | None:
    if not box.made:
        return None
    with box.reading() as db:
        row = db.execute("SELECT digest, width, height, advice, seen FROM board_picture").fetchone()
        if row is None:
            return None
        pins = {park: Pin(x, y, PlacedBy(how)) for park, x, y, how in db.execute("SELECT * FROM board_pins")}
    digest, width, height, advice, seen = row
    in_order = {park: pins[park] for park in PARKS}
    return BoardPicture(digest, width, height, in_order, tuple(json.loads(advice)), json.loads(seen))


def with_jpeg(box: Box) -> tuple[BoardPicture, bytes] | None:
    if not box.made:
        return None
    with box.reading() as db:
        if (picture := get(box)) is None:
            return None
        return picture, bytes(db.execute("SELECT jpeg FROM board_picture").fetchone()[0])


def put(box: Box, picture: BoardPicture, content: bytes) -> None:
    """In place of any other. The board's facts are not touched."""
    with box.transaction() as db:
        remove(box)
        notes = json.dumps(picture.advice), json.dumps(picture.seen)
        db.execute(
            "INSERT INTO board_picture VALUES (?, ?, ?, ?, ?, ?)",
            (picture.digest, picture.width, picture.height, *notes, content),
        )
        rows = [(park, pin.x, pin.y, pin.placed.value) for park, pin in picture.pins.items()]
        db.executemany("INSERT INTO board_pins VALUES (?, ?, ?, ?)", rows)


def remove(box: Box) -> None:
    with box.transaction() as db:
        db.execute("DELETE FROM board_picture")
        db.execute("DELETE FROM board_pins")
        db.execute("DELETE FROM board_original")
        box.set_setting(REVISION, secrets.token_hex(8))


def move_pin(box: Box, park: str, pin: Pin) -> None:
    with box.transaction() as db:
        db.execute(
            "UPDATE board_pins SET x = ?, y = ?, placed = ? WHERE park = ?",
            (pin.x, pin.y, pin.placed.value, park),
        )
        box.set_setting(REVISION, secrets.token_hex(8))


def set_seen(box: Box, seen: Mapping[str, Any]) -> None:
    box.write("UPDATE board_picture SET seen = ?", json.dumps(seen))


def original(box: Box, owner: str) -> Original | None:
    row = box.row("SELECT corners, jpeg FROM board_original WHERE owner = ?", owner)
    return Original(owner, tuple((x, y) for x, y in json.loads(row[0])), bytes(row[1])) if row else None


def keep_original(box: Box, kept: Original) -> None:
    """Call it after `put`, in the same transaction."""
    box.write("INSERT INTO board_original VALUES (?, ?, ?)", kept.owner, json.dumps(kept.corners), kept.jpeg)
