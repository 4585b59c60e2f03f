"""What each card stands on: a holder's lip, the strip, or the table. That tells a loose card from a slot's.

The limits lie between 952 ends of synthetic holders and 57 cards laid beside one.
"""

from dataclasses import replace

import numpy as np

from companion.readers.board.palette import tones
from companion.readers.hand.layout import FAINTER
from companion.readers.hand.slots import SLOTS, Row
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import facing, rectangle, straighten, within
from companion.vision.reading import FoundCard

DISCARDS = 3  # piles that lie face up
# Below a card, and above it too, since one on the strip may reach to the board's edge.
FOOT, HEAD = rectangle(0.06, 1.025, 0.94, 1.175), rectangle(0.06, -0.12, 0.94, -0.02)
UNLIKE = 0.15  # between the tones of two footings
FURTHER = 1.08  # times the holder's other steps
WIDER = 1.15  # times a holder's steps: piles lie further apart


def loose(pixels: Pixels, row: Row) -> list[FoundCard]:
    """The cards at a holder's ends that stand a little off, and on something else than their neighbours."""
    found = []
    for holder in (each for each in row.holders() if len(each.cards) >= SLOTS - 1):
        for cards in (holder.cards[:SLOTS], holder.cards[::-1][:SLOTS]):
            if _first_is_loose(pixels, Row(cards, holder.direction)):
                found.append(cards[0])
    return found


def _first_is_loose(pixels: Pixels, row: Row) -> bool:
    step, *steps_on = row.steps()
    if step <= FURTHER * np.median(steps_on):
        return False
    own, *others = np.stack([_tones(pixels, row, part) for part in (FOOT, HEAD)], 1)
    return bool(np.linalg.norm(others - own, axis=2).min(axis=0).max() > UNLIKE)


def without_a_stray(pixels: Pixels, row: Row) -> Row:
    """An upright row, less one loose card beside full holders."""
    if len(row.cards) in (SLOTS + 1, 2 * SLOTS + 1) and len(strays := loose(pixels, row)) == 1:
        return replace(row, cards=[card for card in row.cards if card not in strays])
    return row


def without_the_piles(pixels: Pixels, rows: list[Row]) -> list[Row]:
    """Upright rows from back to front, less what lies behind a lone holder."""
    return rows[1:] if len(rows) == 2 and _is_alone(pixels, rows[1], rows[0]) else rows


def _is_alone(pixels: Pixels, holder: Row, other: Row) -> bool:
    """Whether `other` is no second holder, but the piles, another player's backs or the board's map."""
    sure = sum(card.sure for card in other.cards)
    if len(holder.cards) != SLOTS or len(other.cards) > SLOTS or sure > DISCARDS:
        return False
    wider = np.median(other.steps() or [0]) > WIDER * np.median(holder.steps())
    feet = np.subtract(*(np.median(_tones(pixels, row, FOOT), axis=0) for row in (holder, other)))
    unlike = len(other.cards) < SLOTS and np.linalg.norm(feet) > UNLIKE
    fainter = np.divide(*(np.median([card.score for card in row.cards]) for row in (other, holder))) < FAINTER
    return bool(wider or unlike or (not sure and (fainter or any(card.back for card in other.cards))))


def _tones(pixels: Pixels, row: Row, part: Quad) -> Floats:
    bands = (straighten(pixels, within(facing(c.corners, row.direction), part), 14, 6) for c in row.cards)
    return np.array([np.median(tones(band), axis=(0, 1)) for band in bands])
