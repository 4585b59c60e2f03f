"""What a box learns in play: the name of a doubtful card, or of one that its player says was misread.

Any other change may be a "what if", and is for that hand alone. The sample edition is every visitor's, so it
learns nothing here.
"""

from dataclasses import dataclass
from statistics import fmean

from companion.app.teaching.decks import TEN_DAYS
from companion.app.ten_days import corrections
from companion.box import Box, claims
from companion.box.claims import Claim
from companion.box.teaching import examples, track_record
from companion.box.teaching.examples import Example
from companion.box.ten_days.hands import Hand, Slot
from companion.errors import BadInput
from companion.files import digest_of
from companion.ten_days import TRANSPORTS


@dataclass(frozen=True)
class NamedCard:
    """A photographed card that its player has named, and what came of that."""

    day: int
    slot: Slot
    learned: bool
    may_be_learned: bool


def learn(box: Box, claim: Claim[Hand], after: Hand) -> None:
    """Take in what `after` changes in the claim's hand. Call it before the claim is revised."""
    now = {slot.picture: slot for slot in after.slots}
    for slot in claim.state.slots:
        changed = now.get(slot.picture)
        if slot.picture is None or changed == slot:
            continue
        if slot.by_player or slot.drawn:  # the player thinks again, or says that it was no card at all
            misread = changed and changed.day.card != slot.read and track_record.is_refuted(box, slot)
            _forget(box, claim, slot)
            if misread:  # whichever card is tried in its place
                track_record.refute(box, slot)
        if changed and not (slot.by_player or changed.overruled) and _may_be_learned(box, after, changed):
            _teach(box, claim, changed, None if changed.day.card == slot.day.card else slot.day.card)
    _check_redrawn(box, after)
    if after.order_sure and not claim.state.order_sure:  # named transports have waited for that
        for slot in set(after.slots) & set(claim.state.slots):
            named = slot.by_player and not slot.overruled and slot.day.card in TRANSPORTS
            if named and _may_be_learned(box, after, slot):
                _teach(box, claim, slot, None)


def learn_outline(box: Box, claim: Claim[Hand], slot: Slot) -> None:
    """A card that the player has just outlined in the claim teaches at once, if it is plain which it is."""
    if slot.day.sure and not slot.overruled and _may_be_learned(box, claim.state, slot):
        _teach(box, claim, slot, None)


def remember(box: Box, claim: Claim[Hand], number: int) -> None:
    """The player says that the card which they overruled was a misreading."""
    slot = corrections.slot(claim.state, number)
    if not (slot.overruled and _may_be_learned(box, claim.state, slot)):
        raise BadInput(f"There is nothing to learn from day {number}. It stays as it is for this hand.")
    _teach(box, claim, slot, slot.overruled)


def teach_again(box: Box, claim: Claim[Hand], slot: Slot) -> None:
    """A card that had taught the box is back in the hand."""
    _teach(box, claim, slot, slot.overruled or (None if slot.read == slot.day.card else slot.read))


def unlearn(box: Box, claim: Claim[Hand], number: int) -> None:
    """The hand keeps the card."""
    _forget(box, claim, corrections.slot(claim.state, number))


def changes(box: Box, claim: Claim[Hand]) -> list[NamedCard]:
    """The days that taught the box something, or that overrule a sure card."""
    found = []
    for number, slot in enumerate(claim.state.slots, 1):
        if (slot.by_player or slot.drawn) and slot.picture:
            learned = any(each.name == slot.day.card for each in examples_of(box, claim, slot))
            if learned or slot.overruled:
                found.append(NamedCard(number, slot, learned, _may_be_learned(box, claim.state, slot)))
    return found


def _check_redrawn(box: Box, hand: Hand) -> None:
    """A sure card was misread if the outline that took its place holds another. That is no "what if"."""
    kept = {slot.picture for slot in hand.slots}
    drawn = [slot for slot in hand.slots if slot.drawn and slot.day.sure]
    for slot in hand.reading:
        if slot.evidence and slot.corners and slot.picture not in kept:
            there = [each for each in drawn if _in_one_place(slot, each)]
            if any(each.day.card == slot.read for each in there):
                track_record.forget(box, slot)
            elif any(not each.overruled for each in there) and not track_record.is_refuted(box, slot):
                track_record.refute(box, slot)


def _in_one_place(one: Slot, other: Slot) -> bool:
    xs, ys = zip(*one.corners, strict=True)
    x, y = (fmean(along) for along in zip(*other.corners, strict=True))
    return one.photo == other.photo and min(xs) < x < max(xs) and min(ys) < y < max(ys)


def _may_be_learned(box: Box, hand: Hand, slot: Slot) -> bool:
    # With the order in doubt, the picture may be upside down, and then shows the card's other end.
    upright = hand.order_sure or slot.day.card not in TRANSPORTS
    return not box.sample and upright and slot.picture is not None


def _forget(box: Box, claim: Claim[Hand], slot: Slot) -> None:
    examples.delete(box, *examples_of(box, claim, slot))
    track_record.forget(box, slot)


def _teach(box: Box, claim: Claim[Hand], slot: Slot, misread: str | None) -> None:
    _forget(box, claim, slot)
    example = Example(slot.day.card, misread=misread, owner=claim.owner)
    key = examples.add(box, TEN_DAYS.key, example, claims.picture(box, claim, str(slot.picture)))
    if slot.by_player:
        track_record.note(box, slot, example=key)


def examples_of(box: Box, claim: Claim[Hand], slot: Slot) -> list[Example]:
    """What this player has taught with the slot's picture."""
    if slot.picture is None:
        return []
    taught = digest_of(claims.picture(box, claim, slot.picture)), claim.owner
    return [each for each in examples.taught(box, TEN_DAYS.key) if (each.digest, each.owner) == taught]
