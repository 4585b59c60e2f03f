"""Which stretches of the map's rim are an ocean's shore, and which are a frontier or a lake's."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np
from scipy.spatial import KDTree

from companion.readers.board.fit import MAINLAND, MASS, PLANE, affine, on_plane, through
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.regions import grown, parts
from companion.readers.board.rims import RIMS
from companion.vision.arrays import Floats, Pixels

BESIDE = 2.2  # pixels


class Shore(NamedTuple):
    """Pixels, for one territory and one ocean."""

    length: float
    """Of its rim that lies on open water, where the map has that ocean."""
    other_water: float
    to_water: float
    to_ocean: float
    """From its rim to where the map has that ocean's shore."""


def shores(ground: Ground, rims: Mapping[str, Pixels]) -> dict[tuple[str, str], Shore]:
    """For each territory on the mainland or in Alaska, and each ocean of that land mass."""
    # A name's halo or plate may be off the map too, but it is landlocked.
    waters = parts(grown(ground.inks == OFF, -1))[0]
    open_water = np.isin(waters, waters[ground.beyond | ground.unseen]) & (waters > 0)
    to_water = cv2.distanceTransform((~(open_water & ~ground.unseen)).view(np.uint8), cv2.DIST_L2, 3)
    found = {}
    for mass, stretches in RIMS.items():
        laid = [KDTree(_laid(ground, mass, places)) for _, places in stretches]
        for park, points in rims.items():
            if MASS[park] != mass:
                continue
            inland = to_water[points[:, 1], points[:, 0]]
            away = np.array([rim.query(points)[0] for rim in laid])
            wet = (inland <= BESIDE) & (away.min(axis=0) < 0.09 * ground.fit.width)
            for index, (ocean, _) in enumerate(stretches):
                if ocean:
                    own = int((away.argmin(axis=0)[wet] == index).sum())
                    found[park, ocean] = Shore(own, wet.sum() - own, float(inland.min()), away[index].min())
    return found


def _laid(ground: Ground, mass: str, places: list[tuple[float, float]]) -> Floats:
    corners = np.array([on_plane(*place, mass) for place in places])
    points = np.concatenate(np.linspace(corners[:-1], corners[1:], 12))
    if mass == MAINLAND:
        return through(points, ground.fit.matrix) / 2 + ground.fit.place(points) / 2
    parks = [park for park in ground.spots if MASS[park] == mass]
    return through(
        points, affine(np.array([PLANE[p] for p in parks]), np.array([ground.spots[p] for p in parks]))
    )
