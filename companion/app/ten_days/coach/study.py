"""What the coach makes of a stored hand. It gives no advice until every card, and their order, is sure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from companion.app.table import board_answers
from companion.app.ten_days import corrections
from companion.box import Box
from companion.box.claims import Claim
from companion.box.ten_days.coached import Coached
from companion.box.ten_days.hands import Slot
from companion.errors import BadInput
from companion.ten_days import DAYS, Asks, Board, Day, Fact, Leg, Problem, Question, Rule, Verdict
from companion.ten_days.coach.coach import Coach
from companion.ten_days.coach.results import Advice
from companion.ten_days.legs import link
from companion.ten_days.questions import which_card, which_order

EMPTY = Slot(Day(None))
BOARDS_KEPT = 8  # the table's, the sample's, and one for each player who has told the coach more


class Stage(StrEnum):
    COUNTING = "counting"  # the photo did not show ten cards
    ASKING = "asking"  # a card or the order is unsure
    FILLING = "filling"  # some days are empty
    PLAYING = "playing"


@dataclass(frozen=True)
class Study:
    stage: Stage
    verdict: Verdict
    coach: Coach
    questions: tuple[Question, ...]
    """About the hand while ASKING, and about its open legs while PLAYING."""

    @property
    def cards(self) -> list[str | None]:
        return [day.card for day in self.verdict.days]

    @property
    def findings(self) -> list[Leg | Problem]:
        """The legs, and the faults that are no leg, in the order of their days."""
        found: list[Leg | Problem] = [
            *self.verdict.legs,
            *(each for each in self.verdict.problems if each.rule is not Rule.LEG),
        ]
        return sorted(
            found, key=lambda each: each.start if isinstance(each, Leg) else min(each.days, default=0)
        )

    @property
    def ask_first(self) -> bool:
        """Whether advice would mislead before the answers: the hand may have won, or hold a good flight."""
        flights = any(question.kind is Asks.ALIKE for question in self.questions)
        return flights or self.coach.count(self.cards).at_least == 0

    def questions_about(self, legs: Sequence[Leg]) -> tuple[Question, ...]:
        return open_questions(replace(self.verdict, legs=tuple(legs)), self.coach.board)

    def advise(self, drawn: str | None, discards: Sequence[str]) -> Advice:
        if self.stage in (Stage.COUNTING, Stage.ASKING):
            raise BadInput("The coach is not sure of your cards yet. Go back to your hand and check them.")
        return self.coach.place(self.cards, drawn) if drawn else self.coach.choose(self.cards, discards)


def study(box: Box, coached: Claim[Coached]) -> Study:
    hand, board = coached.state.hand, board_of(box, coached)
    verdict, coach = corrections.judge(hand, board), _coach(frozenset(board.answers.values()))
    if len(hand.slots) != DAYS:
        return Study(Stage.COUNTING, verdict, coach, ())
    unsure = [
        which_card(number, day)
        for number, (slot, day) in enumerate(zip(hand.slots, verdict.days, strict=True), 1)
        if not day.sure and slot != EMPTY
    ]
    if asked := (*([] if hand.order_sure else [which_order(verdict.days)]), *unsure):
        return Study(Stage.ASKING, verdict, coach, asked)
    if EMPTY in hand.slots:
        return Study(Stage.FILLING, verdict, coach, ())
    return Study(Stage.PLAYING, verdict, coach, open_questions(verdict, board))


def board_of(box: Box, coached: Claim[Coached]) -> Board:
    """The board as this phone knows it. What the table has settled since outranks what the coach was told."""
    board = board_answers.private_board(box, coached.owner)
    told = [fact for fact in coached.state.facts if board.fact(fact.topic, *fact.subject) is None]
    if told and board.allows(told):
        return board.revised(told)
    for fact in told:
        if board.allows([fact]):
            board = board.revised([fact])
    return board


def open_questions(verdict: Verdict, board: Board) -> tuple[Question, ...]:
    """A broken verdict asks nothing, but a hand under way gains from every leg that is settled."""
    asked: dict[str, Question] = {}
    for leg in verdict.legs:
        first, *between, last = (str(day.card) for day in verdict.days[leg.start - 1 : leg.end])
        for question in link(first, between[0] if between else None, last, board).questions:
            asked.setdefault(question.id, question)
    # Colours first: they are on the cards, and the estimated map has none.
    return tuple(sorted(asked.values(), key=lambda question: question.kind is not Asks.ALIKE))


@lru_cache(BOARDS_KEPT)
def _coach(answers: frozenset[Fact]) -> Coach:
    return Coach(Board(answers))
