"""The map as a CSV file, with a row for each park."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from companion.errors import BadInput
from companion.formats.colour_names import NONE, as_spelt, colour_name
from companion.formats.spreadsheet import read_rows, write_rows
from companion.ten_days import OCEANS, PARKS, Board, Contradiction, Fact, Source, Topic, find_card, find_park
from companion.ten_days.cards import COLOURS
from companion.ten_days.colour_words import doubtful
from companion.ten_days.facts import fact_id
from companion.ten_days.regions import Coverage
from companion.ten_days.rulebook import STATED, is_unclear_drive
from companion.ten_days.wording import listed, numbered, quoted

WHOLE = {
    "park": ("parks", "name", "park name", "national park"),
    "colour": ("color", "colours", "colors"),
    "oceans": ("ocean", "coast", "coasts", "sea"),
    "borders": ("border", "neighbours", "neighbors", "next to", "adjacent to"),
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
# What people and spreadsheets write in a cell that they do not know, less its punctuation and spaces.
_UNKNOWN = re.compile(
    "(not|un)(known|sure|set|checked|clear)(yet)?|unk|na|null|nan|nil|undefined|tb[acd]|to(do|check|come)|"
    "tobe(determined|decided|confirmed|checked)|i?do(nt|not)know|dunno|idk|noidea|missing|blank|empty|pending|"
    "check|later|ref|value|xx+"
)
_NO_WORD = re.compile(r"[-–—_.…\s]+")
_HEDGE = re.compile(r"\?|\b(or|maybe|perhaps|probably|possibly|think|guess)\b", re.IGNORECASE)
FAULTS_SHOWN = 5


@dataclass(frozen=True)
class MapFile:
    rows: dict[Fact, list[int]]
    """Each fact, and the rows that state it."""
    parks: int
    left_out: tuple[str, ...] = ()
    """The headings of the columns that were not read."""
    notes: tuple[str, ...] = ()
    """In words: the cells that were taken as not known, and the colours that were spelt another way."""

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


def read_map(text: str, colours: Iterable[str] = ()) -> MapFile:
    """The facts that a map file states. BadInput names the rows that cannot be read or cannot be true.

    A colour keeps the spelling that it has in `colours`, or else its first.
    """
    rows: dict[Fact, list[int]] = defaultdict(list)
    noted: dict[str, list[int]] = defaultdict(list)
    parks, faults, words = set(), [], dict.fromkeys((*Board().colours, *colours))
    table, left_out = read_rows(text, COLUMNS)
    for number, cells in table:
        try:
            if not (name := cells.pop("park", None)):
                if cells:
                    raise BadInput("It names no park.")
                continue
            parks.add(park := find_park(name))
            for column, cell in cells.items():
                if _is_unknown(cell) and not (column == "colour" and cell.startswith("'")):
                    noted[f"{quoted(cell)} under {column} was taken as not known"].append(number)
                    continue
                for fact in _cell_facts(park, column, cell):
                    if fact.topic is Topic.COLOUR:
                        word = as_spelt(str(fact.value), words)
                        if word != fact.value:
                            noted[f"{quoted(cell)} was taken as {quoted(word)}"].append(number)
                        if len(words) <= 2 * COLOURS:  # with more, the file is refused anyway
                            words[word] = None
                        fact = replace(fact, value=word)
                    rows[fact].append(number)
        except BadInput as error:
            faults.append(f"Row {number}: {error}")
    notes = tuple(f"{note} ({numbered('row', numbers)})." for note, numbers in noted.items())
    found = MapFile(dict(rows), len(parks), tuple(left_out), notes)
    faults = faults or _disagreements(found)
    if faults:
        more = f" There are {len(faults) - FAULTS_SHOWN} more faults." if len(faults) > FAULTS_SHOWN else ""
        raise BadInput(" ".join(faults[:FAULTS_SHOWN]) + more)
    return found


def write_map(board: Board, *, geography: bool = False) -> str:
    """The owner's answers, as whole cells where a park is wholly known, and else as partial ones.

    With `geography`, all that follows helps to fill the cells, once every border and coast is known.
    """
    left = dict(board.answers)
    whole = geography and len((known := Coverage.of(board)).borders & known.coasts) == len(PARKS)
    cells: dict[str, dict[str, list[str]]] = {park: defaultdict(list) for park in PARKS}
    for park, row in cells.items():
        if (word := board.colour(park)) and (whole or board.fact(Topic.COLOUR, park)):
            row["colour"] = [f"'{word}" if _is_unknown(word) else word]  # a spreadsheet's mark for plain text
            left.pop(fact_id(Topic.COLOUR, park), None)
        for column, topic in (("oceans", Topic.COAST), ("borders", Topic.BORDER)):
            facts = {other: board.fact(topic, park, other) for other in _others(park, topic)}
            told = {o: f for o, f in facts.items() if f and f.source in (Source.OWNER, Source.RULEBOOK)}
            if whole or len(told) == len(facts):
                row[column] = [other for other, fact in facts.items() if fact and fact.value] or [NONE]
                for fact in told.values():
                    left.pop(fact.id, None)
    for column, meaning in PARTIAL.items():
        for park, other in sorted(f.subject for f in left.values() if (f.topic, f.value) == meaning):
            cells[park][column].append(other)
    header = [*WHOLE, *(column for column in PARTIAL if any(column in row for row in cells.values()))]
    return write_rows(
        [header, *([park, *("; ".join(row[column]) for column in header[1:])] for park, row in cells.items())]
    )


def _is_unknown(cell: str) -> bool:
    letters = re.sub(r"[\W_]", "", cell).casefold()
    return bool(_UNKNOWN.fullmatch(letters) or _NO_WORD.fullmatch(cell) or _HEDGE.search(cell))


def _cell_facts(park: str, column: str, cell: str) -> Iterator[Fact]:
    if column == "colour":
        yield Fact(Topic.COLOUR, (park,), colour_name(park, cell[1:] if _is_unknown(cell) else cell))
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
        some = list(map(str, colours))[: 2 * COLOURS]
        faults += [f"Are {quoted(one)} and {quoted(other)} one colour?" for one, other in doubtful(some)]
    if not faults:
        try:
            Board(found.facts)
        except Contradiction as clash:
            faults.append(found.blame(clash))
    return faults
