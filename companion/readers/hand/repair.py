"""Mending the finder's outlines with what is known of a holder: its cards are alike, and stand in a row.

The finder may miss a card, outline two that touch as one, or take the halves of one for two.
A mended outline counts only if a title can then be read on it, or if two halves fill a slot.
"""

import numpy as np

from companion.readers.hand.edge_titles import moved_to_their_titles
from companion.readers.hand.layout import FAINTER, hand_layout, row_axis
from companion.readers.hand.slots import Identify, in_empty_slots, shape_of, slots_beside
from companion.ten_days.cards import TRANSPORTS
from companion.vision.arrays import Floats, Pixels
from companion.vision.finder import CLEAR
from companion.vision.geometry import area, contains, overlap, shared_area, sides
from companion.vision.pipeline import is_repeat, real_cards
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.lines import facing, fractions

BAND = 1.9  # of the upper half's height: where the lower may start, with a title's band between them
TALLER = 1.4  # than the third tallest: perspective alone stays below this
FILLS = 0.6  # the overlap with a slot, at which two halves are its card
ROUNDS = 2  # each reaches one slot further from the cards that were found


def repaired(found: list[FoundCard], identify: Identify, pixels: Pixels, wanted: int) -> list[FoundCard]:
    for attempt in range(ROUNDS + 1):
        cards = real_cards(found, pixels)
        if len(cards) < 3:
            break
        direction = row_axis(cards, wanted)
        groups = hand_layout(cards, direction, wanted).groups
        if attempt == 0:
            hand = [card for group in groups for card in group]
            # Halves break up a row, so that a hand that is short may lie among the other cards.
            wholes = _mended(hand if len(hand) >= wanted else cards, hand, found, direction, identify)
            found = _with(wholes, found)
            found = _with(_wordless(found, direction), found)
            added = moved_to_their_titles([card for card in hand if card in found], direction, identify)
        elif not (added := in_empty_slots(groups, found, direction, identify, wanted)):
            break
        found = _with(added, found)
    return found


def without_doubles(found: list[FoundCard]) -> list[FoundCard]:
    """Cards in a holder do not overlap, so a doubtful outline over a sure card is that card again."""
    found = [card for card in found if not (card.name and is_repeat(card, found))]
    sure = [card for card in found if card.sure]
    return [card for card in found if not _doubles(card, sure)]


def _doubles(card: FoundCard, sure: list[FoundCard]) -> bool:
    """A sure card is a double if faint and mostly on clear ones, or if it names one transport's other end."""
    better = [other for other in sure if other.score > card.score]
    clear = [other for other in better if card.score < FAINTER * other.score]
    if sum(shared_area(card.corners, other.corners) for other in clear) > 0.6 * area(card.corners):
        return True
    return _replaced(card, [other for other in better if not card.sure or _ends(card, other)])


def _with(added: list[FoundCard], found: list[FoundCard]) -> list[FoundCard]:
    return added + [card for card in found if not _replaced(card, added)]


def _replaced(card: FoundCard, added: list[FoundCard]) -> bool:
    return any(shared_area(card.corners, new.corners) > 0.4 * area(card.corners) for new in added)


def _mended(
    halves: list[FoundCard],
    hand: list[FoundCard],
    found: list[FoundCard],
    direction: Floats,
    identify: Identify,
) -> list[FoundCard]:
    """Named wholes. A whole card and whatever lies behind it make one too, but it is taller than the rest."""
    wholes = _wholes(halves, found, direction)
    single = [card for card in hand if not _replaced(card, wholes)]
    tallest = tallest_shape(single if len(single) >= 3 else single + wholes, direction)
    wholes = [whole for whole in wholes if shape_of(whole, direction) < tallest]
    # Halves mislead about where the deck keeps its titles, so cards doubted for that are read beside wholes.
    misled = [
        FoundCard(c.corners, c.score) for c in single if c.doubt is Doubt.SMALL_PRINT and len(wholes) >= 2
    ]
    return [card for card in identify(wholes + misled) if _holds_its_title(card) and _agrees(card, hand)]


def _agrees(whole: FoundCard, hand: list[FoundCard]) -> bool:
    parts = (card for card in hand if card.sure and _replaced(card, [whole]))
    return whole.name is not None and all(part.name == whole.name or _ends(part, whole) for part in parts)


def tallest_shape(hand: list[FoundCard], direction: Floats) -> float:
    """The most height for its width that a card of this hand can have. Some of its outlines may be halves."""
    shapes = sorted(shape_of(card, direction) for card in hand)
    return TALLER * shapes[-3] if len(shapes) >= 3 else np.inf


def _holds_its_title(card: FoundCard) -> bool:
    return not card.titles or contains(card.corners, card.titles[0].corners.mean(0))


def _wholes(hand: list[FoundCard], found: list[FoundCard], direction: Floats) -> list[FoundCard]:
    """Outlines around pairs of squat ones that lie one above the other."""
    wholes: list[FoundCard] = []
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
                wholes.append(FoundCard(whole, max(card.score, other.score)))
    return wholes


def _wordless(found: list[FoundCard], direction: Floats) -> list[FoundCard]:
    """Wholes without a name that fill a slot beside a sure card, better than any one outline does."""
    sure = [card for card in found if card.sure]
    usual = float(np.median([card.score for card in sure] or [1]))
    sure = [card for card in sure if card.score >= FAINTER * usual]
    slots = slots_beside([[card] for card in sure], [card.corners for card in sure], direction)
    blank = [card for card in found if not card.name]

    def fit(card: FoundCard, slot: FoundCard) -> float:
        return overlap(card.corners, slot.corners)

    return [
        FoundCard(whole.corners, usual)
        for whole in _wholes([card for card in blank if card.score >= FAINTER * usual], blank, direction)
        if any(fit(whole, slot) > max(FILLS, *(fit(card, slot) for card in found)) for slot in slots)
    ]


def _ends(one: FoundCard, other: FoundCard) -> bool:
    return one.name in TRANSPORTS and other.name in TRANSPORTS
