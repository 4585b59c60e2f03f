"""What a photo does not show: print under glare, and cards beyond its edge."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.readers.tableau.face.network import Look
from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import in_view
from companion.vision.geometry import UNIT, overlap, rectangle, straighten, widened, within
from companion.vision.photos.quality import burnt

NEIGHBOURS = ((1.04, 0), (-1.04, 0), (0, 1.06), (0, -1.06))  # in cards
CARD = np.array([176, 125])  # half-millimetres, in which glare is measured
LETTER = 4  # the least that glare must cover to hide one
SLIVER = (0.02, 0.6)  # the share of a place that is in the photo: with more, its card is found
UNLIKE = 0.2  # of the table's brightness: ground that differs by more is no table
_INSIDE = widened(-0.015)


@dataclass(frozen=True)
class Glare:
    """Whether it could hide any of each."""

    name: bool
    ability: bool


def glare_on(pixels: Pixels, look: Look) -> Glare:
    white = burnt(straighten(pixels, look.corners, *CARD.tolist())).view(np.uint8)
    hiding = cv2.erode(white, np.ones((LETTER, LETTER), np.uint8))

    def covers(box: Quad) -> bool:
        (left, top), (right, bottom) = (box[[0, 2]].clip(0, 1) * CARD).astype(int)
        return bool(hiding[top:bottom, left:right].any())

    (left, top), (right, bottom) = look.band.min(axis=0), look.band.max(axis=0)
    return Glare(
        covers(rectangle(left + 0.03, top, right - 0.04, bottom)),
        covers(rectangle(left + 0.03, bottom + 0.04, right - 0.04, 0.96)),
    )


def cut_off(pixels: Pixels, faces: list[Quad]) -> list[Quad]:
    """The places beside these faces that run out of the photo, and show something other than the table."""
    places = [within(face, UNIT + step) for face in faces for step in NEIGHBOURS]
    free = [place for place in places if all(overlap(place, face) < 0.3 for face in faces)]
    slivers = [place for place in free if SLIVER[0] < in_view(place, pixels) < SLIVER[1]]
    if not slivers:
        return []
    taken = _covered(pixels, [within(face, widened(0.02)) for face in faces])

    def holds_a_card(place: Quad) -> bool:
        own = _covered(pixels, [within(place, _INSIDE)])
        table = pixels[_covered(pixels, [within(place, widened(0.7))]) & ~taken & ~own]
        if not len(table) or not (own & ~taken).any():
            return bool(not len(table))
        usual = np.median(table, axis=0)
        return bool(
            (np.abs(pixels[own & ~taken] - usual).max(axis=1) > UNLIKE * usual.max() + 12).mean() > 0.4
        )

    return list(filter(holds_a_card, slivers))


def _covered(pixels: Pixels, quads: list[Quad]) -> Pixels:
    mask = np.zeros(pixels.shape[:2], np.uint8)
    for quad in quads:
        cv2.fillConvexPoly(mask, quad.round().astype(np.int32), 1)
    return mask.view(bool)
