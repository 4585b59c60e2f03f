"""Whether a photo of a hand may show the map as well. Every hand is asked, so a thumbnail must do."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.readers.board.palette import SAME, distances, tones
from companion.ten_days.cards import DAYS
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import heading, rectangle, sides

FEWEST = 7  # cards of a hand on the strip; with fewer, the photo is taken again anyway
ASKEW = 0.3  # of a card's height: how far a card on the strip may lie from the line of the others
# The middle step over those beside it. Synthetic strips reach 1.04, and holders start at 1.26.
TWO_HOLDERS = 1.18
WITH_A_GAP = 1.02  # the same for the three middle steps
INKS, LEAST_SHARE = 4, 0.012  # the plain colours that a map shows at least, and the share that each covers
GRID = (200, 120)
DEPTHS = (0.8, 0.45)  # of the row's length: how far the map reaches, seen from above and at a slant


def row_of(cards: Sequence[Quad]) -> Quad | None:
    """The outline of these upright cards, if they lie side by side in one straight row, as on the strip."""
    if len(cards) < FEWEST:
        return None
    centres = np.array([card.mean(axis=0) for card in cards])
    along = (centres[-1] - centres[0]) / max(float(np.linalg.norm(centres[-1] - centres[0])), 1e-6)
    aside = np.abs((centres - centres[0]) @ (-along[1], along[0]))
    if aside.max() > ASKEW * np.median([sides(card)[1] for card in cards]):
        return None
    if min(heading(card) @ along for card in cards) < 0.9:
        return None
    steps = np.linalg.norm(np.diff(centres, axis=0), axis=1)
    # One poor outline lengthens the middle step too, but takes as much from the next.
    gap = len(cards) == DAYS and 2 * steps[4] > TWO_HOLDERS * (steps[3] + steps[5])
    if gap and steps[3:6].mean() > WITH_A_GAP * steps[[2, 6]].mean():
        return None
    return np.array([cards[0][0], cards[-1][1], cards[-1][2], cards[0][3]], np.float32)


def patchwork_above(pixels: Pixels, row: Quad) -> bool:
    """Whether plain patches of several colours lie beyond the tops of the cards, as territories do."""
    return any(_patchwork(pixels, row, depth) for depth in DEPTHS)


def _patchwork(pixels: Pixels, row: Quad, depth: float) -> bool:
    along, up = row[1] - row[0], (row[0] - row[3] + row[1] - row[2]) / 2
    reach = up * depth * np.linalg.norm(along) / max(float(np.linalg.norm(up)), 1e-6)
    corners = np.array([row[0] + reach, row[1] + reach, row[0] + 0.2 * up], np.float32)
    matrix = cv2.getAffineTransform(corners, rectangle(0, 0, *GRID)[[0, 1, 3]])
    patch = cv2.warpAffine(pixels, matrix, GRID)
    tone = tones(cv2.medianBlur(patch, 3))
    rough = cv2.morphologyEx(tone, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(axis=2)
    plain = tone[(rough < 1.5 * SAME) & patch.any(axis=2)][:, 1:]  # hue alone, since light is uneven
    least, found = LEAST_SHARE * patch.any(axis=2).sum(), 0
    while len(plain) > least and found < INKS:
        tried = plain[:: len(plain) // 40 + 1]
        away = distances(plain, tried)
        best = (away < 1.2 * SAME).sum(axis=0).argmax()
        if (away[:, best] < 1.2 * SAME).sum() < least:
            break
        plain, found = plain[away[:, best] > 2.2 * SAME], found + 1
    return found == INKS
