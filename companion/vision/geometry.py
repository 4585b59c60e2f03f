"""Plane geometry of four-cornered outlines. Points are (x, y) in pixels, y downwards."""

import cmath
import math
import statistics

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad


def rectangle(left: float, top: float, right: float, bottom: float) -> Quad:
    """The corners of an upright rectangle, from its top left."""
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


UNIT = rectangle(0, 0, 1, 1)
TURNS = np.array([np.roll(np.arange(4), -quarters) for quarters in range(4)])


def clockwise(points: Floats) -> Quad:
    """Four points in clockwise order, from the one towards the top left."""
    corners = [complex(x, y) for x, y in points.tolist()]  # for four points, quicker than arrays
    middle = sum(corners) / 4
    corners.sort(key=lambda corner: cmath.phase(corner - middle))
    a, b, c, d = corners
    along = (b - a + c - d, c - b + d - a, d - c + a - b, a - d + b - c)
    first = max(range(4), key=lambda edge: along[edge].real / max(abs(along[edge]), 1e-6))
    return np.array([(corner.real, corner.imag) for corner in corners[first:] + corners[:first]], np.float32)


def turned(quad: Quad, quarters: int) -> Quad:
    """The same outline, starting `quarters` corners further clockwise."""
    return np.asarray(quad[TURNS[quarters % 4]])


def widened(rim: float) -> Quad:
    """A card and a `rim` around it, in fractions of the card."""
    return rectangle(-rim, -rim, 1 + rim, 1 + rim)


def contains(quad: Quad, point: Floats) -> bool:
    return cv2.pointPolygonTest(quad.astype(np.float32), point.tolist(), False) > 0


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def size_of(*quads: Quad) -> float:
    """The side of a square as large as the outline, or as the usual one of several."""
    return math.sqrt(statistics.median(map(area, quads)))


def sides(quad: Quad) -> tuple[float, float]:
    """Mean width and height, taking the first edge for the top."""
    a, b, c, d = quad.tolist()
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def shared_area(one: Quad, other: Quad) -> float:
    """The area common to two convex outlines."""
    (xs, ys), (other_xs, other_ys) = one.T.tolist(), other.T.tolist()
    if (
        min(xs) >= max(other_xs)
        or min(other_xs) >= max(xs)
        or min(ys) >= max(other_ys)
        or min(other_ys) >= max(ys)
    ):
        return 0.0
    common = cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0]
    return max(0.0, min(common, area(one), area(other)))


def may_meet(quads: list[Quad]) -> list[list[int]]:
    """For each outline, the indices of those whose upright bounding boxes meet its own, itself included."""
    corners = np.reshape(quads, (-1, 4, 2))
    before = (corners.min(axis=1)[:, None] <= corners.max(axis=1)).all(axis=2)
    return [row.nonzero()[0].tolist() for row in before & before.T]


def overlap(one: Quad, other: Quad) -> float:
    """Intersection over union."""
    common = shared_area(one, other)
    return common / (area(one) + area(other) - common) if common else 0.0


def homography(source: Quad, target: Quad) -> Floats:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(points: Floats, matrix: Floats) -> Floats:
    """Points of any shape (..., 2) through a 3 × 3 homography."""
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float32), matrix).reshape(points.shape)


def within(quad: Quad, fractions: Floats) -> Floats:
    """Where points given as fractions of a card's width and height lie in the photo."""
    return project(fractions, homography(UNIT, quad))


def heading(quad: Quad) -> Floats:
    """The unit vector along a quad's top and bottom edges."""
    way = along(quad)
    return np.array([way.real, way.imag])


def along(quad: Quad) -> complex:
    """The heading as a complex number, which is many times quicker to work with than an array."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = quad.tolist()
    way = complex(bx - ax + cx - dx, by - ay + cy - dy)
    return way / max(abs(way), 1e-6)


def facing(quad: Quad, direction: Floats) -> Quad:
    """The quad turned so that its top edge runs most nearly along `direction`."""
    level = complex(*direction.tolist()).conjugate()
    across, down = (along(quad) * level).real, (along(turned(quad, 1)) * level).real
    return turned(quad, max(range(4), key=(across, down, -across, -down).__getitem__))


def fractions(card: Quad, points: Floats) -> Floats:
    """Points of the photo as fractions of the card's width and height."""
    return project(points, homography(card, UNIT))


def straighten(pixels: Pixels, quad: Quad, width: int, height: int) -> Pixels:
    """The inside of `quad` as an upright picture, with its first corner at the top left."""
    # Warping only samples, so what shrinks much is warped large and then averaged down.
    factor = min(max(round(math.sqrt(area(quad) / (width * height))), 1), 4)
    size = (width * factor, height * factor)
    matrix = homography(quad - 0.5, rectangle(0, 0, *size) - 0.5)
    method = cv2.INTER_CUBIC if area(quad) < 0.5 * width * height else cv2.INTER_LINEAR
    flat = cv2.warpPerspective(pixels, matrix, size, flags=method, borderMode=cv2.BORDER_REPLICATE)
    return flat if factor == 1 else cv2.resize(flat, (width, height), interpolation=cv2.INTER_AREA)
