"""Sharing the land out among the pins.

Each ink's ground is cut into small cells, and a cell goes to the pin that a random walk from it would most
likely reach first. A border is hard for the walk to cross, so a gap in its line does little harm.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, laplacian
from scipy.sparse.linalg import splu

from companion.readers.board.ground import OFF, Ground
from companion.readers.board.regions import contacts, grown
from companion.ten_days.cards import COLOURS
from companion.vision.arrays import Floats, Pixels

CELL = 8
WALL = 0.3  # two patches are one stretch if a border between them is less likely than this, on average
STEEP = 14  # a border of likelihood p is exp(STEEP * p) times as hard to cross as open ground
LEAK = (
    2e-4  # how readily a walk ends in any cell, so that ground which is walled off from every pin is no one's
)


@dataclass(frozen=True, eq=False)
class Shares:
    """Parks are numbered from 0, in the order of `ground.spots`."""

    owners: Pixels
    """For each pixel, 1 more than its park's number, or 0."""
    inks: Mapping[str, int]
    unwalled: Floats
    """For each two parks, how many pixels' sides lie between them unparted, as when both pins are in one."""


def pieces(ground: Ground) -> Pixels:
    """Stretches of one ink that no border divides, numbered from 1, and 0 off the map."""
    inks, lengths, walls = ground.patch_inks, contacts(ground.patches), contacts(ground.patches, ground.walls)
    joined = {(a, b): 1.0 for a, b in lengths if inks[a] == inks[b] and walls[a, b] < WALL * lengths[a, b]}
    numbers = connected_components(_both_ways(joined, len(inks)))[1] + 1
    numbers[inks == OFF] = 0
    return np.asarray(np.unique(numbers, return_inverse=True)[1][ground.patches])


def share_out(ground: Ground) -> Shares:
    parks = list(ground.spots)
    inks = {park: ground.ink_at(spot) for park, spot in ground.spots.items()}
    ys, xs = np.indices(ground.shape)
    squares = ys // CELL * (ground.shape[1] // CELL + 1) + xs // CELL + 1
    land = ground.inks != OFF
    keys, which = np.unique(
        squares[land] * len(ground.patch_inks) + ground.patches[land], return_inverse=True
    )
    cells, count = np.zeros(ground.shape, np.int32), len(keys) + 1
    cells[land] = which + 1
    cell_inks = np.append(OFF, ground.patch_inks[keys % len(ground.patch_inks)])
    sizes = np.bincount(which + 1, minlength=count)
    middles = (
        np.column_stack([np.bincount(which + 1, v[land], count) for v in (xs, ys)]) / sizes.clip(1)[:, None]
    )
    lined = grown(ground.leaders > 0.2, 2)  # a dashed border within one ink may pass for a leader
    links = _both_ways(contacts(cells, np.exp(-STEEP * np.maximum(ground.walls, 0.4 * lined))), count)
    touching = _both_ways(contacts(cells), count)
    cut = np.bincount(cells[ground.edge], minlength=count) > 0
    chances, strays = np.zeros((count, len(parks))), np.zeros((count, len(parks)), bool)
    for ink in range(COLOURS):
        own = [number for number, park in enumerate(parks) if inks[park] == ink]
        members = np.flatnonzero(cell_inks == ink)
        if own and len(members):
            seats = np.array([ground.spots[parks[number]] for number in own])
            at = np.array([cells[ground.index(seat)] for seat in seats])
            away = np.linalg.norm(middles[members, None] - seats, axis=2) * (members[:, None] != at)
            chances[np.ix_(members, np.array(own))] = _walk(members, links, away)
            lost = members[chances[members].sum(axis=1) < 0.1]
            # Ground that no pin reaches may belong to any park of its ink that it touches.
            stretches = connected_components(touching[lost][:, lost])[1]
            beside = touching[lost] @ (chances[:, own] > 0.1)
            totals = np.zeros((len(lost), len(own)))
            np.add.at(totals, stretches, beside)
            totals[stretches[cut[lost]]] = 0  # its own pin may lie beyond the photo
            strays[np.ix_(lost, own)] = totals[stretches] > 0
    # A fold or a leader may wall off a part of a territory. With one claimant, it goes back.
    claimed = (strays.argmax(axis=1) + 1) * (strays.sum(axis=1) == 1)
    owners = np.where(chances.sum(axis=1) >= 0.1, chances.argmax(axis=1) + 1, claimed)
    unwalled = _both_ways(contacts(cells, (ground.bare & ~lined).astype(np.float32)), count)
    held = sparse.csr_array(np.eye(len(parks) + 1)[owners, 1:])
    return Shares(owners[cells], inks, (held.T @ unwalled @ held).toarray())


def _both_ways(weights: Mapping[tuple[int, int], float], count: int) -> sparse.csr_array:
    ends = np.reshape(list(weights), (-1, 2)).T.astype(int)
    one_way = sparse.csr_array((list(weights.values()), ends), (count, count), float)
    return sparse.csr_array(one_way + one_way.T)


def _walk(members: Floats, links: sparse.csr_array, away: Floats) -> Floats:
    """For each cell and pin, the chance that a walk from the cell ends at the pin."""
    pull = 300.0 * (away == away.min(axis=0)) * (away < 20)
    leaks = sparse.diags_array(pull.sum(axis=1) + LEAK)
    return np.asarray(splu((laplacian(links[members][:, members]) + leaks).tocsc()).solve(pull))
