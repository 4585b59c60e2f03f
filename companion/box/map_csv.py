"""The map as a CSV file, with a row for each park."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from companion.box.spreadsheet import read_rows, write_rows
from companion.errors import BadInput
from companion.ten_days import OCEANS, PARKS, Board, Contradiction, Fact, Source, Topic, find_card, find_park
from companion.ten_days.cards import COLOURS
from companion.ten_days.rulebook import STATED, is_unclear_drive
from companion.ten_days.wording import listed, numbered, quoted

WHOLE = {
    "park": ("parks", "name", "park name", "national park"),
    "colour": ("color", "colours", "colors"),
    "oceans": ("ocean", "coast", "coasts"),
    "borders": ("border", "neighbours", "neighbors"),
}
# Each name in one of these cells is one answer, and says nothing of the names left out.
PARTIAL = {
    "known_borders": (Topic.BORDER, True),
    "not_borders": (Topic.BORDER, False),
    "known_oceans": (Topic.COAST, True),
    "not_oceans": (Topic.COAST, False),
    "same_colour": (Topic.ALIKE, True),
    "different_colour": (Topic.ALIKE, False),
    "no_park_between": (Topic.BETWEEN, False),
    "drive_allowed": (Topic.DRIVE, True),
    "drive_refused": (Topic.DRIVE, False),
}
COLUMNS = WHOLE | {name: (name.replace("colour", "color"),) for name in PARTIAL}
NONE = "none"
# What people and spreadsheets write in a cell that they do not know.
UNKNOWN = ("?", "unknown", "n/a", "#n/a", "na", "null", "nan")
COLOUR_LENGTH = 40  # a word or two; anything longer is a cell in the wrong column
FAULTS_SHOWN = 5


@dataclass(frozen=True)
class MapFile:
    rows: dict[Fact, list[int]]
    """Each fact, and the rows that state it."""
    parks: int

    @property
    def facts(self) -> list[Fact]:
        return list(self.rows)

    def blame(self, clash: Contradiction) -> str:
        """The clash in words, with where each of its facts comes from."""
        said = []
        for fact in clash.facts:
            if fact.source is Source.RULEBOOK:
                where = "the rulebook"
            else:
                where = numbered("row", self.rows[fact]) if fact in self.rows else "stored earlier"
            said.append(f"{fact.text.removesuffix('.')} ({where})")
        return f"{clash.lead}: {'; '.join(said)}."


def read_map(text: str) -> MapFile:
    """The facts that a map file states. BadInput names the rows that cannot be read or cannot be true."""
    rows: dict[Fact, list[int]] = defaultdict(list)
    parks, faults = set(), []
    for number, cells in read_rows(text, COLUMNS):
        try:
            if name := cells.pop("park", None):
                park = find_park(name)
                parks.add(park)
                for column, cell in cells.items():
                    for fact in _cell_facts(park, column, cell):
                        rows[fact].append(number)
            elif cells:
                raise BadInput("It names no park.")
        except BadInput as error:
            faults.append(f"Row {number}: {error}")
    found = MapFile(dict(rows), len(parks))
    faults = faults or _disagreements(found)
    if faults:
        more = f" There are {len(faults) - FAULTS_SHOWN} more faults." if len(faults) > FAULTS_SHOWN else ""
        raise BadInput(" ".join(faults[:FAULTS_SHOWN]) + more)
    return found


def write_map(board: Board) -> str:
    """The owner's answers, as whole cells where a park is wholly known, and else as partial ones."""
    left = dict(board.answers)
    cells: dict[str, dict[str, list[str]]] = {park: defaultdict(list) for park in PARKS}
    for park, row in cells.items():
        if colour := board.fact(Topic.COLOUR, park):
            row["colour"] = [str(colour.value)]
            left.pop(colour.id, None)
        for column, topic in (("oceans", Topic.COAST), ("borders", Topic.BORDER)):
            facts = {other: board.fact(topic, park, other) for other in _others(park, topic)}
            told = {o: f for o, f in facts.items() if f and f.source in (Source.OWNER, Source.RULEBOOK)}
            if len(told) == len(facts):
                row[column] = [other for other, fact in told.items() if fact.value] or [NONE]
                for fact in told.values():
                    left.pop(fact.id, None)
    for column, meaning in PARTIAL.items():
        for park, other in sorted(f.subject for f in left.values() if (f.topic, f.value) == meaning):
            cells[park][column].append(other)
    header = [*WHOLE, *(column for column in PARTIAL if any(column in row for row in cells.values()))]
    return write_rows(
        [header, *([park, *("; ".join(row[column]) for column in header[1:])] for park, row in cells.items())]
    )


def _cell_facts(park: str, column: str, cell: str) -> Iterator[Fact]:
    if cell.casefold().rstrip(".") in UNKNOWN:
        return
    if column == "colour":
        yield Fact(Topic.COLOUR, (park,), colour_name(park, cell))
        return
    topic, value = PARTIAL.get(column) or (Topic.COAST if column == "oceans" else Topic.BORDER, True)
    named = _oceans(cell) if topic is Topic.COAST else _parks(cell)
    if park in named:
        raise BadInput(f"{park} is named in its own {column} cell. Name only other parks there.")
    if column in WHOLE:
        yield from (Fact(topic, (park, other), other in named) for other in _others(park, topic))
        return
    for other in named:
        if topic is Topic.DRIVE and not is_unclear_drive(park, other):
            raise BadInput(f"The rulebook does not leave a drive from {park} to {other} to the table.")
        yield Fact(topic, (park, other), value)


def _others(park: str, topic: Topic) -> list[str]:
    return list(OCEANS) if topic is Topic.COAST else [other for other in PARKS if other != park]


def colour_name(park: str, cell: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", cell).lower().replace("’", "'").split()).rstrip(". ")
    wordy = name.isprintable() and any(letter.isalnum() for letter in name)
    if not wordy or name == NONE or re.search("[;,\n]", cell) or len(name) > COLOUR_LENGTH:
        raise BadInput(f"{quoted(cell)} is not a colour. Give {park} one colour, or leave the cell empty.")
    return name


def _items(cell: str, parted_by: str) -> list[str]:
    items = [item.strip() for item in re.split(parted_by, cell, flags=re.IGNORECASE) if item.strip()]
    if not items:
        raise BadInput(f"{quoted(cell)} names nothing. Write {NONE}, or leave the cell empty.")
    return [] if [item.casefold().rstrip(".") for item in items] == [NONE] else items


def _parks(cell: str) -> list[str]:
    return [find_park(item) for item in _items(cell, r"[;,|/\n]")]


def _oceans(cell: str) -> list[str]:
    oceans: list[str] = []
    for item in _items(cell, r"[;,|/&+\n]|\band\b|(?<=ic)\s+(?=[pa])"):
        try:
            named = OCEANS if item.casefold() == "both" else (find_card(item),)
        except BadInput:
            named = (item,)
        if named[0] not in OCEANS:
            raise BadInput(f"{quoted(item)} is not an ocean. Write pacific, atlantic or {NONE}.")
        oceans += named
    return oceans


def _disagreements(found: MapFile) -> list[str]:
    """Every direct one, so that a file can be mended in one go; failing those, the first indirect one."""
    first, faults = dict(STATED), []
    for fact in found.rows:
        if (other := first.setdefault(fact.id, fact)).value != fact.value:
            faults.append(found.blame(Contradiction(other, fact, lead="These cannot both be true")))
    colours: dict[object, str] = {}
    for fact in (*found.rows, *STATED.values()):
        if fact.topic is Topic.COLOUR:
            where = f"row {found.rows[fact][0]}" if fact in found.rows else "the rulebook"
            colours.setdefault(fact.value, f"{fact.value} ({where})")
    if len(colours) > COLOURS:
        faults.append(f"The game has five colours, and here are {len(colours)}: {listed(colours.values())}.")
    if not faults:
        try:
            Board(found.facts)
        except Contradiction as clash:
            faults.append(found.blame(clash))
    return faults
