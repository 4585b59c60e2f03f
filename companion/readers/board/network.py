"""Solving a large network of links exactly, in time and memory that suit a flat map."""

from collections.abc import Iterator, Mapping

import numpy as np

from companion.vision.arrays import Floats

Links = list[dict[int, float]]


def settle(links: Mapping[tuple[int, int], float], leaks: Floats, sources: Floats) -> Floats:
    """The solution of (L + diag(leaks)) x = sources, where L is the Laplacian of the links.

    A ring of a breadth-first search is linked only to the rings beside it, so they are eliminated one by one.
    """
    near: Links = [{} for _ in leaks]
    for (a, b), ease in links.items():
        near[a][b] = near[b][a] = ease
    diagonal = leaks + np.array([sum(each.values()) for each in near])
    rings = list(_rings(near))
    solved = np.array(sources, np.float64)
    carries, back = [], np.zeros(())
    for ring, outer in zip(rings, [*rings[1:], []], strict=True):
        block, onward = np.diag(diagonal[ring]) - _block(near, ring, ring) - back, _block(near, ring, outer)
        both = np.linalg.solve(block, np.hstack([onward, solved[ring]]))
        carry, solved[ring] = both[:, : len(outer)], both[:, len(outer) :]
        back = onward.T @ carry
        solved[outer] += onward.T @ solved[ring]
        carries.append((ring, outer, carry))
    for ring, outer, carry in reversed(carries):
        solved[ring] += carry @ solved[outer]
    return solved


def _rings(near: Links) -> Iterator[list[int]]:
    reached: set[int] = set()
    for start in range(len(near)):
        ring = {start} - reached
        while ring:
            reached |= ring
            yield sorted(ring)
            ring = {other for node in ring for other in near[node]} - reached


def _block(near: Links, rows: list[int], columns: list[int]) -> Floats:
    place = {node: index for index, node in enumerate(columns)}
    block = np.zeros((len(rows), len(columns)))
    for row, node in enumerate(rows):
        for other in near[node].keys() & place.keys():
            block[row, place[other]] = near[node][other]
    return block
