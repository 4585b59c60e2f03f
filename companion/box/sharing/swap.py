"""Putting another store in the place of one that may be in use."""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from companion.box import clock, privacy
from companion.box.database import BUSY_SECONDS
from companion.box.store import Box
from companion.box.table import devices
from companion.box.table.devices import JOIN_PLACE, JOIN_TOKEN


def swap(store: Path, backup: Box, kept: Path) -> None:
    """Copy `store` to `kept`, then `backup` into `store` as one transaction, with no write in between.

    A store that is too damaged to copy is moved to `kept` instead.
    """
    new = backup.path
    backup.set_setting("map_revision", secrets.token_hex(8))  # every open page follows this
    with backup.transaction() as db:
        db.execute("DELETE FROM settings WHERE key IN (?, ?)", (JOIN_TOKEN, JOIN_PLACE))
    try:
        with closing(sqlite3.connect(store, timeout=BUSY_SECONDS, isolation_level=None)) as live:
            live.execute("PRAGMA synchronous = EXTRA")
            live.execute("PRAGMA fullfsync = ON")
            live.execute("BEGIN EXCLUSIVE")
            live.execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock now lasts until the connection closes
            live.execute("COMMIT")
            draft = new.with_name("replaced")
            draft.touch(privacy.FILE)
            with closing(sqlite3.connect(draft)) as copy:
                live.backup(copy)
            _keep_the_table(backup, live)
            draft.replace(kept)
            with closing(sqlite3.connect(new)) as source:
                source.backup(live)
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
        store.replace(kept)
        new.replace(store)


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
