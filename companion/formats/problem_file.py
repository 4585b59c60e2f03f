"""A saved problem: a zip of `problem.json` and the photos that it names."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec

from companion.errors import BadInput

INDEX = "problem.json"
LARGEST = 30 * 10**6  # bytes of one part; ours have under two million


class ListedCard(msgspec.Struct, frozen=True):
    name: str | None
    sure: bool
    """In a correction: the reader was sure of it, or the player named it."""
    photo: int | None = None
    """Its place in `Problem.photos`."""
    corners: tuple[tuple[float, float], ...] = ()
    """As fractions of that photo, clockwise from the card's own top left."""
    values: dict[str, str] = {}
    """In Death Valley, as far as known: its `hazard`, `stars` and `ability` in words, and its `text`."""
    sure_of: tuple[str, ...] = ()
    """Which of those were surely read."""


class Problem(msgspec.Struct, frozen=True):
    game: Literal["ten-days", "death-valley"]
    photos: tuple[str, ...]
    reading: tuple[ListedCard, ...]
    correction: tuple[ListedCard, ...]
    versions: dict[str, str]
    format: Literal[1] = 1


def pack(problem: Problem, jpegs: Sequence[bytes]) -> bytes:
    """Its parts bear no date."""
    parts = {INDEX: msgspec.json.format(msgspec.json.encode(problem))}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in (parts | dict(zip(problem.photos, jpegs, strict=True))).items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


def unpack(path: Path) -> tuple[Problem, list[bytes]]:
    try:
        with zipfile.ZipFile(path) as archive:
            if any(part.file_size > LARGEST for part in archive.infolist()):
                raise ValueError("a part is too large")
            problem = msgspec.json.decode(archive.read(INDEX), type=Problem)
            if len(problem.photos) not in (1, 2):
                raise ValueError("it must have one photo or two")
            return problem, [archive.read(name) for name in problem.photos]
    except (OSError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, msgspec.DecodeError) as error:
        raise BadInput(f"{path} is not a saved problem: {error}.") from None
