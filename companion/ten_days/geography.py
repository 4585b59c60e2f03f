"""The estimated map. It proposes answers, and rules out only what is beyond doubt."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from companion.ten_days import rulebook
from companion.ten_days.cards import data_file
from companion.ten_days.facts import Topic, fact_id

# Three steps forbade a true border on 155 of 240 simulated boards, four steps on 2.
TOO_FAR_TO_BORDER = 4


def neighbours(park: str) -> tuple[str, ...]:
    """The parks whose cells touch this one's on the estimated map."""
    return tuple(_cells()[park]["neighbours"])


def oceans(park: str) -> tuple[str, ...]:
    """The oceans that this park's cell touches on the estimated map."""
    return tuple(_cells()[park]["oceans"])


@cache
def mainland() -> tuple[str, ...]:
    """The parks of the lower 48 states."""
    return tuple(park for park, cell in _cells().items() if cell["land"] == "lower48")


def steps(a: str, b: str) -> int | None:
    """Borders crossed from one to the other on the estimated map; None if no path joins them."""
    return _steps_from(a).get(b)


def cannot_border(a: str, b: str) -> bool:
    return _cells()[a]["land"] != _cells()[b]["land"] or (steps(a, b) or 0) >= TOO_FAR_TO_BORDER


def cannot_touch(park: str, ocean: str) -> bool:
    return not any(_thought_to_touch(near, ocean) for near in (park, *neighbours(park)))


def _thought_to_touch(park: str, ocean: str) -> bool:
    """The rulebook takes Sequoia to the sea, though its estimated cell lies inland."""
    key = fact_id(Topic.COAST, park, ocean)
    told = rulebook.STATED.get(key) or rulebook.INFERRED.get(key)
    return ocean in oceans(park) or bool(told and told.value)


@cache
def _cells() -> Mapping[str, Any]:
    cells: Mapping[str, Any] = json.loads(data_file("estimate.json"))["parks"]
    return cells


@cache
def _steps_from(start: str) -> Mapping[str, int]:
    reached, queue = {start: 0}, [start]
    for park in queue:
        for near in neighbours(park):
            if near not in reached:
                reached[near] = reached[park] + 1
                queue.append(near)
    return reached
