"""Where boats may sail on the drawn map: buoys, the open water between them, and each park's landing."""

import math
from itertools import combinations
from typing import Any

import shapely
from companion.training.atlas import polygons
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

# Sheet units. Buoys stand further out than lanes may pass, so neighbouring buoys see each other round a cape.
BUOY_OFFING = 17
LANE_OFFING = 10
BUOY_SPACING = 22
LONGEST_LANE = 330


def _xy(point: BaseGeometry) -> list[int]:
    return [round(float(value)) for value in shapely.get_coordinates(point)[0]]


def _buoys(water: BaseGeometry, dry: BaseGeometry) -> list[Point]:
    offing = dry.buffer(BUOY_OFFING + 3).buffer(-3).boundary & water
    return [
        Point(_xy(line.interpolate(step / steps, normalized=True)))
        for line in shapely.get_parts(shapely.line_merge(offing))
        for steps in [math.ceil(line.length / BUOY_SPACING)]
        for step in range(steps)
    ]


def sea_lanes(
    sheet: BaseGeometry,
    dry: BaseGeometry,
    coasts: list[tuple[str, list[str], BaseGeometry]],
    pins: dict[str, BaseGeometry],
) -> dict[str, Any]:
    """`coasts` has an ocean, the parks of a land mass, and that land's shore on that ocean."""
    shoals = dry.buffer(LANE_OFFING)
    inland = dry.buffer(-0.5)
    shapely.prepare([shoals, inland])
    seas = {}
    for ocean in sorted({ocean for ocean, _, _ in coasts}):
        own = [(parks, coast) for name, parks, coast in coasts if name == ocean]
        reach = shapely.union_all([coast.convex_hull for _, coast in own]).convex_hull.buffer(45)
        water = max(polygons(sheet - shoals), key=lambda part: (part & reach).area)
        buoys = _buoys(water & reach, dry)
        lanes = [
            [i, j]
            for (i, a), (j, b) in combinations(enumerate(buoys), 2)
            if a.distance(b) < LONGEST_LANE and not shoals.intersects(LineString([a, b]))
        ]
        landings = {}
        for parks, coast in own:
            islets = [pins[park].buffer(7) for park in parks if pins[park].distance(coast) < 2]
            beach = dry.boundary & shapely.union_all([coast.buffer(2), *islets])
            quays = [(i, nearest_points(beach, buoy)[0]) for i, buoy in enumerate(buoys)]
            quays = [
                (i, quay)
                for i, quay in quays
                if quay.distance(buoys[i]) < 2 * BUOY_OFFING
                and not inland.intersects(LineString([quay, buoys[i]]))
            ]
            for park in parks:
                buoy, quay = min(quays, key=lambda option: option[1].distance(pins[park]))
                landings[park] = {"quay": _xy(quay), "buoy": buoy}
        seas[ocean] = {"buoys": [_xy(buoy) for buoy in buoys], "lanes": lanes, "landings": landings}
    return seas
