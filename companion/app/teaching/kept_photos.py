"""A hand keeps what the camera made of it, and for a while its photos, which only its player sees."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from companion.box import claims
from companion.box.ten_days.hands import Hand
from companion.readers.hand.seen import SeenHand
from companion.vision.photos.decoding import Photo, reduced, to_jpeg

SIDE, QUALITY = 2000, 88  # about what the reader works on


def recorded(hand: Hand, pictures: dict[str, bytes], seen: SeenHand, photos: Sequence[Photo] = ()) -> Hand:
    """`hand` has a slot for each card that was `seen`. The photos are added to `pictures`."""
    keys = tuple(claims.WHOLE_PHOTO + secrets.token_hex(8) for _ in photos)
    pictures.update(
        {key: to_jpeg(reduced(photo.pixels, SIDE), QUALITY) for key, photo in zip(keys, photos, strict=True)}
    )
    slots = tuple(
        replace(
            slot,
            photo=keys[card.photo] if keys else None,
            corners=tuple((round(x, 5), round(y, 5)) for x, y in card.corners),
            read=card.name,
            evidence=card.evidence,
        )
        for slot, card in zip(hand.slots, seen.cards, strict=True)
    )
    return replace(hand, slots=slots, reading=slots, kept=keys, seconds=seen.seconds)
