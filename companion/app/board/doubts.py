"""Setting the board up by its doubts: each unclear thing is asked, and one tap accepts all that is clear."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.app.board import crops, editor, palette, photo
from companion.app.board.editor import Opened
from companion.box import Box
from companion.box.store import FROM_PHOTO
from companion.errors import BadInput, Stale
from companion.ten_days import PARKS, Asks, Fact, Option, Question, Topic, questions
from companion.ten_days.facts import parse_fact_id
from companion.ten_days.regions import Region
from companion.ten_days.review import WEAKER, Footing, Item, with_twins

WHOLE = Region("whole", "the board", tuple(PARKS))
_ORDER = (Asks.COLOUR, Asks.BORDER, Asks.COAST, Asks.DRIVE)  # borders may settle a drive
MOST_AT_ONCE = 6


@dataclass(frozen=True)
class Doubt:
    """What one crop settles."""

    questions: tuple[Question, ...]
    """One, or several about the borders of `park`."""
    park: str
    stored: Fact | None = None
    """What the box holds, if the doubt is that the photo plainly shows otherwise."""

    @property
    def others(self) -> dict[str, str]:
        """By each question's id, the other park that it is about."""
        return {q.id: next(p for p in parse_fact_id(q.id)[1][::-1] if p != self.park) for q in self.questions}


def every(opened: Opened) -> list[Doubt]:
    doubts, borders = [], []
    for item in opened.review.entries():
        if item.standing is Footing.KNOWN and item.doubtful:
            doubts.append(Doubt((_question(item, opened),), item.fact.subject[0], item.fact))
        elif item.standing in (Footing.PROPOSED, Footing.OPEN) and item.fact.topic is Topic.BORDER:
            borders.append(item)
        elif item.standing in (Footing.PROPOSED, Footing.OPEN):
            doubts.append(Doubt((_question(item, opened),), item.fact.subject[0]))
    while borders:  # most turn out to be none, so one tap often settles all of a park's
        ((park, _),) = Counter(park for item in borders for park in item.fact.subject).most_common(1)
        own = [item for item in borders if park in item.fact.subject][:MOST_AT_ONCE]
        doubts.append(Doubt(tuple(_question(item, opened) for item in own), park))
        borders = [item for item in borders if item not in own]
    return sorted(doubts, key=lambda doubt: _ORDER.index(doubt.questions[0].kind))


def page(box: Box, skipped: int) -> dict[str, Any]:
    """The first doubt after those that were `skipped`, if any is left."""
    photo.required(box)
    opened, ground = editor.opened(box, WHOLE), crops.of_the_box(box)
    left = every(opened)[max(0, skipped) :]
    shown = []
    if left and ground:
        several = left[0].questions[1:] and [crops.of(ground, [left[0].park, *left[0].others.values()])]
        shown = several or crops.answering(left[0].questions[0], ground)
    return {
        "doubt": left[0] if left else None,
        "left": len(left),
        "skipped": max(0, skipped),
        "crops": shown,
        "shades": {colour.word: "#" + bytes(colour.shade).hex() for colour in opened.colours},
        "fingerprint": opened.fingerprint,
    }


def answer(box: Box, answers: Mapping[str, str]) -> bool:
    """Store one doubt's answers, by question id. False if they keep what is stored, and so the doubt."""
    photo.surveyed(box)
    with box.transaction():
        opened = editor.opened(box, WHOLE)
        doubt = next(
            (each for each in every(opened) if {q.id for q in each.questions} == answers.keys()), None
        )
        if doubt is None:
            raise Stale("That has been answered in the meantime. Here is what is left.")
        facts = [fact for question in doubt.questions for fact in question.facts(answers[question.id])]
        if doubt.stored and doubt.stored.value == facts[0].value:
            return False
        palette.keep(box, opened.colours)
        box.record([each for fact in facts for each in with_twins(fact)], yielding=WEAKER)
    return True


def accept_the_clear(box: Box, fingerprint: str) -> None:
    """As one step, with any changes that wait in the editor left as they are."""
    if not photo.surveyed(box):
        raise BadInput("This box has no photo of the board. Take one first.")
    with box.transaction():
        opened = editor.opened(box, WHOLE)
        if opened.fingerprint != fingerprint:
            raise Stale("The map changed in the meantime. Look again.")
        palette.keep(box, opened.colours)
        clear = (item.fact for item in opened.review.entries() if item.standing is Footing.TICKED)
        box.record([Fact(fact.topic, fact.subject, fact.value) for fact in clear], FROM_PHOTO, WEAKER)


def _question(item: Item, opened: Opened) -> Question:
    topic, subject = item.fact.topic, item.fact.subject
    if topic is not Topic.COLOUR:
        return replace(questions.yes_or_no(topic, subject[0], subject[1]), proposed=None)
    options = (Option(c.word, c.word.title(), (Fact(topic, subject, c.word),)) for c in opened.colours)
    return Question(item.fact.id, Asks.COLOUR, f"What colour is {subject[0]}?", tuple(options))
