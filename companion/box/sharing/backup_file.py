"""A backup as a file: the whole store in a zip, whose checksum covers what SQLite's own check does not."""

import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from companion.box import database, privacy
from companion.box.store import Box
from companion.box.table.devices import JOIN_PLACE, JOIN_TOKEN
from companion.errors import BadInput

MEMBER = "box.sqlite"
_SQLITE, _ZIP = b"SQLite format 3\0", b"PK\x03\x04"


class Unusable(BadInput):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"Cannot restore {name}: {cause}. Nothing was changed.")


def snapshot(box: Box, copy: Path) -> None:
    """The store at one moment, without the join link, which belongs to this laptop."""
    copy.touch(privacy.FILE)
    with closing(sqlite3.connect(copy, isolation_level=None)) as db:
        with box.reading() as source:
            source.backup(db)
        db.execute("PRAGMA secure_delete = ON")
        db.execute("DELETE FROM settings WHERE key IN (?, ?)", (JOIN_TOKEN, JOIN_PLACE))


def counts(box: Box) -> list[int]:
    """Of games, taught pictures and models."""
    with box.reading() as db:
        tables = ("results", "examples WHERE removal IS NULL", "namers")
        return [db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for rows in tables]


@contextmanager
def copying(store: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        message = f"The box at {store} could not be copied: {error}. Nothing was changed."
        raise database.StoreError(message) from None


def pack(store: Path, file: IO[bytes]) -> None:
    """Uncompressed, since most of a store is JPEG."""
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        archive.write(store, MEMBER)


def unpack(file: IO[bytes], store: Path, name: str) -> None:
    """Write the store that `file` holds, or is, and refuse it unless it is ours and sound."""
    start = file.read(len(_SQLITE))
    file.seek(0)
    if not start.startswith((_SQLITE, _ZIP)):
        raise Unusable(name, "it is not a backup" if start else "it is empty")
    store.touch(privacy.FILE)
    with store.open("wb") as copy:
        if start == _SQLITE:
            shutil.copyfileobj(file, copy)
        else:
            _unzip(file, copy, name)
    try:
        with closing(sqlite3.connect(store, isolation_level=None)) as db:
            _check(db, name)
            db.execute("PRAGMA journal_mode = DELETE")
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        raise Unusable(name, "it is damaged") from None


def _unzip(file: IO[bytes], copy: IO[bytes], name: str) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            if archive.namelist() != [MEMBER]:
                raise Unusable(name, "it is not a backup. If it is a shared box, import it instead")
            if archive.getinfo(MEMBER).compress_type != zipfile.ZIP_STORED:  # it could be of any size
                raise Unusable(name, f"it was zipped again. Unzip it, and restore the {MEMBER} inside")
            with archive.open(MEMBER) as member:
                shutil.copyfileobj(member, copy)
    except (zipfile.BadZipFile, EOFError, RuntimeError, ValueError):
        raise Unusable(name, "it is damaged or cut off") from None


def _check(db: sqlite3.Connection, name: str) -> None:
    """The definitions come first, so that no trigger, view or expression of the file's own is ever run."""
    db.execute("PRAGMA trusted_schema = OFF")
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if db.execute("PRAGMA application_id").fetchone()[0] != database.APPLICATION_ID or version < 1:
        raise Unusable(name, "it is another program's database")
    if version > len(database.MIGRATIONS):
        raise Unusable(name, f"a newer version saved it, in format {version}. Update the companion")
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as ours:
        for statement in chain.from_iterable(database.MIGRATIONS[:version]):
            ours.execute(statement)
        if _definitions(db) != _definitions(ours):
            raise Unusable(name, "its tables are not the companion's, so something else has changed it")
    sound = db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    if not sound or db.execute("PRAGMA foreign_key_check").fetchone():
        raise Unusable(name, "it is damaged")


def _definitions(db: sqlite3.Connection) -> list[str]:
    """Versions of SQLite differ in how they quote a table that was renamed."""
    rows = db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return sorted(repr(row).replace('"', "") for row in rows)
