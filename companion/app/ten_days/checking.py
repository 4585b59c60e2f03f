"""Checking a hand, typed or photographed: what the command line and the server share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from companion.box import Box
from companion.errors import BadInput
from companion.formats.journeys_file import read_journeys
from companion.readers.hand.seen import SeenHand
from companion.ten_days import Board, Day, Fact, Leg, Problem, Question, Verdict, check, parse_journey
from companion.ten_days.hints import Hints

if TYPE_CHECKING:
    from companion.app.board.behind import Behind
    from companion.vision import pipeline as vision
    from companion.vision.photos.decoding import Photo
    from companion.vision.pictures.likeness import References


class ReadsHands(Protocol):
    @property
    def cards(self) -> "vision.Reader": ...

    def read(
        self,
        photos: Sequence["Photo"],
        references: "References | None" = None,
        namer: "vision.NamesCards | None" = None,
    ) -> SeenHand: ...


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    advice: tuple[str, ...] = ()
    """What was wrong with the photo, and what to do about it."""
    behind: "Behind | None" = None
    """The board, if the first photo shows it."""


def check_typed(journey: str, board: Board) -> Verdict:
    return check([Day(card) for card in parse_journey(journey)], board)


def check_file(path: Path, board: Board) -> Iterator[tuple[int, Verdict | BadInput]]:
    """Each journey's line number, and its verdict or why it has none."""
    for number, line in read_journeys(path):
        result: Verdict | BadInput
        try:
            result = check_typed(line, board)
        except BadInput as error:
            result = BadInput(f"Line {number}: {error}")
        yield number, result


def check_photos(
    photos: Sequence["Photo"], reader: ReadsHands, board: Board, box: Box | None = None
) -> Checked:
    """With what the photo, or else the box's picture of the board, proposes. Nothing is stored."""
    hand = read_hand(photos, reader, box)
    if box is None:
        return check_hand(hand, board)
    from companion.app.board import hints, photo
    from companion.app.ten_days.photos import backgrounds

    found = board_behind(photos[0], hand, reader, box)
    hand = found.cards if found else hand
    photo.surveyed(box)
    alike = [(hand.cards[a].name, hand.cards[b].name, same) for a, b, same in backgrounds(hand)]
    proposed = hints.of(box, found.seen if found else {}, alike)
    verdict = check(days_of(hand), board, hand.order_sure, proposed)
    return Checked(verdict, (*disputes(verdict, proposed).values(), *hand.advice), found)


def disputes(verdict: Verdict, proposed: Hints) -> dict[Fact, str]:
    """The facts behind the verdict that a photo plainly contradicts, each with the words that say so."""
    findings: tuple[Leg | Problem, ...] = (*verdict.legs, *verdict.problems)
    return {
        fact: f"Your board photo disagrees. It shows: {shown} The verdict goes by: {fact.text}"
        for each in findings
        for fact in each.facts
        if (shown := " ".join(other.text for other in proposed.against(fact)))
    }


def require_one_hand(photos: Sequence["Photo"]) -> None:
    """BadInput unless these are one photo, or two different ones."""
    if len(photos) not in (1, 2):
        raise BadInput("Give one photo of all ten cards, or two photos: days 1-5, then days 6-10.")
    first, last = photos[0].pixels, photos[-1].pixels
    if len(photos) == 2 and first.shape == last.shape and (first == last).all():
        raise BadInput(
            "That is the same photo twice. Give days 1-5 in the first, and days 6-10 in the second."
        )


def read_hand(
    photos: Sequence["Photo"], reader: ReadsHands, box: Box | None = None, phone: str | None = None
) -> SeenHand:
    """Read with all that `box` has been taught of its cards."""
    from companion.app.teaching.trust import Trial  # typed journeys load no picture library

    require_one_hand(photos)
    if box is None:
        return reader.read(photos)
    trial = Trial(box, phone)
    return trial.weighed(reader.read(photos, *trial.known))


def board_behind(
    photo: "Photo", hand: SeenHand, reader: ReadsHands, box: Box, phone: str | None = None
) -> "Behind | None":
    """The board, if the hand lies on its strip in this photo, and the hand as it reads there."""
    from companion.app.board import behind
    from companion.app.teaching.trust import Trial

    found = behind.look(box, reader, photo, hand)
    return found and behind.on_the_strip(found, reader, Trial(box, phone))


def check_hand(hand: SeenHand, board: Board) -> Checked:
    return Checked(check(days_of(hand), board, hand.order_sure), hand.advice)


def days_of(hand: SeenHand) -> tuple[Day, ...]:
    from companion.app.ten_days.corrections import doubting_copies  # typed journeys store no claim
    from companion.box.ten_days.hands import Slot

    slots = [Slot(Day(card.name, card.sure, card.alternatives, card.doubt)) for card in hand.cards]
    return tuple(slot.day for slot in doubting_copies(slots))


def verdict_json(
    verdict: Verdict, advice: Sequence[str] = (), sample: bool = False, behind: "Behind | None" = None
) -> dict[str, Any]:
    """The object of `companion check --json` and of `POST /api/check`."""
    return {
        "verdict": verdict.outcome.value,
        "likely": verdict.likely.value if verdict.likely else None,
        "board": {"pins": behind.in_view} if behind else None,
        "days": [
            {"day": number, "card": day.card, "sure": day.sure} for number, day in enumerate(verdict.days, 1)
        ],
        "legs": [_leg_json(leg) for leg in verdict.legs],
        "problems": [_problem_json(problem) for problem in verdict.problems],
        "doubts": [_problem_json(problem) for problem in verdict.doubts],
        "questions": [question_json(question) for question in verdict.questions],
        "advice": list(advice),
        "sample": sample,
    }


def fact_json(fact: Fact) -> dict[str, Any]:
    return {
        "id": fact.id,
        "text": fact.text,
        "source": fact.source.value,
        "can_be_challenged": fact.can_be_challenged,
    }


def question_json(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "kind": question.kind.value,
        "text": question.text,
        "days": list(question.days),
        "options": [{"value": option.value, "label": option.label} for option in question.options],
        "proposed": question.proposed,
        "proposed_by": question.proposed_by.value if question.proposed_by else None,
        "ticked": question.ticked,
    }


def _leg_json(leg: Leg) -> dict[str, Any]:
    return {
        "from": leg.start,
        "to": leg.end,
        "by": leg.by.value,
        "status": leg.status.value,
        "reason": leg.reason,
        "via": leg.via,
        "ocean": leg.ocean,
        "facts": [fact_json(fact) for fact in leg.facts],
    }


def _problem_json(problem: Problem) -> dict[str, Any]:
    return {
        "days": list(problem.days),
        "reason": problem.reason,
        "rule": problem.rule.value,
        "facts": [fact_json(fact) for fact in problem.facts],
    }
