"""Points, boxes and polylines. A point is a complex number: x is real, and y (downwards) imaginary."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from shapely import LineString, Polygon, get_coordinates, line_interpolate_point
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

Point = complex


def heading(start: Point, end: Point) -> Point:
    """The unit step from one point towards another; eastwards if they coincide."""
    return (end - start) / abs(end - start) if end != start else 1


@dataclass(frozen=True)
class Rect:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Rect":
        x, y = centre.real, centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def holding(cls, points: Sequence[Point]) -> "Rect":
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def has(self, point: Point) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def count(self, points: Iterable[Point]) -> int:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return len([p for p in points if left <= p.real <= right and top <= p.imag <= bottom])

    def encloses(self, other: "Rect") -> bool:
        return self.has(complex(other.left, other.top)) and self.has(complex(other.right, other.bottom))

    def overlaps(self, other: "Rect") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def nearest(self, point: Point) -> Point:
        x = min(max(point.real, self.left), self.right)
        return complex(x, min(max(point.imag, self.top), self.bottom))


@dataclass(frozen=True)
class Disc:
    centre: Point
    radius: float

    def gap(self, other: "Disc") -> float:
        return abs(self.centre - other.centre) - self.radius - other.radius

    def touches(self, box: Rect) -> bool:
        x, y, radius = self.centre.real, self.centre.imag, self.radius
        if not (box.left - radius < x < box.right + radius and box.top - radius < y < box.bottom + radius):
            return False
        return abs(box.nearest(self.centre) - self.centre) < radius


@dataclass(frozen=True)
class Polyline:
    """A polyline. A place on it is a fraction of its length."""

    points: tuple[Point, ...]

    @cached_property
    def _string(self) -> LineString:
        return LineString([(point.real, point.imag) for point in self.points])

    @cached_property
    def length(self) -> float:
        return self._string.length

    def at(self, fraction: float) -> Point:
        return self._along([max(fraction, 0)])[0]

    def direction(self, fraction: float) -> Point:
        reach = 5 / max(self.length, 1)
        return heading(self.at(fraction - reach), self.at(fraction + reach))

    def between(self, start: float, end: float) -> "Polyline":
        part = substring(self._string, max(start, 0), max(start, end, 0), normalized=True)
        return Polyline((self.at(start), *points_of(part)[1:-1], self.at(end)))

    def every(self, spacing: float) -> list[Point]:
        steps = max(1, math.ceil(self.length / spacing))
        return self._along([step / steps for step in range(steps + 1)])

    def waved(self, height: float, wavelength: float) -> "Polyline":
        steps = 8 * max(1, round(self.length / wavelength))
        return Polyline(
            tuple(
                self.at(i / steps) + self.direction(i / steps) * 1j * height * math.sin(i * math.pi / 4)
                for i in range(steps + 1)
            )
        )

    def _along(self, fractions: list[float]) -> list[Point]:
        return points_of(line_interpolate_point(self._string, fractions, normalized=True))


def polygon(corners: Iterable[Point]) -> BaseGeometry:
    return Polygon([(corner.real, corner.imag) for corner in corners])


def points_of(geometry: Any) -> list[Point]:
    return [complex(x, y) for x, y in get_coordinates(geometry).tolist()]


def _curve(start: Point, pull: Point, end: Point, steps: int) -> Iterable[Point]:
    for step in range(steps + 1):
        t = step / steps
        yield (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end


def arc(start: Point, end: Point, bulge: float) -> Polyline:
    """A curve whose middle stands off the chord by `bulge` of its length, to the left of the way."""
    return Polyline(tuple(_curve(start, (start + end) / 2 - 2j * bulge * (end - start), end, 32)))


def through(start: Point, middle: Point, end: Point) -> Polyline:
    """A smooth curve that passes through `middle`."""
    along = heading(0, heading(start, middle) + heading(middle, end))
    before = _curve(start, middle - along * abs(middle - start) * 0.4, middle, 16)
    after = _curve(middle, middle + along * abs(end - middle) * 0.4, end, 16)
    return Polyline((*before, *after))


def rounded(points: Sequence[Point], reach: float) -> Polyline:
    """The polyline with each corner rounded off, from at most `reach` before it to as far after."""
    smooth = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        enter = corner + heading(corner, before) * min(reach, abs(corner - before) / 2)
        leave = corner + heading(corner, after) * min(reach, abs(corner - after) / 2)
        smooth.extend(_curve(enter, corner, leave, 6))
    return Polyline((*smooth, points[-1]))
