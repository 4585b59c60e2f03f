"""Outlines to learn from: the finder's own, good and bad, and true ones that are shifted, cut or merged."""

from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.training.scenes.camera import photographed
from companion.training.scenes.files import Card, Scene

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.finder import Finder, in_view
from companion.vision.geometry import (
    TURNS,
    UNIT,
    homography,
    overlap,
    project,
    rectangle,
    straighten,
    turned,
    within,
)
from companion.vision.inspector import SIDE, WINDOW

NEAR = 0.45  # the overlap from which an outline is taught to become its card's
LEAST_IN_VIEW = 0.55


class Examples:
    def __init__(self) -> None:
        self._finder = Finder()
        self._proposed: dict[Path, tuple[list[Quad], list[Quad]]] = {}

    def draw(self, rng: Random, path: Path, count: int) -> list[tuple[Pixels, Floats, bool, bool, Floats]]:
        """Each a picture, its corners' shifts, whether it is near a card, and a back, and its top."""
        scene = Scene.load(path)
        pixels, cards = (
            photographed(rng, scene.pixels),
            [c for c in scene.cards if in_view(c.quad, scene.pixels) > LEAST_IN_VIEW],
        )
        examples = []
        for _ in range(count):
            quad = self._outline(rng, path, scene, cards)
            quad = turned(
                within(quad, UNIT + [[rng.gauss(0, 0.012) for _ in "xy"] for _ in range(4)]), rng.randrange(4)
            )
            picture = straighten(pixels, within(quad, WINDOW), SIDE, SIDE)
            card = max(scene.cards, key=lambda each: overlap(each.quad, quad), default=None)
            if card is None or overlap(card.quad, quad) < NEAR:
                examples.append((picture, UNIT * 0, False, False, np.full(4, 0.25)))
                continue
            turns = project(card.quad, homography(quad, UNIT))[TURNS] - UNIT
            first = int(np.abs(turns).sum(axis=(1, 2)).argmin())
            top = np.eye(4)[-first] if card.upright else np.full(4, 0.25)
            examples.append((picture, turns[first], True, card.back, top))
        return examples

    def _outline(self, rng: Random, path: Path, scene: Scene, cards: list[Card]) -> Quad:
        if path not in self._proposed:
            found = [each.corners for each in self._finder.proposals(scene.pixels)]
            fits = [max((overlap(quad, card.quad) for card in scene.cards), default=0) for quad in found]
            self._proposed[path] = found, [quad for quad, fit in zip(found, fits, strict=True) if fit < 0.75]
        (found, poor), kind = self._proposed[path], rng.random()
        if kind < 0.65 and (pool := (kind < 0.4 and poor) or found):
            return rng.choice(pool)
        if not cards:
            left, top, side = rng.uniform(0, 300), rng.uniform(0, 200), rng.uniform(40, 120)
            return rectangle(left, top, left + side, top + 1.4 * side)
        card = turned(rng.choice(cards).quad, rng.randrange(4))
        if kind < 0.82:
            loose = (
                UNIT
                + [[rng.gauss(0, 0.04) for _ in "xy"] for _ in range(4)]
                + [rng.gauss(0, 0.05), rng.gauss(0, 0.05)]
            )
            return within(card, loose if cv2.isContourConvex(loose.astype(np.float32)) else UNIT)
        step = rng.uniform(1, 1.2)
        boxes = [
            (0, 0, 1, rng.uniform(0.3, 0.85)),
            (0, 0, 1, 1 + step),
            (0, step, 1, 1 + step),
            (0, 0.5, 1, 1.5),
        ]
        return within(card, rectangle(*rng.choice(boxes)))
