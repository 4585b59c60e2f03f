"""Importing and exporting the owner's map."""

import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.app import disk
from companion.app.text_files import read_text
from companion.box import Box, Step, StoreError
from companion.box.map_csv import read_map, write_map
from companion.errors import BadInput
from companion.ten_days import Contradiction, Topic

_STORE_SUFFIXES = (".sqlite", ".sqlite-journal", ".backup")


@dataclass(frozen=True)
class Imported:
    parks: int
    step: Step | None
    """None if the box already held all that the file says."""


def import_map(path: Path, box: Box) -> Imported:
    """Store the file as one step, or nothing of it."""
    text = read_text(path)
    try:
        found = read_map(text)
        try:
            # Whole cells replace the comparisons made in play. A park with no row keeps its colour.
            step = box.record(found.facts, f"Imported {_printable(path.name)}", (Topic.ALIKE, Topic.BETWEEN))
        except Contradiction as clash:
            raise BadInput(
                f"{found.blame(clash)} To change what is stored, give those parks rows too."
            ) from None
    except StoreError:
        raise
    except BadInput as error:
        raise BadInput(f"Nothing was imported from {path}. {error}") from None
    return Imported(found.parks, step)


def export_map(path: Path, box: Box) -> int:
    """Write the owner's answers to a file, and say how many they are."""
    board = box.board()
    write_file(path, write_map(board).encode("utf-8"), box)
    return len(board.answers)


def write_file(path: Path, data: bytes, box: Box) -> None:
    """Replace the file whole or not at all, and never a box or its backup."""
    try:
        target = Path(os.path.realpath(path))
        if target.parent == box.path.resolve().parent and target.suffix.lower() in _STORE_SUFFIXES:
            raise BadInput(f"{path} is where a box is stored. Choose another name.")
        if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
            path.write_bytes(data)
            return
        draft = target.with_name(f".companion-{secrets.token_hex(4)}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # some disks say only now that they are full
            with suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        if disk.is_full(error):
            raise BadInput(f"Cannot write {path}: the disk is full. Make room, and try again.") from None
        raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode, and SQLite's text must be."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
