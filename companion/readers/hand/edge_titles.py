"""Upright cards with titles along an edge. The finder may outline a picture with the next card's title."""

from companion.readers.hand.slots import SLOTS
from companion.ten_days.cards import PARKS, TRANSPORTS
from companion.vision.geometry import contains, fractions, heading, rectangle, within
from companion.vision.reading import FoundCard

ON_THE_RIM = 0.44  # of a card's width, from its middle
AT_THE_EDGE = 0.2  # likewise
WITHIN_REACH = rectangle(-0.35, 0, 1.35, 1)  # of an outline: where its own edge title may stand
LEAST_EXEMPLARS, MOST = 3, 0.65


def title_offset(card: FoundCard) -> float:
    """How far its title stands from its middle to the right, in card widths. It must have a title."""
    return float(fractions(card.corners, card.titles[0].corners.mean(0))[0]) - 0.5


def edge_offsets(hand: list[FoundCard]) -> dict[FoundCard, float]:
    """The `title_offset` of each park whose title runs up or down."""
    return {
        card: title_offset(card)
        for card in hand
        if card.name in PARKS and card.titles and abs(card.titles[0].direction @ heading(card.corners)) < 0.5
    }


def title_side(hand: list[FoundCard]) -> int:
    """1 if the deck's titles run along the right edge, -1 along the left, and 0 if the hand does not show it.

    A title that no other card could own shows it. Or most must agree, with one well inside its card.
    """
    offsets = edge_offsets(hand)
    sides = {side: [card for card, at in offsets.items() if side * at > AT_THE_EDGE] for side in (-1, 1)}
    if sum(map(len, sides.values())) < max(2, MOST * sum(card.name in PARKS for card in hand)):
        return 0
    # In a hand that is short, the title's owner may be a card that was missed.
    whole = len(hand) % SLOTS == 0
    shown = [side for side in sides if whole and any(_unclaimed(c, hand) for c in sides[side])]
    shown = shown or [
        side
        for side, alike in sides.items()
        if len(alike) >= max(LEAST_EXEMPLARS, MOST * len(offsets))
        and any(abs(offsets[card]) < ON_THE_RIM for card in alike)
    ]
    return shown[0] if len(shown) == 1 else 0


def _unclaimed(card: FoundCard, hand: list[FoundCard]) -> bool:
    others = (each for each in hand if each is not card and not (each.name in TRANSPORTS and each.titles))
    middle = card.titles[0].corners.mean(0)
    return not any(contains(within(c.corners, WITHIN_REACH), middle) for c in others)
