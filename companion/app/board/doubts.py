"""Setting the board up by its doubts: each unclear thing is asked, and one tap accepts all that is clear."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from companion.app.board import crops, editor, naming, palette, photo
from companion.app.board.editor import Opened
from companion.box import Box
from companion.box.board.board_picture import BoardPicture, PlacedBy
from companion.box.store import FROM_PHOTO
from companion.errors import BadInput, Stale
from companion.ten_days import PARKS, Asks, Fact, Option, Question, Topic, questions
from companion.ten_days.facts import parse_fact_id
from companion.ten_days.regions import Region
from companion.ten_days.review import WEAKER, Footing, Item, with_twins
from companion.vision.arrays import Floats

WHOLE = Region("whole", "the board", tuple(PARKS))
_MEETINGS = (Topic.BORDER, Topic.COAST)
_ORDER = (Topic.COLOUR, *_MEETINGS, Topic.DRIVE)  # borders may settle a drive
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
    word: str | None = None
    """The park's colour, if the doubt is which of the picture's colours has that word."""

    @property
    def subjects(self) -> dict[str, tuple[str, ...]]:
        """By each question's id."""
        return {question.id: parse_fact_id(question.id)[1] for question in self.questions}

    @property
    def parks(self) -> list[str]:
        return [park for park in dict.fromkeys(chain(*self.subjects.values())) if park in PARKS]


def page(box: Box, skipped: Collection[str] = (), singly: Collection[str] = ()) -> dict[str, Any]:
    """The next doubt, if any is left. Of the questions' ids, some are `skipped` and some asked `singly`."""
    photo.required(box)
    opened, ground = editor.opened(box, WHOLE), crops.of_the_box(box)
    left = {key: item for key, item in _unclear(box, opened).items() if key not in skipped}
    singly = [key for key in singly if key in left]
    doubt = _doubt([left[singly[0]]], opened) if singly else _first(list(left.values()), opened)
    shown = []
    if doubt and ground:
        several = doubt.questions[1:] and [crops.of(ground, doubt.parks, SHAPE)]
        shown = several or crops.answering(doubt.questions[0], ground)
    return {
        "doubt": doubt,
        "left": len(left),
        "skipped": list(skipped),
        "singly": singly,
        "crops": shown,
        "shades": {colour.word: "#" + bytes(colour.shade).hex() for colour in opened.colours},
        "fingerprint": opened.fingerprint,
    }


def answer(box: Box, answers: Mapping[str, str]) -> bool:
    """Store one doubt's answers, by question id. False if they keep what is stored, and so the doubt."""
    photo.surveyed(box)
    with box.transaction():
        opened = editor.opened(box, WHOLE)
        unclear = _unclear(box, opened)
        if not answers or not answers.keys() <= unclear.keys():
            raise Stale("That has been answered in the meantime. Here is what is left.")
        doubt = _doubt([unclear[key] for key in answers], opened)
        facts = [fact for question in doubt.questions for fact in question.facts(answers[question.id])]
        if doubt.stored and doubt.stored.value == facts[0].value:
            return False
        if doubt.word:
            palette.trade(box, opened.colours, str(facts[0].value), answers[doubt.questions[0].id])
        else:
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
        box.record([Fact(f.topic, f.subject, f.value) for f in opened.review.pictured()], FROM_PHOTO, WEAKER)


def _unclear(box: Box, opened: Opened) -> dict[str, Item]:
    """What lies beyond the picture is left for play, and so is every colour until the words are sure."""
    unplaced = palette.unplaced(opened.review.board, opened.colours)
    beyond = photo.beyond(box, opened.picture) if opened.picture else ()

    def is_asked(item: Item) -> bool:
        if unplaced and item.fact.topic is Topic.COLOUR:
            return item.fact.subject == (unplaced,)
        if item.standing is Footing.KNOWN:
            return item.doubtful
        return item.standing in _UNCLEAR and not any(park in beyond for park in item.fact.subject)

    return {item.fact.id: item for item in filter(is_asked, opened.review.entries())}


def _first(items: list[Item], opened: Opened) -> Doubt | None:
    first = min(items, key=lambda item: _ORDER.index(item.fact.topic), default=None)
    meetings = [item for item in items if item.standing in _UNCLEAR and item.fact.topic in _MEETINGS]
    if first in meetings and opened.picture:
        return _doubt(_neighbourhood(meetings, opened.picture), opened)
    return _doubt([first], opened) if first else None


def _doubt(items: list[Item], opened: Opened) -> Doubt:
    first = items[0].fact
    stored = first if items[0].standing is Footing.KNOWN else None
    if first.topic is not Topic.COLOUR:
        facts = (item.fact for item in items)
        asked = (questions.yes_or_no(each.topic, each.subject[0], each.subject[1]) for each in facts)
        return Doubt(tuple(replace(each, proposed=None) for each in asked), stored)
    (park,) = first.subject
    word = None if all(colour.sure for colour in opened.colours) else opened.review.board.colour(park)
    text, options = _which_alike(opened, park, word) if word else _what_colour(opened, park)
    question = Question(first.id, Asks.COLOUR, text, tuple(options))
    return Doubt((question,), None if word else stored, word)


def _neighbourhood(items: list[Item], picture: BoardPicture) -> list[Item]:
    """The westernmost, and those that its crop can show too. Most are none, so one tap often settles all."""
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
    group = [left.pop(0)]
    while left and len(group) < MOST_AT_ONCE:
        nearest = min(left, key=lambda item: width(*group, item))
        if width(*group, nearest) > max(WIDEST, width(*group), width(nearest)):
            break
        group.append(left.pop(left.index(nearest)))
    return sorted(group, key=lambda item: not item.fact.value)


def _what_colour(opened: Opened, park: str) -> tuple[str, list[Option]]:
    """Each answer names a park that plainly has the colour, and gives it the word too, which ties the two."""
    options = []
    for at, colour in enumerate(opened.colours):
        like = [each for each in _plainly(opened, at, park) if not opened.review.board.colour(each)][:1]
        label = ", like ".join([colour.word.title(), *like])
        options.append(Option(colour.word, label, _coloured(colour.word, park, *like)))
    return f"What colour is {park}?", options


def _which_alike(opened: Opened, park: str, word: str) -> tuple[str, list[Option]]:
    """Each answer gives the park's `word` to one of another colour, unless that shows the word was a slip."""
    board, options = opened.review.board, []
    for at, colour in enumerate(opened.colours):
        others = (each for each in _plainly(opened, at, park) if board.colour(each) != word)
        if other := min(others, key=lambda each: bool(board.colour(each)), default=None):
            slip = colour.sure and park not in naming.IN_THE_RULEBOOK
            facts = _coloured(colour.word, park) if slip else _coloured(word, other)
            options.append(Option(colour.word, other, facts))
    return f"Which park has the same colour as {park} on your board?", options


def _plainly(opened: Opened, at: int, besides: str) -> list[str]:
    """The parks that plainly have the picture's colour `at`, but for the rulebook's.

    Those whose pins were read come first, since a guess may have been confirmed in haste.
    """
    if not (picture := opened.picture):
        return []
    plain = naming.plain(picture.seen, picture.guessed) - {besides, *naming.IN_THE_RULEBOOK}
    parks = (park for park in PARKS if park in plain and picture.seen["colours"][park][0] == at)
    return sorted(parks, key=lambda park: picture.pins[park].placed is not PlacedBy.READ)


def _coloured(word: str, *parks: str) -> tuple[Fact, ...]:
    return tuple(Fact(Topic.COLOUR, (park,), word) for park in parks)
