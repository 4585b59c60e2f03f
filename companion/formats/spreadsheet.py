"""CSV as spreadsheets and people save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.errors import BadInput
from companion.ten_days.wording import listed, quoted

DELIMITERS = "\t;,|"
MOST_ROWS, MOST_CHARACTERS = 5000, 500_000  # there are 63 parks, and room for notes
HEADINGS_SHOWN = 5
_FORMULA_SIGNS = ("=", "+", "-", "@")
_END = "\uffff"  # not a character, so no text holds it

Row = tuple[int, dict[str, str]]


def splittings(lines: Iterable[str]) -> Iterator[tuple[int, str, list[str]]]:
    """Each line's place, and its cells by each delimiter that it holds, the commonest first.

    The caller takes the first that it knows for a header, and with it that delimiter.
    """
    for place, line in enumerate(lines):
        held = sorted((each for each in DELIMITERS if each in line), key=line.count, reverse=True)
        yield from ((place, delimiter, cells_of(line, delimiter)) for delimiter in held or DELIMITERS[0])


def cells_of(line: str, delimiter: str) -> list[str]:
    """Without the empty ones at the end."""
    try:
        cells = [
            cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        ]
    except csv.Error:
        return [line]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def read_rows(text: str, columns: Mapping[str, Sequence[str]]) -> tuple[list[Row], list[str]]:
    """Each filled row's number and its cells by column; and the headings of the columns that were left out.

    `columns` gives each column's other headings. The header is the first row that has the first column and
    another; rows above it are a title. An unknown heading that looks misspelt is refused.
    """
    filled = len(text.rstrip(f"{DELIMITERS} \n"))  # a spreadsheet may save a million empty rows
    text = text[:filled] + text[filled:].partition("\n")[0]
    if text.count("\n") > MOST_ROWS or len(text) > MOST_CHARACTERS:
        raise BadInput(f"It is too long: the limit is {MOST_ROWS:,} rows and {MOST_CHARACTERS:,} characters.")
    header, found, body = _table(text, columns)
    left_out = [
        heading or f"column {place + 1}"
        for place, heading in enumerate(header)
        if not found[place] and (heading or any(any(cells[place : place + 1]) for _, cells in body))
    ]
    rows = [
        (number, {column: cell for column, cell in zip(found, cells, strict=False) if column and cell})
        for number, cells in body
    ]
    return rows, left_out


def write_rows(rows: Iterable[Sequence[str | int]]) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula; reading removes it."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_no_formula, row) for row in rows)
    return text.getvalue()


def _no_formula(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(_FORMULA_SIGNS) else cell


def _table(
    text: str, columns: Mapping[str, Sequence[str]]
) -> tuple[list[str], list[str | None], list[tuple[int, list[str]]]]:
    """The header, the column that each of its cells names, and the rows below."""
    headings = {_heading(name): column for column, others in columns.items() for name in (column, *others)}
    key, unknown = next(iter(columns)), list[str]()
    for place, delimiter, cells in splittings(lines := text.split("\n")):
        found = [headings.get(_heading(cell)) if cell else None for cell in cells]
        if key in found and len(set(found) - {None}) > 1:
            # From here a cell may hold several lines, and rows are counted as a spreadsheet counts them.
            rows = _split("\n".join(lines[place:]), delimiter, place + 1)
            _, cells = next(rows)
            found = [headings.get(_heading(cell)) for cell in cells]
            _check_header(cells, found, headings)
            return cells, found, list(_body(rows, cells, found, delimiter))
        if key in found and not unknown:
            unknown = [quoted(cell) for cell in cells if cell and _heading(cell) not in headings]
    other = f" No column is called {listed(unknown[:HEADINGS_SHOWN], 'or')}." if unknown else ""
    raise BadInput(
        f"There is no header row.{other} The file needs one such as: {','.join(list(columns)[:4])}"
    )


def _split(text: str, delimiter: str, number: int) -> Iterator[tuple[int, list[str]]]:
    # An unclosed quotation mark swallows the rest of the file, and _END with it.
    lines = io.StringIO(f"{text.replace(_END, '')}\n{_END}", newline=None)
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield number, [cell and _plain(cell) for cell in cells]
            number += 1
    except csv.Error:  # its one complaint about text that has passed this far
        raise BadInput(
            f"Row {number} has a cell of over {csv.field_size_limit():,} characters, which is the limit. "
            "Shorten it, or close its quotation marks."
        ) from None
    raise BadInput(f"Row {number} cannot be read. Check its quotation marks.")


def _body(
    rows: Iterator[tuple[int, list[str]]], header: list[str], found: list[str | None], delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    width = max(place for place, cell in enumerate(header, 1) if cell or place == 1)
    for number, cells in rows:
        if not any(cells) or cells[0].startswith(("#", "```")) or cells[:width] == header[:width]:
            continue
        if any(cells[width:]):
            # A list typed without quotation marks spills over, and only in the last column is that clear.
            if found[width - 1] != "borders":
                raise BadInput(
                    f"Row {number} has more cells than the header. "
                    f"Put quotation marks around a cell that holds {delimiter!r}."
                )
            cells[width - 1] = ";".join(filter(None, cells[width - 1 :]))
        yield number, cells[:width]


def _check_header(cells: list[str], found: list[str | None], headings: Mapping[str, str]) -> None:
    from rapidfuzz import fuzz, process  # typed journeys do not pay for the import

    if twice := sorted({column for column in found if column and found.count(column) > 1}):
        raise BadInput(f"The header has {listed(twice)} twice. Keep one column of each.")
    for cell, column in zip(cells, found, strict=True):
        if not column and (
            close := process.extractOne(_heading(cell), list(headings), scorer=fuzz.ratio, score_cutoff=75)
        ):
            raise BadInput(f"No column is called {quoted(cell)}. Did you mean {headings[close[0]]}?")


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).casefold()


def _plain(cell: str) -> str:
    cell = re.sub(r"[^\S\n]+", " ", re.sub("[\u200b-\u200f\ufeff]", "", cell)).strip()
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA_SIGNS) else cell
