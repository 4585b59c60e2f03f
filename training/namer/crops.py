"""From the dataset to training batches: each card cut out as the finder might, in light as it might be."""

import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.training.namer.dataset import read_split
from companion.training.scenes import paint, surfaces
from companion.training.scenes.decks import deck
from companion.training.scenes.material import load_material

from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import UNIT, homography, rectangle, straighten, turned, within
from companion.vision.pictures.namer import INPUT_SIDE, as_input

CARD, MARGIN = 112, 28  # pixels of a stored crop: the card, and what lies around it on each side
KEPT = 24  # real crops of a face, and as many synthetic ones
# Shares of a batch that are taught as "none of these".
TURNED, STRANGERS, MISPLACED = 0.14, 0.05, 0.03
_FRAME = rectangle(0, 0, INPUT_SIDE, INPUT_SIDE) - 0.5


class Crops:
    """`other_end` maps a double-ended face's class to the class of the same card turned half round."""

    def __init__(self, folder: Path, classes: int, other_end: Mapping[int, int], seed: int) -> None:
        self._none, self._other_end = classes, other_end
        pools: dict[tuple[int, bool], list[Pixels]] = defaultdict(list)
        around = (UNIT - 0.5) * (1 + 2 * MARGIN / CARD) + 0.5
        for real, pixels, cards in read_split(folder, "train"):
            for number, corners in cards:
                pool = pools[number, real]
                pool.append(straighten(pixels, within(corners, around), *(CARD + 2 * MARGIN,) * 2))
                del pool[:-KEPT]
        self._pools = dict(pools)
        self._strangers = _strangers(Random(seed))
        self._grain = np.random.default_rng(seed).normal(128, 32, (256, 256, 3)).clip(0, 255).astype(np.uint8)

    def batch(self, rng: Random, count: int) -> tuple[Floats, list[int]]:
        drawn = [self._draw(rng) for _ in range(count)]
        return as_input([self._photographed(rng, square) for square, _ in drawn]), [n for _, n in drawn]

    def _draw(self, rng: Random) -> tuple[Pixels, int]:
        number, real = rng.randrange(self._none), rng.random() < 0.5
        if (number, real) not in self._pools:
            real = not real
        crop, outline, kind = rng.choice(self._pools[number, real]), _outline(rng, lip=real), rng.random()
        if kind < TURNED:
            quarters = rng.choice([1, 2, 2, 3])
            outline = turned(outline, quarters)
            number = self._other_end.get(number, self._none) if quarters == 2 else self._none
        elif kind < TURNED + STRANGERS:
            crop, number = rng.choice(self._strangers), self._none
        elif kind < TURNED + STRANGERS + MISPLACED:
            left, top, side = rng.uniform(-0.25, 0.8), rng.uniform(-0.25, 0.8), rng.uniform(0.3, 0.45)
            outline, number = rectangle(left, top, left + side, top + side), self._none
        matrix = homography(outline * CARD + MARGIN - 0.5, _FRAME)
        return cv2.warpPerspective(crop, matrix, (INPUT_SIDE,) * 2, borderMode=cv2.BORDER_REPLICATE), number

    def _photographed(self, rng: Random, square: Pixels) -> Pixels:
        side = INPUT_SIDE
        if rng.random() < 0.25:
            _smear(rng, square)
        if rng.random() < 0.2:  # a die, a finger or a spot of glare
            centre, fill = (
                (rng.randrange(side), rng.randrange(side)),
                rng.choice([paint.colour(rng), (250,) * 3]),
            )
            cv2.ellipse(square, centre, (rng.randint(4, 16), rng.randint(4, 14)), 0, 0, 360, fill, -1)
        if rng.random() < 0.5:
            light = cv2.cvtColor(paint.noise(rng, side, side, rng.randint(2, 4)), cv2.COLOR_GRAY2RGB)
            if rng.random() < 0.5:
                depth = rng.uniform(0.1, 0.6)
                shade = cv2.convertScaleAbs(light, alpha=depth, beta=255 * (1 - depth))
                square = cv2.multiply(square, shade, scale=1 / 255)
            else:
                veil = rng.uniform(0.05, 0.6)
                square = cv2.addWeighted(square, 1 - veil / 2, light, veil, 0)
        if rng.random() < 0.6:
            curve = np.linspace(0, 1, 256) ** math.exp(rng.uniform(-0.6, 0.8)) * 255
            square = cv2.LUT(square, curve.astype(np.uint8))
        grey = rng.uniform(-0.4, 0.55) if rng.random() < 0.8 else rng.uniform(0.7, 1)
        gain = rng.choice([1, 1, rng.uniform(0.25, 1.3)])
        cast = np.array([[math.exp(rng.gauss(0, spread))] for spread in (0.12, 0.05, 0.16)])
        square = cv2.transform(square, (np.eye(3) * (1 - grey) + grey / 3) * cast * gain)
        if rng.random() < 0.45:
            square = cv2.blur(square, rng.choice([(2, 2), (2, 2), (3, 3), (3, 1), (1, 3), (4, 2), (2, 4)]))
        if rng.random() < 0.4:
            x, y, strength = rng.randrange(256 - side), rng.randrange(256 - side), rng.uniform(0.03, 0.25)
            square = cv2.addWeighted(
                square, 1, self._grain[y : y + side, x : x + side], strength, -128 * strength
            )
        return square


def _outline(rng: Random, *, lip: bool) -> Floats:
    """Corners as fractions of the card: a little off, inside a border, around a sleeve or down to a lip."""
    foot = 1 - rng.uniform(0, 0.25) if lip and rng.random() < 0.35 else 1
    error, inset = rng.choice([0.008, 0.02, 0.03, 0.045]), rng.choice([0, rng.uniform(-0.06, 0.06)])
    slips = np.array([[rng.gauss(0, error) for _ in "xy"] for _ in range(4)], np.float32)
    return rectangle(inset, inset, 1 - inset, foot - inset) + slips


def _smear(rng: Random, square: Pixels) -> None:
    """Blur a band where a title may be, so that the model cannot lean on titles alone."""
    depth = rng.randint(12, 28)
    start = rng.choice([0, 0, INPUT_SIDE - depth, rng.randrange(INPUT_SIDE - depth)])
    band = square[start : start + depth] if rng.random() < 0.8 else square[:, start : start + depth]
    band[:] = cv2.blur(np.ascontiguousarray(band), (rng.randint(5, 15),) * 2)


def _strangers(rng: Random) -> list[Pixels]:
    """Invented cards, and things that are no cards, framed as the stored crops are."""
    material, crops = load_material(), []
    for _ in range(40):
        for face in deck(rng, material, 3, journey=rng.random() < 0.5, side=CARD, table=paint.colour(rng)):
            crop = surfaces.table(rng, material, *(CARD + 2 * MARGIN,) * 2)
            crop[MARGIN:-MARGIN, MARGIN:-MARGIN] = cv2.resize(face.pixels[..., :3], (CARD, CARD))
            crops.append(crop)
    things = [surfaces.table(rng, material, 168, 168) for _ in range(40)]
    things += [surfaces.board(rng, material).pixels for _ in range(8)]
    things += [surfaces.clutter(rng, material).pixels[..., :3] for _ in range(12)]
    return crops + [cv2.resize(thing, (CARD + 2 * MARGIN,) * 2) for thing in things]
