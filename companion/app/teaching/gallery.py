"""The pictures of the owner's cards as one phone may see them: listed, corrected, deleted and restored."""

from dataclasses import dataclass
from typing import Any

from companion.app.teaching import colours, lessons, progress, runs
from companion.app.teaching.decks import TEN_DAYS
from companion.box import Box
from companion.box.teaching import examples, namers
from companion.box.teaching.examples import Example, Gone, Removal
from companion.errors import BadInput
from companion.ten_days import PARKS, Topic

DECK = TEN_DAYS.key
PAGE = 150  # pictures; a deck that was taught twice over fits on one page


@dataclass(frozen=True)
class ListedAt:
    """Where a picture is listed: with its photo, or else on a page of the gallery, by default the first."""

    lesson: int | None = None
    page: int | None = None


@dataclass(frozen=True)
class Gallery:
    box: Box
    phone: str

    def overview(self) -> dict[str, Any]:
        with self.box.reading():
            board, checklist = self.box.board(), lessons.checklist(self.box, TEN_DAYS, self.phone)
        return {
            "checklist": checklist,
            "by_steps": any(not each.played for each in examples.lessons(self.box, DECK)),
            "record": progress.report(self.box, self.phone),
            "unsettled": progress.unsettled(self.box, self.phone),
            "faces": len(TEN_DAYS.names),
            "coloured": sum(board.fact(Topic.COLOUR, park) is not None for park in PARKS),
            "least_parks": colours.LEAST_PARKS,
            "wanted_tests": lessons.WANTED_TESTS,
            "progress": runs.Run(self.box, TEN_DAYS).progress(),
            "model": (model := namers.in_use(self.box, DECK)),
            "stale": model and namers.is_stale(model, examples.taught(self.box, DECK)),
        }

    def page(self, wanted: int) -> dict[str, Any]:
        with self.box.reading():
            cards = self._taught()
            pages = max(1, -(-len(cards) // PAGE))
            page = min(max(wanted, 1), pages)
            photos = (
                [each for each in examples.lessons(self.box, DECK) if each.confirmed] if page == pages else []
            )
        cards = cards[(page - 1) * PAGE : page * PAGE]
        return {"cards": cards, "page": page, "pages": pages, "lessons": photos, "removals": self._removals()}

    def photo(self, key: int) -> examples.Lesson:
        return examples.lesson(self.box, DECK, key)

    def fault_of(self, lesson: examples.Lesson) -> str | None:
        return None if lesson.confirmed else lessons.fault_of(TEN_DAYS, lesson, "This photo")

    def turn_photo(self, key: int) -> None:
        with self.box.transaction():
            for card in self.photo(key).cards:
                lessons.turn(self.box, TEN_DAYS, card.id, 1)

    def confirm_photo(self, key: int) -> int | None:
        """Gives the next that waits to be confirmed."""
        lessons.confirm(self.box, TEN_DAYS, key)
        return next((each.id for each in lessons.checklist(self.box, TEN_DAYS).waiting), None)

    def discard_photo(self, key: int) -> int:
        """Gives the removal, to undo it by."""
        with self.box.transaction():
            examples.delete_lesson(self.box, self.photo(key))
            return self._removals()[0].id

    def card(self, key: int) -> tuple[ListedAt, dict[str, Any]]:
        lesson = (example := self._visible(key)).lesson and self.photo(example.lesson or 0)
        return self._listed_at(example), {"example": example, "test": lesson and lesson.test}

    def picture(self, key: int, digest: str) -> bytes:
        if (example := self._visible(key)).digest != digest:
            raise Gone
        return examples.picture(self.box, example)

    def rename(self, key: int, name: str) -> ListedAt:
        examples.correct(self.box, example := self._visible(key), TEN_DAYS.find(name))
        return self._listed_at(example)

    def turn(self, key: int) -> None:
        lessons.turn(self.box, TEN_DAYS, self._visible(key).id, 1)

    def delete(self, key: int) -> tuple[ListedAt, int | None]:
        """With the removal, to undo it by."""
        with self.box.transaction():
            place = self._listed_at(example := self._visible(key))
            lessons.forget(self.box, TEN_DAYS, key)
            return place, next((each.id for each in self._removals() if example in each.cards), None)

    def removal(self, key: int) -> Removal | None:
        return next((each for each in self._removals() if each.id == key), None)

    def restore(self, key: int) -> ListedAt:
        with self.box.transaction():
            if (removal := self.removal(key)) is None:
                raise BadInput("That deletion has been undone already, or is too old to undo.")
            examples.restore(self.box, removal)
        return ListedAt(removal.lesson) if removal.lesson else self._listed_at(removal.cards[0])

    def _visible(self, key: int) -> Example:
        if not (example := examples.get(self.box, DECK, key)).visible_to(self.phone):
            raise Gone
        return example

    def _removals(self) -> list[Removal]:
        every = examples.removals(self.box, DECK)
        return [each for each in every if all(card.visible_to(self.phone) for card in each.cards)]

    def _listed_at(self, example: Example) -> ListedAt:
        lesson = example.lesson and self.photo(example.lesson)
        if lesson and (lesson.test or not lesson.confirmed or not example.sure):
            return ListedAt(lesson.id)
        place = next((place for place, each in enumerate(self._taught()) if each.id == example.id), 0)
        return ListedAt(page=place // PAGE + 1 if place >= PAGE else None)

    def _taught(self) -> list[Example]:
        order = {name: place for place, name in enumerate(TEN_DAYS.names)}
        taught = (each for each in examples.taught(self.box, DECK) if each.visible_to(self.phone))
        return sorted(taught, key=lambda each: order[str(each.name)])
