"""The key under the map. It explains what this picture shows, and no more."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from companion.overlay import glyphs, lettering
from companion.overlay.base_map import texture_id
from companion.overlay.inks import Tint
from companion.overlay.itinerary import Hop, Stop
from companion.overlay.markup import group, moved, path, rect, text
from companion.overlay.plane import Polyline, Rect
from companion.overlay.route_art import strokes
from companion.ten_days import Travel

SIZE, ROW, GAP, MARGIN = 27, 44, 30, 22
LONGEST_WORD = 240
SAMPLE = "SAMPLE BOARD"

Entry = tuple[Element, float, str]  # a picture that starts at the origin, its width, and its words


def _travel(stops: list[Stop], hops: list[Hop]) -> Iterator[Entry]:
    stretch = Polyline((44, 98))
    for by in Travel:
        if any(hop.by is by for hop in hops):
            line = group(*strokes(stretch, by, 0.9), fill="none")
            yield group(moved(16, glyphs.vehicle(by, by.value, "paper")), line), 100, by.value.title()
    if any(hop.leg and hop.open for hop in hops):
        dashes = path(
            "M0 0H56", stroke="soft", stroke_width=7, stroke_dasharray="13 8", stroke_linecap="butt"
        )
        yield dashes, 56, "Not confirmed"
    if any(hop.faulty for hop in hops) or any(stop.faulty for stop in stops):
        yield moved(17, glyphs.cross(), scale=0.8), 34, "Broken"


def _board(tints: Iterable[Tint]) -> Iterator[Entry]:
    swatch = Rect(0, -14, 42, 14)
    for tint in tints:
        layers = (
            rect(swatch, rx=5, fill=tint.colour, color=tint.colour, css="rv-lit"),
            rect(swatch, rx=5, fill=texture_id(tint)),
        )
        yield (
            group(*layers),
            42,
            lettering.shortened(tint.word[:1].upper() + tint.word[1:], SIZE, LONGEST_WORD),
        )
    yield path("M0 0H36", stroke="coast", stroke_width=2.5), 36, "Known border"
    yield path("M0 0H37", stroke="soft", stroke_width=3.5, stroke_dasharray="0.1 9"), 36, "Estimated border"


def sample_tag() -> tuple[Element, float]:
    width = lettering.width(SAMPLE, 23, lettering.EXTRABOLD) + 28
    name = text(SAMPLE, width / 2, 23, fill="on-gold", font_weight=lettering.EXTRABOLD)
    return group(rect(Rect(0, -17, width, 17), rx=7, fill="gold"), name), width


def _rows(entries: list[tuple[Element, float]], measure: float) -> list[list[tuple[Element, float]]]:
    rows: list[list[tuple[Element, float]]] = []
    for entry in entries:
        if not rows or sum(size + GAP for _, size in rows[-1]) + entry[1] > measure:
            rows.append([])
        rows[-1].append(entry)
    return rows


def legend(
    stops: list[Stop], hops: list[Hop], tints: Iterable[Tint] | None, width: float, *, sample: bool
) -> tuple[Element, float]:
    """The key, with its top left corner at the origin, and its height. Its rows are centred.

    `tints` is None on the owner's own picture, which needs no key.
    """
    entries = [sample_tag()] if sample else []
    for picture, size, words in (*_travel(stops, hops), *(() if tints is None else _board(tints))):
        name = text(words, size + 11, SIZE, fill="ink", text_anchor="start")
        entries.append((group(picture, name), size + 11 + lettering.width(words, SIZE)))
    # The narrowest measure that needs no more rows leaves no entry alone on the last.
    measures = range(round(width) - 2 * MARGIN, 300, -20)
    rows = min((_rows(entries, measure) for measure in reversed(measures)), key=len)
    parts = []
    for index, row in enumerate(rows):
        x = (width + GAP - sum(size + GAP for _, size in row)) / 2
        for element, size in row:
            parts.append(moved(complex(x, 12 + ROW * (index + 0.5)), element))
            x += size + GAP
    return group(*parts, css="rv-legend"), 24 + ROW * len(rows)
