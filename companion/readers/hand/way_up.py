"""Which way up a hand stands. Never the camera's: half a turn makes every motorhome an airplane."""

from collections import Counter

import numpy as np

from companion.readers.hand.day_labels import first_days
from companion.readers.hand.layout import Layout
from companion.ten_days.cards import PARKS, TRANSPORTS
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import facing, fractions, heading, straighten
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.page import Page

PALE_AND_BLUE = (0, 1, 2)  # weights of red, green and blue
LEAST_PARKS = 3
LEGIBLE = 0.8  # the chance that a title was read rightly
MOST_SKIES = (0.7, 0.6)  # the share that must agree: usually, and where several cards show the lip
OFF_CENTRE = 0.028  # of a card's height: up to 0.02 on cards that lie flat, and 0.03 to 0.08 behind a lip
AT_THE_END = 0.2  # of a card's height: a word this near one end has its twin under the lip
PLAINLY = 0.25  # the parks' mean `rightwards` along the row


def ways_up(photos: list[tuple[Page, Layout]]) -> list[tuple[int, bool]]:
    """Each photo's `way_up`. One that is known settles the other, since print runs one way on every park."""
    ways, turns = [way_up(*photo) for photo in photos], [_print_turn(layout) for _, layout in photos]
    usual = sum(way * turn for (way, known), turn in zip(ways, turns, strict=True) if known)
    return [
        (usual * turn, True) if usual and turn and not known else (way, known)
        for (way, known), turn in zip(ways, turns, strict=True)
    ]


def way_up(page: Page, layout: Layout) -> tuple[int, bool]:
    """1 if the layout's direction is rightwards and -1 if not, and whether that is more than a guess.

    The parks' print tells, unless it runs along their edges. Then DAY labels do, and then the parks' looks.
    """
    along = layout.rows[0].direction
    upright, upturned = (votes(layout.cards, along)[way] for way in (1, -1))
    if max(upright, upturned) >= max(2, 3 * min(upright, upturned)):
        return (1 if upright > upturned else -1), True
    for way in (1, -1):
        parts = (part for row in layout.rows for part in row.holders())
        if any(first_days(page, [[facing(c.corners, way * along) for c in p.cards[::way]] for p in parts])):
            return way, True
    if upright != upturned:
        return (1 if upright > upturned else -1), False
    return _by_looks(page.pixels, layout.cards, along)


def votes(cards: list[FoundCard], direction: Floats) -> Counter[int]:
    """How many park cards' print runs along `direction` (1), and against it (-1).

    A mere guess has no vote: it may rest on a smear, or on a name of the board's beside the card.
    Only the title counts, since stripes in the art may pass for other print.
    """
    parks = (card for card in cards if card.name in PARKS and not _is_a_guess(card))
    ways = [float((c.titles[0].direction if c.titles else heading(c.corners)) @ direction) for c in parks]
    return Counter(round(way) for way in ways if abs(way) > 0.7)


def _is_a_guess(card: FoundCard) -> bool:
    smeared = bool(card.titles) and card.titles[0].read < LEGIBLE
    return card.doubt in (Doubt.NOT_ITS_OWN, Doubt.SMALL_PRINT) or (smeared and not card.sure)


def _print_turn(layout: Layout) -> int:
    """1 if all its parks' print runs clockwise from the layout's direction, -1 if the other way, else 0."""
    x, y = layout.rows[0].direction
    ways = votes(layout.cards, np.array([-y, x]))
    return next((way for way, count in ways.items() if count >= 2 and not ways[-way]), 0)


def _by_looks(pixels: Pixels, hand: list[FoundCard], along: Floats) -> tuple[int, bool]:
    """The parks' skies give the guess. The holder's lip must bear it out, or with no lip the inspector."""
    parks = [card for card in hand if card.name in PARKS]
    skies = [_sky_is_up(pixels, card, along) for card in parks]
    upright = 2 * sum(skies) >= len(skies)
    way = 1 if upright else -1
    words = [_word_heights(card, along) for card in hand if card.name in TRANSPORTS]
    # A lone word may only be the legible one of two, so it counts only where no card shows both.
    lips = [_lip_is_down(ends) for ends in [ends for ends in words if len(ends) == 2] or words]
    lips = [lip for lip in lips if lip is not None]
    if len(skies) < LEAST_PARKS or skies.count(upright) < MOST_SKIES[len(lips) > 1] * len(skies):
        return way, False
    looks = way * float(np.mean([along @ card.rightwards for card in parks]))
    return way, set(lips) == {upright} if lips else looks >= PLAINLY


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
