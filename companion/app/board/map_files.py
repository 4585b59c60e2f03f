"""Importing and exporting the owner's map."""

from dataclasses import dataclass
from pathlib import Path

from companion.app.laptop.output_files import write_file
from companion.box import Box, Step, StoreError
from companion.errors import BadInput
from companion.formats.colour_names import doubts
from companion.formats.map_file import read_map, write_map
from companion.formats.text_files import LIST_MEGABYTES, read_text
from companion.ten_days import Board, Contradiction, Fact, Topic


@dataclass(frozen=True)
class Imported:
    parks: int
    step: Step | None
    """None if the box already held all that the file says."""
    left_out: tuple[str, ...]
    """The headings of the columns that were not read."""
    replaced: tuple[tuple[Fact, Fact | None], ...]
    """Each known fact that no longer holds, and what is known in its place."""
    notes: tuple[str, ...]


def import_map(path: Path, box: Box) -> Imported:
    """Store the file as one step, or nothing of it."""
    text = read_text(path, LIST_MEGABYTES)
    try:
        found = read_map(text, box.board().colours)
        if not found.parks:
            raise BadInput("The file has no rows below its header. Add a row for each park that you know.")
        try:
            # Whole cells replace the comparisons made in play. A park with no row keeps its colour.
            before = box.board()
            step = box.record(found.facts, f"Imported {_printable(path.name)}", (Topic.ALIKE, Topic.BETWEEN))
        except Contradiction as clash:
            raise BadInput(
                f"{found.blame(clash)} To change what is stored, give those parks rows too."
            ) from None
    except StoreError:
        raise
    except BadInput as error:
        raise BadInput(f"Nothing was imported from {path}. {error}") from None
    after = box.board()
    replaced = _replaced(before, after, step) if step else ()
    return Imported(found.parks, step, found.left_out, replaced, (*found.notes, *doubts(after.colours)))


def export_map(path: Path, box: Box) -> int:
    """Write the owner's answers to a file, and say how many they are."""
    write_file(path, as_csv(box), box)
    return len(box.board().answers)


def _replaced(before: Board, after: Board, step: Step) -> tuple[tuple[Fact, Fact | None], ...]:
    """The owner's facts first, then those of geography and the rulebook's notes."""
    pairs = (tuple(board.fact(fact.topic, *fact.subject) for board in (before, after)) for fact in step.facts)
    changed = [(was, now) for was, now in pairs if was and (now is None or now.value != was.value)]
    return tuple(sorted(changed, key=lambda pair: pair[0].id not in before.answers))


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode, and SQLite's text must be."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)


def as_csv(box: Box) -> bytes:
    return write_map(box.board(), geography=True).encode("utf-8")
