"""Which stretches of the map's rim are an ocean's shore, and which are a frontier or a lake's."""

from collections.abc import Mapping

import numpy as np

from companion.readers.board.fit import MAINLAND, MASS, PLANE, affine, on_plane, through
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.regions import grown, parts
from companion.readers.board.rims import RIMS
from companion.vision.arrays import Floats, Pixels


def shore_lengths(ground: Ground, rims: Mapping[str, Pixels]) -> dict[str, dict[str, float]]:
    """For each territory on the mainland or in Alaska, how many pixels of each ocean's shore it has."""
    # A name's halo or plate may be off the map too, but it is landlocked.
    waters = parts(grown(ground.inks == OFF, -1))[0]
    open_water = np.isin(waters, waters[ground.beyond | ground.unseen]) & (waters > 0)
    beside_water = grown(open_water, 2) & ~ground.unseen
    lengths: dict[str, dict[str, float]] = {}
    for mass, stretches in RIMS.items():
        laid = [_laid(ground, mass, places) for _, places in stretches]
        for park, points in rims.items():
            if MASS[park] != mass:
                continue
            points = points[beside_water[points[:, 1], points[:, 0]]]
            away = np.array([np.linalg.norm(points[:, None] - rim, axis=2).min(axis=1) for rim in laid])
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
