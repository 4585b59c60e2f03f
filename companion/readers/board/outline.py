"""The board's four edges in a photo, sought outwards from the map that its names have shown."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from companion.readers.board.fit import MAINLAND, MASS, PLANE, Fit, through
from companion.readers.board.names import Name
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import UNIT, homography, project

SIDE = 1000  # pixels along the photo, at which edges are sought
CANDIDATES = 9  # for each side
UNSEEN = 0.3  # what a side is worth that lies out of view, or cannot be made out; a whole edge is worth 1
OVERRUN = 0.07  # a board's edge stops at its corner; a plank's or the strip's runs on for this share more
OUTER = 0.4  # favours the larger outline, since the board has frames and a strip printed on it
CONTRAST = (2, 8), (0.75, 1)  # levels a pixel, and what an edge of each is worth: a table's grain is faint
STEPS = np.arange(-1500, 1501)


@dataclass(frozen=True, eq=False)
class Edge:
    origin: Floats
    way: Floats
    """A unit vector, clockwise round the board."""
    support: Floats | None
    """The running total, over STEPS along it, of how much the photo shows an edge. None for a mere guess."""

    def share(self, start: Floats, end: Floats) -> Floats:
        assert self.support is not None
        return np.asarray(
            (np.interp(end, STEPS, self.support) - np.interp(start, STEPS, self.support)) / (end - start)
        )


def find_outline(pixels: Pixels, names: dict[str, Name], fit: Fit) -> Quad:
    """The corners, from the map's top left. Where an edge does not show, there is a margin round the map."""
    scale = SIDE / max(pixels.shape)
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    plane = np.array([spot for park, spot in PLANE.items() if MASS[park] == MAINLAND])
    inside = [name.centre for park, name in names.items() if MASS[park] == MAINLAND and _in_place(name, fit)]
    core = np.vstack([through(0.8 * plane, fit.matrix), *inside]) * scale
    lines = [line for name in names.values() for line in name.lines]
    east = np.median([line.direction for line in lines], axis=0)
    east /= np.linalg.norm(east)
    south = np.array([-east[1], east[0]])
    segments, slopes = _segments(small), _slopes(small)
    choices = []
    for way, margin in ((east, 0.2), (south, 0.3), (-east, 0.5), (-south, 0.35)):
        out = np.array([way[1], -way[0]])
        guess = core[(core @ out).argmax()] + out * margin * fit.width * scale
        choices.append([*_edges(segments, slopes, way, core), Edge(guess, way, None)])
    quads, scores = _scored(choices)
    ends = np.array([[line.centre, line.centre + line.direction] for line in lines]) * scale
    best = max(np.argsort(-scores)[:40], key=lambda at: scores[at] - _slant(quads[at], ends))
    return np.asarray(quads[best] / scale, np.float32)


def shape_of(quad: Quad, photo: Pixels) -> float:
    """A rectangle's width over its height, from how a camera sees it."""
    side, (height, width) = max(photo.shape), photo.shape[:2]
    across, down = homography(UNIT, (quad - np.array([width, height]) / 2) / side).T[:2]
    # Its sides are square to each other, which gives the focal length unless the view is too nearly head on.
    depth = across[2] * down[2]
    squared = (-(across[:2] @ down[:2]) * depth + 1e-4 * 0.8) / (depth**2 + 1e-4)
    lens = np.array([1, 1, np.sqrt(np.clip(squared, 0.45, 2.5))])
    return float(np.linalg.norm(across * lens) / np.linalg.norm(down * lens))


def _in_place(name: Name, fit: Fit) -> bool:
    spot, spread = fit.expected(name.park)
    return bool(np.linalg.norm(name.centre - spot) < 3 * spread)


def _segments(small: Pixels) -> Floats:
    """(n, 2 ends, 2), the longest first."""
    detector = cv2.createLineSegmentDetector(quant=1.0)
    found = [detector.detect(channel)[0] for channel in cv2.split(small)[::2]]
    ends = np.concatenate([np.zeros((0, 2, 2)), *(e.reshape(-1, 2, 2) for e in found if e is not None)])
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    return np.asarray(ends[np.argsort(-lengths)[: min(700, (lengths > 25).sum())]])


def _slopes(small: Pixels) -> Floats:
    """(height, width, 3 channels, 2 directions), in levels a pixel."""
    smooth = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.9)
    return np.stack([cv2.Sobel(smooth, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0)], axis=-1)


def _edges(segments: Floats, slopes: Floats, way: Floats, core: Floats) -> list[Edge]:
    """The best supported lines that run roughly along `way`, with all of the `core` on their right."""
    found: list[tuple[float, Edge]] = []
    middle = core.mean(axis=0)
    for start, end in segments:
        along = (end - start) / np.linalg.norm(end - start)
        along *= np.sign(along @ way)
        if along @ way < 0.72 or ((core - start) @ (-along[1], along[0])).min() < 0:
            continue
        if any(
            np.abs((np.array([start, end]) - e.origin) @ (-e.way[1], e.way[0])).max() < 2 for _, e in found
        ):
            continue
        origin = (start + end) / 2
        for _ in range(2):
            seen, points = _trace(slopes, origin, along)
            if len(points) > 20:
                line = cv2.fitLine(points.astype(np.float32), cv2.DIST_HUBER, 0.7, 0.01, 0.01).ravel()
                along, origin = line[:2] * np.sign(line[:2] @ way), line[2:]
        origin = origin + along * ((middle - origin) @ along)
        seen = _trace(slopes, origin, along)[0]
        reach = np.abs(STEPS) < 0.65 * np.ptp(core @ along)
        found.append((float(seen[reach & (seen > UNSEEN)].sum()), Edge(origin, along, np.cumsum(seen))))
        if len(found) == 4 * CANDIDATES:
            break
    return [edge for _, edge in sorted(found, key=lambda each: -each[0])[:CANDIDATES]]


def _trace(slopes: Floats, origin: Floats, along: Floats) -> tuple[Floats, Floats]:
    """For each of STEPS, how plainly an edge runs along the line there; and where it is steepest."""
    across = np.array([-along[1], along[0]])
    x, y = (origin[at] + STEPS * along[at] + np.arange(-1, 2)[:, None] * across[at] for at in (0, 1))
    height, width = slopes.shape[:2]
    in_view = ((x >= 1) & (y >= 1) & (x < width - 2) & (y < height - 2)).all(axis=0)
    points = np.stack([x.T[in_view], y.T[in_view]], axis=-1)
    slope = slopes.reshape(-1, 3, 2).take((points.round() @ (1, width)).astype(int), axis=0)
    squares = (slope.reshape(-1, 2) @ np.column_stack([across, along])).reshape(slope.shape) ** 2
    rise, drift = np.sqrt(sum(np.moveaxis(squares, 2, 0))).transpose(2, 0, 1)
    steepest = np.arange(len(points)), rise.argmax(axis=1)
    edge = (rise[steepest] > 1.5) & (rise[steepest] > 3 * drift[steepest])
    seen = np.full(len(STEPS), UNSEEN)
    seen[in_view] = edge * np.interp(rise[steepest], *CONTRAST)
    return seen, points[steepest][edge]


def _scored(choices: list[list[Edge]]) -> tuple[Floats, Floats]:
    """Every outline that takes one edge from each side's choices, and how well the photo shows it."""
    picks = np.array(list(product(*(range(len(side)) for side in choices))))
    origins = np.stack(
        [np.array([e.origin for e in side])[picks[:, at]] for at, side in enumerate(choices)], 1
    )
    ways = np.stack([np.array([e.way for e in side])[picks[:, at]] for at, side in enumerate(choices)], 1)
    normals = np.roll(ways, 1, axis=1)[..., ::-1] * (1, -1)
    starts = ((np.roll(origins, 1, axis=1) - origins) * normals).sum(axis=2) / (
        (ways * normals).sum(axis=2) + 1e-9
    )
    quads = origins + starts[..., None] * ways
    ends = ((np.roll(quads, -1, axis=1) - origins) * ways).sum(axis=2)
    lengths = ends - starts
    scores = np.where((lengths.min(axis=1) > 50) & (lengths.max(axis=1) < 2 * SIDE), 0.0, -99.0)
    scores += OUTER * np.log(lengths.clip(1)).sum(axis=1)
    for at, side in enumerate(choices):
        for index, edge in enumerate(side):
            rows = picks[:, at] == index
            start, end, over = starts[rows, at], ends[rows, at], OVERRUN * lengths[rows, at]
            if edge.support is None:
                scores[rows] += UNSEEN
            else:
                overrun = edge.share(start - over, start - 2) + edge.share(end + 2, end + over)
                scores[rows] += edge.share(start, end) - 0.22 * overrun
    return quads, np.nan_to_num(scores, nan=-99)


def _slant(quad: Quad, lines: Floats) -> float:
    """A cost for an outline that would leave most names askew."""
    flat = project(lines, homography(quad, UNIT))
    run, rise = (flat[:, 1] - flat[:, 0]).T
    return 10 * float(np.abs(np.arctan2(rise, run)).clip(0, 0.12).mean())
