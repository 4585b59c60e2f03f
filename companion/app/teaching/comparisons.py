"""Comparing a new model with the current reader on the test photos, and adopting it if it is better."""

from collections.abc import Sequence
from dataclasses import astuple
from time import perf_counter

import numpy as np

from companion.app.teaching import runs
from companion.app.teaching.decks import Deck
from companion.app.teaching.knowledge import Knowledge, with_model
from companion.app.teaching.lessons import corners_in, read_spread
from companion.app.ten_days.checking import ReadsHands
from companion.box import Box
from companion.box.teaching import examples, namers
from companion.box.teaching.examples import Lesson
from companion.box.teaching.namers import Comparison, Grades, Namer
from companion.errors import BadInput
from companion.readers.hand.holder import HolderReader
from companion.vision.arrays import Quad
from companion.vision.geometry import overlap
from companion.vision.photos.decoding import Photo, decode
from companion.vision.pictures.namer import ModelAlone

SAME_PLACE = 0.5  # overlap of two outlines of one card
Named = tuple[str | None, bool]
"""A name, and whether it is sure."""


def judge(box: Box, deck: Deck, reader: ReadsHands, candidate: Namer) -> Comparison:
    """Compare, keep the figures with the model, and adopt it if it is better."""
    current, lessons = namers.in_use(box, deck.key), runs.test_photos(box, deck)
    tested = examples.in_tests(box, deck.key)
    unfair = {each.id for each in examples.taught(box, deck.key) if each.digest in tested}
    before, after = (with_model(box, deck, each, unfair) for each in (current, candidate))
    readers = [(reader, before), (reader, after), (by_itself := HolderReader(ModelAlone()), after)]
    # A stale model has nothing to its credit, so that one which has forgotten may take its place.
    if current and not namers.is_stale(current, examples.taught(box, deck.key)):
        readers.append((by_itself, before))
    marks = []
    for lesson in lessons:
        jpeg = examples.photo(box, lesson)
        marks.append([_mark(deck, lesson, jpeg, *each) for each in readers])
    old, new, alone, *earlier = (
        Grades(*map(sum, zip(*map(astuple, each), strict=True))) for each in zip(*marks, strict=True)
    )
    names = (card.name for lesson in lessons for card in lesson.cards)
    untaught = sum(name not in (None, *candidate.names) for name in names)
    comparison = Comparison(old, new, alone, untaught, sum(each.sure_right for each in earlier))
    with box.transaction():
        namers.note(box, candidate, comparison)
        if comparison.better:
            namers.adopt(box, deck.key, candidate)
    return comparison


def newest_unused(box: Box, deck: Deck) -> Namer:
    for namer in namers.every(box, deck.key):
        if not namer.adopted:
            return namer
    raise BadInput("There is no model to compare with the one in use. Train one, or import a box.")


def _mark(deck: Deck, lesson: Lesson, jpeg: bytes, reader: ReadsHands, known: Knowledge) -> Grades:
    began = perf_counter()
    photo = decode(jpeg)
    read = (_in_holders if deck.is_ten_days else _on_the_table)(deck, lesson, photo, reader, known)
    seconds = perf_counter() - began
    # What the owner left unnamed is not marked, since nothing says what it is.
    pairs = zip(lesson.cards, read, strict=False)
    marked = [(card.name == name, sure) for card, (name, sure) in pairs if card.name and card.sure]
    right = sum(good for good, _ in marked)
    return Grades(
        photos=1,
        photos_right=int(right == len(marked)),
        cards=len(marked),
        right=right,
        sure_right=sum(good and sure for good, sure in marked),
        sure_wrong=sum(sure and not good for good, sure in marked)
        + sum(sure for _, sure in read[len(lesson.cards) :]),
        seconds=seconds,
        strays=len(read) - len(lesson.cards),
    )


def _in_holders(
    _: Deck, lesson: Lesson, photo: Photo, reader: ReadsHands, known: Knowledge
) -> Sequence[Named]:
    cards = reader.read([photo], *known).cards
    if all(card.corners for card in lesson.cards):
        size = photo.pixels.shape[1::-1]
        found = [(np.array(card.corners, np.float32) * size, (card.name, card.sure)) for card in cards]
        return _by_place(lesson, photo, found)
    if len(cards) != len(lesson.cards):  # such a hand gets no verdict, so none of it is right or sure
        return [(None, False)] * len(lesson.cards)
    return [(card.name, card.sure) for card in cards]


def _on_the_table(
    deck: Deck, lesson: Lesson, photo: Photo, reader: ReadsHands, known: Knowledge
) -> Sequence[Named]:
    cards = (card for row in read_spread(reader, deck, photo, known).rows for card in row)
    return _by_place(lesson, photo, [(card.corners / photo.scale, (card.name, card.sure)) for card in cards])


def _by_place(lesson: Lesson, photo: Photo, found: Sequence[tuple[Quad, Named]]) -> Sequence[Named]:
    """What was read at each card's place, and after those whatever was read elsewhere."""
    places = [corners_in(photo.pixels, card) for card in lesson.cards]
    there = ((named for quad, named in found if overlap(quad, place) > SAME_PLACE) for place in places)
    strays = [
        named for quad, named in found if not any(overlap(quad, place) > SAME_PLACE for place in places)
    ]
    return [*(next(each, (None, False)) for each in there), *strays]
