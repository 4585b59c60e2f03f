"""Doubts that only the rest of a hand can raise: the name on a card may belong to something next to it."""

from dataclasses import replace

import numpy as np

from companion.readers.edge_titles import ON_THE_RIM, title_offset
from companion.readers.hand_repair import tallest_shape
from companion.readers.hand_slots import shape_of
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats
from companion.vision.lines import heading
from companion.vision.reading import Card, Doubt

OTHER_SIDE = 0.5  # of a card's width, from where the hand's other titles stand


def doubted(holders: list[list[Card]], direction: Floats) -> list[list[Card]]:
    """These upright cards, no longer sure where the name may be a neighbour's, or the board's behind."""
    hand = [card for holder in holders for card in holder]
    tallest = tallest_shape(hand, direction)
    across = {
        card: title_offset(card, heading(card.corners))
        for card in hand
        if card.sure and card.name in PARKS and card.titles
    }
    usual = float(np.median(list(across.values()) or [0]))

    def borrowed(holder: list[Card], slot: int) -> bool:
        if (at := across.get(holder[slot])) is None:
            return False
        beside = slot + (1 if at > 0 else -1)
        untitled = 0 <= beside < len(holder) and not (holder[beside].titles or holder[beside].sure)
        return abs(at - usual) > OTHER_SIDE or (untitled and abs(at) > ON_THE_RIM)

    return [
        [
            replace(card, doubt=Doubt.NOT_ITS_OWN)
            if card.sure and (shape_of(card, direction) > tallest or borrowed(holder, slot))
            else card
            for slot, card in enumerate(holder)
        ]
        for holder in holders
    ]
