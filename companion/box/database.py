"""One SQLite file with a format version, shared by threads and by processes."""

import os
import re
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from companion.box import privacy
from companion.box.schema import migrations
from companion.errors import BadInput
from companion.files import replacing

APPLICATION_ID = 0x5041524B  # "PARK", so that another program's database is never taken for ours
BUSY_SECONDS = 30  # a write takes milliseconds, so a longer wait means that something is stuck
# Bytes. A larger file is verified before its first write, and a read reports the damage that it meets.
VERIFIED_ON_OPENING = 16 * 10**6
MIGRATIONS: Sequence[Sequence[str]] = migrations()
_NO_ROOM_OR_RIGHT = ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM")
_DAMAGE = re.compile(
    r"no such (table|column)|table \w+ has |malformed JSON|Could not decode|unsupported file format"
)


class StoreError(BadInput):
    """The store cannot be used: it is newer, damaged, locked, or has no room."""


class Database:
    """Opening checks an existing file and brings it up to date. A new one is made only when first used."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = threading.local()
        self._ready = self._verified = False
        with self._reporting():
            if any(folder.is_file() for folder in path.parents):
                raise StoreError(f"{path.parent} is not a folder. Set COMPANION_HOME to a folder.")
            if path.exists():
                self._prepare()

    @property
    def made(self) -> bool:
        """True also of a file that was moved away while in use, which must not pass for an empty box."""
        return self._ready or self.path.exists()

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing, one writer at a time. Inside another on this thread, it is part of that one."""
        return self._begin("IMMEDIATE")

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """One consistent view, for reading only. Rows are `sqlite3.Row`."""
        return self._begin("DEFERRED")

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """Asking does not make a box where there is none."""
        if not self.made:
            return []
        with self.reading() as db:
            return db.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(query, *values)), None)

    def write(self, statement: str, *values: object) -> int:
        """Gives the id of the row that was inserted, if any."""
        with self.transaction() as db:
            return db.execute(statement, values).lastrowid or 0

    def verify(self) -> None:
        """StoreError if any part of the file is damaged. Opening checks the whole of a small one only."""
        if not self.made:
            return
        with self._reporting(), closing(self._connect()) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise self.damaged("it fails SQLite's own check")
        self._verified = True

    def damaged(self, cause: object) -> StoreError:
        return StoreError(
            f"The box at {self.path} is damaged ({cause}) and was left as it is. "
            "Restore it from a backup, or move it away to start a new box."
        )

    @contextmanager
    def _begin(self, mode: str) -> Iterator[sqlite3.Connection]:
        if current := getattr(self._thread, "connection", None):
            yield current
            return
        with self._reporting():
            if not self._ready:
                self._prepare()
            if mode == "IMMEDIATE" and not self._verified:
                self.verify()
            connection = self._connect()
        self._thread.connection = connection
        try:
            # Closing without a commit rolls back.
            with self._reporting(around_caller=True), closing(connection):
                if mode == "IMMEDIATE":
                    connection.execute("PRAGMA synchronous = EXTRA")  # a commit outlives a flat battery too
                connection.execute(f"BEGIN {mode}")
                self._version(connection)  # a newer program may have migrated it since we opened it
                yield connection
                connection.execute("COMMIT")
        finally:
            self._thread.connection = None

    def _connect(self) -> sqlite3.Connection:
        if self._ready and not self.path.exists():
            raise StoreError(
                f"The box at {self.path} has been moved or deleted, perhaps by a sync program. "
                "Put it back, or start the companion again for a new box."
            )
        # This mode makes no empty file in its place.
        address = f"file:{quote(os.fsencode(self.path.absolute()))}?mode=rw"
        connection = sqlite3.connect(address, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
        connection.execute("PRAGMA fullfsync = ON")  # macOS's plain sync stops at the drive's cache
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _prepare(self) -> None:
        privacy.make_private(self.path)
        with closing(self._connect()) as connection:
            connection.execute("BEGIN")
            version = self._version(connection)
            connection.execute("SELECT 1 FROM sqlite_master").fetchall()  # parses the tables' definitions
            connection.execute("COMMIT")
            if version < len(MIGRATIONS) or self.path.stat().st_size <= VERIFIED_ON_OPENING:
                self.verify()
            if version < len(MIGRATIONS):
                self._migrate(connection)
        self._ready = True

    def _migrate(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        version = self._version(connection)  # another process may have got here first
        if 0 < version < len(MIGRATIONS):
            self._back_up(self.path.with_suffix(f".v{version}.backup"))
        try:
            for statement in chain.from_iterable(MIGRATIONS[version:]):
                connection.execute(statement)
        except sqlite3.DatabaseError as error:
            if not version or _code(error) in _NO_ROOM_OR_RIGHT:
                raise
            raise StoreError(
                f"The box at {self.path} could not be brought up from format {version} ({error}) and was "
                "left as it is. The version of the companion that saved it can still use it."
            ) from None
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        connection.execute("COMMIT")

    def _back_up(self, backup: Path) -> None:
        """Whole or not at all. The caller holds the write lock, so nothing changes meanwhile."""
        with (
            replacing(backup, privacy.FILE) as draft,
            closing(self._connect()) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID and version > 0
        if not ours:
            # SQLite takes a file of one byte for an empty database.
            empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            if version or not empty or self.path.stat().st_size == 1:
                raise self.damaged("it is not a box")
        if version > len(MIGRATIONS):
            raise StoreError(
                f"The box at {self.path} was saved by a newer version (format {version}; this one reads up "
                f"to {len(MIGRATIONS)}) and was left as it is. Update the companion."
            )
        return version

    @contextmanager
    def _reporting(self, around_caller: bool = False) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = _code(error)
            if name in ("CORRUPT", "NOTADB") or _DAMAGE.match(str(error)):
                raise self.damaged(error) from None
            if name in ("BUSY", "LOCKED"):
                raise StoreError(f"Another program has locked {self.path}. Close it and try again.") from None
            if name in _NO_ROOM_OR_RIGHT:
                raise self._unusable("the disk is full" if name == "FULL" else error) from None
            raise
        except (OSError, UnicodeDecodeError) as error:
            if around_caller:
                raise
            if isinstance(error, UnicodeDecodeError):  # SQLite's message quotes the damaged text
                raise self.damaged("its tables cannot be read") from None
            raise self._unusable(error.strerror) from None

    def _unusable(self, cause: object) -> StoreError:
        return StoreError(
            f"Cannot use the box at {self.path}: {cause}. Nothing was changed. "
            "Check that the folder can be written to and that the disk has room."
        )


def _code(error: sqlite3.DatabaseError) -> str:
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
