"""A file of typed journeys: one a line, or a spreadsheet with a column for each day or one for all ten."""

import re
from pathlib import Path

from companion.errors import BadInput
from companion.formats.spreadsheet import cells_of, splittings
from companion.formats.text_files import read_lines
from companion.ten_days import DAYS, parse_journey

_NOT_A_JOURNEY = re.compile(r"#|```|sep=.$")
_DAY_HEADING = re.compile(r'[\s"]*+(?:day)?[\s_]*+(\d{1,2})[\s":.]*', re.IGNORECASE)
_JOURNEY_HEADING = re.compile(r'[\s"]*+(?:journeys?|days)[\s":]*', re.IGNORECASE)
_HINT_OF_A_HEADER = re.compile("10|journey|days", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\d{1,6}[.)]\s+")


def read_journeys(path: Path) -> list[tuple[int, str]]:
    """Each journey as typed, with its line number."""
    lines = [(number, line) for number, line in read_lines(path) if not _NOT_A_JOURNEY.match(line)]
    hinted = (line if _HINT_OF_A_HEADER.search(line) else "" for _, line in lines)
    headers = [
        (place, (delimiter, columns, len(cells)))
        for place, delimiter, cells in splittings(hinted)
        if (columns := _day_columns(cells))
    ]
    if headers:
        # The first with the most columns of days, since a title may say "Journeys" too.
        place, header = max(headers, key=lambda each: len(each[1][1]))
        # Only a header shows that the lines above it are a title, and not journeys gone wrong.
        above = [item for item in lines[:place] if _is_journey(item[1])]
        rows = [(number, row) for number, row in lines[place + 1 :] if row != lines[place][1]]
        lines = above + [(number, _in_day_order(row, *header)) for number, row in rows]
    if not lines:
        raise BadInput(f"{path} holds no journeys. Write one a line: ten cards, with commas between them.")
    return [(number, _LIST_NUMBER.sub("", line)) for number, line in lines]


def _day_columns(cells: list[str]) -> list[int]:
    """The columns that hold the days, in their order, if these cells are a header."""
    labels = map(_DAY_HEADING.fullmatch, cells)
    days = sorted((int(label[1]), column) for column, label in enumerate(labels) if label)
    if [day for day, _ in days] == list(range(1, DAYS + 1)):
        return [column for _, column in days]
    whole = [column for column, cell in enumerate(cells) if _JOURNEY_HEADING.fullmatch(cell)]
    return whole if len(whole) == 1 and not days and len(cells) < DAYS else []


def _in_day_order(row: str, delimiter: str, columns: list[int], width: int) -> str:
    """A row that does not fit the header is left as it is, to be judged or refused as typed."""
    cells = cells_of(row, delimiter)
    if columns != sorted(columns):  # as typed, its days would be judged in the wrong order
        cells += [""] * (width - len(cells))
    if not max(columns) < len(cells) <= width:
        return row
    return ", ".join(cells[column] for column in columns)


def _is_journey(line: str) -> bool:
    try:
        parse_journey(line)
    except BadInput:
        return False
    return True
