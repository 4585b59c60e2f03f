"""Which of a photo's outlines are its cards."""

import numpy as np

from companion.vision.arrays import Pixels
from companion.vision.finder import in_view
from companion.vision.geometry import area, may_meet, shared_area
from companion.vision.reading import FoundCard

LEAST_SCORE = 0.2
LIKELY = 0.5
"""Between LEAST_SCORE and this, an outline needs a title or a picture to be a card."""
CLEAR = 0.7
SAME_CARD = 0.6  # overlap of two outlines; cards in a fan overlap by up to about 0.45
COVERED = 0.85
BOARD = 20  # an outline with so many times another's area is what that one lies on
DECK = 3
OTHER_SIZE = 1.55  # of two outlines' areas


def distinct(cards: list[FoundCard]) -> list[FoundCard]:
    """Without repeats, parts of a likelier card, and outlines around likelier cards."""
    kept: dict[int, FoundCard] = {}
    cards = sorted((card for card in cards if card.score >= LEAST_SCORE), key=lambda card: -card.score)
    for number, near in enumerate(may_meet([card.corners for card in cards])):
        card, own = cards[number], area(cards[number].corners)
        others = (kept[index].corners for index in near if index in kept)
        others = (other for other in others if area(other) < BOARD * own)
        shared = [(shared_area(card.corners, other), area(other)) for other in others]
        repeat = any(common > SAME_CARD * (own + other - common) for common, other in shared)
        nested = any(common > COVERED * min(own, other) for common, other in shared)
        if not repeat and not nested and sum(common for common, _ in shared) < COVERED * own:
            kept[number] = card
    return list(kept.values())


def real_cards(cards: list[FoundCard], pixels: Pixels) -> list[FoundCard]:
    """Those that were named, and those that are convincing as outlines alone."""
    named = [card for card in cards if card.name]
    typical = [card for card in named if card.sure] or [card for card in cards if card.score >= LIKELY]
    score = np.median([card.score for card in typical] or [1])

    def convinces(card: FoundCard) -> bool:
        # Among cards that bear words, a blank one has to be a very clear outline.
        bar = 0.85 * score if named and not card.worded else 0.55 * score
        own = area(card.corners)
        # A deck's cards are all one size, but for perspective. Several clear ones may be another deck.
        nearest = sorted(named or typical, key=lambda other: abs(other.centre - card.centre))[:4]
        peers = sum(_same_size(card, other) for other in cards if other.score >= CLEAR)
        alike = not nearest or peers > DECK or any(_same_size(card, other) for other in nearest)
        hidden = sum(shared_area(card.corners, other.corners) for other in named) / own
        face_up = not (named and card.back)
        whole = in_view(card.corners, pixels) > 0.7
        return bool(card.score >= bar and alike and hidden < 0.5 and whole and face_up)

    return [card for card in cards if card.name or convinces(card)]


def _same_size(one: FoundCard, other: FoundCard) -> bool:
    return 1 / OTHER_SIZE < area(one.corners) / area(other.corners) < OTHER_SIZE
