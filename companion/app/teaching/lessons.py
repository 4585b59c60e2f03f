"""Teaching from a photo: the reader names what it can, and the owner confirms or corrects."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import IO

import numpy as np

from companion.app.reader_queue import ReaderQueue
from companion.app.teaching import decks
from companion.app.teaching.decks import Deck
from companion.app.teaching.knowledge import Knowledge
from companion.app.teaching.title_check import lexicon_of
from companion.app.teaching.trust import read_as_taught
from companion.app.ten_days.checking import ReadsHands, read_hand
from companion.box import Box
from companion.box.teaching import examples
from companion.box.teaching.examples import Corners, Example, Lesson
from companion.errors import BadInput, Busy
from companion.files import digest_of
from companion.readers.hand import spread
from companion.readers.hand.strip_search import hand_reader
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import sides, straighten, turned
from companion.vision.photos.decoding import Photo, decode, reduced, to_jpeg
from companion.vision.photos.limits import read_upload
from companion.vision.reading import Reading

PICTURE_SIDE = 360
PHOTO_SIDE = 2600  # a dozen cards keep more detail than their pictures hold
PHOTO_QUALITY = 92  # a test photo is read again, so it should lose little
WANTED_TESTS = 3


@dataclass(frozen=True)
class Checklist:
    pictures: Counter[str]
    """How many each face has."""
    missing: tuple[str, ...]
    tests: int
    waiting: tuple[Lesson, ...]
    """Photos that are not confirmed yet."""
    untested: tuple[str, ...]
    """The transports that no test photo shows. They are the likeliest to have no title."""

    @property
    def enough_tests(self) -> bool:
        return self.tests >= WANTED_TESTS and not self.untested


def checklist(box: Box, deck: Deck, phone: str | None = None) -> Checklist:
    pictures = Counter(str(each.name) for each in examples.taught(box, deck.key) if each.visible_to(phone))
    lessons = examples.lessons(box, deck.key)
    tested = {
        card.name for each in lessons if each.test and each.confirmed for card in each.cards if card.sure
    }
    return Checklist(
        pictures,
        tuple(name for name in deck.names if name not in pictures),
        sum(lesson.test and lesson.confirmed for lesson in lessons),
        tuple(lesson for lesson in lessons if not lesson.confirmed),
        tuple(face for face in deck.other_end if face not in tested),
    )


def read_spread(reader: ReadsHands, deck: Deck, photo: Photo, known: Knowledge) -> Reading:
    if deck.is_ten_days:
        return spread.read_spread(hand_reader(reader.cards), photo, *known)
    return reader.cards.read(photo, lexicon_of(deck), *known)


def begin(box: Box, deck: Deck, reader: ReadsHands, file: bytes, called: str, *, test: bool) -> Lesson:
    """Read a photo and keep it for the owner to confirm. Given the same file again, gives the same lesson."""
    photo = decode(file, called)
    if earlier := _earlier(box, deck, file, called, test):
        return earlier
    if test and deck.is_ten_days:
        hand = read_hand([photo], reader, box)
        cards = [
            (Example(each.name, each.sure, each.alternatives, each.corners), each.picture)
            for each in hand.cards
        ]
        advice = hand.advice
    else:
        reading = read_as_taught(box, deck, partial(read_spread, reader, deck, photo))
        cards = [
            cut_out(photo, Example(card.name, card.sure, card.alternatives), card.corners / photo.scale)
            for row in reading.rows
            for card in row
        ]
        advice = reading.advice
    with box.transaction():
        earlier = _earlier(box, deck, file, called, test)
        return earlier or keep(box, deck, digest_of(file), photo.pixels, cards, advice, test=test)


def keep(
    box: Box,
    deck: Deck,
    source: str,
    pixels: Pixels,
    cards: Iterable[tuple[Example, bytes]],
    advice: Sequence[str] = (),
    *,
    test: bool,
) -> Lesson:
    with box.transaction():
        decks.store(box, deck)
        jpeg = to_jpeg(reduced(pixels, PHOTO_SIDE), PHOTO_QUALITY)
        key = examples.add_lesson(box, deck.key, source, jpeg, advice, test=test)
        for example, picture in cards:
            examples.add(box, deck.key, replace(example, lesson=key), picture)
        return examples.lesson(box, deck.key, key)


def cut_out(photo: Photo, example: Example, corners: Quad) -> tuple[Example, bytes]:
    """The example with its place in the photo, and its straightened picture."""
    return replace(example, corners=_as_tuples(corners / photo.pixels.shape[1::-1])), card_picture(
        photo.pixels, corners
    )


def card_picture(pixels: Pixels, corners: Quad) -> bytes:
    width, height = np.array(sides(corners)) * PICTURE_SIDE / max(sides(corners))
    return to_jpeg(straighten(pixels, corners, max(1, round(width)), max(1, round(height))), 90)


def corners_in(pixels: Pixels, example: Example) -> Quad:
    return np.asarray(np.array(example.corners) * pixels.shape[1::-1], np.float32)


def add_references(box: Box, deck: Deck, pictures: Iterable[tuple[str, Pixels]]) -> int:
    """Teach from pictures of single cards, all or none, and say how many were new."""
    encoded = [(name, to_jpeg(reduced(pixels, PICTURE_SIDE), 90)) for name, pixels in pictures]
    with box.transaction():
        decks.store(box, deck)
        had = {(each.name, each.digest) for each in examples.taught(box, deck.key)}
        new = [(name, jpeg) for name, jpeg in encoded if (name, digest_of(jpeg)) not in had]
        for name, jpeg in new:
            examples.add(box, deck.key, Example(name), jpeg)
    return len(new)


def fault_of(deck: Deck, lesson: Lesson, called: str) -> str | None:
    """Why its outlines will not do, as they stand."""
    if lesson.test and not deck.tests_with(len(lesson.cards)):
        return f"{called} shows {len(lesson.cards)} cards in holders, and a test needs five or ten."
    return None if lesson.cards else f"{called} shows no cards. Lay them face up, a little apart."


def confirm(box: Box, deck: Deck, key: int) -> Lesson:
    """Take the sure names. A guess that the owner has not confirmed by itself is left out."""
    with box.transaction():
        lesson = examples.lesson(box, deck.key, key)
        if fault := fault_of(deck, lesson, "That photo"):
            raise BadInput(f"{fault} Fix its outlines, or take it again.")
        kept = [card for card in lesson.cards if card.name and card.sure]
        if not kept:
            raise BadInput("None of these cards has a confirmed name yet. Name one, or discard the photo.")
        for card in lesson.cards:
            if card not in kept:
                examples.rename(box, card, None)
        examples.confirm(box, lesson)
        return examples.lesson(box, deck.key, key)


def turn(box: Box, deck: Deck, key: int, quarters: int) -> None:
    """Turn a card's picture clockwise. A transport, which goes by its upper end, is then in doubt."""
    with box.transaction():
        example = examples.get(box, deck.key, key)
        pixels = np.rot90(decode(examples.picture(box, example)).pixels, -quarters)
        corners = _as_tuples(turned(np.array(example.corners), -quarters)) if example.corners else ()
        examples.redraw(box, example, corners, to_jpeg(np.ascontiguousarray(pixels), 92))
        if example.name in deck.other_end:
            examples.rename(box, example, example.name, sure=False)


def forget(box: Box, deck: Deck, key: int) -> None:
    """Delete an example. In a test photo the card keeps its place, and is not marked."""
    with box.transaction():
        example = examples.get(box, deck.key, key)
        if example.lesson and examples.lesson(box, deck.key, example.lesson).test:
            examples.rename(box, example, None)
        else:
            examples.delete(box, example)


def begin_each(
    box: Box, deck: Deck, queue: ReaderQueue, files: Sequence[IO[bytes]], test: bool
) -> tuple[int, str]:
    """Gives the first lesson, and a message about any photos that were not kept."""
    found, refusals = [], []
    for number, file in enumerate(files, 1):
        called = f"Photo {number}" if files[1:] else "That photo"
        try:
            with queue.turn() as reader:
                found.append(begin(box, deck, reader, read_upload(file, called), called, test=test))
        except BadInput as error:
            refusals.append(str(error))
        except Busy as error:
            refusals.append(f"{called} was not read. {error}")
    refused = " ".join(dict.fromkeys(refusals))
    if not found:
        raise BadInput(refused or "No photo arrived. Take it again.")
    return found[0].id, refused and f"Kept {len(found)} of {len(files)} photos. {refused}"


def _earlier(box: Box, deck: Deck, file: bytes, called: str, test: bool) -> Lesson | None:
    earlier = examples.lesson_from(box, deck.key, digest_of(file))
    if earlier and earlier.test != test:
        used = "to test" if earlier.test else "to teach"
        raise BadInput(
            f"{called} is already used {used}. A test is fair only on other photos: take a new one."
        )
    return earlier


def _as_tuples(corners: Quad) -> Corners:
    return tuple((round(float(x), 5), round(float(y), 5)) for x, y in corners)
