"""A finished game as a poster: who won, who played, and the cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from companion.overlay.lettering import EXTRABOLD, shortened
from companion.overlay.markup import moved, rect, serialised, text
from companion.overlay.plane import Rect
from companion.overlay.png import rendered
from companion.overlay.poster import BORDER, HEAD, head
from companion.overlay.scene import document
from companion.ten_days import Outcome

WIDTH, MARGIN, PLACE, GAP, LINE = 1000, 40, 96, 16, 46
WIDTH_PX = 1080


@dataclass(frozen=True)
class Placing:
    name: str
    points: str
    won: bool


@dataclass(frozen=True)
class Column:
    heading: str
    lines: Sequence[tuple[str, str]]
    """Each is a card and its number."""


@dataclass(frozen=True)
class Scorecard:
    game: str
    headline: str
    places: Sequence[Placing]
    columns: Sequence[Column]


def scorecard_png(card: Scorecard) -> bytes:
    """The laptop's own fonts fill in for the scripts that ours lacks, since a name may be in any."""
    return rendered(serialised(scorecard(card)), WIDTH_PX, any_font=True)


def scorecard(card: Scorecard) -> Element:
    parts, y = [head(card.headline, card.game.upper(), Outcome.COMPLETE, WIDTH)], HEAD + MARGIN
    for place in card.places:
        parts.append(moved(1j * y, *_place(place)))
        y += PLACE + GAP
    for number, column in enumerate(card.columns):
        step = (WIDTH - MARGIN) / len(card.columns)
        parts.append(moved(complex(MARGIN + number * step, y + LINE), *_column(column, step - MARGIN)))
    y += LINE * max((len(column.lines) + 2 for column in card.columns), default=0) + GAP
    parts.append(rect(Rect(0, 0, WIDTH, y), fill="none", stroke="stop", stroke_width=5))
    parts.append(text("Kept by an unofficial companion.", complex(WIDTH / 2, y + 28), 16, fill="soft"))
    size = Rect(0, 0, WIDTH + 2 * BORDER, y + 14 + 2 * BORDER)
    return document(size, moved(complex(BORDER, BORDER), *parts))


def _place(place: Placing) -> Iterator[Element]:
    middle, left, right = 0.5j * PLACE, MARGIN + 28, WIDTH - MARGIN - 28
    frame = Rect(MARGIN, 0, WIDTH - MARGIN, PLACE)
    yield rect(frame, rx=16, fill="gold" if place.won else "disc", stroke="stop", stroke_width=3)
    yield text(shortened(place.name, 48, 600), left + middle, 48, fill="ink", text_anchor="start")
    yield text(place.points, right + middle, 60, fill="ink", font_weight=EXTRABOLD, text_anchor="end")
    if place.won:
        at = right - 150 * bool(place.points) + middle
        yield text("WON", at, 26, fill="ink", font_weight=EXTRABOLD, letter_spacing=4, text_anchor="end")


def _column(column: Column, width: float) -> Iterator[Element]:
    heading = shortened(column.heading.upper(), 26, width)
    yield text(heading, 0j, 24, fill="foot", font_weight=EXTRABOLD, text_anchor="start")
    for row, (name, number) in enumerate(column.lines, 1):
        at = 1j * LINE * row
        yield text(number, 44 + at, 28, fill="stop", font_weight=EXTRABOLD, text_anchor="end")
        yield text(shortened(name, 28, width - 62), 62 + at, 28, fill="ink", text_anchor="start")
