"""The five land masses, each cut into the Voronoi cells of its parks."""

import csv
from dataclasses import dataclass
from pathlib import Path

import shapely
from companion.training.atlas import Albers, read_topojson
from shapely import MultiPoint, Point, Polygon
from shapely.geometry.base import BaseGeometry

# Cells reach this far beyond the outline, so that the island parks meet the mainland as the rulebook says.
GROWTH_KM = 120

PROJECTIONS = {
    "lower48": Albers(-96, (29.5, 45.5)),
    "alaska": Albers(-154, (55, 65)),
    "hawaii": Albers(-157, (8, 18)),
    "samoa": Albers(-170, (-12, -16)),
    "virgin": Albers(-65, (16, 20)),
}
LAND_OF_STATE = {
    "Alaska": "alaska",
    "Hawaii": "hawaii",
    "American Samoa": "samoa",
    "U.S. Virgin Islands": "virgin",
}
# By FIPS code. Guam, the Northern Marianas and Puerto Rico have no park in the game.
LAND_OF_FIPS = {"02": "alaska", "15": "hawaii", "60": "samoa", "78": "virgin", "66": "", "69": "", "72": ""}

# Where an outline is an ocean's shore and not a lake's or a frontier, as (longitude, latitude) corners.
# All of Alaska's seas count as Pacific: the estimate is used to rule oceans out, so it errs towards touching.
# fmt: off
SHORES: dict[str, dict[str, list[tuple[float, float]]]] = {
    "lower48": {
        "pacific": [(-130, 48.95), (-121.5, 48.95), (-121, 38), (-117, 33.5), (-117, 32.56), (-130, 30)],
        "atlantic": [(-97.1, 23), (-97.2, 26.05), (-97.7, 26.3), (-98.2, 28), (-95, 31), (-83, 32),
                     (-78.5, 38), (-76.5, 40), (-74.5, 41.5), (-71, 44), (-67.2, 45), (-60, 45), (-60, 23)],
    },
    "alaska": {
        "pacific": [(-190, 50), (-190, 73), (-141.3, 73), (-141.3, 60.15), (-139.3, 60.05), (-137.7, 58.85),
                    (-135.3, 59.3), (-133.8, 58.2), (-131.5, 56.1), (-130.5, 55), (-130.5, 50)],
    },
    "hawaii": {"pacific": [(-179, 17), (-179, 30), (-153, 30), (-153, 17)]},
    "samoa": {"pacific": [(-172, -16), (-172, -10), (-167, -10), (-167, -16)]},
    "virgin": {"atlantic": [(-66, 17), (-66, 19), (-64, 19), (-64, 17)]},
}
# fmt: on


@dataclass(frozen=True)
class LandMass:
    """Every shape is in kilometres, in this land mass's own projection."""

    outline: BaseGeometry
    pins: dict[str, Point]
    cells: dict[str, BaseGeometry]
    coasts: dict[str, BaseGeometry]
    borders: set[frozenset[str]]

    def neighbours(self, park: str) -> list[str]:
        return sorted(other for other in self.pins if frozenset((park, other)) in self.borders)

    def oceans(self, park: str) -> list[str]:
        return [ocean for ocean, coast in self.coasts.items() if self.cells[park].intersects(coast)]


def land_masses(states_file: Path, parks_file: Path) -> dict[str, LandMass]:
    states = read_topojson(states_file, "states")
    with parks_file.open(encoding="utf-8", newline="") as file:
        parks = list(csv.DictReader(file))
    lands = {}
    for land, projection in PROJECTIONS.items():
        shapes = [shape for fips, shape in states if LAND_OF_FIPS.get(fips, "lower48") == land]
        outline = projection.shape(shapely.union_all(shapes))
        pins = {
            park["park"]: Point(projection.point(float(park["longitude"]), float(park["latitude"])))
            for park in parks
            if LAND_OF_STATE.get(park["state"], "lower48") == land
        }
        coasts = {
            ocean: outline.boundary & projection.shape(Polygon(corners).segmentize(0.5))
            for ocean, corners in SHORES[land].items()
        }
        lands[land] = _cut(outline, pins, coasts)
    return lands


def _cut(outline: BaseGeometry, pins: dict[str, Point], coasts: dict[str, BaseGeometry]) -> LandMass:
    grown = outline.buffer(GROWTH_KM)
    if len(pins) == 1:
        return LandMass(outline, pins, dict.fromkeys(pins, grown), coasts, set())
    diagram = shapely.voronoi_polygons(MultiPoint(list(pins.values())), extend_to=grown.envelope)
    whole = {park: next(c for c in diagram.geoms if c.contains(pin)) for park, pin in pins.items()}
    borders = {
        frozenset((a, b))
        for a in pins
        for b in pins
        if a < b and (whole[a].boundary & whole[b].boundary & grown).length > 0
    }
    return LandMass(outline, pins, {park: cell & grown for park, cell in whole.items()}, coasts, borders)
