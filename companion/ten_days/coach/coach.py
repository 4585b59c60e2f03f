"""The coach of one board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from companion.errors import BadInput
from companion.ten_days.board import Board
from companion.ten_days.cards import PARKS, STOCK, TRANSPORTS
from companion.ten_days.coach import search
from companion.ten_days.coach.links import Links, views
from companion.ten_days.coach.moves import Position
from companion.ten_days.coach.prospects import Prospects
from companion.ten_days.coach.results import Advice, Change, Count, Review
from companion.ten_days.coach.search import Cards
from companion.ten_days.journey import check, surplus
from companion.ten_days.verdict import Day, Status

PILES = 3
HANDS_KEPT = 16  # a hand is asked about again on the same turn, and on the next if it did not change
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

    def count(self, hand: Hand) -> Count:
        return self._count(tuple(hand))

    def review(self, hand: Hand) -> Review:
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
        legs = check([Day(card) for card in journey], self.board).legs
        outside = self._prospects.outside(cards)

        def change(index: int, card: str) -> Change:
            return Change(index + 1, card, cards[index], (index, card) not in certain)

        plan: list[Change] = []
        for index, card in enumerate(journey):
            if card != cards[index]:
                none_left = sum(each.card == card for each in plan) >= outside[card]
                plan.append(replace(change(index, card), comes_back=none_left))
        return Review(
            count,
            tuple(plan),
            tuple(leg for leg in legs if leg.status is not Status.CONNECTED),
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
        before, position = self.count(hand), self._position(hand)
        move = position.best(cards) if before.replacements else None
        if move is None or (may_draw and not position.beats_a_blind_draw(move, cards)):
            estimated = before.estimated or (self._views.gaps and before.at_most > 0)
            return Advice(None, None, None, before, before, estimated)
        after = self.count(search.placed(hand, move.day - 1, move.card))
        # A saving that holds however the gaps turn out is sure. Mere promise is weighed on the estimate.
        saves = after.at_most < before.at_least or after.at_most == 0
        estimated = not saves and (self._views.gaps or before.estimated or after.estimated)
        change = Change(move.day, move.card, hand[move.day - 1], estimated)
        return Advice(change, None, None, before, after, estimated)

    def _find_count(self, cards: Cards) -> Count:
        board = self._views
        at_most = search.fewest(cards, board.known, self._deck)
        if at_most is None:
            raise ValueError("This deck holds no journey that is known to connect.")
        likely = at_most if board.likely is board.known else self._fewer(cards, board.likely, at_most)
        at_least = likely if board.possible is board.likely else self._fewer(cards, board.possible, likely)
        return Count(likely, at_least, at_most)

    def _find_position(self, hand: Cards) -> Position:
        return Position(hand, self.count(hand).replacements, self._views.likely, self._deck, self._prospects)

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
