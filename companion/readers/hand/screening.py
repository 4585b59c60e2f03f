"""Why a photo in which no park could be read is of no use."""

from enum import StrEnum

from companion.ten_days.cards import PARKS
from companion.vision.photos.quality import Flaw, flaw_of
from companion.vision.reading import FoundCard
from companion.vision.text.page import Page

LOOKED_AT = 12  # cards whose sharpness is measured


class Unreadable(StrEnum):
    BLURRED = "The photo is too blurred to read. Hold the phone still, and tap the cards to focus."
    OTHER_GAME = "The photo shows no 10 Days card: none has a park's name. Is it another game?"
    FAINT = "No park's name could be read. If these are 10 Days cards, move closer, or tap each to name it."


def why_unreadable(page: Page, cards: list[FoundCard]) -> Unreadable | None:
    """None if a card is known by its picture, or plainly shows a park's name."""
    parks = [card for card in cards if card.name in PARKS]
    if not cards or any(card.pictured for card in cards) or any(card.sure for card in parks):
        return None
    if 2 * len(parks) >= len(cards):
        return None
    if 2 * sum(card.worded for card in cards) > len(cards):
        return Unreadable.OTHER_GAME
    blurred = [flaw_of(page.pixels, card.corners, []) is Flaw.BLUR for card in cards[:LOOKED_AT]]
    return Unreadable.BLURRED if 2 * sum(blurred) > len(blurred) else Unreadable.FAINT
