"""Models fine-tuned on the owner's cards. The one adopted last is in use."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec

from companion.box.store import Box
from companion.box.teaching import examples
from companion.box.teaching.examples import change
from companion.errors import BadInput, NotFound
from companion.files import digest_of

KEPT = 5  # adopted ones, and as many others; each takes about 3 MB, and 5 more with a finder
_COLUMNS = "id, names, learned, comparison, adopted, created, finder IS NOT NULL AS finds"


@dataclass(frozen=True)
class Grades:
    """How one reader did on the test photos."""

    photos: int = 0
    photos_right: int = 0
    cards: int = 0
    right: int = 0
    sure_right: int = 0
    sure_wrong: int = 0
    """With whatever it was sure of where there is no card."""
    seconds: float = 0
    strays: int = 0
    """Things that it took for cards, named or not."""


@dataclass(frozen=True)
class Comparison:
    before: Grades
    after: Grades
    alone: Grades
    """The new model, with no title read."""
    untaught: int
    """How many of the test cards the new model was not trained on."""
    alone_before: int | None = None
    """How many the model before it was rightly sure of alone. None in a comparison that did not ask."""

    @property
    def better(self) -> bool:
        """A card that the model is sure of alone needs no title read, so more of those are quicker."""
        old, new = self.before, self.after
        quicker = self.alone_before is None or self.alone.sure_right > self.alone_before
        gains = new.right > old.right or new.sure_right > old.sure_right or new.sure_wrong < old.sure_wrong
        return self.no_worse and (gains or new.strays < old.strays or quicker)

    @property
    def no_worse(self) -> bool:
        """Counts decide. Time does not, since it depends on what else the laptop was doing."""
        old, new = self.before, self.after
        kept = new.right >= old.right and new.photos_right >= old.photos_right and new.strays <= old.strays
        return kept and new.sure_wrong <= old.sure_wrong and new.sure_right >= old.sure_right


@dataclass(frozen=True)
class Namer:
    id: int
    names: tuple[str, ...]
    """In the order of its outputs. One more output stands for "none of these"."""
    learned: frozenset[tuple[str, str]]
    """The digest and name of each example that it was trained on."""
    comparison: Comparison | None
    adopted: bool
    created: datetime
    finds: bool
    """Whether it has a finder of its own."""


def add(
    box: Box,
    deck: str,
    onnx: bytes,
    names: Sequence[str],
    learned: Iterable[tuple[str, str]],
    finder: bytes | None = None,
) -> Namer:
    with box.transaction():
        key = change(
            box,
            "INSERT INTO namers(deck, digest, names, learned, created, onnx, finder) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(deck, digest_of(onnx), json.dumps(list(names)), json.dumps(sorted(learned))),
            *(datetime.now(UTC).isoformat(), onnx, finder),
        )
        _prune(box, deck, "adopted IS NULL", "id")
        return next(namer for namer in every(box, deck) if namer.id == key)


def every(box: Box, deck: str) -> list[Namer]:
    """Newest first."""
    rows = box.rows(f"SELECT {_COLUMNS} FROM namers WHERE deck = ? ORDER BY id DESC", deck)
    return [_namer(row) for row in rows]


def in_use(box: Box, deck: str) -> Namer | None:
    query = f"SELECT {_COLUMNS} FROM namers WHERE deck = ? AND adopted ORDER BY adopted DESC LIMIT 1"
    return next(map(_namer, box.rows(query, deck)), None)


def get(box: Box, deck: str, key: int) -> Namer:
    for namer in (kept := every(box, deck)):
        if namer.id == key:
            return namer
    raise NotFound(
        f"There is no model {key}. Those kept are: {', '.join(str(each.id) for each in kept) or 'none'}."
    )


def use(box: Box, deck: str, key: int) -> None:
    """On the owner's word, whatever a comparison says."""
    with box.transaction():
        adopt(box, deck, get(box, deck, key))


def holds(box: Box, deck: str, onnx: bytes) -> bool:
    return bool(box.rows("SELECT 1 FROM namers WHERE deck = ? AND digest = ?", deck, digest_of(onnx)))


def onnx(box: Box, namer: Namer) -> bytes:
    return bytes(box.rows("SELECT onnx FROM namers WHERE id = ?", namer.id)[0]["onnx"])


def finder(box: Box, namer: Namer) -> bytes | None:
    return (
        bytes(box.rows("SELECT finder FROM namers WHERE id = ?", namer.id)[0]["finder"])
        if namer.finds
        else None
    )


def note(box: Box, namer: Namer, comparison: Comparison) -> None:
    change(
        box,
        "UPDATE namers SET comparison = ? WHERE id = ?",
        msgspec.json.encode(comparison).decode(),
        namer.id,
    )


def adopt(box: Box, deck: str, namer: Namer) -> None:
    with box.transaction():
        latest = "SELECT coalesce(max(adopted), 0) + 1 FROM namers"
        change(box, f"UPDATE namers SET adopted = ({latest}) WHERE id = ?", namer.id)
        _prune(box, deck, "adopted", "adopted")


def roll_back(box: Box, deck: str) -> Namer | None:
    """Set the model in use aside, and give the one that is then in use again, if any."""
    current = in_use(box, deck)
    if current is None:
        raise BadInput("No model is in use, so there is nothing to roll back.")
    change(box, "UPDATE namers SET adopted = NULL WHERE id = ?", current.id)
    return in_use(box, deck)


def is_stale(namer: Namer, taught: Iterable[examples.Example]) -> bool:
    """Whether it was trained on an example that has since been deleted, turned or renamed."""
    return not namer.learned <= {(example.digest, example.name) for example in taught}


def _prune(box: Box, deck: str, which: str, order: str) -> None:
    old = f"SELECT id FROM namers WHERE deck = ? AND {which} ORDER BY {order} DESC LIMIT -1 OFFSET ?"
    change(box, f"DELETE FROM namers WHERE id IN ({old})", deck, KEPT)


def _namer(row: sqlite3.Row) -> Namer:
    comparison = row["comparison"] and msgspec.json.decode(row["comparison"], type=Comparison)
    names = msgspec.json.decode(row["names"], type=tuple[str, ...])
    learned = msgspec.json.decode(row["learned"], type=frozenset[tuple[str, str]])
    created = datetime.fromisoformat(row["created"])
    return Namer(
        row["id"], names, learned, comparison, row["adopted"] is not None, created, bool(row["finds"])
    )
