"""A game of 10 Days on the sample board, under the full rules of play.

It shares no code with the coach or the journey checker: it reads the map's file, and states the rules anew.
"""

import csv
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from random import Random
from typing import Protocol

from companion.dataset.sample import MAP, OTHER_END

from companion.ten_days import PARKS

Hand = Sequence[str | None]
Placing = tuple[int, str]
"""A day from 1 to 10, and the face that shows."""

with MAP.open(encoding="utf-8-sig", newline="") as _file:
    _ROWS = {row["park"]: row for row in csv.DictReader(_file)}
_BORDERS = {park: set(row["borders"].split("; ")) - {"none"} for park, row in _ROWS.items()}
DECK = (
    *(name for name, park in PARKS.items() for _ in range(park.cards)),
    *["motorhome"] * 8,
    *["pacific"] * 6,
)


class Foul(Exception):
    """A move that the rules do not allow."""


class Player(Protocol):
    def take(self, hand: Hand, tops: Sequence[str]) -> int | None:
        """A discard pile's index, or None for the draw pile."""

    def place(self, hand: Hand, card: str) -> Placing | None:
        """None discards the card."""

    def discard(self, taken_from: int | None) -> int:
        """The pile's index."""


def connects(a: str | None, transport: str | None, b: str | None) -> bool:
    if a == b or a not in _ROWS or b not in _ROWS:
        return False
    if transport is None:
        return b in _BORDERS[a]
    if transport == "motorhome":
        return bool(_BORDERS[a] & _BORDERS[b])
    if transport == "airplane":
        return _ROWS[a]["colour"] == _ROWS[b]["colour"]
    return transport in OTHER_END and all(transport in _ROWS[park]["oceans"] for park in (a, b))


def joins(hand: Hand) -> int:
    """How many of the nine steps from a day to the next connect."""
    walks = sum(connects(a, None, b) for a, b in pairwise(hand))
    rides = sum(
        connects(a, by, b) for a, by, b in zip(hand, hand[1:], hand[2:], strict=False) if by in OTHER_END
    )
    return walks + 2 * rides


class Game:
    def __init__(self, players: Sequence[Player], random: Random) -> None:
        self.players, self._random = players, random
        self.hands: list[list[str | None]] = [[None] * 10 for _ in players]
        self.draw_pile = random.sample(DECK, len(DECK))
        self.moves = self.reshuffles = 0
        for _ in range(10):
            for player, hand in zip(players, self.hands, strict=True):
                card = self.draw_pile.pop()
                placing = player.place(tuple(hand), card)
                if placing is None or self._place(hand, card, placing) is not None:
                    raise Foul("During set-up, every card goes into an empty day.")
                self.moves += 1
        self.piles = [[self.draw_pile.pop()] for _ in range(3)]

    def turn(self, seat: int) -> bool:
        """Whether the player has won at the end of it."""
        player, hand = self.players[seat], self.hands[seat]
        source = player.take(tuple(hand), [pile[-1] for pile in self.piles])
        if source not in (None, 0, 1, 2):
            raise Foul("There are three discard piles.")
        card = self._draw() if source is None else self.piles[source].pop()
        placing = player.place(tuple(hand), card)
        spare = card if placing is None else self._place(hand, card, placing)
        target = player.discard(source)
        if target not in (0, 1, 2) or (self.piles[target] and not all(self.piles)):
            raise Foul("An empty discard pile must be filled first.")
        self.piles[target].append(str(spare))
        self.moves += 1
        self._count_the_cards()
        return joins(hand) == 9

    def leave(self, seat: int) -> None:
        """Shuffle a winner's cards into the draw pile, so that the other can play on to count its turns."""
        self.draw_pile += map(str, self.hands[seat])
        self.hands[seat].clear()
        self._random.shuffle(self.draw_pile)

    def _draw(self) -> str:
        card = self.draw_pile.pop()
        if not self.draw_pile:
            for pile in self.piles:
                self.draw_pile += pile[:-1]
                del pile[:-1]
            self._random.shuffle(self.draw_pile)
            self.reshuffles += 1
        return card

    def _place(self, hand: list[str | None], card: str, placing: Placing) -> str | None:
        day, face = placing
        if day not in range(1, 11) or face not in (card, OTHER_END.get(card, card)):
            raise Foul(f"The card drawn is {card}, so {face} cannot go into day {day}.")
        replaced, hand[day - 1] = hand[day - 1], face
        return replaced

    def _count_the_cards(self) -> None:
        printed = {"airplane": "motorhome", "atlantic": "pacific", None: ""}
        cards = chain(self.draw_pile, *self.piles, *self.hands)
        if Counter(printed.get(card, card) for card in cards) != Counter(DECK):
            raise Foul("The 90 cards are no longer those of the box.")
