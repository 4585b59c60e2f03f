"""The coach of one board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from companion.errors import BadInput
from companion.ten_days.board import Board
from companion.ten_days.cards import PARKS, STOCK, TRANSPORTS
from companion.ten_days.coach import search
from companion.ten_days.coach.links import Links, views
from companion.ten_days.coach.moves import Move, Position
from companion.ten_days.coach.prospects import Prospects
from companion.ten_days.coach.results import Advice, Change, HandReview, Replacements
from companion.ten_days.coach.search import Cards
from companion.ten_days.journey import check, surplus
from companion.ten_days.verdict import Day, Leg, Outcome, Status, Verdict

PILES = 3
HANDS_KEPT = 16  # a hand is asked about again on the same turn, and on the next if it did not change
# Whether to use the estimate, in the order to try, by how many replacements it saves on the known facts.
_TRIES = {0: (False, True), 1: (True, False)}
Hand = Sequence[str | None]
"""A card for each day, or None for a day that is still empty during set-up."""


class Coach:
    """`parks` is a smaller deck than the box's: each park with its one or two cards."""

    def __init__(self, board: Board, parks: Mapping[str, int] | None = None) -> None:
        parks = parks or {name: park.cards for name, park in PARKS.items()}
        self.board = board
        self._views = views(board)
        self._deck = search.stock(parks)
        self._prospects = Prospects(self._views.likely, {**parks, **{t: STOCK[t].cards for t in TRANSPORTS}})
        self._count = lru_cache(HANDS_KEPT)(self._find_count)
        self._position = lru_cache(HANDS_KEPT)(self._find_position)

    @property
    def knows_the_board(self) -> bool:
        return not self._views.gaps

    def count(self, hand: Hand) -> Replacements:
        return self._count(tuple(hand))

    def review(self, hand: Hand) -> HandReview:
        cards, board, count = tuple(hand), self._views, self.count(hand)
        keeps = list(search.best_keeps(cards, board.likely, self._deck, count.replacements))
        helpful = search.fitting(keeps, board.likely, self._deck)
        links, certain = board.likely, helpful
        if board.known is not board.likely:
            known_keeps = list(search.best_keeps(cards, board.known, self._deck, count.replacements))
            certain = search.fitting(known_keeps, board.known, self._deck)
            if known_keeps:
                links, keeps = board.known, known_keeps
        journey = self._journey(cards, keeps, links)
        outside = self._prospects.outside(cards)

        def change(index: int, card: str) -> Change:
            return Change(index + 1, card, cards[index], (index, card) not in certain)

        plan: list[Change] = []
        for index, card in enumerate(journey):
            if card != cards[index]:
                none_left = sum(each.card == card for each in plan) >= outside[card]
                plan.append(replace(change(index, card), comes_back=none_left))
        return HandReview(
            count,
            tuple(plan),
            self._open_legs(journey),
            tuple(change(index, card) for index, card in sorted(helpful) if outside[card]),
        )

    def place(self, hand: Hand, drawn: str) -> Advice:
        """What to do with a drawn card. Either end names a transport card."""
        require_in_the_box(hand, [drawn])
        return replace(self._advise(tuple(hand), [drawn], may_draw=False), drawn=drawn)

    def choose(self, hand: Hand, discards: Sequence[str]) -> Advice:
        """Which face-up card to take, if any, and where it goes."""
        if not 1 <= len(discards) <= PILES:
            raise BadInput(
                f"Give the top card of each of the three discard piles, not {len(discards)} cards."
            )
        if None in hand:
            raise BadInput("The discard piles are used once all ten days have a card. Fill them first.")
        require_in_the_box(hand, discards)
        advice = self._advise(tuple(hand), discards, may_draw=True)
        if advice.change is None:
            return advice
        return replace(advice, pile=[STOCK[card] for card in discards].index(STOCK[advice.change.card]) + 1)

    def _advise(self, hand: Cards, cards: Sequence[str], may_draw: bool) -> Advice:
        before, move = self.count(hand), self._move(hand, cards, may_draw)
        if move is None:
            estimated = before.estimated or (self._views.gaps and before.at_most > 0)
            return Advice(None, None, None, before, before, estimated)
        after = self.count(search.placed(hand, move.day - 1, move.card))
        # A saving that holds however the gaps turn out is sure. Mere promise is weighed on the estimate.
        saves = after.at_most < before.at_least or after.at_most == 0
        estimated = not saves and (self._views.gaps or before.estimated or after.estimated)
        change = Change(move.day, move.card, hand[move.day - 1], estimated)
        open_legs = self._open_legs(hand) if estimated and None not in hand else ()
        at_stake = (leg for leg in open_legs if leg.start <= move.day <= leg.end or not before.at_least)
        return Advice(change, None, None, before, after, estimated, tuple(at_stake))

    def _move(self, hand: Cards, cards: Sequence[str], may_draw: bool) -> Move | None:
        """The fewest replacements; among equals, a count that needs no estimate; then the most promise."""
        count = self.count(hand)
        if not count.at_most:
            return None
        lag = count.at_most - count.replacements
        tries = (False,) if self._views.known is self._views.likely else _TRIES.get(lag, (True,))
        for estimating in tries:
            if move := self._position(hand, estimating).saving(cards):
                return move
        position = self._position(hand, tries[0])
        move = position.improving(cards) if count.replacements else None
        return move if move and (not may_draw or position.beats_a_blind_draw(move, cards)) else None

    def _find_count(self, cards: Cards) -> Replacements:
        board = self._views
        at_most = search.fewest(cards, board.known, self._deck)
        if at_most is None:
            raise ValueError("This deck holds no journey that is known to connect.")
        likely = at_most if board.likely is board.known else self._fewer(cards, board.likely, at_most)
        at_least = likely if board.possible is board.likely else self._fewer(cards, board.possible, likely)
        if likely and not at_least and self._judge(cards).outcome is Outcome.BROKEN:
            at_least = 1  # each leg could connect, but not all at once
        return Replacements(likely, at_least, at_most)

    def _find_position(self, hand: Cards, estimating: bool) -> Position:
        count, board = self.count(hand), self._views
        left, links = (count.replacements, board.likely) if estimating else (count.at_most, board.known)
        return Position(hand, left, links, self._deck, self._prospects)

    def _judge(self, hand: Cards) -> Verdict:
        return check([Day(card) for card in hand], self.board)

    def _open_legs(self, hand: Cards) -> tuple[Leg, ...]:
        return tuple(leg for leg in self._judge(hand).legs if leg.status is Status.UNCONFIRMED)

    def _fewer(self, hand: Cards, links: Links, than: int) -> int:
        fewer = search.fewest(hand, links, self._deck, than - 1) if than else None
        return than if fewer is None else fewer

    def _journey(self, hand: Cards, keeps: Sequence[Cards], links: Links) -> search.Journey:
        """If it can be done, one that needs no card to come back."""
        spares = [(kept, search.without(self._deck, hand)) for kept in keeps]
        spares += [(kept, search.without(self._deck, kept)) for kept in keeps]
        return next(filter(None, (search.fill(kept, links, spare) for kept, spare in spares)))


def require_in_the_box(hand: Hand, others: Sequence[str]) -> None:
    """Refuses a card from the piles whose every copy is elsewhere: to place it would be to move it."""
    for problem in surplus([*hand, *others]):
        if problem.days[-1] > len(hand):
            held = [day for day in problem.days if day <= len(hand)]
            where = f" Your hand has it on day {' and day '.join(map(str, held))}." if held else ""
            raise BadInput(f"{problem.reason}{where} Check the cards: a placed card cannot be moved.")
