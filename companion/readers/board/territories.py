"""Sharing the land out among the pins.

Each ink's ground is cut into small cells, and a cell goes to the pin that a random walk from it would most
likely reach first. A border line is hard for the walk to cross, so a gap in one does little harm.
"""

import cv2
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import laplacian
from scipy.sparse.linalg import splu

from companion.readers.board.ground import OFF, Ground
from companion.readers.board.regions import contacts, edges, filled, grown, parts
from companion.ten_days.cards import COLOURS
from companion.vision.arrays import Floats, Pixels

CELL = 14
# How easily the walk crosses, where bare ground is 1.
LINE, OTHER_PRINT = 0.002, 0.15
FARTHEST = 0.3  # of the mainland's width, from a pin to any of its territory
ABROAD = 0.3  # how readily a walk ends outside the country, where the sea may have an ink's colour
STRANDED = 1e-5  # a cell that is cut off from every pin is no one's


def barriers(ground: Ground) -> Pixels:
    """Where lines run, with the gaps between dashes closed."""
    drawn = grown(ground.walls > 0.6, 1).view(np.uint8)
    lines: Pixels = np.zeros_like(drawn)
    for x, y in ((6, 0), (6, 2), (4, 4), (2, 6), (0, 6), (-2, 6), (-4, 4), (-6, 2)):
        stroke = cv2.line(np.zeros((13, 13), np.uint8), (6 - x, 6 - y), (6 + x, 6 + y), 1)
        lines |= cv2.morphologyEx(drawn, cv2.MORPH_CLOSE, stroke)
    return lines.view(bool)


def pieces(ground: Ground) -> Pixels:
    """Stretches of one ink that no line divides, numbered from 1, and 0 off the map. Most are territories."""
    lines = barriers(ground) & ~_thick(ground)
    open_ground = grown((ground.inks != OFF) & ~lines & ~edges(ground.inks), -3)
    labels, areas = parts(open_ground)
    shown = np.bincount(labels[ground.bare], minlength=len(areas))
    abroad = np.bincount(labels[ground.beyond], minlength=len(areas)) > 0.02 * ground.fit.width**2
    abroad[0] = False
    off = (ground.inks == OFF) | abroad[labels]
    labels[(shown < 25)[labels] | off] = 0
    return filled(labels, (labels > 0) | off)


def _thick(ground: Ground) -> Pixels:
    """Print that is too broad to be a line: names, plates and markers."""
    return grown(grown(grown(grown(~ground.bare, 2), -7), 7), -1)


def share_out(ground: Ground) -> tuple[Pixels, dict[str, int]]:
    """For each pixel, 1 more than its park's place in `ground.spots`, or 0; and each park's ink."""
    parks, lines = list(ground.spots), barriers(ground)
    inks = {park: ground.ink_at(spot) for park, spot in ground.spots.items()}
    ys, xs = np.ogrid[: ground.shape[0], : ground.shape[1]]
    clear = ground.bare & ~lines & ~edges(ground.inks)
    cells, areas = parts(clear & (ys % CELL > 0) & (xs % CELL > 0))
    cells[(areas < 6)[cells]] = 0
    count = len(areas)
    cores = cells > 0
    cell_inks, sizes = np.full(count, OFF), np.bincount(cells.ravel(), minlength=count)
    cell_inks[cells[cores]] = ground.inks[cores]
    rows, columns = np.nonzero(cores)
    middles = (
        np.column_stack([np.bincount(cells[cores], v, count) for v in (columns, rows)])
        / sizes.clip(1)[:, None]
    )
    cells = filled(cells, cores | (ground.inks == OFF))
    ease = np.where(
        lines & ~_thick(ground), LINE, np.where(ground.bare & ~lines, 1, OTHER_PRINT / (1 + 4 * lines))
    )
    touching = contacts(cells, cv2.erode(ease.astype(np.float32), np.ones((3, 3), np.uint8)))
    one_way = sparse.csr_array(
        (list(touching.values()), np.reshape(list(touching), (-1, 2)).T.astype(int)), (count, count)
    )
    links = one_way + one_way.T
    abroad = ground.beyond[middles[:, 1].astype(int), middles[:, 0].astype(int)]
    owners = np.zeros(count, np.int32)
    for ink in range(COLOURS):
        own = [park for park in parks if inks[park] == ink]
        if not own:
            continue
        seats = np.array([ground.spots[park] for park in own])
        away = np.linalg.norm(middles[:, None] - seats, axis=2)
        members = np.flatnonzero((cell_inks == ink) & (away.min(axis=1) < FARTHEST * ground.fit.width))
        if len(members):
            chances = _walk(members, links, away[members], sizes[members], abroad[members])
            numbers = np.array([parks.index(park) + 1 for park in own])
            owners[members] = numbers[chances.argmax(axis=1)] * (chances.sum(axis=1) > 0.3)
    return _tidied(owners[cells], ground), inks


def _walk(members: Floats, links: sparse.csr_array, away: Floats, sizes: Floats, abroad: Floats) -> Floats:
    """For each cell and pin, the chance that a walk from the cell ends at the pin."""
    pull = np.exp(-(((away - away.min(axis=0)) / 5) ** 2)) * sizes[:, None] * (away < 45)
    pull *= 300 / pull.sum(axis=0).clip(1e-9)
    leaks = sparse.diags_array(pull.sum(axis=1) + STRANDED + ABROAD * abroad)
    return np.asarray(splu((laplacian(links[members][:, members]) + leaks).tocsc()).solve(pull))


def _tidied(owners: Pixels, ground: Ground) -> Pixels:
    """Small holes, such as sketches in an ink's colour, go to the territories round them."""
    stray = (owners == 0) & (ground.inks != OFF)
    labels, areas = parts(stray)
    holes = (areas < 700)[labels] & stray & grown(owners > 0, 14)
    return filled(owners, ~holes)
