"""Which stretches of the map's rim are an ocean's shore, and which are a frontier or a lake's."""

from collections.abc import Mapping

import cv2
import numpy as np

from companion.readers.board.fit import MAINLAND, MASS, PLANE, affine, on_plane, through
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.regions import grown
from companion.ten_days.cards import ATLANTIC, PACIFIC
from companion.vision.arrays import Floats, Pixels

# Each land mass's rim, roughly, as longitude and latitude. The Gulf counts as Atlantic.
# fmt: off
RIMS: dict[str, list[tuple[str | None, list[tuple[float, float]]]]] = {
    MAINLAND: [
        (PACIFIC, [(-122.7, 48.6), (-124.7, 48.3), (-124.3, 40.3), (-120.6, 34.6), (-118.3, 33.8), (-117.2, 32.7)]),
        (None, [(-116.5, 32.6), (-111, 31.3), (-106.5, 31.8), (-103.2, 29), (-101.4, 29.8), (-97.9, 26.1)]),
        (ATLANTIC, [(-97.2, 26.3), (-97, 28), (-94, 29.6), (-89.5, 29.3), (-84, 30), (-81, 25.2), (-80, 26.5),
                    (-81.3, 31), (-75.6, 35.4), (-74, 40.5), (-70, 41.7), (-70.5, 43.4), (-67.2, 44.7)]),
        (None, [(-67.6, 45.6), (-69, 47.4), (-71.5, 45), (-75, 45), (-76.5, 43.5), (-82.8, 41.6), (-83.5, 45.3),
                (-87, 41.8), (-87.5, 46), (-92, 46.8), (-89.5, 48), (-95, 49), (-104, 49), (-113, 49), (-121.8, 49)]),
    ],
    "Alaska": [
        (PACIFIC, [(-141.5, 69.7), (-156.5, 71.3), (-166.5, 68.3), (-162, 66.3), (-168, 65.6), (-161, 64.3),
                   (-166, 61.5), (-162, 58.6), (-157.5, 58.6), (-164, 54.7), (-154, 58.3), (-150, 61.2),
                   (-151, 59.2), (-147, 60.7), (-140, 59.7), (-133, 55)]),
        (None, [(-141, 68.8), (-141, 61.2)]),
    ],
}
# fmt: on


def shore_lengths(ground: Ground, territories: Mapping[str, Pixels]) -> dict[str, dict[str, float]]:
    """For each territory on the mainland or in Alaska, how many pixels of each ocean's shore it has."""
    beside_water = grown(grown(ground.inks == OFF, -2), 4)
    lengths: dict[str, dict[str, float]] = {}
    for mass, stretches in RIMS.items():
        rims = [_laid(ground, mass, places) for _, places in stretches]
        for park, mask in territories.items():
            if MASS[park] != mass:
                continue
            rings = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
            points = np.concatenate(rings).reshape(-1, 2)
            points = points[beside_water[points[:, 1], points[:, 0]]]
            away = np.array([np.linalg.norm(points[:, None] - rim, axis=2).min(axis=1) for rim in rims])
            nearest = away.argmin(axis=0)[away.min(axis=0) < 0.09 * ground.fit.width]
            lengths[park] = {
                ocean: float((nearest == index).sum()) for index, (ocean, _) in enumerate(stretches) if ocean
            }
    return lengths


def _laid(ground: Ground, mass: str, places: list[tuple[float, float]]) -> Floats:
    corners = np.array([on_plane(*place, mass) for place in places])
    points = np.concatenate(np.linspace(corners[:-1], corners[1:], 12))
    if mass == MAINLAND:
        return through(points, ground.fit.matrix) / 2 + ground.fit.place(points) / 2
    parks = [park for park in ground.spots if MASS[park] == mass]
    return through(
        points, affine(np.array([PLANE[p] for p in parks]), np.array([ground.spots[p] for p in parks]))
    )
