"""Sorting cards into colour groups, without knowing where on a card its colour is printed."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels

GRID = (20, 28)  # cells across and down; a border a twentieth of the card wide fills one
TELLING_CELLS = 24
LIGHTNESS = 0.35  # its weight beside hue and chroma, since it varies most with the lamp
ATTEMPTS = 20


def group_by_colour(pictures: Sequence[Pixels], count: int) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Each upright card's group, and each group's colour as RGB. It takes at least `count` cards."""
    cells = (
        np.array([cv2.resize(each, GRID, interpolation=cv2.INTER_AREA) for each in pictures], np.float32)
        / 255
    )
    rgb = cells.reshape(len(pictures), -1, 3)
    lab = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab) * np.array([LIGHTNESS, 1, 1], np.float32)
    # The colour is printed where the deck falls into groups that are tight and far apart. Art does not.
    telling = np.argsort([-_separation(lab[:, cell], count) for cell in range(lab.shape[1])])[:TELLING_CELLS]
    groups = _clustered(np.median(lab[:, telling], axis=1), count, ATTEMPTS)[0]
    colours = (np.median(rgb[groups == group][:, telling], axis=(0, 1)) * 255 for group in range(count))
    return groups.tolist(), [(int(red), int(green), int(blue)) for red, green, blue in colours]


def _separation(colours: Floats, count: int) -> float:
    _, centres, scatter = _clustered(colours, count, 2)
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) + np.eye(count) * 1e3
    return float(apart.min(axis=1).mean() / (scatter + 2))


def _clustered(points: Floats, count: int, attempts: int) -> tuple[Floats, Floats, float]:
    cv2.setRNGSeed(0)
    until = (cv2.TERM_CRITERIA_MAX_ITER, 20, 0)
    unset = np.zeros((len(points), 1), np.int32)
    squares, groups, centres = cv2.kmeans(
        points.astype(np.float32), count, unset, until, attempts, cv2.KMEANS_PP_CENTERS
    )
    return groups.ravel(), centres, float(np.sqrt(squares / len(points)))
