"""Frames a route, and parts the stops that would lie on each other."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from companion.overlay.plane import Point, Rect, heading

# Any closer, and too little coast is in view to tell where in the country one is.
CLOSEST_ZOOM = 3.4
# Any less gains little, and cuts off a coast or an inset.
LEAST_ZOOM = 1.3
ROUNDS = 240
GOLDEN_ANGLE = 2.399963


@dataclass(frozen=True)
class View:
    """Takes a point of the chart to the frame."""

    zoom: float
    shift: Point

    def __call__(self, point: Point) -> Point:
        return point * self.zoom + self.shift


def framing(points: Sequence[Point], sheet: Rect, margin: Point) -> View:
    """The closest view of the points that shows nothing beyond the sheet, in a frame of the sheet's size."""
    if not points:
        return View(1, 0)
    held = Rect.holding(points)
    across = (sheet.width - 2 * margin.real) / max(held.width, 1)
    down = (sheet.height - 2 * margin.imag) / max(held.height, 1)
    zoom = min(CLOSEST_ZOOM, across, down) if min(across, down) >= LEAST_ZOOM else 1
    shifts = Rect(sheet.width * (1 - zoom), sheet.height * (1 - zoom), 0, 0)
    return View(zoom, shifts.nearest(sheet.centre - held.centre * zoom))


def strung(places: Sequence[Point | None], frame: Rect, step: float) -> list[Point]:
    """Gives each stop that is on no map a place in the chain, between or beside those that are."""
    known = {i: place for i, place in enumerate(places) if place is not None}
    found = []
    for i in range(len(places)):
        before = max((k for k in known if k <= i), default=None)
        after = min((k for k in known if k >= i), default=None)
        if before is not None and after is not None:
            part = (i - before) / (after - before) if after != before else 0
            aside = -1j * heading(known[before], known[after]) * step * 2 * part * (1 - part)
            found.append(known[before] + (known[after] - known[before]) * part + aside)
        elif (anchor := after if before is None else before) is not None:
            # Outwards from the rest of the route, and curling, so that a long tail stays in the frame.
            away = heading(sum(known.values()) / len(known), known[anchor])
            steps = range(abs(i - anchor))
            turn = 0.5 if i > anchor else -0.5
            found.append(known[anchor] + sum(away * cmath.rect(step, turn * (n + 1)) for n in steps))
        else:
            found.append(frame.centre + cmath.rect(frame.height * 0.3, 3.5 + 5.6 * i / len(places)))
    return found


def parted(
    homes: Sequence[Point], distances: dict[tuple[int, int], float], least: float, room: Rect
) -> list[Point]:
    """Places near `homes`, each pair at least `least` apart, or what `distances` asks for that pair."""
    # The nudge parts two visits to one park, the same way every time.
    places = [room.nearest(home + cmath.rect(0.01, GOLDEN_ANGLE * i)) for i, home in enumerate(homes)]
    for turn in range(ROUNDS):
        # The stops swell slowly, which keeps them in their order from west to east and north to south.
        swell = min(1, (turn + 1) / (0.6 * ROUNDS))
        pull = 0.02 * (1 - swell)
        places = [place + (home - place) * pull for place, home in zip(places, homes, strict=True)]
        for a, b in combinations(range(len(places)), 2):
            lack = swell * distances.get((a, b), least) - abs(places[b] - places[a])
            if lack > 0:
                # Pushing a little askew lets a row of stops that is pressed against the edge buckle.
                push = heading(places[a], places[b]) * cmath.rect(lack / 2, 0.002)
                places[a], places[b] = places[a] - push, places[b] + push
        places = [room.nearest(place) for place in places]
    return places
