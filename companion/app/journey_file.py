"""A file of typed journeys: one a line, or a spreadsheet with a column for each day."""

import csv
import re
from pathlib import Path

from companion.app.text_files import read_lines
from companion.box.spreadsheet import DELIMITERS
from companion.errors import BadInput
from companion.ten_days import DAYS, parse_journey

_NOT_A_JOURNEY = re.compile(r"#|```|sep=.$")
_DAY_HEADING = re.compile(r'[\s"]*+(?:day)?[\s_]*+(\d{1,2})[\s":.]*', re.IGNORECASE)


def read_journeys(path: Path) -> list[tuple[int, str]]:
    """Each journey as typed, with its line number."""
    lines = [(number, line) for number, line in read_lines(path) if not _NOT_A_JOURNEY.match(line)]
    for place, (_, line) in enumerate(lines):
        if header := _header(line):
            # Only a header shows that the lines above it are a title, and not journeys gone wrong.
            above = [item for item in lines[:place] if _is_journey(item[1])]
            rows = [(number, row) for number, row in lines[place + 1 :] if row != line]
            lines = above + [(number, _in_day_order(row, *header)) for number, row in rows]
            break
    if not lines:
        raise BadInput(f"{path} holds no journeys. Write one a line: ten cards, with commas between them.")
    return lines


def _header(line: str) -> tuple[str, list[int], int] | None:
    """The delimiter, each day's column and the number of columns, if this line heads ten days."""
    if "10" not in line:
        return None
    for delimiter in DELIMITERS:
        cells = [_DAY_HEADING.fullmatch(cell) for cell in line.rstrip(delimiter).split(delimiter)]
        days = sorted((int(cell[1]), column) for column, cell in enumerate(cells) if cell)
        if [day for day, _ in days] == list(range(1, DAYS + 1)):
            return delimiter, [column for _, column in days], len(cells)
    return None


def _in_day_order(row: str, delimiter: str, columns: list[int], width: int) -> str:
    """A row that does not fit the header is left as it is, to be judged or refused as typed."""
    try:
        cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return row
    if columns != sorted(columns):  # as typed, its days would be judged in the wrong order
        cells += [""] * (width - len(cells))
    if len(cells) <= max(columns) or any(cell.strip() for cell in cells[width:]):
        return row
    return ", ".join(cells[column] for column in columns)


def _is_journey(line: str) -> bool:
    try:
        parse_journey(line)
    except BadInput:
        return False
    return True
