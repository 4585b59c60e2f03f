"""Which way up a hand stands, when neither the parks' print nor DAY labels show it."""

import numpy as np

from companion.ten_days.cards import PARKS, TRANSPORTS
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import straighten
from companion.vision.lines import facing, fractions
from companion.vision.reading import Card

PALE_AND_BLUE = (0, 1, 2)  # weights of red, green and blue
MOST_SKIES, LEAST_PARKS = 0.7, 3
OFF_CENTRE = 0.028  # of a card's height: up to 0.02 on cards that lie flat, and 0.03 to 0.08 behind a lip
AT_THE_END = 0.2  # of a card's height: a word this near one end has its twin under the lip


def way_up(pixels: Pixels, hand: list[Card], along: Floats) -> tuple[Floats, bool]:
    """`along` or its opposite, whichever is rightwards, and whether the lip and the skies agree on it."""
    skies = [_sky_is_up(pixels, card, along) for card in hand if card.name in PARKS]
    upright = 2 * sum(skies) >= len(skies)
    words = [_word_heights(card, along) for card in hand if card.name in TRANSPORTS]
    # A lone word may only be the legible one of two, so it counts only where no card shows both.
    lips = {_lip_is_down(ends) for ends in [ends for ends in words if len(ends) == 2] or words} - {None}
    plain = len(skies) >= LEAST_PARKS and skies.count(upright) >= MOST_SKIES * len(skies)
    return (along if upright else -along), plain and lips == {upright}


def _sky_is_up(pixels: Pixels, card: Card, direction: Floats) -> bool:
    picture = straighten(pixels, facing(card.corners, direction), 12, 18)
    top, _, foot = (picture @ PALE_AND_BLUE).reshape(3, -1).mean(axis=1)
    return bool(top > foot)


def _word_heights(card: Card, direction: Floats) -> dict[bool, float]:
    """How far down a transport card its upright word (True) and its inverted one (False) stand."""
    corners = facing(card.corners, direction)
    ends: dict[bool, float] = {}
    for title in card.titles:
        if title.match.name in TRANSPORTS:
            height = float(fractions(corners, title.corners)[:, 1].mean())
            ends.setdefault(bool(title.direction @ direction > 0), height)
    return ends


def _lip_is_down(ends: dict[bool, float]) -> bool | None:
    """A transport's two words stand alike about its middle, so they show which end the holder's lip hides."""
    if not ends:
        return None
    offset = float(np.mean(list(ends.values()))) - 0.5
    if len(ends) == 2:
        return offset > 0 if abs(offset) > OFF_CENTRE else None
    upright = True in ends
    return upright if (-offset if upright else offset) > 0.5 - AT_THE_END else None
