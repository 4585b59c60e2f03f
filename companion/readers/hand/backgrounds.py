"""Which of a hand's park cards have one colour, without knowing where on a card that is printed."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from companion.vision.arrays import Pixels

GRID = (20, 28)
LIGHTNESS = 0.35  # its weight beside hue and chroma, since it varies most with the lamp
PLAIN = 7  # in Lab: cells this near to each other have one colour
FEWEST_CELLS = 14
ALIKE, UNLIKE = 9, 22  # two cards are plainly of one colour below the first, and of two above the second


def compared(cards: Sequence[Pixels]) -> dict[tuple[int, int], bool]:
    """For each two upright cards of which it is plain, by their indices, whether they have one colour."""
    cells = np.array([cv2.resize(card, GRID, interpolation=cv2.INTER_AREA) for card in cards], np.float32)
    lab = cv2.cvtColor(cells.reshape(len(cards), -1, 3) / 255, cv2.COLOR_RGB2Lab) * (LIGHTNESS, 1, 1)
    lab = lab.astype(np.float32)
    # The colour covers the same cells of every card evenly, and differs from card to card. Art is not even,
    # and paper does not differ.
    tried = lab[:, ::3]
    even = (((tried[:, :, None] - lab[:, None]) ** 2).sum(axis=3) < PLAIN**2).mean(axis=0) > 0.85
    chroma = np.linalg.norm(tried[..., 1:], axis=2)
    telling = (tried.std(axis=0).max(axis=1) > PLAIN) & (np.median(chroma, axis=0) > 2 * PLAIN)
    worth = even.sum(axis=1) * telling
    if worth.max() < FEWEST_CELLS:
        return {}
    colours = np.median(lab[:, even[worth.argmax()]], axis=1)
    gaps = {(a, b): np.linalg.norm(colours[a] - colours[b]) for a, b in combinations(range(len(cards)), 2)}
    # An outline that is a little off may put a card's paper where the others have their colour.
    shows = (np.linalg.norm(lab[:, None] - colours[:, None], axis=3) < ALIKE).sum(axis=2) >= FEWEST_CELLS
    return {
        pair: bool(gap < ALIKE)
        for pair, gap in gaps.items()
        if gap < ALIKE or (gap > UNLIKE and not (shows[pair] or shows[pair[::-1]]))
    }
