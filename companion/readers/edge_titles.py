"""Cards whose titles run along an edge. The finder may outline a picture with the next card's title."""

from companion.readers.hand_slots import Identify
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats
from companion.vision.geometry import overlap, rectangle, within
from companion.vision.lines import facing, fractions
from companion.vision.reading import Card

ON_THE_RIM = 0.44  # of a card's width, from its middle
AT_THE_EDGE = 0.2  # likewise
SHIFT = 0.2  # of a card's width: about a title's band
LEAST_EXEMPLARS, MOST = 3, 0.65


def title_offset(card: Card, direction: Floats) -> float:
    """How far its title stands from its middle along `direction`, in card widths. It must have a title."""
    return float(fractions(facing(card.corners, direction), card.titles[0].corners.mean(0))[0]) - 0.5


def moved_to_their_titles(rows: list[list[Card]], direction: Floats, identify: Identify) -> list[Card]:
    """New readings of the cards that show no title on the hand's side, with outlines moved to that side."""
    hand = [card for row in rows for card in row]
    offsets = {
        card: title_offset(card, direction)
        for card in hand
        if card.name in PARKS and card.titles and abs(card.titles[0].direction @ direction) < 0.5
    }
    if not (side := _side(rows, offsets)):
        return []
    borrowing = [card for card, at in offsets.items() if side * at < -AT_THE_EDGE]
    astray = borrowing + [card for card in hand if not card.name]
    window = rectangle(side * SHIFT, 0, 1 + side * SHIFT, 1)
    moved = identify([Card(within(facing(card.corners, direction), window), card.score) for card in astray])

    def better(card: Card) -> bool:
        if card.name in PARKS and card.titles:
            return side * title_offset(card, direction) > 0
        return any(overlap(card.corners, other.corners) > 0.5 for other in borrowing)

    return list(filter(better, moved))


def _side(rows: list[list[Card]], offsets: dict[Card, float]) -> int:
    """1 if the deck's titles stand on the right, -1 on the left, and 0 if the hand does not show it.

    Most must agree, and one must be no neighbour's: it is well inside its outline, or at the end of its row.
    """
    for side, end in ((-1, 0), (1, -1)):
        alike = [card for card, at in offsets.items() if side * at > AT_THE_EDGE]
        ends = [row[end] for row in rows if row]
        own = any(card in ends or abs(offsets[card]) < ON_THE_RIM for card in alike)
        if own and len(alike) >= max(LEAST_EXEMPLARS, MOST * len(offsets)):
            return side
    return 0
