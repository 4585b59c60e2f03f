"""The exact search: the most cards of a hand that some winning journey keeps in their days.

Bit masks tell which choices of cards to keep could be joined up if the deck had no limits. Those are then
tried, the largest first, against the deck's counts. Transports never run short: a journey has room for four.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.ten_days.cards import TRANSPORTS
from companion.ten_days.coach.links import ANY_TRANSPORT, EVERY_PARK, FOOT, INDEX, NAMES, Links, members

Cards = tuple[str | None, ...]
"""A card for each day. None is a day that may take any."""
Journey = tuple[str, ...]

# The park cards that are left are one number: a park's own bit for its last card, and this many bits
# higher for the one before.
_SECOND = 64
_BOTH = 1 | 1 << _SECOND
_BIT = {park: 1 << index for park, index in INDEX.items()}


def stock(copies: Mapping[str, int]) -> int:
    return sum(_BIT[park] * (0, 1, _BOTH)[count] for park, count in copies.items())


def without(spare: int, cards: Iterable[str | None]) -> int:
    for card in cards:
        spare = _take(spare, _BIT.get(card or "", 0))
    return spare


def best_keeps(hand: Cards, links: Links, deck: int, most: int | None = None) -> Iterator[Cards]:
    """Each way to win with the fewest replacements, if that is `most` or fewer: the cards that stay."""
    for choices in _joinable(hand, links, deck, len(hand) if most is None else most):
        found = False
        for kept in choices:
            if completes(kept, links, deck):
                found = True
                yield kept
        if found:
            return


def fewest(hand: Cards, links: Links, deck: int, most: int | None = None) -> int | None:
    """None if it takes more than `most`, or if this deck holds no journey."""
    kept = next(best_keeps(hand, links, deck, most), None)
    return None if kept is None else kept.count(None)


def completes(kept: Cards, links: Links, deck: int) -> bool:
    """Whether the deck holds these cards, and the rest of a winning journey."""
    for bit in (_BIT[card] for card in kept if card in _BIT):
        if not deck & bit:
            return False
        deck = _take(deck, bit)
    return fill(kept, links, deck) is not None


def fill(kept: Cards, links: Links, spare: int) -> Journey | None:
    """A winning journey with these cards in their days, and `spare` parks or transports in the others."""
    last = len(kept) - 1
    fits = _onward(kept, links, spare)
    journey = list(kept)
    # For a park on a day: sets of cards without which it is known to lead nowhere.
    dead_ends: dict[tuple[int, int], list[int]] = defaultdict(list)

    def place(day: int, parks: int, spare: int) -> int | None:
        """None once the journey is whole; else the used-up cards that stood in the way."""
        missed = 0
        for park in members(parks & fits[day]):
            bit = 0 if kept[day] else 1 << park
            lacking = travel(day, park, _take(spare, bit)) if bit & spare == bit else bit * _BOTH
            if lacking is None:
                journey[day] = NAMES[park]
                return None
            missed |= lacking
        return missed & ~spare

    def travel(day: int, park: int, spare: int) -> int | None:
        if day == last:
            return None
        for lacked in dead_ends[day, park]:
            if not lacked & spare:
                return lacked
        missed = place(day + 1, links[FOOT].rows[park], spare)
        if missed is None:
            return None
        for transport in _transports(kept[day + 1]) if day + 1 < last else ():
            lacking = place(day + 2, links[transport].rows[park], spare)
            if lacking is None:
                journey[day + 1] = transport
                return None
            missed |= lacking
        dead_ends[day, park].append(missed)
        return missed

    return tuple(map(str, journey)) if place(0, EVERY_PARK, spare) is None else None


def fitting(keeps: Iterable[Cards], links: Links, deck: int) -> set[tuple[int, str]]:
    """Each day's index and card that some winning journey adds to one of `keeps`."""
    found: set[tuple[int, str]] = set()
    for kept in keeps:
        spare = without(deck, kept)
        ahead, behind = _onward(kept, links, spare), _onward(kept[::-1], links, spare)[::-1]
        for day in (day for day, card in enumerate(kept) if card is None):
            cards = [NAMES[park] for park in members(ahead[day] & behind[day])]
            if 0 < day < len(kept) - 1:
                cards += [way for way in TRANSPORTS if links[way].reach(behind[day - 1]) & ahead[day + 1]]
            for card in cards:
                if (day, card) not in found:
                    journey = fill(placed(kept, day, card), links, without(spare, [card])) or ()
                    found.update((at, new) for at, new in enumerate(journey) if kept[at] is None)
    return found


def placed(hand: Cards, index: int, card: str | None) -> Cards:
    return (*hand[:index], card, *hand[index + 1 :])


def _joinable(hand: Cards, links: Links, deck: int, most: int) -> list[list[Cards]]:
    """By number of replacements, the keeps that would do if a card could be drawn any number of times."""
    found: list[list[Cards]] = [[] for _ in range(most + 1)]
    walk, ride = links[FOOT].reach, links[ANY_TRANSPORT].reach

    def choose(kept: Cards, replaced: int, spare: int, yesterday: int, riding: int) -> None:
        """`yesterday` is the parks that the last day can be, and `riding` where a transport there leads."""
        day = len(kept)
        if day == len(hand):
            if yesterday:
                found[replaced].append(kept)
            return
        today = (walk(yesterday) | riding) if day else EVERY_PARK
        card = hand[day]
        if card in TRANSPORTS:
            if onward := links[str(card)].reach(yesterday):
                choose((*kept, card), replaced, spare, 0, onward)
        elif card and _BIT[card] & today & spare:
            choose((*kept, card), replaced, _take(spare, _BIT[card]), _BIT[card], 0)
        if replaced < most:
            choose((*kept, None), replaced + 1, spare, today & spare, ride(yesterday))

    choose((), 0, deck, 0, 0)
    return found


def _onward(kept: Cards, links: Links, spare: int) -> list[int]:
    """For each day, the parks from which the last day can be reached, if no card ran out on the way."""
    fits = [_BIT.get(card, 0) if card else spare & EVERY_PARK for card in kept]
    for day in reversed(range(len(kept) - 1)):
        if fits[day]:
            reached = links[FOOT].reach(fits[day + 1])
            between = kept[day + 1] or ANY_TRANSPORT
            if day + 2 < len(kept) and between in links:
                reached |= links[between].reach(fits[day + 2])
            fits[day] &= reached
    return fits


def _transports(card: str | None) -> Sequence[str]:
    return TRANSPORTS if card is None else (card,) if card in TRANSPORTS else ()


def _take(spare: int, bit: int) -> int:
    return spare & ~(bit << _SECOND if spare & bit << _SECOND else bit)
