"""A quick look at a few cards, so that a photo with nothing to read is not searched card by card."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

import numpy as np

from companion.ten_days.cards import PARKS
from companion.vision.arrays import Pixels
from companion.vision.photos.quality import Flaw, flaw_of
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import NamesCards
from companion.vision.reading import FoundCard
from companion.vision.runtime import in_parallel
from companion.vision.text.inspection import Guide, Inspection
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.ocr import Ocr
from companion.vision.text.titles import CAMERA_DIRECTION

LOOKED_AT = 6  # a hand has four transports at most, and they may have no words
LOOKED_AT_CLOSELY = 3
_UNGUIDED = Guide(CAMERA_DIRECTION, [], [])


class Unreadable(StrEnum):
    MIRRORED = "The photo is mirrored. Use the back camera, or switch off mirroring in the camera's settings."
    BLURRED = "The photo is too blurred to read. Hold the phone still, and tap the cards to focus."
    OTHER_GAME = "The photo shows no 10 Days card: none has a park's name. Is it another game?"
    FAINT = "No park's name could be read."


def why_unreadable(ocr: Ocr, lexicon: Lexicon, pixels: Pixels, cards: list[FoundCard]) -> Unreadable | None:
    """None as soon as one card shows a park's name."""
    clearest = sorted(cards, key=lambda card: -card.score)[:LOOKED_AT]
    looks = [Inspection(ocr, lexicon, pixels, card, []) for card in clearest]
    if not looks or any(
        _finds_a_park(Inspection.search_whole, looks[at : at + 2]) for at in range(0, LOOKED_AT, 2)
    ):
        return None
    flipped, across = (
        np.ascontiguousarray(pixels[:, ::-1]),
        np.array([[-1, 1], [pixels.shape[1], 0]], np.float32),
    )
    in_a_mirror = [
        Inspection(
            ocr, lexicon, flipped, replace(card, corners=card.corners[::-1] * across[0] + across[1]), []
        )
        for card in clearest[:LOOKED_AT_CLOSELY]
    ]
    if _finds_a_park(Inspection.search_whole, in_a_mirror, sure=True):
        return Unreadable.MIRRORED
    # A transport's word shows nothing by itself, so the closer look goes to cards that have none.
    untitled = sorted(looks, key=lambda look: look.title is not None)[:LOOKED_AT_CLOSELY]
    if any(
        _finds_a_park(search, untitled) for search in (Inspection.search_across, Inspection.search_closely)
    ):
        return None
    if 2 * sum(bool(look.title and not look.doubt) for look in looks) >= len(looks):
        return None
    if 2 * sum(look.result().worded for look in looks) > len(looks):
        return Unreadable.OTHER_GAME
    blurred = sum(flaw_of(pixels, card.corners, []) is Flaw.BLUR for card in clearest)
    return Unreadable.BLURRED if 2 * blurred > len(clearest) else Unreadable.FAINT


def known_by_picture(
    pixels: Pixels, cards: list[FoundCard], references: References | None, namer: NamesCards | None
) -> bool:
    """What the owner has taught can name cards whose titles cannot be read."""
    clearest = sorted(cards, key=lambda card: -card.score)[: 2 * LOOKED_AT]
    if namer and any(card.sure for card in namer.name(pixels, clearest)):
        return True
    return references is not None and any(references.identify(pixels, card).name for card in clearest)


def _finds_a_park(
    search: Callable[[Inspection, Guide], None], looks: list[Inspection], *, sure: bool = False
) -> bool:
    in_parallel(lambda look: search(look, _UNGUIDED), looks)
    for look in looks:
        look.decide([])
    return any(look.title and look.title.match.name in PARKS and not (sure and look.doubt) for look in looks)
