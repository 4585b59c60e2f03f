"""Places names so that none touches another, a pin, or the edge, and few lie across the route."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from companion.overlay import lettering
from companion.overlay.plane import Box, Disc, Line, Point, heading

# What a place costs, in units of distance from the pin. Chosen by eye on journeys through Utah.
COST_OF_COVERING_ROUTE = 16  # for each sample of the route; they lie about 8 units apart
COST_OF_LEADER = 30
COST_OF_LEADER_CROSSING = 45  # for each sample of the leader that lies on something
COST_OF_SECOND_LINE = 5
COST_OF_DOUBT = 26  # a label with no leader that stands as near to another pin

GAPS = (3, 22, 40, 62, 90, 125, 170, 230, 300, 390, 500, 640)
DIRECTIONS = 24


@dataclass(frozen=True)
class Label:
    lines: tuple[str, ...]
    size: float
    box: Box
    leader: Line | None = None


def _extent(lines: Sequence[str], size: float, spacing: float = 0) -> tuple[float, float]:
    """Wide and high enough for the letters' halo too."""
    width = max(lettering.width(line, size, spacing=spacing) for line in lines)
    return width + 0.3 * size, size * (lettering.LEADING * len(lines) + 0.2)


def _beside(pin: Disc, gap: float, turn: float, width: float, height: float) -> Box:
    """The box that stands `gap` from the pin; it slides round the pin as `turn` goes from 0 to 1."""
    way = cmath.rect(1, 2 * math.pi * turn)
    touch = pin.centre + way * (pin.radius + gap)
    slide = complex(max(-1, min(1, 2.5 * way.real)) * width, max(-1, min(1, 2.5 * way.imag)) * height)
    return Box.around(touch + slide / 2, width, height)


@dataclass
class Page:
    """The frame, and what lies on it so far."""

    frame: Box
    pins: list[Disc]
    route: list[Point]
    boxes: list[Box] = field(default_factory=list)
    leaders: list[Point] = field(default_factory=list)

    def is_free(self, box: Box) -> bool:
        if not self.frame.encloses(box) or any(box.overlaps(other) for other in self.boxes):
            return False
        return not any(pin.touches(box) for pin in self.pins)

    def covered(self, box: Box) -> int:
        return sum(map(box.has, self.route)) + 3 * sum(map(box.has, self.leaders))

    def name(self, pin: Disc, words: str, size: float) -> Label | None:
        """The best place for a name that must be shown. None only if the whole frame is full."""
        best, least = None, math.inf
        for cost, lines, box, led in _places(pin, words, size, GAPS):
            if cost < least and self.is_free(box):
                leader = _leader(pin, box) if led else None
                cost += COST_OF_COVERING_ROUTE * self.covered(box) + self._confusion(pin, box, leader)
                if cost < least:
                    best, least = Label(lines, size, box, leader), cost
        return self._keep(best) if best else None

    def aside(self, pin: Disc, words: str, size: float) -> Label | None:
        """A place right beside the pin for a name that may be left out."""
        for _, lines, box, _ in sorted(_places(pin, words, size, GAPS[:1]), key=lambda place: place[0]):
            if self.is_free(box) and not self.covered(box.grown(4)):
                return self._keep(Label(lines, size, box))
        return None

    def caption(self, at: Point, lines: tuple[str, ...], size: float, spacing: float) -> Label | None:
        """Words that have one place, and are left out if it is taken."""
        box = Box.around(at, *_extent(lines, size, spacing))
        return self._keep(Label(lines, size, box)) if self.is_free(box) and not self.covered(box) else None

    def _keep(self, label: Label) -> Label:
        self.boxes.append(label.box)
        self.leaders.extend(label.leader.every(8) if label.leader else ())
        return label

    def _confusion(self, pin: Disc, box: Box, leader: Line | None) -> float:
        others = [other for other in self.pins if other != pin]
        if leader is None:
            return COST_OF_DOUBT * sum(other.touches(box.grown(7)) for other in others)
        return COST_OF_LEADER_CROSSING * sum(
            any(abs(point - other.centre) < other.radius + 2 for other in others)
            or any(other.has(point) for other in self.boxes)
            for point in leader.every(10)
        )


def _leader(pin: Disc, box: Box) -> Line:
    end = box.grown(-2).nearest(pin.centre)
    return Line((pin.centre + heading(pin.centre, end) * pin.radius, end))


def _places(
    pin: Disc, words: str, size: float, gaps: Sequence[float]
) -> Iterator[tuple[float, tuple[str, ...], Box, bool]]:
    """Each candidate's own cost, its lines, its box, and whether it needs a leader; the nearest first."""
    shapes = [(lines, _extent(lines, size)) for lines in dict.fromkeys([(words,), lettering.halved(words)])]
    for gap in gaps:
        led = gap > GAPS[0]
        for lines, (width, height) in shapes:
            cost = gap + COST_OF_LEADER * led + COST_OF_SECOND_LINE * (len(lines) - 1) + width / size
            for step in range(DIRECTIONS):
                askew = 4 * bool(step % (DIRECTIONS // 4))
                yield cost + askew, lines, _beside(pin, gap, step / DIRECTIONS, width, height), led
