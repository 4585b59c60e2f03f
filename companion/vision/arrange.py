"""Rows and order from the cards' geometry."""

import numpy as np

from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import facing

OFF_ROW = 0.55  # of a card's height: neighbours further apart than this, up or down, are in different rows


def common_direction(directions: list[Floats]) -> Floats:
    """The way that most of these unit vectors point; the camera's left to right if there are none."""
    if not directions:
        return np.array([1.0, 0.0])
    vectors = np.array(directions)
    agree = vectors @ vectors.T > np.cos(np.radians(40))
    # Ties go to the camera.
    mean = vectors[agree[np.argmax(agree.sum(axis=1) + 0.1 * vectors[:, 0])]].mean(axis=0)
    return np.asarray(mean / np.linalg.norm(mean))


def rows_of(quads: list[Quad], direction: Floats) -> list[list[int]]:
    """Indexes of `quads`, in rows that run along `direction`, from the top row down.

    Neighbours are linked in their own frame, nearest first, so rows may slant, bend and converge.
    """
    if not quads:
        return []
    centres = np.array([quad.mean(axis=0) for quad in quads])
    frames = _frames([facing(quad, direction) for quad in quads])
    offsets = np.linalg.solve(
        (frames[:, None] + frames[None]) / 2, (centres[None] - centres[:, None])[..., None]
    )
    along, across = offsets[..., 0, 0], np.abs(offsets[..., 1, 0])
    cost = np.where((along > 0.15) & (across < OFF_ROW), along + 2 * across, np.inf)
    row_of = {index: [index] for index in range(len(quads))}
    for at in np.argsort(cost, axis=None)[: int(np.isfinite(cost).sum())]:
        left, right = divmod(int(at), len(quads))
        row, other = row_of[left], row_of[right]
        if row is not other and row[-1] == left and other[0] == right:
            row += other
            row_of.update(dict.fromkeys(other, row))
    rows = [row for index, row in row_of.items() if row[0] == index]
    depth = np.linalg.solve(np.median(frames, axis=0), centres.T)[1]
    return sorted(rows, key=lambda row: float(depth[row].mean()))


def _frames(quads: list[Quad]) -> Floats:
    """For each card, a matrix whose columns are its width and height vectors."""
    frames = np.array(
        [np.stack([q[1] - q[0] + q[2] - q[3], q[3] - q[0] + q[2] - q[1]], axis=1) / 2 for q in quads]
    )
    centres = np.array([quad.mean(axis=0) for quad in quads])
    # One card may lie crooked, so each takes the median of those around it.
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    return np.asarray(np.median(frames[np.argsort(apart, axis=1)[:, :5]], axis=1), float)
