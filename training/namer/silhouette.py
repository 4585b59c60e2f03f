"""The shape of a deck's cards, so that a card can be moved to another scene without the table around it."""

from collections.abc import Iterable
from itertools import islice

import cv2
import numpy as np

from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import straighten, widened, within

SIDE, RIM = 64, 5  # pixels of a card, and of what lies around it
LOOKED_AT = 48  # cards
LEAST = 0.4  # of its outline: a card that fills less was not told from its table


def silhouette(cards: Iterable[tuple[Pixels, Quad]]) -> Pixels:
    """The opacity of an upright card, SIDE pixels square, from cards in their photos.

    Cards that are shuffled together have one shape, so they outvote a card whose art has the table's colour.
    """
    shapes = [shape for each in islice(cards, LOOKED_AT) if (shape := _cut_out(*each)).mean() > LEAST]
    share = np.mean(shapes, axis=0) if shapes else np.ones((SIDE, SIDE))
    return np.asarray(np.clip((share - 0.5) * 5 + 0.5, 0, 1) * 255, np.uint8)


def shaped(face: Pixels, opacity: Pixels) -> Pixels:
    """RGBA."""
    return np.dstack([face, cv2.resize(opacity, face.shape[1::-1])])


def _cut_out(pixels: Pixels, corners: Quad) -> Pixels:
    picture = straighten(pixels, within(corners, widened(RIM / SIDE)), *(SIDE + 2 * RIM,) * 2)
    labels = np.full(picture.shape[:2], cv2.GC_BGD, np.uint8)
    (card := labels[RIM:-RIM, RIM:-RIM])[:] = cv2.GC_PR_FGD
    card[SIDE * 3 // 8 : SIDE * 5 // 8, SIDE * 3 // 8 : SIDE * 5 // 8] = cv2.GC_FGD
    cv2.setRNGSeed(0)
    cv2.grabCut(picture, labels, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 3, cv2.GC_INIT_WITH_MASK)
    return np.isin(card, (cv2.GC_FGD, cv2.GC_PR_FGD)).astype(np.uint8)
