"""The journal as a spreadsheet: a row for each player of each game."""

import re
from collections.abc import Iterator

from companion.app.journal.words import TITLES
from companion.box import Box
from companion.box.journal import results
from companion.box.journal.results import JournalEntry
from companion.formats.spreadsheet import write_rows

HEADER = ("game", "date", "time", "title", "player", "won", "points", "players", "entered", "journey")
AT_ONCE = 500  # games to a read, so that the table never waits long to write
# Where the decimal mark is a comma, Excel begins a new cell at each semicolon.
_FORMULA_WITHIN = re.compile(r'(?<=;)(?=[ "]*[-=+@])')
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_READ_AS_TEXT = re.compile(rf"[$€£(.,]*\d|(true|false)$|{_MONTH}\W*\d|[#＝＋－＠]", re.IGNORECASE)


def as_csv(box: Box) -> bytes:
    """Newest first. Excel needs the byte order mark to read UTF-8."""
    return write_rows(_rows(box)).encode("utf-8-sig")


def _rows(box: Box) -> Iterator[tuple[str | int, ...]]:
    yield HEADER
    before = results.LAST_ID
    while entries := results.latest(box, AT_ONCE, before):
        for entry in entries:
            yield from _rows_of(entry)
        before = entries[-1].id


def _rows_of(entry: JournalEntry) -> Iterator[tuple[str | int, ...]]:
    played, when = entry.played, entry.created.astimezone()
    for seat in played.seats:
        yield (
            entry.id,
            when.date().isoformat(),
            "" if played.by_hand else when.strftime("%H:%M"),
            TITLES[played.title],
            _as_text(seat.name),
            int(seat.won),
            "" if seat.points is None else seat.points,
            len(played.seats),
            "by hand" if played.by_hand else "at the table",
            " > ".join(played.record.get("cards", ())),
        )


def _as_text(name: str) -> str:
    """Or 007 would become 7, and May 4 a date."""
    return "'" * bool(_NOT_READ_AS_TEXT.match(name)) + _FORMULA_WITHIN.sub("'", name)
