"""Finding the reveal strip in a camera's picture, by the row of cards that lies flat on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

import cv2
import numpy as np

from companion.readers.board.behind import patchwork_above
from companion.readers.hand.holder import HolderReader
from companion.readers.hand.seen import SeenHand
from companion.readers.hand.strip import SeenStrip
from companion.readers.hand.strip_marks import Marks
from companion.ten_days.cards import DAYS
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import (
    UNIT,
    area,
    facing,
    heading,
    homography,
    project,
    rectangle,
    sides,
    turned,
    within,
)
from companion.vision.photos.decoding import Photo
from companion.vision.pipeline import Reader

FEWEST = 6  # outlines in a row, for a closer look
AROUND = rectangle(-0.012, -0.1, 1.012, 1.18)  # the marks, in fractions of the row: DAY labels lie below it
# Degrees. A propped camera sees the table at a slant, while a holder of secret cards stands up to
# face it: one that leans back 30° is seen at 75° from a camera 15° above the table.
# A first outline may be `ROUGH` out.
STEEPEST, ROUGH = 60, 12
MOVED = 0.1  # of the marks' height: how far the row may lie from where they expect it


def row_in(outlines: list[Quad]) -> list[Quad]:
    """The most outlines of one size that lie along one line, from left to right. None if they are too few."""
    centres, areas = np.array([each.mean(axis=0) for each in outlines]), np.array(list(map(area, outlines)))
    best: list[Quad] = []
    for one, other in combinations(range(len(outlines)), 2):
        along = (centres[other] - centres[one]) / max(
            float(np.linalg.norm(centres[other] - centres[one])), 1e-6
        )
        along *= np.sign(along[0]) or 1
        aside = np.abs((centres - centres[one]) @ (-along[1], along[0]))
        near = (aside < 0.25 * sides(facing(outlines[one], along))[1]) & (
            np.abs(np.log(areas / areas[one])) < 0.8
        )
        if near.sum() > max(len(best), FEWEST - 1):
            best = [
                facing(outlines[at], along)
                for at in sorted(np.flatnonzero(near), key=lambda at: centres[at] @ along)
            ]
    return best


def holds(marks: Marks, row: list[Quad]) -> bool:
    """Whether the row lies where these marks expect cards."""
    spots = project(
        np.array([card.mean(axis=0) for card in row]) / marks.size, homography(np.array(marks.corners), UNIT)
    )
    middle = (0.5 - AROUND[0, 1]) / np.ptp(AROUND[:, 1])
    days = (spots[:, 0] * np.ptp(AROUND[:, 0]) + AROUND[0, 0]) * DAYS - 0.5
    in_place = np.median(np.abs(days - days.round())) < 0.2 and days.min() > -0.5 and days.max() < DAYS - 0.5
    return bool(in_place and np.median(np.abs(spots[:, 1] - middle)) < MOVED)


def marks_round(pixels: Pixels, row: list[Quad], read: Callable[[Photo], SeenHand]) -> Marks | None:
    """None unless the row is one of ten cards that lie flat, and something shows which way is up."""
    size = (pixels.shape[1], pixels.shape[0])
    span = _outline(row)
    if _as_marks(span, size).elevation > STEEPEST + ROUGH:
        return None
    # Seen from above, the cards that the slant has hidden from the finder show too.
    spare = (max(0, DAYS - sides(span)[0] / np.median([sides(card)[0] * 1.05 for card in row])) + 0.3) / len(
        row
    )
    wide = _as_marks(within(span, rectangle(-spare, -0.35, 1 + spare, 1.35)), size)
    flat = wide.flatten(pixels)
    pad = len(flat) // 2
    flat = cv2.copyMakeBorder(
        flat, pad, pad, 0, 0, cv2.BORDER_CONSTANT, value=np.median(flat, axis=(0, 1)).tolist()
    )
    hand = read(Photo(flat))
    if len(hand.cards) != DAYS or not all(card.corners for card in hand.cards):
        return None
    if not any(card.sure for card in hand.cards):  # the empty strip's printed slots
        return None
    cards = np.array([card.corners for card in hand.cards]) * flat.shape[1::-1] - (0, pad)
    cards = within(wide.window * size, cards / (flat.shape[1], len(flat) - 2 * pad))
    way = heading(cards[0])  # half of them may have been read the other way up
    span = _outline(
        sorted((facing(card, way) for card in cards), key=lambda card: float(card.mean(axis=0) @ way))
    )
    if not hand.order_sure:
        ways = [way for way in (span, turned(span, 2)) if patchwork_above(pixels, way)]
        if len(ways) != 1:
            return None
        span = ways[0]
    marks = _as_marks(within(span, AROUND), size)
    return marks if marks.elevation < STEEPEST else None


def in_the_picture(seen: SeenStrip, flat: Pixels, marks: Marks) -> SeenHand:
    """The hand, with each card placed in the picture that `flat` was straightened from."""
    outlines = (within(marks.window, outline / flat.shape[1::-1]).tolist() for outline in seen.outlines)
    cards = (
        replace(card, corners=tuple((x, y) for x, y in outline))
        for card, outline in zip(seen.hand.cards, outlines, strict=True)
    )
    return replace(seen.hand, cards=tuple(cards))


@lru_cache(maxsize=1)
def hand_reader(reader: Reader) -> HolderReader:
    return HolderReader(reader)


def _outline(row: list[Quad]) -> Quad:
    """Fitted to all the cards, since each lies a little askew."""
    cards = np.array(row, np.float32)
    ends = np.array([cards[0][0], cards[-1][1], cards[-1][2], cards[0][3]])
    across = project(cards, homography(ends, UNIT))[..., 0]
    for _ in range(3):
        lefts, rights = across[:, [0, 3]].mean(axis=1), across[:, [1, 2]].mean(axis=1)
        ideal = np.array([rectangle(left, 0, right, 1) for left, right in zip(lefts, rights, strict=True)])
        matrix: Floats = cv2.findHomography(ideal.reshape(-1, 2), cards.reshape(-1, 2))[0]
        if matrix is None:
            return ends
        across = project(cards, np.linalg.inv(matrix))[..., 0]
    return project(rectangle(across[0, [0, 3]].mean(), 0, across[-1, [1, 2]].mean(), 1), matrix)


def _as_marks(outline: Quad, size: tuple[int, int]) -> Marks:
    return Marks(tuple((x, y) for x, y in (outline / size).tolist()), size)
