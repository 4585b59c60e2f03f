"""Which of a photo's outlines stand for different cards."""

from companion.vision.geometry import area, may_meet, shared_area
from companion.vision.reading import FoundCard

LEAST_SCORE = 0.2
LIKELY = 0.5
CLEAR = 0.7
SAME_CARD = 0.6  # overlap of two outlines; cards in a fan overlap by up to about 0.45
COVERED = 0.85
BOARD = 20  # an outline with so many times another's area is what that one lies on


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
