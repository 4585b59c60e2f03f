"""A quick look at a few cards, so that a photo with nothing to read is not searched card by card."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

import cv2

from companion.ten_days.cards import PARKS
from companion.vision.arrays import Pixels
from companion.vision.finder import LIKELY
from companion.vision.photos.quality import Flaw, flaw_of
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import NamesCards
from companion.vision.reading import FoundCard
from companion.vision.runtime import in_parallel
from companion.vision.text.inspection import Guide, Inspection
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.ocr import Ocr
from companion.vision.text.titles import CAMERA_DIRECTION

LOOKED_AT = 12  # a hand has four transports at most, and a rival's five backs may be clearer than its cards
LOOKED_AT_CLOSELY, IN_A_MIRROR = 2, 3
_UNGUIDED = Guide(CAMERA_DIRECTION, [], [])


class Unreadable(StrEnum):
    MIRRORED = "The photo is mirrored. Use the back camera, or switch off mirroring in the camera's settings."
    BLURRED = "The photo is too blurred to read. Hold the phone still, and tap the cards to focus."
    OTHER_GAME = "The photo shows no 10 Days card: none has a park's name. Is it another game?"
    FAINT = "No park's name could be read."


def why_unreadable(ocr: Ocr, lexicon: Lexicon, pixels: Pixels, cards: list[FoundCard]) -> Unreadable | None:
    """None if a card shows a park's name."""
    ranked = sorted(cards, key=lambda card: -card.score)
    clearest = ([card for card in ranked if card.score >= LIKELY] or ranked)[:LOOKED_AT]
    looks = [Inspection(ocr, lexicon, pixels, card, []) for card in clearest]
    pairs = (looks[at : at + 2] for at in range(0, len(looks), 2))
    if not looks or any(_finds_a_park(Inspection.search_whole, pair, sure=True) for pair in pairs):
        return None
    if _finds_a_park(Inspection.search_whole, [_mirrored(look) for look in looks[:IN_A_MIRROR]], sure=True):
        return Unreadable.MIRRORED
    closer = sorted(looks, key=lambda look: look.result().worded)[:LOOKED_AT_CLOSELY]
    searches = (Inspection.search_across, Inspection.search_closely)
    if any(map(_shows_a_park, looks)) or any(_finds_a_park(search, closer) for search in searches):
        return None
    if 2 * sum(look.result().worded for look in looks) > len(looks):
        return Unreadable.OTHER_GAME
    blurred = sum(flaw_of(pixels, card.corners, []) is Flaw.BLUR for card in clearest)
    return Unreadable.BLURRED if 2 * blurred > len(clearest) else Unreadable.FAINT


def known_by_picture(
    pixels: Pixels, cards: list[FoundCard], references: References | None, namer: NamesCards | None
) -> bool:
    """What the owner has taught can name cards whose titles cannot be read."""
    clearest = sorted(cards, key=lambda card: -card.score)[:LOOKED_AT]
    if namer and any(card.sure for card in namer.name(pixels, clearest)):
        return True
    return references is not None and any(references.identify(pixels, card).name for card in clearest)


def _finds_a_park(
    search: Callable[[Inspection, Guide], None], looks: list[Inspection], *, sure: bool = False
) -> bool:
    in_parallel(lambda look: search(look, _UNGUIDED), looks)
    for look in looks:
        look.decide([])
    return any(_shows_a_park(look) and not (sure and look.doubt) for look in looks)


def _shows_a_park(look: Inspection) -> bool:
    return look.title is not None and look.title.match.name in PARKS


def _mirrored(look: Inspection) -> Inspection:
    corners = look.card.corners[::-1].copy()
    corners[:, 0] = look.pixels.shape[1] - corners[:, 0]
    return Inspection(
        look.ocr, look.lexicon, cv2.flip(look.pixels, 1), replace(look.card, corners=corners), []
    )
