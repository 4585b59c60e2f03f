"""What each card stands on: a holder's lip, the strip, or the table. That tells a loose card from a slot's.

The limits lie between 952 ends of synthetic holders, of which none passes both, and 57 cards laid beside one.
"""

from dataclasses import replace

import numpy as np

from companion.readers.board.palette import tones
from companion.readers.hand.layout import FAINTER
from companion.readers.hand.slots import SLOTS, Row
from companion.ten_days import title
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import facing, rectangle, straighten, within
from companion.vision.reading import FoundCard

DISCARDS = 3  # piles that lie face up
FOOT = rectangle(0.06, 1.025, 0.94, 1.175)
UNLIKE = 0.15  # between the tones of two footings
FURTHER = 1.08  # times the holder's other steps
WIDER = 1.15  # times a holder's steps: piles lie further apart


def loose(pixels: Pixels, row: Row) -> list[FoundCard]:
    """The cards at a holder's ends that stand a little off, and on something else than their neighbours."""
    found = []
    for holder in (each for each in row.holders() if len(each.cards) >= SLOTS - 1):
        steps, feet = holder.steps(), _footings(pixels, holder)
        for way in (1, -1):
            (step, *steps_on), (foot, *feet_on) = steps[::way][: SLOTS - 1], feet[::way][:SLOTS]
            if step > FURTHER * np.median(steps_on) and np.linalg.norm(feet_on - foot, axis=1).min() > UNLIKE:
                found.append(holder.cards[::way][0])
    return found


def out_of_place(pixels: Pixels, row: Row) -> list[str]:
    """A reason to doubt the order, for each loose card of an upright row."""
    names = (title(card.name) if card.name and card.sure else "A card" for card in loose(pixels, row))
    return [f"{name} seems to lie beside the others, and not in a day's place." for name in names]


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
    feet = np.subtract(*(np.median(_footings(pixels, row), axis=0) for row in (holder, other)))
    unlike = len(other.cards) < SLOTS and np.linalg.norm(feet) > UNLIKE
    fainter = np.divide(*(np.median([card.score for card in row.cards]) for row in (other, holder))) < FAINTER
    return bool(wider or unlike or (not sure and (fainter or any(card.back for card in other.cards))))


def _footings(pixels: Pixels, row: Row) -> Floats:
    feet = (straighten(pixels, within(facing(c.corners, row.direction), FOOT), 14, 6) for c in row.cards)
    return np.array([np.median(tones(foot), axis=(0, 1)) for foot in feet])
