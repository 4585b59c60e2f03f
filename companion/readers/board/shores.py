"""Which water on the map is an ocean's, and which is another country or a lake."""

import numpy as np
from scipy.spatial import KDTree

from companion.readers.board.fit import MAINLAND, MASS, PLANE, affine, on_plane, through
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.regions import grown, parts
from companion.readers.board.rims import RIMS
from companion.vision.arrays import Floats, Pixels

REACH = 0.09  # of the mainland's width, from where the map should have a shore
STEP = 3  # pixels


def oceans(ground: Ground) -> dict[str, Pixels]:
    """Each one's open water, beside the mainland and Alaska."""
    # A name's halo or plate may be off the map too, but it is landlocked.
    waters = parts(grown(ground.inks == OFF, -1))[0]
    open_water = grown(np.isin(waters, waters[ground.beyond | ground.unseen]) & (waters > 0), 1)
    laid = [(ocean, _laid(ground, mass, places)) for mass, each in RIMS.items() for ocean, places in each]
    sides = np.array([ocean for ocean, points in laid for _ in points] + [None])
    grid = np.indices(np.array(ground.shape) // STEP + 1)[::-1].transpose(1, 2, 0) * STEP + STEP // 2
    rims = KDTree(np.concatenate([points for _, points in laid]))
    nearest = rims.query(grid, distance_upper_bound=REACH * ground.fit.width)[1]
    nearest = nearest.repeat(STEP, axis=0).repeat(STEP, axis=1)[: ground.shape[0], : ground.shape[1]]
    return {ocean: (sides == ocean)[nearest] & open_water & ~ground.unseen for ocean, _ in laid if ocean}


def _laid(ground: Ground, mass: str, places: list[tuple[float, float]]) -> Floats:
    corners = np.array([on_plane(*place, mass) for place in places])
    points = np.concatenate(np.linspace(corners[:-1], corners[1:], 12))
    if mass == MAINLAND:
        return through(points, ground.fit.matrix) / 2 + ground.fit.place(points) / 2
    parks = [park for park in ground.spots if MASS[park] == mass]
    return through(
        points, affine(np.array([PLANE[p] for p in parks]), np.array([ground.spots[p] for p in parks]))
    )
