"""From uploaded photos to a reading, and to a claim that holds it."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import IO, Any

from companion.app.board import behind
from companion.app.reader_queue import ReaderQueue
from companion.app.teaching.kept_photos import recorded
from companion.app.ten_days.checking import (
    Checked,
    ReadsHands,
    board_behind,
    check_photos,
    days_of,
    read_hand,
)
from companion.box import Box, claims
from companion.box.claims import Claim
from companion.box.ten_days.hands import Hand, Slot
from companion.errors import BadInput
from companion.readers.hand.backgrounds import compared
from companion.readers.hand.seen import SeenHand
from companion.ten_days import PARKS
from companion.ten_days.cards import AIRPLANE
from companion.vision.photos.decoding import Photo, decode, to_jpeg
from companion.vision.photos.limits import read_upload

FEWEST_PARKS = 4  # cards, which must show between them where their colour is printed
KEPT_QUALITY = 95  # a kept photo is read again, so it should lose next to nothing


def check(box: Box, queue: ReaderQueue, files: Sequence[IO[bytes]]) -> Checked:
    """Judge one hand, and store nothing."""
    with queue.turn() as reader:
        return check_photos(_decode(files)[0], reader, box.board(), box)


def claim_sample(box: Box, owner: str, queue: ReaderQueue, file: IO[bytes]) -> Claim[Hand]:
    """It reads the same for every visitor, whatever another has taught the box."""
    return claims.add(box, owner, *first_photos(None, owner, queue, [file]))


def add_second_photo(
    box: Box, key: str, owner: str, revision: int, queue: ReaderQueue, files: Sequence[IO[bytes]]
) -> Claim[Hand]:
    claim = claims.current(box, Hand, key, owner, revision)
    hand, pictures = with_second_photo(box, claim, claim.state, queue, files)
    with box.transaction():
        return claims.revise(box, claims.current(box, Hand, key, owner, revision), hand, pictures)


def first_photos(
    box: Box | None, owner: str, queue: ReaderQueue, files: Sequence[IO[bytes]]
) -> tuple[Hand, dict[str, bytes]]:
    with queue.turn() as reader:
        photos, digests = _decode(files)
        seen = read_hand(photos, reader, box, owner)
        found = box and board_behind(photos[0], seen, reader, box, owner)
        hand, pictures = (
            with_the_board(box, owner, reader, found, digests, photos)
            if box and found
            else hand_of(seen, digests, photos)
        )
        if hand.is_one_holder:
            hand = replace(hand, first_photo=(key := _new_key()))
            pictures[key] = to_jpeg(photos[0].pixels, KEPT_QUALITY)
    return hand, pictures


def with_the_board(
    box: Box,
    owner: str,
    reader: ReadsHands,
    found: behind.Behind,
    digests: tuple[str, ...],
    photos: Sequence[Photo] = (),
    live: bool = False,
) -> tuple[Hand, dict[str, bytes]]:
    """The hand with its photo as a backdrop. That may become the box's picture of the board too."""
    hand, pictures = hand_of(found.cards, digests, photos)
    cards, key, adopted = (
        [str(slot.picture) for slot in hand.slots],
        _new_key(),
        behind.adopt(box, found, owner),
    )
    backdrop, pictures[key] = behind.backdrop(found, reader, key, cards, adopted=adopted, live=live)
    return replace(hand, backdrop=backdrop), pictures


def backgrounds(seen: SeenHand) -> list[tuple[int, int, bool]]:
    """For each two parks, by index, whether their cards have one colour. None without a flight."""
    names = [card.name for card in seen.cards]
    parks = [at for at, name in enumerate(names) if name in PARKS]
    if AIRPLANE not in names or len(parks) < FEWEST_PARKS:
        return []
    alike = compared([decode(seen.cards[at].picture, side=80).pixels for at in parks])
    return [
        (parks[a], parks[b], same) for (a, b), same in alike.items() if names[parks[a]] != names[parks[b]]
    ]


def with_second_photo(
    box: Box, claim: Claim[Any], first: Hand, queue: ReaderQueue, files: Sequence[IO[bytes]]
) -> tuple[Hand, dict[str, bytes]]:
    """Complete `first`, the claim's hand of one holder, with the other."""
    if not first.is_one_holder or len(files) != 1:
        raise BadInput("A journey takes two photos at most, of one holder each. Start again with a new one.")
    with queue.turn() as reader:
        photos, digests = _decode(files)
        if digests == first.photos:
            raise BadInput("That is the same photo again. Now photograph the other holder.")
        # Read together, the two photos' DAY labels can put the holders in order.
        if first.first_photo:
            photos.insert(0, decode(claims.picture(box, claim, first.first_photo)))
        hand, pictures = hand_of(read_hand(photos, reader, box, claim.owner), first.photos + digests, photos)
    if first.first_photo and hand.retake and not first.retake:  # the first photo is kept
        raise BadInput(" ".join(hand.advice))
    if not first.first_photo:
        # Read apart, the holders' labels are not compared, so the player is asked which is first.
        slots = hand.slots + first.slots if first.later_holder else first.slots + hand.slots
        hand = replace(
            hand,
            slots=slots,
            order_sure=False,
            empty_day=None,
            kept=first.kept + hand.kept,
            reading=first.reading + hand.reading,
        )
    if len(hand.slots) <= len(first.slots):
        raise BadInput("No more cards were found in that photo. Take it again, closer and in good light.")
    return replace(hand, sealed=first.sealed), pictures


def _decode(files: Sequence[IO[bytes]]) -> tuple[list[Photo], tuple[str, ...]]:
    if len(files) not in (1, 2):
        raise BadInput("Send one photo of all ten cards, or two photos: days 1–5, then days 6–10.")
    names = ["That file"] if len(files) == 1 else ["The first file", "The second file"]
    contents = [read_upload(file, name) for file, name in zip(files, names, strict=True)]
    photos = [decode(content, name) for content, name in zip(contents, names, strict=True)]
    return photos, tuple(hashlib.sha256(content).hexdigest() for content in contents)


def hand_of(
    seen: SeenHand, digests: tuple[str, ...], photos: Sequence[Photo] = ()
) -> tuple[Hand, dict[str, bytes]]:
    pictures = {_new_key(): card.picture for card in seen.cards}
    slots = tuple(Slot(day, key) for day, key in zip(days_of(seen), pictures, strict=True))
    keys = list(pictures)
    alike = tuple((keys[a], keys[b], same) for a, b, same in backgrounds(seen))
    hand = Hand(
        slots,
        seen.order_sure,
        seen.advice,
        digests,
        later_holder=seen.later_holder,
        alike=alike,
        empty_day=seen.empty_day,
        retake=seen.retake,
    )
    return recorded(hand, pictures, seen, photos), pictures


def _new_key() -> str:
    return secrets.token_hex(8)
