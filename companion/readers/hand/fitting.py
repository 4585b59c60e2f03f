"""Fitting a hand to the cards that were found, and looking into the slots that the fit leaves free."""

from collections.abc import Callable
from dataclasses import replace

from companion.readers.hand.layout import FAINTER, Layout, hand_layout, row_axis
from companion.readers.hand.slots import SLOTS
from companion.vision.arrays import Pixels
from companion.vision.finder import in_view
from companion.vision.geometry import area, overlap, shared_area
from companion.vision.inspector import Inspector
from companion.vision.outlines import LEAST_SCORE, LIKELY
from companion.vision.presence import real_cards
from companion.vision.reading import FoundCard

Name = Callable[[list[FoundCard]], list[FoundCard]]
ROUNDS = 3  # each reaches one slot further from the cards that were found
IN_ITS_SLOT = 0.5  # the overlap that an inspected outline must keep with its slot


def fitted(
    inspector: Inspector, name: Name, pixels: Pixels, outlines: list[FoundCard], wanted: int
) -> Layout:
    """The hand along its axis, in either direction. `name` names outlines, and keeps their order."""
    if wanted == SLOTS:  # the other holder may reach into the photo
        outlines = [card for card in outlines if in_view(card.corners, pixels) > 0.8]
    named = dict(zip(name(outlines), outlines, strict=True))
    cards = real_cards(list(named), pixels)
    # Cards in a holder do not overlap.
    cards = [card for card in cards if not _under(card, [c for c in cards if _outweighs(c, card)])]
    if not cards:
        return Layout([], rivalled=False)
    axis = row_axis(cards, wanted)
    layout = hand_layout(cards, axis, wanted)
    for _ in range(ROUNDS if len(layout.cards) >= 3 else 0):
        short, misfits = len(layout.cards) < wanted, [card for row in layout.rows for card in row.misfits()]
        if not short and not misfits:
            break
        slots = [
            FoundCard(slot, LIKELY)
            for row in layout.rows
            for slot in row.free_slots(beyond=short and (len(row.cards) < SLOTS or len(layout.rows) == 1))
            if in_view(slot, pixels) > 0.8
        ]
        looked = zip(inspector.inspect(pixels, slots), slots, strict=True)
        fresh = [c if overlap(c.corners, s.corners) > IN_ITS_SLOT else replace(s, score=0) for c, s in looked]
        kept = [named[card] for card in cards if card not in misfits and not _under(card, fresh, layout)]
        again = name(kept + fresh) if fresh else []
        filled = [c for c in again[len(kept) :] if _fills(c)]
        if not filled:
            break
        named |= dict(zip(again, kept + fresh, strict=True))
        cards = again[: len(kept)] + filled + [c for c in misfits if not _under(c, filled)]
        layout = hand_layout(cards, axis, wanted)
    return layout


def _outweighs(one: FoundCard, other: FoundCard) -> bool:
    return FAINTER * one.score > other.score or bool(one.name and not other.name)


def _fills(card: FoundCard) -> bool:
    """A slot shifted by its neighbour's outline may be a poor one, and still hold a card's title."""
    titled = bool(card.titles) and card.titles[0].clear and card.score >= LEAST_SCORE
    return card.sure or titled or (card.score >= LIKELY and not card.back)


def _under(card: FoundCard, others: list[FoundCard], layout: Layout | None = None) -> bool:
    """Whether much of it lies under the others, unless it is one of the layout's."""
    if layout and card in layout.cards:
        return False
    return sum(shared_area(card.corners, other.corners) for other in others) > 0.4 * area(card.corners)
