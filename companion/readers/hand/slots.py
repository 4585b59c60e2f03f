"""The free places in a row of cards, and the cards that the finder missed there."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from companion.vision.arrays import Floats, Quad
from companion.vision.finder import CLEAR
from companion.vision.geometry import area, shared_area, sides, within
from companion.vision.pipeline import is_repeat
from companion.vision.reading import FoundCard
from companion.vision.text.lines import facing
from companion.vision.text.title_place import TitlePlace

Identify = Callable[[list[FoundCard]], list[FoundCard]]

SLOT_SCORE = 0.3  # stands in for the finder's: too low for a slot to count as a card unless it is named
USUAL_PITCH = 1.05  # card widths from one slot to the next
SHORTER = 0.88  # than a named card beside it: the outline may have left out the title's band


def shape_of(card: FoundCard, direction: Floats) -> float:
    width, height = sides(facing(card.corners, direction))
    return height / width


def in_empty_slots(
    groups: list[list[FoundCard]], found: list[FoundCard], direction: Floats, identify: Identify, wanted: int
) -> list[FoundCard]:
    hand = [card for group in groups for card in group]
    widths = {card: sides(facing(card.corners, direction))[0] for card in hand}
    merged = [card for card in hand if widths[card] > 1.6 * np.median(list(widths.values()))]
    rows = [[card for card in group if card.name and card not in merged] for group in groups]
    if sum(map(len, rows)) >= wanted and not merged:
        return []
    places = [TitlePlace.of(card.titles[0], card.corners) for row in rows for card in row if card.titles]
    others = [card for card in found if card not in merged]
    named = [card for row in rows for card in row]
    taken = [c.corners for c in hand if c not in merged and (c.name or _is_wordless(c, named, direction))]
    return [
        replace(card, score=_outlined(card, found))
        for card in identify(slots_beside(rows, taken, direction))
        if card.titles
        and any(TitlePlace.of(card.titles[0], card.corners).level_with(place) for place in places)
        and not is_repeat(card, others)
    ]


def _outlined(slot: FoundCard, found: list[FoundCard]) -> float:
    """The best score of an outline around most of the slot, or around it and a neighbour."""
    own = area(slot.corners)
    over = (card.score for card in found if shared_area(slot.corners, card.corners) > 0.4 * own)
    return max(SLOT_SCORE, max(over, default=0))


def _is_wordless(card: FoundCard, named: list[FoundCard], direction: Floats) -> bool:
    """Whether an outline without a name is clear and of full height, so that its slot is not empty."""
    middle = card.corners.mean(0)
    nearest = sorted(named, key=lambda each: float(np.linalg.norm(each.corners.mean(0) - middle)))[:2]
    heights = [sides(facing(each.corners, direction))[1] for each in (card, *nearest)]
    return card.score >= CLEAR and heights[0] > SHORTER * max(heights)


def slots_beside(rows: list[list[FoundCard]], taken: list[Quad], direction: Floats) -> list[FoundCard]:
    """The free places beside these cards. One between two is copied from the more typical in shape."""
    upright = [[facing(card.corners, direction) for card in row] for row in rows]
    steps = [
        float(np.linalg.norm(right.mean(0) - left.mean(0)) / sides(left)[0])
        for row in upright
        for left, right in pairwise(row)
    ]
    pitch = float(np.median([step for step in steps if 0.8 < step < 1.5] or [USUAL_PITCH]))
    slots: list[Quad] = []
    shapes = {card: shape_of(card, direction) for row in rows for card in row}
    typical = np.median(list(shapes.values()) or [0])
    for card in sorted(shapes, key=lambda each: abs(shapes[each] - typical)):
        quad = facing(card.corners, direction)
        # Moving the outline whole is steadier than following its perspective, which four corners give poorly.
        left, right = within(quad, np.array([[0, 0.5], [1, 0.5]]))
        for slot in (quad - pitch * (right - left), quad + pitch * (right - left)):
            if sum(shared_area(slot, other) for other in taken + slots) < 0.35 * area(slot):
                slots.append(slot)
    return [FoundCard(slot, SLOT_SCORE, upright=True) for slot in slots]
