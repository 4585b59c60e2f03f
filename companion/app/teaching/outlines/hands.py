"""The outlines of a hand's photos, which only its player sees."""

import secrets
from dataclasses import dataclass, replace

from companion.app.reader_queue import ReaderQueue
from companion.app.teaching import play
from companion.app.teaching.outlines import drawing
from companion.app.teaching.outlines.drawing import Drawing, Moved, Outline
from companion.app.teaching.trust import Trial
from companion.app.ten_days import corrections
from companion.box import Box, claims
from companion.box.claims import Claim
from companion.box.teaching import outlined_photos, track_record
from companion.box.teaching.examples import Corners
from companion.box.ten_days.hands import Hand, Slot, Struck
from companion.errors import NotFound
from companion.ten_days import DAYS, Day
from companion.vision.photos.decoding import Photo, decode

NEXT_TO = 1.7  # card widths: further from its neighbour, a card may belong to either holder


@dataclass(frozen=True)
class HandOutlines:
    box: Box
    queue: ReaderQueue
    key: str
    phone: str

    def drawing(self) -> Drawing:
        claim = claims.get(self.box, Hand, self.key, self.phone)
        photo_of(self.box, claim, 0)
        outlines = [
            (slot.photo, Outline(day, drawing.label(slot.day.card), slot.corners))
            for day, slot in enumerate(claim.state.slots, 1)
            if slot.corners
        ]
        photos, struck = (
            [[each for at, each in outlines if at == key] for key in claim.state.kept],
            claim.state.struck,
        )
        return Drawing(claim.revision, photos, drawing.label(struck.slot.day.card) if struck else None)

    def jpeg(self, photo: int) -> bytes:
        return photo_of(self.box, claims.get(self.box, Hand, self.key, self.phone), photo)

    def save(self, revision: int, photo: int, card: int | None, corners: Corners) -> None:
        claim = claims.current(self.box, Hand, self.key, self.phone, revision)
        hand, jpeg = claim.state, photo_of(self.box, claim, photo)
        old = None if card is None else corrections.slot(hand, card)
        others = {
            at: each for at, each in enumerate(hand.slots) if each.photo == hand.kept[photo] and each.corners
        }
        if old and old not in others.values():
            raise Moved
        with self.queue.turn() as reader:
            pixels = decode(jpeg)
            quad = drawing.placed(pixels, corners, [each.corners for each in others.values() if each != old])
            seen = drawing.named(reader, Trial(self.box, self.phone), pixels, quad)
        day, gone = Day(seen.name, seen.sure, seen.alternatives, seen.doubt), hand.struck and hand.struck.slot
        there = gone and gone.photo == hand.kept[photo] and drawing.is_taken(corners, [gone.corners])
        if gone and there and gone.day.sure and gone.day.card == gone.read == seen.name:
            day = gone.day  # only its own removal can have put that reading in doubt
        slot = Slot(day, key := secrets.token_hex(8), photo=hand.kept[photo], corners=corners, drawn=True)
        reported = bool(old and old.overruled and play.examples_of(self.box, claim, old))
        if old and old.by_player:  # the player has said which card it is
            slot = replace(old, picture=key, corners=corners, drawn=True)
        else:
            slot = replace(slot, read=seen.name, evidence=seen.evidence)
        if card is None:
            number, in_line = _day_of(pixels, hand, slot, others)
            hand = corrections.with_slot(replace(hand, order_sure=hand.order_sure and in_line), number, slot)
        else:
            hand = corrections.with_slot(corrections.removed(hand, card), card, slot)
        with self.box.transaction():
            claim = self._store(revision, hand, slot.photo, {key: seen.picture})
            play.learn_outline(self.box, claim, slot)
            if card and reported:  # the report of a misreading goes with the new picture
                play.remember(self.box, claim, card)

    def remove(self, revision: int, card: int) -> None:
        with self.box.transaction():
            claim = claims.current(self.box, Hand, self.key, self.phone, revision)
            hand, slot = claim.state, corrections.slot(claim.state, card)
            struck = Struck(card, slot, bool(play.examples_of(self.box, claim, slot)))
            reported = track_record.is_refuted(self.box, slot)
            self._store(revision, replace(corrections.removed(hand, card), struck=struck), slot.photo, {})
            # One card too many gives no verdict, and may be a discard that was read rightly.
            whole = len(hand.reading) in (DAYS // 2, DAYS) and slot in hand.reading
            if reported or whole:
                track_record.refute(self.box, slot)

    def restore(self, revision: int) -> None:
        with self.box.transaction():
            hand = claims.current(self.box, Hand, self.key, self.phone, revision).state
            if (struck := hand.struck) is None:
                raise Moved
            slot = struck.slot
            claim = self._store(revision, corrections.with_slot(hand, struck.day, slot), slot.photo, {})
            track_record.forget(self.box, slot)
            if struck.learned:
                play.teach_again(self.box, claim, slot)

    def _store(self, revision: int, hand: Hand, photo: str | None, pictures: dict[str, bytes]) -> Claim[Hand]:
        """The photo's advice was about the outlines as they were."""
        with self.box.transaction():
            claim = claims.current(self.box, Hand, self.key, self.phone, revision)
            play.learn(self.box, claim, hand)
            if photo:
                outlines = [slot.corners for slot in hand.slots if slot.photo == photo and slot.corners]
                jpeg = photo_of(self.box, claim, hand.kept.index(photo))
                outlined_photos.put(self.box, photo, jpeg, outlines, claim)
            return claims.revise(self.box, claim, replace(hand, advice=()), pictures)


def photo_of(box: Box, claim: Claim[Hand], number: int) -> bytes:
    try:
        return claims.picture(box, claim, claim.state.kept[number])
    except (IndexError, NotFound):
        raise NotFound("This hand’s photo is not kept. Take a new one.") from None


def _day_of(photo: Photo, hand: Hand, slot: Slot, others: dict[int, Slot]) -> tuple[int, bool]:
    """Where a new card goes, and whether its place in the photo settles that."""
    if not others:
        return (1 if slot.photo == hand.kept[0] else len(hand.slots) + 1), False
    quads = [drawing.in_pixels(photo, each.corners) for each in others.values()]
    at, right, down = drawing.nearest(drawing.in_pixels(photo, slot.corners), quads)
    if abs(down) > drawing.ROW:
        return (max(others) + 2 if down > 0 else min(others) + 1), False
    return list(others)[at] + 1 + (right > 0), abs(right) < NEXT_TO
