"""Mending the finder's outlines with what is known of a holder: its cards are alike, and stand in a row.

The finder may miss a card, outline two that touch as one, or take the halves of one for two.
A mended outline counts only if a title can then be read on it.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from companion.readers.hand_layout import hand_layout, row_axis
from companion.ten_days.cards import TRANSPORTS
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.find import CLEAR
from companion.vision.geometry import area, contains, shared_area, sides, within
from companion.vision.lines import facing, fractions
from companion.vision.reader import is_repeat, real_cards
from companion.vision.reading import Card, Doubt
from companion.vision.title_place import Place

Identify = Callable[[list[Card]], list[Card]]

SLOT_SCORE = 0.3  # stands in for the finder's: too low for a slot to count as a card unless it is named
USUAL_PITCH = 1.05  # card widths from one slot to the next
BAND = 1.9  # of the upper half's height: where the lower may start, with a title's band between them
TALLER = 1.4  # than the third tallest: perspective alone stays below this
ROUNDS = 2  # each reaches one slot further from the cards that were found


def repaired(found: list[Card], identify: Identify, pixels: Pixels, wanted: int) -> list[Card]:
    for attempt in range(ROUNDS + 1):
        cards = real_cards(found, pixels)
        if len(cards) < 3:
            break
        direction = row_axis(cards, wanted)
        groups = hand_layout(cards, direction, wanted).groups
        if attempt == 0:
            hand = [card for group in groups for card in group]
            # Halves break up a row, so that a hand that is short may lie among the other cards.
            added = _mended(hand if len(hand) >= wanted else cards, hand, found, direction, identify)
        elif not (added := _in_empty_slots(groups, found, direction, identify, wanted)):
            break
        found = added + [card for card in found if not _replaced(card, added)]
    return found


def without_doubles(found: list[Card]) -> list[Card]:
    """Cards in a holder do not overlap, so a doubtful outline over a sure card is that card again."""
    found = [card for card in found if not (card.name and is_repeat(card, found))]
    sure = [card for card in found if card.sure]
    return [card for card in found if not _doubles(card, sure)]


def _doubles(card: Card, sure: list[Card]) -> bool:
    """A sure card is a double only of a transport, which two outlines may name by its two ends."""
    better = [other for other in sure if other.score > card.score]
    return _replaced(card, [other for other in better if not card.sure or _ends(card, other)])


def _replaced(card: Card, added: list[Card]) -> bool:
    return any(shared_area(card.corners, new.corners) > 0.4 * area(card.corners) for new in added)


def _mended(
    halves: list[Card], hand: list[Card], found: list[Card], direction: Floats, identify: Identify
) -> list[Card]:
    """Named wholes. A whole card and whatever lies behind it make one too, but it is taller than the rest."""
    wholes = _wholes(halves, found, direction)
    single = [card for card in hand if not _replaced(card, wholes)]
    tallest = tallest_shape(single if len(single) >= 3 else single + wholes, direction)
    wholes = [whole for whole in wholes if shape_of(whole, direction) < tallest]
    # Halves mislead about where the deck keeps its titles, so cards doubted for that are read beside wholes.
    misled = [Card(c.corners, c.score) for c in single if c.doubt is Doubt.SMALL_PRINT and len(wholes) >= 2]
    return [card for card in identify(wholes + misled) if _holds_its_title(card) and _agrees(card, hand)]


def _agrees(whole: Card, hand: list[Card]) -> bool:
    parts = (card for card in hand if card.sure and _replaced(card, [whole]))
    return whole.name is not None and all(part.name == whole.name or _ends(part, whole) for part in parts)


def tallest_shape(hand: list[Card], direction: Floats) -> float:
    """The most height for its width that a card of this hand can have. Some of its outlines may be halves."""
    shapes = sorted(shape_of(card, direction) for card in hand)
    return TALLER * shapes[-3] if len(shapes) >= 3 else np.inf


def shape_of(card: Card, direction: Floats) -> float:
    width, height = sides(facing(card.corners, direction))
    return height / width


def _holds_its_title(card: Card) -> bool:
    return not card.titles or contains(card.corners, card.titles[0].corners.mean(0))


def _wholes(hand: list[Card], found: list[Card], direction: Floats) -> list[Card]:
    """Outlines around pairs of squat ones that lie one above the other."""
    wholes: list[Card] = []
    for card in hand:
        own = facing(card.corners, direction)
        for other in found:
            named_apart = card.sure and other.sure and card.name != other.name and not _ends(card, other)
            two_cards = card.name and other.name and min(card.score, other.score) >= CLEAR
            if other is card or named_apart or two_cards or _replaced(card, wholes):
                continue
            upper, lower = own, facing(other.corners, direction)
            if fractions(own, lower.mean(0))[1] < 0.5:
                upper, lower = lower, upper
            (left, top), (right, _) = fractions(upper, lower[:2]).tolist()
            whole = np.concatenate([upper[:2], lower[2:]])
            width, height = sides(whole)
            if abs(left) < 0.2 and abs(right - 1) < 0.2 and 0.55 < top < BAND and height < 1.6 * width:
                wholes.append(Card(whole, max(card.score, other.score)))
    return wholes


def _ends(one: Card, other: Card) -> bool:
    return one.name in TRANSPORTS and other.name in TRANSPORTS


def _in_empty_slots(
    groups: list[list[Card]], found: list[Card], direction: Floats, identify: Identify, wanted: int
) -> list[Card]:
    hand = [card for group in groups for card in group]
    widths = {card: sides(facing(card.corners, direction))[0] for card in hand}
    merged = [card for card in hand if widths[card] > 1.6 * np.median(list(widths.values()))]
    rows = [[card for card in group if card.name and card not in merged] for group in groups]
    if sum(map(len, rows)) >= wanted and not merged:
        return []
    places = [Place.of(card.titles[0], card.corners) for row in rows for card in row if card.titles]
    others = [card for card in found if card not in merged]
    # A clear outline without a name is a wordless card, and its slot is not empty.
    taken = [card.corners for card in hand if card not in merged and (card.name or card.score >= CLEAR)]
    return [
        card
        for card in identify(_slots(rows, taken, direction))
        if card.titles
        and any(Place.of(card.titles[0], card.corners).level_with(place) for place in places)
        and not is_repeat(card, others)
    ]


def _slots(rows: list[list[Card]], taken: list[Quad], direction: Floats) -> list[Card]:
    """The free places beside these cards."""
    upright = [[facing(card.corners, direction) for card in row] for row in rows]
    steps = [
        float(np.linalg.norm(right.mean(0) - left.mean(0)) / sides(left)[0])
        for row in upright
        for left, right in pairwise(row)
    ]
    pitch = float(np.median([step for step in steps if 0.8 < step < 1.5] or [USUAL_PITCH]))
    slots: list[Quad] = []
    for quad in (quad for row in upright for quad in row):
        # Moving the outline whole is steadier than following its perspective, which four corners give poorly.
        left, right = within(quad, np.array([[0, 0.5], [1, 0.5]]))
        for slot in (quad - pitch * (right - left), quad + pitch * (right - left)):
            if sum(shared_area(slot, other) for other in taken + slots) < 0.35 * area(slot):
                slots.append(slot)
    return [Card(slot, SLOT_SCORE, upright=True) for slot in slots]
