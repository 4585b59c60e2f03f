"""Cards that a player corrects or confirms in play become examples, so that a mistake is not repeated."""

from companion.app.teaching.decks import TEN_DAYS
from companion.box import Box, claims, examples
from companion.box.claims import Claim, Hand
from companion.box.examples import Example
from companion.ten_days import TRANSPORTS


def learn(box: Box, claim: Claim, after: Hand, *, confirmations: bool) -> None:
    """Take in what `after` changes in the claim's hand. Call it before the claim is revised."""
    now = {slot.picture: slot for slot in after.slots}
    for slot in claim.hand.slots:
        changed = now.get(slot.picture)
        if slot.picture is None or changed == slot:
            continue
        jpeg = claims.picture(box, claim, slot.picture)
        read, digest = slot.day.card, examples.digest(jpeg)
        for earlier in examples.taught(box, TEN_DAYS.key):
            if earlier.digest == digest:  # the player thinks again, or says that it was no card at all
                examples.delete(box, earlier)
                read = earlier.misread or earlier.name
        if changed is None or not changed.by_player:
            continue
        name = changed.day.card
        # With the order in doubt, the picture may be upside down, and then shows the card's other end.
        upright = claim.hand.order_sure or name not in TRANSPORTS
        if upright and (confirmations or name != read):
            misread = None if name == read else read
            examples.add(box, TEN_DAYS.key, Example(name, misread=misread, owner=claim.owner), jpeg)
