"""Which way up a hand stands, when neither the parks' print nor DAY labels show it."""

from dataclasses import dataclass, replace

import numpy as np

from companion.readers.hand.layout import SLOTS, hand_layout
from companion.ten_days.cards import PARKS, TRANSPORTS
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import straighten
from companion.vision.reading import FoundCard
from companion.vision.text.lines import facing, fractions, heading

PALE_AND_BLUE = (0, 1, 2)  # weights of red, green and blue
MOST_SKIES, LEAST_PARKS = 0.7, 3
OFF_CENTRE = 0.028  # of a card's height: up to 0.02 on cards that lie flat, and 0.03 to 0.08 behind a lip
AT_THE_END = 0.2  # of a card's height: a word this near one end has its twin under the lip


@dataclass(frozen=True)
class Sight:
    """One photo's cards, and the way from its first day to its last."""

    pixels: Pixels
    cards: list[FoundCard]
    spares: list[FoundCard]
    direction: Floats
    up_known: bool


def way_up(pixels: Pixels, hand: list[FoundCard], along: Floats) -> tuple[Floats, bool]:
    """`along` or its opposite, whichever is rightwards, and whether the lip and the skies agree on it."""
    skies = [_sky_is_up(pixels, card, along) for card in hand if card.name in PARKS]
    upright = 2 * sum(skies) >= len(skies)
    words = [_word_heights(card, along) for card in hand if card.name in TRANSPORTS]
    # A lone word may only be the legible one of two, so it counts only where no card shows both.
    lips = {_lip_is_down(ends) for ends in [ends for ends in words if len(ends) == 2] or words} - {None}
    plain = len(skies) >= LEAST_PARKS and skies.count(upright) >= MOST_SKIES * len(skies)
    return (along if upright else -along), plain and lips == {upright}


def one_way_up(sights: list[Sight]) -> list[Sight]:
    """Print runs the same way along every park's edge, so one photo's way up settles the other's."""
    if len(sights) != 2 or sights[0].up_known == sights[1].up_known:
        return sights
    way = _edge_turn(sights[0]) * _edge_turn(sights[1])
    return [
        sight if sight.up_known or not way else replace(sight, direction=way * sight.direction, up_known=True)
        for sight in sights
    ]


def _edge_turn(sight: Sight) -> int:
    """1 if the parks' print all runs down their cards, -1 if it all runs up, and else 0."""
    hand = hand_layout(sight.cards, sight.direction, SLOTS).groups[0]
    down = np.array([-sight.direction[1], sight.direction[0]])
    ways = [round(float(heading(card.corners) @ down)) for card in hand if card.sure and card.name in PARKS]
    return ways[0] if len(ways) >= 2 and len(set(ways)) == 1 else 0


def _sky_is_up(pixels: Pixels, card: FoundCard, direction: Floats) -> bool:
    picture = straighten(pixels, facing(card.corners, direction), 12, 18)
    top, _, foot = (picture @ PALE_AND_BLUE).reshape(3, -1).mean(axis=1)
    return bool(top > foot)


def _word_heights(card: FoundCard, direction: Floats) -> dict[bool, float]:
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
