"""Setting the board up by its doubts: each unclear thing is asked, and one tap accepts all that is clear."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from companion.app.board import crops, editor, palette, photo
from companion.app.board.editor import Opened
from companion.box import Box
from companion.box.board.board_picture import BoardPicture
from companion.box.store import FROM_PHOTO
from companion.errors import BadInput, Stale
from companion.ten_days import PARKS, Asks, Fact, Option, Question, Topic, questions
from companion.ten_days.facts import parse_fact_id
from companion.ten_days.regions import Region
from companion.ten_days.review import WEAKER, Footing, Item, with_twins
from companion.vision.arrays import Floats

WHOLE = Region("whole", "the board", tuple(PARKS))
_ORDER = (Asks.COLOUR, Asks.BORDER, Asks.COAST, Asks.DRIVE)  # borders may settle a drive
_UNCLEAR = (Footing.PROPOSED, Footing.OPEN)
MOST_AT_ONCE = 6
WIDEST, SHAPE = 0.28, 1.2  # of a crop with several questions: its share of the picture's width, and its shape


@dataclass(frozen=True)
class Doubt:
    """What one crop settles."""

    questions: tuple[Question, ...]
    """One, or several borders and coasts that lie together."""
    stored: Fact | None = None
    """What the box holds, if the doubt is that the photo plainly shows otherwise."""

    @property
    def subjects(self) -> dict[str, tuple[str, ...]]:
        """By each question's id."""
        return {question.id: parse_fact_id(question.id)[1] for question in self.questions}

    @property
    def parks(self) -> list[str]:
        return [park for park in dict.fromkeys(chain(*self.subjects.values())) if park in PARKS]


def every(opened: Opened) -> list[Doubt]:
    doubts, meetings = [], []
    for item in opened.review.entries():
        if item.standing is Footing.KNOWN and item.doubtful:
            doubts.append(Doubt((_question(item, opened),), item.fact))
        elif item.standing in _UNCLEAR and item.fact.topic in (Topic.BORDER, Topic.COAST):
            meetings.append(item)
        elif item.standing in _UNCLEAR:
            doubts.append(Doubt((_question(item, opened),)))
    for items in _neighbourhoods(meetings, opened.picture) if opened.picture else ():
        items.sort(key=lambda item: not item.fact.value)
        doubts.append(Doubt(tuple(_question(item, opened) for item in items)))
    return sorted(doubts, key=lambda doubt: _ORDER.index(doubt.questions[0].kind))


def page(box: Box, skipped: int) -> dict[str, Any]:
    """The first doubt after those that were `skipped`, if any is left."""
    photo.required(box)
    opened, ground = editor.opened(box, WHOLE), crops.of_the_box(box)
    left = every(opened)[max(0, skipped) :]
    shown = []
    if left and ground:
        several = left[0].questions[1:] and [crops.of(ground, left[0].parks, SHAPE)]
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
        doubt = next((each for each in every(opened) if each.subjects.keys() == answers.keys()), None)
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


def _neighbourhoods(items: list[Item], picture: BoardPicture) -> Iterator[list[Item]]:
    """Those that one crop can show, from the west. Most turn out to be none, so one tap often settles all."""
    scale = (1, SHAPE * picture.height / picture.width)
    outlines = {
        park: np.vstack([(pin.x, pin.y), *picture.seen["outlines"][park]]) * scale
        for park, pin in picture.pins.items()
    }
    bounds = {park: [each.min(axis=0), each.max(axis=0)] for park, each in outlines.items()}

    def corners(*group: Item) -> Floats:
        return np.vstack([bounds[park] for item in group for park in item.fact.subject if park in PARKS])

    def width(*group: Item) -> float:
        return float(np.ptp(corners(*group), axis=0).max())

    left = sorted(items, key=lambda item: (corners(item)[:, 0].min(), item.fact.id))
    while left:
        group = [left.pop(0)]
        while left and len(group) < MOST_AT_ONCE:
            nearest = min(left, key=lambda item: width(*group, item))
            if width(*group, nearest) > max(WIDEST, width(*group), width(nearest)):
                break
            group.append(left.pop(left.index(nearest)))
        yield group


def _question(item: Item, opened: Opened) -> Question:
    topic, subject = item.fact.topic, item.fact.subject
    if topic is not Topic.COLOUR:
        return replace(questions.yes_or_no(topic, subject[0], subject[1]), proposed=None)
    options = (Option(c.word, c.word.title(), (Fact(topic, subject, c.word),)) for c in opened.colours)
    return Question(item.fact.id, Asks.COLOUR, f"What colour is {subject[0]}?", tuple(options))
