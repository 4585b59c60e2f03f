"""The outlines of a photo that was given to teach or test with."""

import zlib
from dataclasses import dataclass

from companion.app.reader_queue import ReaderQueue
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.outlines import drawing
from companion.app.teaching.outlines.drawing import Drawing, Moved, Outline
from companion.app.teaching.trust import Trial
from companion.box import Box
from companion.box.teaching import examples
from companion.box.teaching.examples import Corners, Example, Gone, Lesson, Removal
from companion.vision.photos.decoding import decode


@dataclass(frozen=True)
class LessonOutlines:
    box: Box
    queue: ReaderQueue
    key: str

    def drawing(self) -> Drawing:
        lesson = self._lesson()
        outlines = [Outline(each.id, drawing.label(each.name), each.corners) for each in lesson.cards]
        removal = self._removal(lesson)
        return Drawing(
            _revision(lesson), [outlines], drawing.label(removal.cards[0].name) if removal else None
        )

    def jpeg(self, photo: int) -> bytes:
        if photo:
            raise Gone
        return examples.photo(self.box, self._lesson())

    def save(self, revision: int, photo: int, card: int | None, corners: Corners) -> None:
        others = [each.corners for each in self._lesson(revision, card).cards if each.id != card]
        with self.queue.turn() as reader:
            pixels = decode(self.jpeg(photo))
            seen = drawing.named(reader, Trial(self.box), pixels, drawing.placed(pixels, corners, others))
        with self.box.transaction():
            lesson = self._lesson(revision, card)
            if card is None:
                example = Example(seen.name, seen.sure, seen.alternatives, corners, lesson.id)
                examples.add(self.box, TEN_DAYS.key, example, seen.picture)
                return
            old = examples.get(self.box, TEN_DAYS.key, card)
            examples.redraw(self.box, old, corners, seen.picture)
            if not (old.name and old.sure):
                examples.rename(self.box, old, seen.name, sure=seen.sure)
            elif seen.name != old.name and (
                seen.sure or old.name in TEN_DAYS.other_end
            ):  # it may have turned
                examples.rename(self.box, old, old.name, sure=False)

    def remove(self, revision: int, card: int) -> None:
        with self.box.transaction():
            self._lesson(revision, card)
            examples.delete(self.box, examples.get(self.box, TEN_DAYS.key, card))

    def restore(self, revision: int) -> None:
        with self.box.transaction():
            if (removal := self._removal(self._lesson(revision))) is None:
                raise Moved
            examples.restore(self.box, removal)

    def _removal(self, lesson: Lesson) -> Removal | None:
        """The latest, if it is of one of its cards, whose place no other outline has taken."""
        for removal in examples.removals(self.box, TEN_DAYS.key)[:1]:
            if [each.lesson for each in removal.cards] == [lesson.id]:
                taken = drawing.is_taken(removal.cards[0].corners, [each.corners for each in lesson.cards])
                return None if taken else removal
        return None

    def _lesson(self, revision: int | None = None, card: int | None = None) -> Lesson:
        lesson = examples.lesson(
            self.box, TEN_DAYS.key, int(self.key) if self.key.isdecimal() and len(self.key) < 20 else -1
        )
        if not lesson.can_be_outlined:
            raise Gone
        if revision not in (None, _revision(lesson)) or card not in (
            None,
            *(each.id for each in lesson.cards),
        ):
            raise Moved
        return lesson


def _revision(lesson: Lesson) -> int:
    return zlib.crc32(repr([(each.id, each.corners) for each in lesson.cards]).encode())
