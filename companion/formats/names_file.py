"""A deck's names: one a line, or a column of a spreadsheet. A name may hold commas."""

import re
from collections.abc import Sequence

from companion.errors import BadInput
from companion.formats.spreadsheet import DELIMITERS, cells_of, splittings

TITLE_LINES = 8  # how far down a header may be
_NOT_A_NAME = re.compile(r"#\s|```|sep=.?$")
_HEADING = re.compile(r"(card[ _]?)?(names?|titles?)|cards?", re.IGNORECASE)
# In a plain list, CARD or NAME may well be a card.
_CLEAR_HEADING = re.compile(r"(card[ _]?)?names?:|card[ _]names?|cards:", re.IGNORECASE)
_TIGHT_COMMA = re.compile(r"\D,\S|,[^\s\d]")  # within a name, a comma has a space after it, or is in a number
_BULLET = re.compile(r"([-*•]|\d{1,4}[.)])\s+")


def names_in(lines: Sequence[str], *, spreadsheet: bool) -> list[str]:
    """In order, each once. `lines` are not blank, and `spreadsheet` says that the file is called one."""
    lines = [line for line in lines if not _NOT_A_NAME.match(line)]
    cells = _under_heading(lines, spreadsheet)
    if cells is None:
        cells = _without_heading(lines)
    if all(map(_BULLET.match, cells)):
        cells = [_BULLET.sub("", cell, count=1) for cell in cells]
    names: dict[str, str] = {}
    for cell in cells:
        if name := re.sub("[‘’]", "'", " ".join(cell.split())):
            names.setdefault(name.casefold(), name)
    return list(names.values())


def _under_heading(lines: list[str], spreadsheet: bool) -> list[str] | None:
    for place, delimiter, header in splittings(lines[:TITLE_LINES]):
        line, below = lines[place], [each for each in lines[place + 1 :] if each != lines[place]]
        columns = [at for at, cell in enumerate(header) if _HEADING.fullmatch(cell)]
        divided = spreadsheet or delimiter != "," or all(delimiter in each for each in below)
        if len(header) > 1 and columns and divided:
            column = min(columns, key=lambda at: "name" not in header[at].casefold())
            return [cell for each in below for cell in cells_of(each, delimiter)[column : column + 1]]
        heading = _whole(line)
        named = _HEADING.fullmatch(heading) and (place == 0 or "name" in heading.casefold())
        if _CLEAR_HEADING.fullmatch(heading) or (spreadsheet and named):
            return list(map(_whole, below))
    return None


def _without_heading(lines: list[str]) -> list[str]:
    for delimiter in DELIMITERS:
        rows = [[cell for cell in cells_of(line, delimiter) if cell] for line in lines]
        if not rows or min(map(len, rows)) < 2:
            continue
        if len(rows) == 1 and (delimiter != "," or len(rows[0]) > 2):
            return rows[0]
        words = [[cell for cell in row if not cell.isdecimal()] for row in rows]
        if len(rows) > 1 and all(len(row) == 1 for row in words):  # beside row numbers or counts
            return [row[0] for row in words]
        saved_as_columns = len(rows) > 1 and all(map(_TIGHT_COMMA.search, lines))
        if delimiter != "," or min(map(len, rows)) > 2 or saved_as_columns:
            raise BadInput(
                "It has several columns and no header. Put “name” above the names, or write one name a line."
            )
    return list(map(_whole, lines))


def _whole(line: str) -> str:
    """Without a spreadsheet's empty columns, and the quotation marks that it puts around a comma."""
    line = line.strip(",; \t")
    quoted = line[:1] == line[-1:] == '"' and '"' not in line[1:-1].replace('""', "")
    return line[1:-1].replace('""', '"') if quoted else line
