"""The owner's own board as a chart: a picture with a pin for each park."""

import cmath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from companion.overlay.chart import drawn_chart
from companion.overlay.markup import group, moved, path, rect, tag, trace
from companion.overlay.plane import Point, Polyline, Rect, heading, points_of, polygon
from companion.overlay.spacing import View
from companion.ten_days import geography

WIDTH = 1000  # as our own map's, so that marks and names have the same size on both
VEIL = 0.24  # enough to set the route and its names above any print; by eye, on the synthetic boards
REACH = 75  # how far from its pin a tap still means that park


@dataclass(frozen=True)
class Picture:
    href: str
    """A URL for a page, or a data URL for the poster."""
    sheet: Rect
    pins: Mapping[str, Point]
    cards: Mapping[int, tuple[Point, ...]] = field(default_factory=dict)
    """By day, the corners of each card that lies on the strip in this very picture."""
    window: str = ""
    """A path, in fractions of the picture, within which the table's camera may show itself in its place."""

    @classmethod
    def of(
        cls,
        href: str,
        width: int,
        height: int,
        pins: Mapping[str, Sequence[float]],
        cards: Mapping[int, Sequence[Sequence[float]]] | None = None,
        window: Sequence[Sequence[Sequence[float]]] = (),
    ) -> "Picture":
        """`pins`, `cards` and the rings of `window` are fractions of the width and the height."""
        sheet = Rect(0, 0, WIDTH, round(WIDTH * height / width))

        def place(at: Sequence[float]) -> Point:
            return complex(at[0] * sheet.width, at[1] * sheet.height)

        outlines = {day: tuple(map(place, corners)) for day, corners in (cards or {}).items()}
        rings = "".join("M" + " ".join(f"{x} {y}" for x, y in ring) + "Z" for ring in window)
        return cls(
            href, sheet, {park: sheet.nearest(place(at)) for park, at in pins.items()}, outlines, rings
        )

    def pin(self, park: str) -> Point:
        return self.pins[park]

    def voyage(self, start: str, end: str, ocean: str) -> Polyline | None:
        """Our map's lane, bent to these pins. The insets may lie anywhere, so none leads to them."""
        lane = drawn_chart().voyage(start, end, ocean)
        if lane is None or not {start, end} <= set(geography.mainland()):
            return None
        room = self.sheet.grown(-18)
        return Polyline(tuple(room.nearest(self._carried(point)) for point in lane.every(12)))

    def territory(self, park: str) -> str:
        """An outline of what lies nearer to this pin than to any other."""
        here = self.pins[park]
        cell = polygon(here + cmath.rect(REACH, cmath.tau * turn / 20) for turn in range(20))
        for other in self.pins.values():
            if 0 < abs(other - here) < 2 * REACH:
                halfway, away = (here + other) / 2, 3 * REACH * heading(other, here)
                cell &= polygon(halfway + away * corner for corner in (1j, 1 + 1j, 1 - 1j, -1j))
        return trace(Polyline(tuple(points_of(cell)[:-1]))) + "Z"

    def _carried(self, point: Point) -> Point:
        """A point of our map, moved as the parks around it are: by moving least squares."""
        ours = drawn_chart()
        pairs = [(ours.pin(park), self.pins[park]) for park in geography.mainland()]
        weighed = [(1 / (abs(a - point) ** 2 + 400) ** 2, a, b) for a, b in pairs]
        total = sum(weight for weight, _, _ in weighed)
        here = sum(weight * a for weight, a, _ in weighed) / total
        there = sum(weight * b for weight, _, b in weighed) / total
        spread = sum(weight * abs(a - here) ** 2 for weight, a, _ in weighed)
        turn = sum(weight * (b - there) * (a - here).conjugate() for weight, a, b in weighed) / spread
        return there + turn * (point - here)


def ground(picture: Picture, view: View, veil: float = VEIL) -> Element:
    sheet = picture.sheet
    image = tag(
        "image", href=picture.href, width=sheet.width, height=sheet.height, preserveAspectRatio="none"
    )
    if picture.window:
        image.attrib |= {"class": "rv-live", "data-window": picture.window}
    return moved(view.shift, image, rect(sheet, fill="halo", opacity=veil), scale=view.zoom)


def lights(picture: Picture, faulty: Collection[int]) -> Element:
    """A frame round each card on the strip, which `reveal.js` lights on its day."""
    frames = []
    for day, corners in picture.cards.items():
        outline = trace(Polyline(corners)) + "Z"
        glow = path(outline, fill="none", stroke="halo", stroke_width=8, opacity=0.8)
        frame = path(outline, fill="none", stroke="broken" if day in faulty else "gold", stroke_width=4.5)
        frames.append(group(glow, frame, css="rv-card", data_from=day))
    return group(*frames)
