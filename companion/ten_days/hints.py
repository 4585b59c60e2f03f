"""What photos suggest about the board, one leg at a time. A hint proposes, and decides nothing."""

from collections.abc import Iterable

from companion.ten_days.board import Board
from companion.ten_days.cards import PARKS
from companion.ten_days.colour_words import may_be_one
from companion.ten_days.evidence import Evidence, Suggestion
from companion.ten_days.facts import Fact, Source, Topic, fact_id

TO_DENY = 0.999  # the confidence in two colours at which a flight between them is clearly broken


class Hints:
    def __init__(self, hints: Iterable[Fact | Suggestion] = ()) -> None:
        """A bare fact has no measured evidence behind it, so it never starts ticked."""
        self._by_id = {each.fact.id: each for each in map(_as_suggestion, hints)}
        self._backgrounds = [each.fact for each in self._by_id.values() if each.fact.topic is Topic.ALIKE]

    def about(self, topic: Topic, *subject: str) -> Suggestion | None:
        direct = self._by_id.get(fact_id(topic, *subject))
        if topic is not Topic.ALIKE:
            return direct
        first, second = (self._by_id.get(fact_id(Topic.COLOUR, park)) for park in subject)
        if not (first and second):
            return direct
        alike = Fact(topic, subject, first.fact.value == second.fact.value, Source.PHOTO)
        disagree = (
            direct is not None and direct.fact.value != alike.value and not self._cards_mislead(subject)
        )
        if first.evidence.ticked and second.evidence.ticked:
            hasty = not alike.value and min(first.confidence, second.confidence) < TO_DENY
            return Suggestion(
                alike, evidence=Evidence.UNCLEAR if disagree or hasty else Evidence.CLEAR_COLOUR
            )
        return direct or Suggestion(alike, evidence=Evidence.UNCLEAR)

    def between(
        self, a: str, b: str, parks: Iterable[str], board: Board
    ) -> tuple[str | None, Evidence] | None:
        """Which of `parks` seems to border both, if any, and on what evidence. None if no photo shows."""
        sides = {park: (self._border(a, park, board), self._border(park, b, board)) for park in parks}
        if not any(side and side.fact.source is Source.PHOTO for both in sides.values() for side in both):
            return None
        chances = {park: min(map(_chance, both)) for park, both in sides.items()}
        for park in sorted(sides, key=lambda park: -chances[park]):
            if all(_plainly(side, True) for side in sides[park]):
                return park, Evidence.CLEAR_BORDER
        if all(any(_plainly(side, False) for side in both) for both in sides.values()):
            return None, Evidence.CLEARLY_APART
        best = max(sides, key=chances.__getitem__)
        return best if chances[best] > 0.5 else None, Evidence.UNCLEAR

    def against(self, fact: Fact) -> tuple[Fact, ...]:
        """What a photo plainly shows in place of this fact, if it does."""
        if not fact.can_be_challenged:
            return ()
        if fact.topic is Topic.BETWEEN:
            a, b = fact.subject
            both = ([self.about(Topic.BORDER, end, park) for end in (a, b)] for park in PARKS)
            shown = next((each for each in both if all(_plainly(side, True) for side in each)), [])
            return tuple(side.fact for side in shown if side)
        hint = self.about(fact.topic, *fact.subject)
        if hint is None or hint.doubtful or not hint.evidence.ticked or hint.fact.value == fact.value:
            return ()
        misspelt = fact.topic is Topic.COLOUR and may_be_one(str(hint.fact.value), str(fact.value))
        return () if misspelt else (hint.fact,)

    def _cards_mislead(self, asked: Iterable[str]) -> bool:
        """Whether the cards' backgrounds contradict the board's clear colours for two other parks as well.

        What was taken for their colour is then their art.
        """
        for cards in self._backgrounds:
            first, second = (self._by_id.get(fact_id(Topic.COLOUR, park)) for park in cards.subject)
            clear = first and second and first.evidence.ticked and second.evidence.ticked
            other = first and second and (first.fact.value == second.fact.value) != cards.value
            if clear and other and set(asked).isdisjoint(cards.subject):
                return True
        return False

    def _border(self, a: str, b: str, board: Board) -> Suggestion | None:
        if (known := board.borders(a, b).holds) is None:
            return self.about(Topic.BORDER, a, b)
        kind = Evidence.CLEAR_BORDER if known else Evidence.CLEARLY_APART
        return Suggestion(Fact(Topic.BORDER, (a, b), known), 1, evidence=kind)


def _as_suggestion(hint: Fact | Suggestion) -> Suggestion:
    if isinstance(hint, Suggestion):
        return hint
    kind = Evidence.CARD_COLOUR if hint.topic is Topic.ALIKE else Evidence.UNCLEAR
    return Suggestion(hint, evidence=Evidence.ESTIMATE if hint.source is Source.ESTIMATE else kind)


def _plainly(hint: Suggestion | None, value: bool) -> bool:
    return hint is not None and hint.evidence.ticked and hint.fact.value == value


def _chance(hint: Suggestion | None) -> float:
    return 0 if hint is None else hint.confidence if hint.fact.value else 1 - hint.confidence
