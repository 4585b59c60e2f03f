"""Pieces of made-up maps in styles drawn by lot, with their truth. They share no code with `boards`."""

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
from companion.training.segmenter.land import draw_land, draw_regions
from companion.training.segmenter.names import Label, print_names
from companion.training.segmenter.sheet import DETAIL, SIDE, Supplies, noise

from companion.readers.board.segmenter import STRIDE
from companion.vision.arrays import Floats, Pixels


@dataclass(frozen=True, eq=False)
class Tile:
    """All but the picture is at the segmenter's stride."""

    picture: Pixels
    layers: Pixels
    """(rows, columns, `Layer`), from 0 to 255."""
    regions: Pixels
    labels: list[Label]


def tile(rng: Random, supplies: Supplies) -> Tile:
    regions, step = draw_regions(rng), DETAIL * STRIDE
    sheet, away = draw_land(rng, supplies, regions)
    labels = print_names(rng, supplies, sheet, regions, away)
    layers = [cv2.resize(each, (SIDE // STRIDE,) * 2, interpolation=cv2.INTER_AREA) for each in sheet.layers]
    return Tile(
        cv2.resize(sheet.picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA),
        np.dstack(layers),
        regions[step // 2 :: step, step // 2 :: step].copy(),
        [replace(label, outline=label.outline / step, seat=label.seat / step) for label in labels],
    )


def photographed(rng: Random, picture: Pixels) -> Pixels:
    """A square picture, with its colours' channels in any order, as a phone sees it from an angle."""
    side, blur = len(picture), rng.uniform(0.3, 0.9) * rng.choice((1, 1, 1, 1.8))
    seen: Floats = picture[..., rng.sample(range(3), 3)].astype(np.float32, order="C")
    seen = cv2.GaussianBlur(seen, (0, 0), blur * rng.uniform(0.8, 1.2), sigmaY=blur * rng.uniform(0.8, 1.4))
    if rng.random() < 0.25:
        seen = cv2.addWeighted(seen, 1.7, cv2.blur(seen, (5, 5)), -0.7, 0)
    glare = cv2.merge([noise(rng, 2, side).clip(0) * rng.choice((0, 0, 0, 0.3, 0.55)) + 0.03] * 3)
    seen = seen * rng.uniform(0.6, 1.1) * (1 - glare) + 255 * glare
    seen += cv2.merge([noise(rng, side * 2 // 3, side) for _ in "rgb"]) * rng.uniform(0.5, 6)
    quality = [cv2.IMWRITE_JPEG_QUALITY, rng.randint(75, 97)]
    jpeg = cv2.imencode(".jpg", seen.clip(0, 255).astype(np.uint8), quality)[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
