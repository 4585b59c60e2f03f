"""Where a hand's missing cards would stand, so that titles can be sought there without the finder."""

from itertools import pairwise

import numpy as np

from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import area, shared_area, sides, within
from companion.vision.lines import facing
from companion.vision.reading import Card

SLOT_SCORE = 0.3  # stands in for the finder's: too low for a slot to count as a card unless it is named
USUAL_PITCH = 1.05  # card widths from one slot to the next


def empty_slots(groups: list[list[Card]], direction: Floats) -> list[Card]:
    """The free places beside the hand's named cards, and the places of its unnamed ones, as outlines."""
    rows = [[facing(card.corners, direction) for card in group if card.name] for group in groups]
    taken = [quad for row in rows for quad in row]
    steps = [
        float(np.linalg.norm(right.mean(0) - left.mean(0)) / sides(left)[0])
        for row in rows
        for left, right in pairwise(row)
    ]
    pitch = float(np.median([step for step in steps if 0.8 < step < 1.5] or [USUAL_PITCH]))
    slots: list[Quad] = []
    for quad in taken:
        for side in (-pitch, pitch):
            slot = _beside(quad, side)
            if sum(shared_area(slot, other) for other in taken + slots) < 0.35 * area(slot):
                slots.append(slot)
    return [Card(slot, SLOT_SCORE, upright=True) for slot in slots]


def oversized(card: Card, hand: list[Card], direction: Floats) -> bool:
    """Whether one outline is wide enough to be two of the hand's cards."""
    widths = [sides(facing(each.corners, direction))[0] for each in (card, *hand)]
    return bool(widths[0] > 1.6 * np.median(widths[1:]))


def _beside(quad: Quad, widths: float) -> Quad:
    # Moving the outline whole is steadier than following its perspective, which four corners give poorly.
    left, right = within(quad, np.array([[0, 0.5], [1, 0.5]]))
    return np.asarray(quad + widths * (right - left), np.float32)
