"""Putting another store in the place of one that may be in use."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.box import privacy
from companion.box.database import BUSY_SECONDS


def swap(store: Path, new: Path, kept: Path, carry_over: Callable[[sqlite3.Connection], None]) -> None:
    """Copy `store` to `kept`, then `new` into `store` as one transaction, with no write in between.

    `carry_over` is given the old store just before that. One too damaged to copy is moved to `kept` instead.
    """
    try:
        with closing(sqlite3.connect(store, timeout=BUSY_SECONDS, isolation_level=None)) as live:
            live.execute("PRAGMA synchronous = EXTRA")
            live.execute("BEGIN EXCLUSIVE")
            live.execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock now lasts until the connection closes
            live.execute("COMMIT")
            draft = new.with_name("replaced")
            draft.touch(privacy.FILE)
            with closing(sqlite3.connect(draft)) as copy:
                live.backup(copy)
            carry_over(live)
            draft.replace(kept)
            with closing(sqlite3.connect(new)) as source:
                source.backup(live)
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
        store.replace(kept)
        new.replace(store)
