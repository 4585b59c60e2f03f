"""A piece of a scene as a camera shows it, and what the spotter should mark in it."""

import math
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint
from companion.training.scenes.camera import foreshortened, photographed
from companion.training.scenes.files import Scene
from companion.training.scenes.layouts import placed

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import homography, project, rectangle
from companion.vision.text.spotter import CELL, CHANNELS, CORE, INSET, THINNEST_CORE, USUAL_HEIGHT

SIDE = 224
SMALLEST, LARGEST = 3, 48  # pixels of a capital; other print is neither taught nor held against the model
TITLE_WEIGHT = 2.5
SLANTED, MAPPED, SHAKEN, CLOSE = 0.38, 0.16, 0.07, 0.25  # of the views


def draw_view(rng: Random, scene: Scene) -> tuple[Pixels, Floats, Floats, Floats, Floats]:
    """The picture; the cores and their weights, at half its size; and each cell's line and its weight."""
    height, width = scene.pixels.shape[:2]
    middle = np.array([rng.uniform(0, width), rng.uniform(0, height)])
    if scene.lines and rng.random() < 0.85:
        line = rng.choices(scene.lines, [1 + 3 * each.title for each in scene.lines])[0]
        middle = line.quad.mean(0) + [rng.uniform(-55, 55) for _ in "xy"]
    zoom = math.exp(rng.uniform(0.1, 0.7) if rng.random() < CLOSE else rng.uniform(-0.4, 0.25))
    span = SIDE / zoom
    x, y = np.clip(middle, span * 0.45, np.array([width, height]) - span * 0.45)
    angle = rng.gauss(0, 0.06) + rng.choices([0, 1, 2, 3], [72, 10, 8, 10])[0] * math.pi / 2
    matrix = homography(
        placed(x, y, span, span * rng.uniform(0.85, 1.15), angle), rectangle(0, 0, SIDE, SIDE)
    )
    shifted = matrix[:2].copy()
    shifted[:, 2] += 0.5 * shifted[:, :2].sum(axis=1) - 0.5
    image = cv2.warpAffine(scene.pixels, shifted, (SIDE, SIDE), borderValue=(90, 90, 90))
    if rng.random() < MAPPED:
        image = _on_territories(rng, image)
    if rng.random() < SHAKEN:
        image = cv2.filter2D(image, -1, paint.trail(rng, rng.uniform(3, 9)))
    # A small photo is enlarged for the spotter, and a slanting view is straightened, so the camera's pixels
    # may be larger than these, and more so one way.
    if rng.random() < SLANTED:
        image = foreshortened(rng, image, rng.uniform(0.45, 1) / max(zoom, 1))
    else:
        side = round(SIDE * rng.choice([1, 1, rng.uniform(0.55, 1) / max(zoom, 1)]))
        small = cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)
        image = cv2.resize(photographed(rng, small), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return image, *line_targets([(project(line.quad, matrix), line.title) for line in scene.lines])


def _on_territories(rng: Random, image: Pixels) -> Pixels:
    """Tints and lines that run under the print, as a map's do under its names."""
    tints = np.full_like(image, 255)
    for _ in range(rng.randint(4, 14)):
        x, y, reach = rng.randrange(SIDE), rng.randrange(SIDE), rng.uniform(25, 80)
        corners = [(rng.gauss(x, reach), rng.gauss(y, reach)) for _ in range(5)]
        patch = [cv2.convexHull(np.array(corners, np.int32))]
        cv2.fillPoly(tints, patch, paint.colour(rng, rng.choice(["pale", "vivid", "vivid"])), cv2.LINE_AA)
        rim = paint.colour(rng, rng.choice(["white", "black", "dark"]))
        cv2.polylines(tints, patch, True, rim, rng.randint(1, 2), cv2.LINE_AA)
    share = rng.uniform(0.4, 0.9)
    return cv2.addWeighted(cv2.multiply(image, tints, scale=1 / 235), share, image, 1 - share, 0)


def line_targets(lines: list[tuple[Quad, bool]]) -> tuple[Floats, Floats, Floats, Floats]:
    core, core_weight = np.zeros((SIDE, SIDE), np.uint8), np.ones((SIDE // 2,) * 2, np.float32)
    owner = np.zeros((SIDE // CELL,) * 2, np.int32)
    values, weights = [[0.0] * (CHANNELS - 4)], [0.0]
    for quad, title in lines:
        if quad.max(0).min() < 0 or quad.min(0).max() > SIDE:
            continue
        a, b, c, d = quad @ (1, 1j)
        start, end, down = (a + d) / 2, (b + c) / 2, (d - a + c - b) / 2
        length = max(abs(end - start), 1e-3)
        along = (end - start) / length
        height, slant = (down / along).imag, (down / along).real
        if not SMALLEST <= height <= LARGEST:
            _fill(core_weight, quad @ (1, 1j) / 2, 0)
            continue
        ends, across = along * (min(INSET * height, length / 4) + 0.5), 1j * along
        half = across * (max(CORE * height, THINNEST_CORE) - 1) / 2  # filling adds half a pixel all round
        _fill(
            core,
            np.array([start + ends - half, end - ends - half, end - ends + half, start + ends + half]),
            255,
        )
        worth = (TITLE_WEIGHT if title else 1) * min(1.5, (USUAL_HEIGHT / height) ** 0.7)
        _fill(core_weight, quad @ (1, 1j) / 2, worth)
        _fill(owner, np.array([start - half, end - half, end + half, start + half]) / CELL, len(values))
        axis = along * along
        geometry = [
            math.log(height / USUAL_HEIGHT),
            axis.real,
            axis.imag,
            along.real,
            along.imag,
            slant / height,
        ]
        values.append([*geometry, title])
        weights.append(worth * min(1, 6 * height / length))
    soft = cv2.resize(core, core_weight.shape, interpolation=cv2.INTER_AREA) * np.float32(1 / 255)
    return soft, core_weight, np.array(values, np.float32)[owner], np.array(weights, np.float32)[owner]


def _fill(image: Pixels, corners: Floats, value: float) -> None:
    """`corners` are complex numbers."""
    points = np.stack([corners.real, corners.imag], axis=1) - 0.5
    cv2.fillConvexPoly(image, (points * 16).round().astype(np.int32), value, shift=4)
