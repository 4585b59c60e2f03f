"""A player's corrections to a hand, and the verdict on it. Pure functions; days count from 1."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.box.ten_days.hands import Hand, Slot
from companion.errors import BadInput
from companion.ten_days import DAYS, Board, Day, Verdict, check, find_card, parse_journey
from companion.ten_days.hints import Hints
from companion.ten_days.journey import surplus

HOLDER = DAYS // 2
MOST_CARDS = 2 * DAYS  # room to insert before removing


def judge(hand: Hand, board: Board, hints: Hints | None = None) -> Verdict:
    return check([slot.day for slot in doubting_copies(hand.slots)], board, hand.order_sure, hints or ())


def doubting_copies(slots: Sequence[Slot]) -> tuple[Slot, ...]:
    """More copies of a card than the box holds are a sign of a misreading, so the camera's are not sure."""
    doubted = list(slots)
    for problem in surplus([slot.day.card for slot in slots]):
        for number in problem.days:
            if not (slot := slots[number - 1]).by_player:
                day = replace(slot.day, sure=False, doubt=slot.day.doubt or problem.reason)
                doubted[number - 1] = replace(slot, day=day)
    return tuple(doubted)


def slot(hand: Hand, number: int) -> Slot:
    if not 1 <= number <= len(hand.slots):
        raise BadInput(f"This journey has no day {number}. Go back to it and tap a card.")
    return hand.slots[number - 1]


def typed(hand: Hand, journey: str) -> Hand:
    return _with(hand, (Slot(Day(card), by_player=True) for card in parse_journey(journey)))


def corrected(hand: Hand, number: int, card: str) -> Hand:
    """Naming the card that was read confirms it."""
    old, card = slot(hand, number), find_card(card)
    read = old.overruled or (old.day.card if old.day.sure else None)
    named = replace(old, day=Day(card), by_player=True, overruled=None if read == card else read)
    return _with(hand, (*hand.slots[: number - 1], named, *hand.slots[number:]))


def inserted(hand: Hand, number: int, card: str) -> Hand:
    return with_slot(hand, number, Slot(Day(find_card(card)), by_player=True))


def with_slot(hand: Hand, number: int, new: Slot) -> Hand:
    if len(hand.slots) >= MOST_CARDS:
        raise BadInput(f"There are {len(hand.slots)} cards here, and a journey has ten. Remove some first.")
    if number != len(hand.slots) + 1:
        slot(hand, number)
    return _with(hand, (*hand.slots[: number - 1], new, *hand.slots[number - 1 :]))


def removed(hand: Hand, number: int) -> Hand:
    slot(hand, number)
    return _with(hand, (*hand.slots[: number - 1], *hand.slots[number:]))


def swapped(hand: Hand) -> Hand:
    if len(hand.slots) != DAYS:
        raise BadInput("The holders can be swapped once there are ten cards. Add or remove cards first.")
    return _with(hand, (*hand.slots[HOLDER:], *hand.slots[:HOLDER]))


def unsealed(hand: Hand) -> Hand:
    return replace(hand, sealed=False)


def _with(hand: Hand, slots: Iterable[Slot]) -> Hand:
    # The first photo is dropped, since reading it again with the second would undo this correction.
    return replace(hand, slots=tuple(slots), first_photo=None, struck=None, empty_day=None, retake=False)
