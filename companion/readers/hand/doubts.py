"""Doubts that only the rest of a hand can raise: the name on a card may belong to something next to it."""

from dataclasses import replace

import numpy as np

from companion.readers.hand.edge_titles import AT_THE_EDGE, ON_THE_RIM, edge_offsets, title_offset, title_side
from companion.readers.hand.layout import faint
from companion.readers.hand.slots import Row
from companion.ten_days.cards import PARKS
from companion.vision.geometry import heading
from companion.vision.reading import Doubt, FoundCard

OTHER_SIDE = 0.5  # of a card's width, from where the hand's other titles stand


def doubted(holders: list[list[FoundCard]]) -> list[list[FoundCard]]:
    """These upright cards, no longer sure where the name may be a neighbour's, or the board's behind."""
    hand = [card for holder in holders for card in holder]
    parks = [card for card in hand if card.sure and card.name in PARKS and card.titles]
    edgewise = edge_offsets(parks)
    if side := title_side(hand):
        suspects = {card for card in parks if side * edgewise.get(card, 0) < AT_THE_EDGE / 2}
    else:
        suspects = _borrowing(holders, parks)
    if len(edgewise) > len(parks) / 2:
        suspects |= {card for card in parks if card not in edgewise}
    suspects |= {card for card in faint(hand) if card in parks}
    suspects |= {card for holder in holders for card in _misfits(holder) if card.sure}
    return [
        [replace(card, doubt=Doubt.NOT_ITS_OWN) if card in suspects else card for card in holder]
        for holder in holders
    ]


def _misfits(holder: list[FoundCard]) -> list[FoundCard]:
    return Row(holder, heading(holder[0].corners)).misfits()


def _borrowing(holders: list[list[FoundCard]], parks: list[FoundCard]) -> set[FoundCard]:
    """Those whose titles stand far from the usual place, or on a rim beside a card that lacks its own."""
    across = {card: title_offset(card) for card in parks}
    usual = float(np.median(list(across.values()) or [0]))
    suspects = {card for card, at in across.items() if abs(at - usual) > OTHER_SIDE}
    for holder in holders:
        for side in (-1, 1):
            # A card that took its neighbour's title leaves its own to the next, and so on down the row.
            lacking = False
            for card in holder[::-side]:
                if lacking and side * across.get(card, 0) > ON_THE_RIM:
                    suspects.add(card)
                else:
                    lacking = not (card.titles or card.sure)
    return suspects
