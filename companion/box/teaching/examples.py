"""What the camera has been taught: decks, lessons (photos to teach or test with) and pictures of cards."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from companion.box import clock
from companion.box.store import Box
from companion.box.table import devices, games
from companion.errors import NotFound
from companion.files import digest_of

KEPT_REMOVALS = 20  # of each deck; the pictures of an older one are gone for good
_REVISION = "teaching_revision"
_COLUMNS = (
    "id, digest, name, sure, alternatives, corners, lesson, misread, owner, created, game, secret_until"
)
_TAUGHT = (
    "name IS NOT NULL AND sure AND removal IS NULL "
    "AND (lesson IS NULL OR lesson IN (SELECT id FROM lessons WHERE confirmed AND NOT test))"
)
_LESSONS = "SELECT id, test, confirmed, advice, accepted FROM lessons WHERE removal IS NULL AND deck = ?"

Corners = tuple[tuple[float, float], ...]


class Gone(NotFound):
    def __init__(self) -> None:
        super().__init__("That picture is no longer in the box. Go back to the list of cards.")


@dataclass(frozen=True)
class Example:
    """One upright card. It teaches once its name is sure and its lesson, if any, is confirmed and no test."""

    name: str | None
    sure: bool = True
    alternatives: tuple[str, ...] = ()
    corners: Corners = ()
    """As fractions of its lesson's photo, from the card's own top left."""
    lesson: int | None = None
    misread: str | None = None
    """What the reader took it for, if somebody had to correct that."""
    owner: str | None = None
    """The phone in whose hand it was seen."""
    id: int = 0
    digest: str = ""
    """Of its picture, so that it is the same in every box."""
    created: datetime = field(default_factory=lambda: datetime.now(UTC))
    secret: bool = False
    """Whether it is from a hand that its owner has not shown or shared."""
    game: int | None = None

    def visible_to(self, phone: str | None) -> bool:
        return not self.secret or self.owner == phone


@dataclass(frozen=True)
class Lesson:
    id: int
    test: bool
    """Whether it is kept out of training, to compare models on."""
    confirmed: bool
    advice: tuple[str, ...]
    cards: tuple[Example, ...]
    played: bool = False
    """Whether it is the photo of a winning hand. That shows more than its cards, so no page shows it."""

    @property
    def can_be_outlined(self) -> bool:
        """Test photos from store 1 have no outlines."""
        return not self.played and all(card.corners for card in self.cards)


@dataclass(frozen=True)
class Removal:
    """One deletion, which can be undone."""

    id: int
    cards: tuple[Example, ...]
    lesson: int | None
    """The lesson whose photo went with its cards, if any."""


def revision(box: Box) -> str | None:
    """Changes whenever a deck, a picture or a model does. None while nothing has been taught."""
    return box.setting(_REVISION)


def touch(box: Box) -> None:
    box.set_setting(_REVISION, secrets.token_hex(8))


def change(box: Box, statement: str, *values: object) -> int:
    """Gives the id of the row that was inserted, if any."""
    with box.transaction():
        touch(box)
        return box.write(statement, *values)


def decks(box: Box) -> dict[str, tuple[str, ...]]:
    """The names in each deck other than the game's."""
    rows = box.rows("SELECT * FROM decks ORDER BY deck")
    return {row["deck"]: tuple(json.loads(row["names"])) for row in rows}


def set_deck(box: Box, deck: str, names: Sequence[str]) -> None:
    change(box, "INSERT OR REPLACE INTO decks VALUES (?, ?)", deck, json.dumps(list(names)))


def taught(box: Box, deck: str) -> list[Example]:
    """The examples that teach, oldest first."""
    rows = box.rows(f"SELECT {_COLUMNS} FROM examples WHERE deck = ? AND {_TAUGHT} ORDER BY id", deck)
    return _examples(rows)


def in_tests(box: Box, deck: str) -> set[str]:
    """The digests of the test photos' cards. One that was asked about in a game is an example too."""
    return {card.digest for lesson in lessons(box, deck) if lesson.test for card in lesson.cards if card.name}


def get(box: Box, deck: str, key: int) -> Example:
    query = f"SELECT {_COLUMNS} FROM examples WHERE removal IS NULL AND deck = ? AND id = ?"
    return _examples([_one(box, query, deck, key=key)])[0]


def picture(box: Box, example: Example) -> bytes:
    return bytes(_one(box, "SELECT jpeg FROM examples WHERE id = ?", key=example.id)["jpeg"])


def add(box: Box, deck: str, example: Example, jpeg: bytes, accepted: int | None = None) -> int:
    """`accepted` is the game whose winning hand it comes and goes with."""
    return change(
        box,
        f"INSERT INTO examples({_COLUMNS}, deck, jpeg, accepted) VALUES (NULL{', ?' * 14})",
        *(digest_of(jpeg), example.name, example.sure, json.dumps(example.alternatives)),
        *(json.dumps(example.corners), example.lesson, example.misread, example.owner),
        *(example.created.isoformat(), *_secrecy(box, example.owner), deck, jpeg, accepted),
    )


def secrets_of(box: Box, phone: str) -> list[Example]:
    query = f"SELECT {_COLUMNS} FROM examples WHERE secret_until > ? AND owner = ? AND removal IS NULL"
    return _examples(box.rows(query, clock.now(), phone))


def hidden_from(box: Box, phone: str | None) -> frozenset[int]:
    """The ids of others' secrets. A phone that is alone hides none from its own laptop."""
    query = "SELECT id FROM examples WHERE secret_until = ? AND owner IS NOT ?"
    return frozenset(row["id"] for row in box.rows(query, clock.NEVER, phone))


def publish(box: Box, cards: Iterable[Example]) -> None:
    _hide_until(box, cards, None)


def taught_alone(box: Box) -> list[Example]:
    """Those of this sitting or this game that are from an unshown hand, with nobody else there."""
    query = f"SELECT {_COLUMNS} FROM examples WHERE secret_until < ? AND (secret_until > ? OR game = ?)"
    return _examples(box.rows(query, clock.NEVER, clock.now(), games.current(box).id))


def keep_secret(box: Box, cards: Iterable[Example]) -> None:
    _hide_until(box, cards, clock.NEVER)


def _hide_until(box: Box, cards: Iterable[Example], time: str | None) -> None:
    keys = json.dumps([card.id for card in cards])
    box.write("UPDATE examples SET secret_until = ? WHERE id IN (SELECT value FROM json_each(?))", time, keys)


def _secrecy(box: Box, owner: str | None) -> tuple[int | None, str | None]:
    """A new example's game, and until when it is secret: for the sitting, if its owner is alone."""
    if owner is None:
        return None, None
    return games.current(box).id, clock.NEVER if devices.has_company(box, owner) else clock.now(clock.IDLE)


def rename(box: Box, example: Example, name: str | None, *, sure: bool = True) -> None:
    change(box, "UPDATE examples SET name = ?, sure = ? WHERE id = ?", name, sure, example.id)


def correct(box: Box, example: Example, name: str) -> None:
    """Rename it on the owner's word, and remember the sure name that this overrules."""
    overruled = example.misread or (example.name if example.sure else None)
    statement = "UPDATE examples SET name = ?, sure = 1, misread = ? WHERE id = ?"
    change(box, statement, name, None if overruled == name else overruled, example.id)


def redraw(box: Box, example: Example, corners: Corners, jpeg: bytes) -> None:
    statement = "UPDATE examples SET corners = ?, jpeg = ?, digest = ? WHERE id = ?"
    change(box, statement, json.dumps(corners), jpeg, digest_of(jpeg), example.id)


def delete(box: Box, *cards: Example) -> None:
    """Delete examples of one deck, as one removal. Those that are gone already are passed over."""
    chosen = "removal IS NULL AND id IN (SELECT value FROM json_each(?))"
    keys = json.dumps([card.id for card in cards])
    with box.transaction():
        if rows := box.rows(f"SELECT deck FROM examples WHERE {chosen}", keys):
            removal = _new_removal(box, rows[0]["deck"])
            change(box, f"UPDATE examples SET removal = ? WHERE {chosen}", removal, keys)


def add_lesson(
    box: Box,
    deck: str,
    source: str,
    jpeg: bytes,
    advice: Iterable[str],
    *,
    test: bool,
    accepted: int | None = None,
) -> int:
    """`source` is the digest of the photo's file. The lesson of an `accepted` hand is confirmed."""
    columns = "deck, source, test, advice, jpeg, accepted, confirmed"
    statement = f"INSERT INTO lessons({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    with box.transaction():
        # A photo that was deleted and is given again starts afresh.
        change(box, "DELETE FROM lessons WHERE deck = ? AND source = ? AND removal IS NOT NULL", deck, source)
        return change(
            box, statement, deck, source, test, json.dumps(list(advice)), jpeg, accepted, accepted is not None
        )


def lesson_from(box: Box, deck: str, source: str) -> Lesson | None:
    rows = box.rows("SELECT id FROM lessons WHERE removal IS NULL AND deck = ? AND source = ?", deck, source)
    return lesson(box, deck, rows[0]["id"]) if rows else None


def lessons(box: Box, deck: str) -> list[Lesson]:
    return [_lesson(box, row) for row in box.rows(f"{_LESSONS} ORDER BY id", deck)]


def lesson(box: Box, deck: str, key: int) -> Lesson:
    return _lesson(box, _one(box, f"{_LESSONS} AND id = ?", deck, key=key))


def photo(box: Box, lesson: Lesson) -> bytes:
    return bytes(_one(box, "SELECT jpeg FROM lessons WHERE id = ?", key=lesson.id)["jpeg"])


def confirm(box: Box, lesson: Lesson) -> None:
    with box.transaction():
        change(box, "UPDATE lessons SET confirmed = 1 WHERE id = ?", lesson.id)
        change(box, "UPDATE examples SET sure = 1 WHERE removal IS NULL AND lesson = ?", lesson.id)


def delete_lesson(box: Box, lesson: Lesson) -> None:
    """The photo and every card cut from it, as one removal."""
    with box.transaction():
        deck = _one(box, "SELECT deck FROM lessons WHERE removal IS NULL AND id = ?", key=lesson.id)["deck"]
        removal = _new_removal(box, deck)
        change(box, "UPDATE lessons SET removal = ? WHERE id = ?", removal, lesson.id)
        change(
            box, "UPDATE examples SET removal = ? WHERE removal IS NULL AND lesson = ?", removal, lesson.id
        )


def removals(box: Box, deck: str) -> list[Removal]:
    """The deletions that can be undone, newest first. A card waits until its photo is back."""
    cards = (
        f"SELECT {_COLUMNS} FROM examples WHERE removal = ? AND NOT EXISTS (SELECT 1 FROM lessons "
        "WHERE lessons.id = lesson AND lessons.removal != examples.removal) ORDER BY id"
    )
    query = (
        "SELECT id, (SELECT id FROM lessons WHERE removal = removals.id) AS lesson "
        "FROM removals WHERE deck = ? ORDER BY id DESC"
    )
    found = (
        Removal(row["id"], tuple(_examples(box.rows(cards, row["id"]))), row["lesson"])
        for row in box.rows(query, deck)
    )
    return [each for each in found if each.cards or each.lesson]


def restore(box: Box, removal: Removal) -> None:
    with box.transaction():
        for table in ("lessons", "examples"):
            change(box, f"UPDATE {table} SET removal = NULL WHERE removal = ?", removal.id)
        change(box, "DELETE FROM removals WHERE id = ?", removal.id)


def _new_removal(box: Box, deck: str) -> int:
    oldest = "SELECT id FROM removals WHERE deck = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    change(box, f"DELETE FROM removals WHERE id IN ({oldest})", deck, KEPT_REMOVALS - 1)
    return change(box, "INSERT INTO removals(deck) VALUES (?)", deck)


def _one(box: Box, query: str, *values: object, key: int) -> sqlite3.Row:
    rows = box.rows(query, *values, key) if 0 <= key < 2**63 else []
    if not rows:
        raise Gone
    return rows[0]


def _lesson(box: Box, row: sqlite3.Row) -> Lesson:
    query = f"SELECT {_COLUMNS} FROM examples WHERE removal IS NULL AND lesson = ? ORDER BY id"
    cards = box.rows(query, row["id"])
    advice = tuple(json.loads(row["advice"]))
    return Lesson(
        row["id"],
        bool(row["test"]),
        bool(row["confirmed"]),
        advice,
        tuple(_examples(cards)),
        row["accepted"] is not None,
    )


def _examples(rows: list[sqlite3.Row]) -> list[Example]:
    return [_example(dict(row)) for row in rows]


def _example(row: dict[str, Any]) -> Example:
    decoded: dict[str, Any] = {
        "secret": (row.pop("secret_until") or "") > clock.now(),
        "sure": bool(row["sure"]),
        "alternatives": tuple(json.loads(row["alternatives"])),
        "corners": tuple(map(tuple, json.loads(row["corners"]))),
        "created": datetime.fromisoformat(row["created"]),
    }
    return Example(**row | decoded)
