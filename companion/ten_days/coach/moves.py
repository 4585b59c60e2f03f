"""Choosing a move: the fewest replacements first, and among equals the most promising hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log

from companion.ten_days.cards import STOCK
from companion.ten_days.coach import search
from companion.ten_days.coach.links import Links
from companion.ten_days.coach.prospects import Prospects
from companion.ten_days.coach.search import Cards

# A move that saves no replacement must make the hand this many times more promising. More than 1, so that
# advice never goes round in a circle.
WORTHWHILE = 1.02


@dataclass(frozen=True)
class Move:
    card: str
    """For a transport, the end that goes up."""
    day: int
    gain: float


class Position:
    """One hand on one view of the board, for which moves are weighed."""

    def __init__(self, hand: Cards, replacements: int, links: Links, deck: int, prospects: Prospects) -> None:
        self._hand, self._replacements = hand, replacements
        self._links, self._deck, self._prospects = links, deck, prospects
        self._gains = prospects.gains(hand)
        self._days = [day for day, card in enumerate(hand) if card is None] or range(len(hand))

    def saving(self, cards: Sequence[str]) -> Move | None:
        """The most promising move that saves a replacement."""
        for gain, day, face in sorted(self._tries(cards), reverse=True):
            if self._saves(day, face):
                return Move(face, day + 1, gain)
        return None

    def improving(self, cards: Sequence[str]) -> Move | None:
        """Failing that, a move that costs none and is worth making. An empty day must be filled."""
        tries = sorted(self._tries(cards), reverse=True)
        if None in self._hand:
            gain, day, face = tries[0]
            return Move(face, day + 1, gain)
        for gain, day, face in tries:
            # The gains do not see that a card which is needed on another day is freed by its discard.
            if gain < WORTHWHILE and not self._is_needed_elsewhere(day):
                continue
            after = search.placed(self._hand, day, face)
            if search.fewest(after, self._links, self._deck, self._replacements) is not None:
                gain = self._prospects.promise(after) / self._promise
                if gain >= WORTHWHILE:
                    return Move(face, day + 1, gain)
        return None

    def beats_a_blind_draw(self, move: Move, face_up: Sequence[str]) -> bool:
        unseen = self._prospects.outside([*self._hand, *face_up])
        piles = {STOCK[card]: (card, copies) for card, copies in unseen.items() if copies}.values()
        hoped = sum(copies * log(max(1.0, max(self._tries([card]))[0])) for card, copies in piles)
        return log(move.gain) * sum(copies for _, copies in piles) > hoped

    def _tries(self, cards: Sequence[str]) -> Iterator[tuple[float, int, str]]:
        for face in {face for card in cards for face in STOCK[card].faces}:
            for day in self._days:
                if face != self._hand[day]:
                    yield self._gains[day][face], day, face

    def _saves(self, day: int, face: str) -> bool:
        return any(
            search.completes(search.placed(kept, day, face), self._links, self._deck)
            for kept in self._keeps
            if kept[day] is None
        )

    def _is_needed_elsewhere(self, day: int) -> bool:
        card = str(self._hand[day])
        return card in self._all_held and any(self._saves(other, card) for other in self._days)

    @cached_property
    def _all_held(self) -> set[str]:
        return {card for card, copies in self._prospects.outside(self._hand).items() if not copies}

    @cached_property
    def _keeps(self) -> list[Cards]:
        return list(search.best_keeps(self._hand, self._links, self._deck, self._replacements))

    @cached_property
    def _promise(self) -> float:
        return self._prospects.promise(self._hand)
