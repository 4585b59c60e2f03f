"""What a route needs to know of a board's picture, and the chart of our own drawing."""

import heapq
import json
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Protocol

from companion.overlay.plane import Box, Line, Point, rounded

# Sheet units. Lanes pass 10 off the shore, and rounding a corner over this reach cuts less than that.
TURN_REACH = 18


class Chart(Protocol):
    """Any picture of a board, in units of its own."""

    @property
    def sheet(self) -> Box: ...

    def pin(self, park: str) -> Point: ...

    def territory(self, park: str) -> str:
        """The outline of the park's part of the picture, as an SVG path."""

    def voyage(self, start: str, end: str, ocean: str) -> Line | None:
        """The way by water from one park's landing to another's; None where the picture has none."""


@dataclass(frozen=True)
class DrawnChart:
    """The file that `training/estimate_map.py` writes."""

    data: dict[str, Any]

    @property
    def sheet(self) -> Box:
        return Box(0, 0, *self.data["size"])

    def pin(self, park: str) -> Point:
        return complex(*self.data["parks"][park]["pin"])

    def territory(self, park: str) -> str:
        return str(self.data["parks"][park]["territory"])

    def voyage(self, start: str, end: str, ocean: str) -> Line | None:
        sea = self.data["seas"][ocean]
        first, last = sea["landings"].get(start), sea["landings"].get(end)
        if not first or not last:
            return None
        buoys = [complex(*buoy) for buoy in sea["buoys"]]
        way = _shortest(buoys, sea["lanes"], first["buoy"], last["buoy"])
        if way is None:
            return None
        return rounded([complex(*first["quay"]), *way, complex(*last["quay"])], TURN_REACH)


def _shortest(buoys: list[Point], lanes: list[list[int]], start: int, end: int) -> list[Point] | None:
    links: list[list[int]] = [[] for _ in buoys]
    for a, b in lanes:
        links[a].append(b)
        links[b].append(a)
    queue, reached = [(0.0, [start])], set()
    while queue:
        sailed, way = heapq.heappop(queue)
        here = way[-1]
        if here == end:
            return [buoys[buoy] for buoy in way]
        if here not in reached:
            reached.add(here)
            for buoy in set(links[here]) - reached:
                heapq.heappush(queue, (sailed + abs(buoys[buoy] - buoys[here]), [*way, buoy]))
    return None


@cache
def drawn_chart() -> DrawnChart:
    file = resources.files("companion.overlay") / "data" / "map.json"
    return DrawnChart(json.loads(file.read_text(encoding="utf-8")))
