"""The piece of the board's photo that answers a question. Places are pixels of that photo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from companion.app import reveals
from companion.app.board import hints, photo
from companion.box import Box
from companion.box.board import board_picture
from companion.box.claims import Claim
from companion.box.ten_days.hands import Hand
from companion.ten_days import PARKS, Asks, Question
from companion.ten_days.facts import parse_fact_id

# Of the picture's width: the least that a crop shows; what it shows round its territories; and the clear rim
# round each, which keeps the veil off their borders. A sharp edge to that would pass for a border itself.
LEAST, MARGIN, RIM = 0.16, 0.018, 0.015
SHAPE = 1.5
UNPICTURED = (Asks.CARD, Asks.ORDER, Asks.COUNT, Asks.DRIVE)  # no photo of the board answers these


@dataclass(frozen=True)
class Ground:
    href: str
    width: int
    height: int
    pins: Mapping[str, tuple[float, float]]
    outlines: Mapping[str, Any]
    """These and the pins are fractions."""

    def shows(self, park: str) -> bool:
        return park in self.pins and photo.is_inside(*self.pins[park])


@dataclass(frozen=True)
class Crop:
    ground: Ground
    frame: tuple[float, float, float, float]
    """Left, top, width and height."""
    veil: str
    """An SVG path over all but the territories asked about."""
    marks: Mapping[str, tuple[float, float]]

    @property
    def feather(self) -> int:
        """How far the veil's edge is blurred."""
        return round(RIM * self.ground.width / 2)


def of_the_box(box: Box) -> Ground | None:
    stored = board_picture.get(box)
    if not (stored and stored.seen):
        return None
    beyond = photo.beyond(box, stored)
    pins = {park: (pin.x, pin.y) for park, pin in stored.pins.items() if park not in beyond}
    return Ground(reveals.chart(box, stored).href, stored.width, stored.height, pins, stored.seen["outlines"])


def of_a_claim(box: Box, claim: Claim[Hand]) -> Ground | None:
    """The picture that its hints come from."""
    if (own := claim.state.backdrop) and hints.own_survey(box, claim.state):
        return Ground(reveals.address(box, claim), own.width, own.height, own.pins, own.seen["outlines"])
    return of_the_box(box)


def answering(question: Question, ground: Ground | None) -> list[Crop]:
    """One crop, or one for each of two parks that need not lie together. None of a park that is not shown."""
    if ground is None or question.kind in UNPICTURED:
        return []
    parks = [park for park in parse_fact_id(question.id)[1] if park in PARKS]
    inside = all(map(ground.shows, parks))
    if not (inside and any(ground.outlines[park] for park in parks)):
        return []
    if question.kind is Asks.ALIKE:
        return [of(ground, [park], 1) for park in sorted(parks, key=question.text.find)]
    via = [question.proposed] if question.proposed in PARKS else []
    return [of(ground, [*parks, *map(str, via)])]


def of(ground: Ground, parks: Sequence[str], shape: float = SHAPE) -> Crop:
    size, unit = np.array([ground.width, ground.height]), ground.width
    pins = {park: np.array(ground.pins[park]) * size for park in parks}
    areas = [shapely.Polygon(np.array(ring) * size) for park in parks for ring in ground.outlines[park]]
    spots = [
        shapely.Point(at).buffer(unit * (RIM if ground.outlines[park] else 2.5 * RIM))
        for park, at in pins.items()
    ]
    clear = shapely.union_all([*(each.buffer(RIM * unit, 2) for each in areas), *spots])
    left, top, right, bottom = clear.bounds
    width = max(LEAST * unit, right - left + 2 * MARGIN * unit, shape * (bottom - top + 2 * MARGIN * unit))
    extent = np.array([width, width / shape])
    corner = ((np.array([left + right, top + bottom]) - extent) / 2).clip(
        np.minimum(0, (size - extent) / 2), np.maximum(size - extent, (size - extent) / 2)
    )
    rings = shapely.get_rings(shapely.get_parts(shapely.box(0, 0, *size).difference(clear).simplify(1)))
    veil = "".join("M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in ring.coords) + "Z" for ring in rings)
    x, y, wide, tall = np.concatenate([corner, extent]).round().tolist()
    return Crop(
        ground, (x, y, wide, tall), veil, {park: (round(at[0]), round(at[1])) for park, at in pins.items()}
    )
