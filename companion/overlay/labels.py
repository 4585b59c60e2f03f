"""Places names so that none touches another, a pin, or the edge, and few lie across the route."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from companion.overlay import lettering
from companion.overlay.plane import Disc, Point, Polyline, Rect, heading

# What a place costs, in units of distance from the pin. Chosen by eye on journeys through Utah.
COST_OF_COVERING_ROUTE = 16  # for each sample of the route; they lie about 8 units apart
COST_OF_LEADER = 25
COST_OF_NUMBER = 22
COST_OF_CORNER = 10
COST_OF_LEADER_CROSSING = 45  # for each sample of the leader that lies on something
COST_OF_SECOND_LINE = 5
COST_OF_DOUBT = 40  # for each other pin within DOUBTFUL_GAP of the label
COST_OF_NO_PLACE = 100_000

GOOD_ENOUGH = 30
DOUBTFUL_GAP = 8
TRIES = 6
MOST_NAMES_TO_RETRY = 12  # more is no journey, and would take seconds
GAPS = (3, 22, 40, 62, 90, 125, 170, 230, 300, 390, 500, 640)
DIRECTIONS = 24


@dataclass(frozen=True)
class Wish:
    """A name that must be shown. Where it might be taken for another pin's, it starts with `prefix`."""

    pin: Disc
    words: str
    size: float
    prefix: str = ""


@dataclass(frozen=True)
class Label:
    lines: tuple[str, ...]
    size: float
    box: Rect
    leader: Polyline | None = None
    cost: float = 0


def _extent(lines: Sequence[str], size: float, spacing: float = 0) -> tuple[float, float]:
    """Wide and high enough for the letters' halo too."""
    width = max(lettering.width(line, size, spacing=spacing) for line in lines)
    return width + 0.3 * size, size * (lettering.LEADING * len(lines) + 0.2)


def _beside(pin: Disc, gap: float, turn: float, width: float, height: float) -> Rect:
    """The box that stands `gap` from the pin; it slides round the pin as `turn` goes from 0 to 1."""
    way = cmath.rect(1, 2 * math.pi * turn)
    touch = pin.centre + way * (pin.radius + gap)
    slide = complex(max(-1, min(1, 2.5 * way.real)) * width, max(-1, min(1, 2.5 * way.imag)) * height)
    return Rect.around(touch + slide / 2, width, height)


@dataclass
class Room:
    """The frame, and what lies on it so far."""

    frame: Rect
    pins: list[Disc]
    route: list[Point]
    boxes: list[Rect] = field(default_factory=list)
    leaders: list[Point] = field(default_factory=list)

    def is_free(self, box: Rect) -> bool:
        if not self.frame.encloses(box) or any(box.overlaps(other) for other in self.boxes):
            return False
        return not any(pin.touches(box) for pin in self.pins)

    def covered(self, box: Rect) -> int:
        return box.count(self.route) + 3 * box.count(self.leaders)

    def names(self, wishes: Sequence[Wish]) -> list[Label | None]:
        """A place for each name, or None if the frame is full. Who fares worst goes first in the next try."""
        order, tries = list(range(len(wishes))), []
        for _ in range(TRIES if len(wishes) <= MOST_NAMES_TO_RETRY else 1):
            trial = replace(self, boxes=list(self.boxes), leaders=list(self.leaders))
            labels = {i: trial._name(wishes[i]) for i in order}
            costs = {i: label.cost if label else COST_OF_NO_PLACE for i, label in labels.items()}
            tries.append((sum(costs.values()), [labels[i] for i in range(len(wishes))]))
            if max(costs.values(), default=0) < GOOD_ENOUGH:
                break
            order.insert(0, order.pop(order.index(max(order[1:] or order, key=costs.__getitem__))))
        best = min(tries, key=lambda attempt: attempt[0])[1]
        return [label and self._keep(label) for label in best]

    def aside(self, pin: Disc, words: str, size: float) -> Label | None:
        """A place right beside the pin for a name that may be left out."""
        for _, lines, box in _places(pin, words, size, GAPS[0]):
            if self.is_free(box) and not self.covered(box.grown(4)):
                return self._keep(Label(lines, size, box))
        return None

    def caption(self, at: Point, lines: tuple[str, ...], size: float, spacing: float) -> Label | None:
        """Words that have one place, and are left out if it is taken."""
        box = Rect.around(at, *_extent(lines, size, spacing))
        return self._keep(Label(lines, size, box)) if self.is_free(box) and not self.covered(box) else None

    def _keep(self, label: Label) -> Label:
        self.boxes.append(label.box)
        self.leaders.extend(label.leader.every(8) if label.leader else ())
        return label

    def _name(self, wish: Wish) -> Label | None:
        others = [pin for pin in self.pins if pin != wish.pin]
        best, least = None, math.inf
        for gap, prefix in ((GAPS[0], ""), *((gap, wish.prefix) for gap in GAPS)):
            led = gap > GAPS[0]
            base = gap + COST_OF_LEADER * led + COST_OF_NUMBER * bool(prefix)
            if base >= least:
                break
            for own, lines, box in _places(wish.pin, prefix + wish.words, wish.size, gap):
                if base + own >= least or not self.is_free(box):
                    continue
                leader = _leader(wish.pin, box) if led else None
                near = box.grown(DOUBTFUL_GAP)
                rivals = sum(pin.touches(near) for pin in others)
                cost = base + own + COST_OF_COVERING_ROUTE * self.covered(box)
                cost += rivals * COST_OF_DOUBT * (0.2 if prefix else 1)
                if leader and cost < least:
                    cost += COST_OF_LEADER_CROSSING * self._crossings(leader, others)
                if cost < least:
                    best, least = Label(lines, wish.size, box, leader, cost), cost
        return best and self._keep(best)

    def _crossings(self, leader: Polyline, pins: Sequence[Disc]) -> int:
        return sum(
            any(abs(point - pin.centre) < pin.radius + 2 for pin in pins)
            or any(box.has(point) for box in self.boxes)
            for point in leader.every(10)
        )


def _leader(pin: Disc, box: Rect) -> Polyline:
    end = box.grown(-2).nearest(pin.centre)
    return Polyline((pin.centre + heading(pin.centre, end) * pin.radius, end))


@lru_cache(maxsize=256)
def _places(pin: Disc, words: str, size: float, gap: float) -> list[tuple[float, tuple[str, ...], Rect]]:
    """Each place at this gap from the pin: its own cost, its lines and its box; cheapest first."""
    places = []
    for lines in dict.fromkeys([(words,), lettering.halved(words)]):
        width, height = _extent(lines, size)
        cost = COST_OF_SECOND_LINE * (len(lines) - 1) + width / size
        for step in range(DIRECTIONS):
            askew = COST_OF_CORNER * abs(math.sin(4 * math.pi * step / DIRECTIONS))
            places.append((cost + askew, lines, _beside(pin, gap, step / DIRECTIONS, width, height)))
    return sorted(places, key=lambda place: place[0])
