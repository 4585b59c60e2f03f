"""Putting a hand's holders in day order, and the reasons to doubt that order."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from companion.readers.hand.slots import SLOTS
from companion.ten_days import DAYS, title
from companion.vision.arrays import Pixels
from companion.vision.reading import FoundCard

LABELS_DIFFER = "The DAY labels do not match the order of the cards."
UNEVEN = "The cards are not five and five, so one may be missing or seen twice."
OVERLAP = (
    "The two photos seem to show some of the same cards. Take days 1-5 in one, and days 6-10 in the other."
)


@dataclass(frozen=True)
class Holder:
    """Upright cards that stand together, and the day that the labels give the first."""

    photo: int
    pixels: Pixels
    cards: list[FoundCard]
    first_day: int | None
    gaps: list[int]
    """For each gap, how many of the cards come before it."""


def in_day_order(holders: list[Holder]) -> list[Holder]:
    """Labels decide which of two holders is first. Without them, reading order stands."""
    if len(holders) != 2:
        return holders
    one, other = (holder.first_day for holder in holders)
    if one is not None and other is not None:
        return holders[::-1] if one > other else holders
    return holders[::-1] if (one or 0) >= SLOTS or (other is not None and other < SLOTS) else holders


def order_doubts(holders: list[Holder]) -> list[str]:
    """Of holders that are in day order."""
    cards, placed = [card for holder in holders for card in holder.cards], _placed(holders)
    doubts = [gap_after(start - 1 + before, cards) for holder, start in placed for before in holder.gaps]
    if len(cards) != DAYS:
        return doubts
    if any(holder.first_day not in (None, start) for holder, start in placed):
        doubts.append(LABELS_DIFFER)
    if any(holder.first_day != start for holder, start in placed):
        doubts += [UNEVEN] * any(len(holder.cards) != SLOTS for holder in holders)
        doubts += [OVERLAP] * (holders[0].photo != holders[-1].photo and _overlap(holders[0], holders[-1]))
    return doubts


def empty_day(holders: list[Holder]) -> int | None:
    """The first day that seems to hold no card, counted from the first holder's."""
    for holder, start in _placed(holders):
        if holder.gaps:
            return start + holder.gaps[0]
        if ((holder.first_day or start) - start) % SLOTS == 1:
            return start
    return None


def _placed(holders: list[Holder]) -> list[tuple[Holder, int]]:
    """Each with its first card's place in the hand, from 1."""
    return list(zip(holders, accumulate((len(each.cards) for each in holders), initial=1), strict=False))


def _overlap(one: Holder, other: Holder) -> bool:
    """Whether either ends with the cards that the other starts with."""
    a, b = ([card.name or id(card) for card in holder.cards] for holder in (one, other))
    return any(a[-count:] == b[:count] or b[-count:] == a[:count] for count in range(1, SLOTS + 1))


def gap_after(day: int, cards: Sequence[FoundCard]) -> str:
    """Says where a gap is: by the cards' names where they are sure, since inserting one moves the days."""
    left, right = (
        title(card.name) if card.name and card.sure else f"card {number}"
        for number, card in enumerate(cards[day - 1 : day + 1], day)
    )
    return f"There is a gap between {left} and {right}, where a card may have been missed."
