"""Saving all of a box in one file, and restoring it, while the server runs or not."""

import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from companion.app.journal import listing
from companion.app.laptop import disk
from companion.box import Box, StoreError, clock, privacy
from companion.box.death_valley import valley_cards
from companion.box.sharing import backup_file
from companion.box.sharing.backup_file import Unusable
from companion.box.sharing.swap import swap
from companion.box.table import devices, games
from companion.box.table.devices import JOIN_PLACE, JOIN_TOKEN
from companion.death_valley.wording import counted
from companion.errors import BadInput

_STAMP = "%Y-%m-%d-%H%M%S-%f"


@dataclass(frozen=True)
class Contents:
    games: int
    answers: int
    pictures: int
    models: int

    def __str__(self) -> str:
        return (
            f"{counted(self.games, 'game')}, {counted(self.answers, 'answer')} about the board, "
            f"{counted(self.pictures, 'taught picture')} and {counted(self.models, 'model')}"
        )


def contents(box: Box) -> Contents:
    with box.reading() as db:
        played, pictures, models = (
            db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]
            for rows in ("results", "examples WHERE removal IS NULL", "namers")
        )
        return Contents(played, len(box.board().answers), pictures, models)


def save(box: Box, file: IO[bytes]) -> Contents:
    """A damaged box is refused, so that it never takes the place of a good backup."""
    box.verify()
    with _workplace(box.path) as folder:
        backup_file.snapshot(box, copy := folder / box.path.name)
        backup_file.pack(copy, file)
        return contents(Box(copy))


@contextmanager
def opened(file: IO[bytes], name: str, store: Path, sample: bool) -> Iterator[Box]:
    """A copy of the backup's box beside `store`, checked and brought up to date. It is gone on leaving."""
    with _workplace(store) as folder:
        backup_file.unpack(file, copy := folder / store.name, name)
        try:
            box = Box(copy, sample)
            contents(box), games.current(box), valley_cards.deck(box), listing.page(box)
        except (BadInput, ValueError, LookupError, TypeError) as error:
            if "disk is full" in str(error):
                raise _no_room() from None
            raise Unusable(name, "it is damaged") from None
        if bool(box.setting("sample_edition")) != sample:
            whose = "your own box, not the sample's" if sample else "the sample edition's box, not your own"
            raise Unusable(name, f"it holds {whose}")
        yield box


def restore(backup: Box, store: Path) -> Path | None:
    """Put an `opened` backup in the place of `store`. Gives the file that keeps what was there, if any."""
    # Every open page follows this revision.
    backup.set_setting("map_revision", secrets.token_hex(8))
    with backup.transaction() as db:
        db.execute("DELETE FROM settings WHERE key IN (?, ?)", (JOIN_TOKEN, JOIN_PLACE))
    kept = store.with_suffix(f".before-restore-{datetime.now().strftime(_STAMP)}.backup")
    was_there = store.exists()
    privacy.make_private(store)
    swap(store, backup.path, kept, partial(_keep_the_table, backup))
    if was_there:
        return kept
    kept.unlink()
    return None


def replaced(store: Path) -> dict[Path, datetime]:
    """The boxes that restoring has replaced, the latest first, each with the time of that."""
    found = {}
    for file in sorted(store.parent.glob(f"{store.stem}.before-restore-*.backup"), reverse=True):
        with suppress(ValueError):
            found[file] = datetime.strptime(file.stem.partition("restore-")[2], _STAMP)
    return found


def _keep_the_table(backup: Box, old: sqlite3.Connection) -> None:
    """The join link and those who are at the table now, as far as the old store can still tell."""
    link, present = [], []
    with suppress(sqlite3.DatabaseError):
        link = old.execute("SELECT * FROM settings WHERE key IN (?, ?)", (JOIN_TOKEN, JOIN_PLACE)).fetchall()
        present = old.execute(
            "SELECT phone, name, address, joined, seen FROM devices WHERE seen > ? ORDER BY rowid",
            (clock.lately(),),
        ).fetchall()
    with backup.transaction() as db:
        db.executemany("INSERT INTO settings VALUES (?, ?)", link)
        db.executemany("INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?, ?)", present)
        for phone, name, *_ in present:
            if name:
                devices.join(backup, phone, name, returning=True)


@contextmanager
def _workplace(store: Path) -> Iterator[Path]:
    """On the store's own disk, since the system's temporary folder may be held in memory."""
    try:
        store.parent.mkdir(privacy.FOLDER, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".tmp", ".companion-", store.parent) as folder:
            yield Path(folder)
    except OSError as error:
        if disk.is_full(error):
            raise _no_room() from None
        raise StoreError(f"The backup could not be copied: {error.strerror}. Nothing was changed.") from None
    except sqlite3.OperationalError as error:
        raise StoreError(f"The box at {store} could not be copied: {error}. Nothing was changed.") from None


def _no_room() -> StoreError:
    return StoreError("The disk is full, so nothing was changed. Make room, and try again.")
