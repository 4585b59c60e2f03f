"""The store's format. The SQL files in folder N take a store from format N - 1 to N, in name order.

To change the format, add a folder. Never edit a released one.
"""

import sqlite3
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path


def migrations() -> list[list[str]]:
    """The statements of each migration, the oldest first."""
    folders = takewhile(Path.is_dir, (Path(__file__).with_name(str(version)) for version in count(1)))
    return [
        [statement for file in sorted(folder.glob("*.sql")) for statement in _statements(file)]
        for folder in folders
    ]


def _statements(file: Path) -> Iterator[str]:
    """One at a time, since `executescript` would commit the transaction that a migration runs in."""
    statement = ""
    for line in file.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    if statement.strip():
        yield statement
