"""What a route needs to know of a board's picture, and the chart of our own drawing."""

import json
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Protocol

from companion.overlay.plane import Point, Polyline, Rect, points_of, polygon, rounded

# Sheet units. Lanes pass 10 off the shore, and rounding a corner over this reach cuts less than that.
TURN_REACH = 18


class Chart(Protocol):
    """Any picture of a board, in units of its own."""

    @property
    def sheet(self) -> Rect: ...

    def pin(self, park: str) -> Point: ...

    def territory(self, park: str) -> str:
        """The outline of the park's part of the picture, as an SVG path."""

    def voyage(self, start: str, end: str, ocean: str) -> Polyline | None:
        """The way by water from one park's landing to another's; None where the picture has none."""


@dataclass(frozen=True)
class DrawnChart:
    """The file that `training/estimate_map.py` writes."""

    data: dict[str, Any]

    @property
    def sheet(self) -> Rect:
        return Rect(0, 0, *self.data["size"])

    def pin(self, park: str) -> Point:
        return complex(*self.data["parks"][park]["pin"])

    def territory(self, park: str) -> str:
        return str(self.data["parks"][park]["territory"])

    def middle(self, park: str) -> Point:
        """The centre of the territory's largest piece. Middles lie further apart than the parks do."""
        pieces = [polygon(ring) for ring in rings(self.territory(park))]
        return points_of(max(pieces, key=lambda piece: piece.area).centroid)[0] if pieces else self.pin(park)

    def voyage(self, start: str, end: str, ocean: str) -> Polyline | None:
        sea = self.data["seas"][ocean]
        first, last = sea["landings"].get(start), sea["landings"].get(end)
        if not first or not last:
            return None
        buoys = [complex(*buoy) for buoy in sea["buoys"]]
        way = _shortest(buoys, sea["lanes"], first["buoy"], last["buoy"])
        if way is None:
            return None
        return rounded([complex(*first["quay"]), *way, complex(*last["quay"])], TURN_REACH)


def rings(outline: str) -> list[list[Point]]:
    """The corners of each closed piece of an SVG path that has only straight lines."""
    numbers = (list(map(float, ring.split())) for ring in outline.replace("M", "").split("Z") if ring)
    return [list(map(complex, values[::2], values[1::2])) for values in numbers]


def _shortest(buoys: list[Point], lanes: list[list[int]], start: int, end: int) -> list[Point] | None:
    from scipy.sparse import csr_array  # only a boat pays for the import
    from scipy.sparse.csgraph import dijkstra

    lengths = [abs(buoys[a] - buoys[b]) for a, b in lanes]
    sea = csr_array((lengths, tuple(zip(*lanes, strict=True))), (len(buoys), len(buoys)))
    _, towards_end = dijkstra(sea, directed=False, indices=end, return_predecessors=True)
    way = [start]
    while way[-1] != end:
        if towards_end[way[-1]] < 0:
            return None
        way.append(towards_end[way[-1]])
    return [buoys[buoy] for buoy in way]


@cache
def drawn_chart() -> DrawnChart:
    file = resources.files("companion.overlay") / "data" / "map.json"
    return DrawnChart(json.loads(file.read_text(encoding="utf-8")))
