"""Scenes from disk to training batches: a random view, a random camera, and each grid cell's card."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.training.scenes.camera import photographed
from companion.training.scenes.files import Scene
from companion.training.scenes.layouts import placed

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import UNIT, area, clockwise, homography, project, rectangle, shared_area

SIZE = (320, 256)
STRIDE = 16
LEAST_IN_VIEW = 0.4  # less of a card than this is neither taught nor held against the model


@dataclass(frozen=True)
class Batch:
    images: Pixels
    """(n, height, width, 3)"""
    corners: Floats
    """(n, cells, 4, 2): the corners, in pixels, of the card that each cell lies on."""
    pull: Floats
    """(n, cells): how much each cell's corners count; 0 off the cards. A card's cells add up to about 1."""
    weight: Floats
    """(n, cells): how much each cell's score counts."""


def draw_batch(rng: Random, scenes: list[Path], *, mirrored: float) -> Batch:
    """`mirrored` is the share of its pictures that are."""
    width, height = SIZE[::-1] if rng.random() < 0.25 else SIZE
    images, targets = [], []
    for scene in map(Scene.load, scenes):
        pixels, cards = scene.pixels, [card.quad for card in scene.cards]
        matrix = _view(rng, pixels, width, height, mirrored)
        shifted = rectangle(0, 0, width, height)
        warp = homography(project(shifted, np.linalg.inv(matrix)) - 0.5, shifted - 0.5)[:2]
        image = cv2.warpAffine(pixels, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
        images.append(photographed(rng, image))
        targets.append(cell_targets([clockwise(project(card, matrix)) for card in cards], width, height))
    corners, pull, weight = (np.stack(each) for each in zip(*targets, strict=True))
    return Batch(np.stack(images), corners, pull, weight)


def cell_targets(cards: list[Quad], width: int, height: int) -> tuple[Floats, Floats, Floats]:
    """One picture's `corners`, `pull` and `weight`. A cell belongs to the topmost card under its centre."""
    centres = (
        np.stack(np.meshgrid(np.arange(width // STRIDE), np.arange(height // STRIDE)), -1) + 0.5
    ) * STRIDE
    centres = centres.reshape(-1, 2)
    owner, depth = np.full(len(centres), -1), np.zeros(len(centres), np.float32)
    frame = rectangle(0, 0, width, height)
    in_view = [shared_area(card, frame) / max(area(card), 1) for card in cards]
    for index, card in enumerate(cards):
        if in_view[index]:
            inside = 1 - 2 * np.abs(project(centres, homography(card, UNIT)) - 0.5).max(axis=1)
            owner[inside > 0], depth[inside > 0] = index, inside[inside > 0]
    corners = np.zeros((len(centres), 4, 2), np.float32)
    pull, weight = np.zeros(len(centres), np.float32), np.ones(len(centres), np.float32)
    for index in np.unique(owner[owner >= 0]):
        cells = owner == index
        if in_view[index] < LEAST_IN_VIEW:
            weight[cells] = 0
            continue
        # Large cards come few to a picture, so each counts for more, but not by its whole area.
        worth = min(1.0, depth[cells].sum()) * max(1.0, cells.sum() / 10) ** 0.4
        corners[cells] = cards[index]
        pull[cells] = worth * (depth[cells] + 0.05) / (depth[cells] + 0.05).sum()
        weight[cells] = min(1.0, 12 * worth / cells.sum())
    return corners, pull, weight


def _view(rng: Random, pixels: Pixels, width: int, height: int, mirrored: float) -> Floats:
    full_height, full_width = pixels.shape[:2]
    span = rng.choice([1, rng.uniform(0.8, 1), rng.uniform(0.6, 1)])
    x, y = (side * (0.5 + rng.uniform(-0.5, 0.5) * (1 - span)) for side in (full_width, full_height))
    view = placed(x, y, full_width * span, full_height * span * rng.uniform(0.9, 1.05), rng.gauss(0, 0.03))
    view = np.roll(view, (width < height) + 2 * (rng.random() < 0.25), axis=0)
    return homography(view[[1, 0, 3, 2]] if rng.random() < mirrored else view, rectangle(0, 0, width, height))
