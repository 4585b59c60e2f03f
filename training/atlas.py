"""Outlines from TopoJSON, and the projections that put each land mass on a plane."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

EARTH_RADIUS_KM = 6371.0


@dataclass(frozen=True)
class Albers:
    """The equal-area conic projection: degrees in, kilometres east and north out."""

    meridian: float
    parallels: tuple[float, float]

    def point(self, longitude: float, latitude: float) -> tuple[float, float]:
        first, second = (math.radians(parallel) for parallel in self.parallels)
        n = (math.sin(first) + math.sin(second)) / 2
        c = math.cos(first) ** 2 + 2 * n * math.sin(first)
        radius = EARTH_RADIUS_KM * math.sqrt(c - 2 * n * math.sin(math.radians(latitude))) / n
        # The Aleutians cross the date line.
        angle = n * math.radians((longitude - self.meridian + 180) % 360 - 180)
        return radius * math.sin(angle), -radius * math.cos(angle)

    def shape(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.make_valid(moved(shape, self.point))


def moved(shape: BaseGeometry, move: Callable[[float, float], tuple[float, float]]) -> BaseGeometry:
    return shapely.transform(shape, lambda points: np.array([move(x, y) for x, y in points]).reshape(-1, 2))


def polygons(shape: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def read_topojson(path: Path, layer: str) -> list[tuple[str, BaseGeometry]]:
    """The id and the outline, in degrees, of each polygonal feature in a layer of a quantised topology."""
    topology = json.loads(path.read_text(encoding="utf-8"))
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [
        [
            (x * scale[0] + shift[0], y * scale[1] + shift[1])
            for x, y in accumulate(arc, lambda at, step: (at[0] + step[0], at[1] + step[1]))
        ]
        for arc in topology["arcs"]
    ]

    def ring(indices: list[int]) -> list[tuple[float, float]]:
        return [point for index in indices for point in (arcs[index] if index >= 0 else arcs[~index][::-1])]

    def outline(feature: dict[str, Any]) -> BaseGeometry:
        parts = [feature["arcs"]] if feature["type"] == "Polygon" else feature["arcs"]
        rings = [[ring(indices) for indices in part] for part in parts]
        shapes = [Polygon(outer, holes) for outer, *holes in rings if len(outer) >= 4]
        return shapely.union_all([area for shape in shapes for area in polygons(shapely.make_valid(shape))])

    features = topology["objects"][layer]["geometries"]
    return [
        (str(feature.get("id")), outline(feature))
        for feature in features
        if feature["type"] in ("Polygon", "MultiPolygon")
    ]
