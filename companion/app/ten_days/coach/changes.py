"""Keeping a coached hand in step with the holder. Nothing here teaches the box or tells the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import IO

from companion.app.reader_queue import ReaderQueue
from companion.app.ten_days import corrections, photos
from companion.app.ten_days.coach import study
from companion.box import Box, claims
from companion.box.claims import Claim, StaleClaim
from companion.box.ten_days.coached import Coached, Earlier
from companion.box.ten_days.hands import Hand, Slot
from companion.errors import BadInput
from companion.ten_days import DAYS, Day, find_card
from companion.ten_days.coach.coach import require_in_the_box

UNDO_STEPS = 20


def begin(box: Box, owner: str) -> Claim[Coached]:
    return _add(box, owner, Hand((study.EMPTY,) * DAYS), {})


def from_photos(box: Box, owner: str, queue: ReaderQueue, files: Sequence[IO[bytes]]) -> Claim[Coached]:
    return _add(box, owner, *photos.first_photos(box, owner, queue, files))


def from_claim(box: Box, owner: str, key: str) -> Claim[Coached]:
    """A copy, since the claim may go on the table, where every change to it would show."""
    with box.transaction():
        claim = claims.get(box, Hand, key, owner)
        hand = replace(claim.state, first_photo=None, kept=())
        pictures = {name: claims.picture(box, claim, name) for name in hand.pictures}
        return _add(box, owner, hand, pictures)


def add_holder(
    box: Box, key: str, owner: str, revision: int, queue: ReaderQueue, files: Sequence[IO[bytes]]
) -> Claim[Coached]:
    claim = claims.current(box, Coached, key, owner, revision)
    both, pictures = photos.with_second_photo(box, claim, claim.state.hand, queue, files)
    return change(box, key, owner, revision, lambda _: both, pictures)


def change(
    box: Box,
    key: str,
    owner: str,
    revision: int,
    edit: Callable[[Hand], Hand],
    pictures: Mapping[str, bytes] | None = None,
) -> Claim[Coached]:
    with box.transaction():
        old = claims.current(box, Coached, key, owner, revision)
        return _step(box, old, replace(old.state, hand=edit(old.state.hand)), pictures)


def correct(box: Box, key: str, owner: str, revision: int, number: int, card: str) -> bool:
    """Gives whether the hand is being filled in, and the next day is empty too."""
    was_empty = corrections.slot(claims.get(box, Coached, key, owner).state.hand, number) == study.EMPTY
    changed = change(box, key, owner, revision, lambda hand: corrections.corrected(hand, number, card))
    return was_empty and changed.state.hand.slots[number : number + 1] == (study.EMPTY,)


def undo(box: Box, key: str, owner: str, revision: int) -> Claim[Coached]:
    """Take back the last thing done, be it a change to the hand or an answer."""
    with box.transaction():
        old = claims.current(box, Coached, key, owner, revision)
        if not old.state.earlier:
            raise BadInput("There is nothing to undo.")
        last = old.state.earlier[-1]
        return claims.revise(box, old, Coached(last.hand, last.told, old.state.earlier[:-1]))


def played(hand: Hand, number: int, card: str) -> Hand:
    """A card from the piles takes a day. Unlike a correction, it keeps no picture of the old one."""
    corrections.slot(hand, number)
    card = find_card(card)
    require_in_the_box([slot.day.card for slot in hand.slots], [card])
    new = Slot(Day(card), by_player=True)
    return replace(hand, slots=(*hand.slots[: number - 1], new, *hand.slots[number:]))


def ordered(hand: Hand, swap: bool) -> Hand:
    return replace(corrections.swapped(hand) if swap else hand, order_sure=True)


def tell(box: Box, key: str, owner: str, revision: int, question: str, answer: str) -> Claim[Coached]:
    """Answer a question about an open leg, for the coach alone."""
    with box.transaction():
        old = claims.current(box, Coached, key, owner, revision)
        board = study.board_of(box, old)
        asked = {
            each.id: each for each in study.open_questions(corrections.judge(old.state.hand, board), board)
        }
        if question not in asked:
            raise StaleClaim(Coached.KIND)
        facts = asked[question].facts(answer)
        board.revised(facts)  # refuses what cannot be true
        told = old.state.told | {fact.id: fact.value for fact in facts if fact.value is not None}
        return _step(box, old, replace(old.state, told=told))


def forget(box: Box, key: str, owner: str, revision: int, fact_id: str) -> Claim[Coached]:
    with box.transaction():
        old = claims.current(box, Coached, key, owner, revision)
        told = {fact: value for fact, value in old.state.told.items() if fact != fact_id}
        return _step(box, old, replace(old.state, told=told))


def _step(
    box: Box, old: Claim[Coached], new: Coached, pictures: Mapping[str, bytes] | None = None
) -> Claim[Coached]:
    """Store `new` as one step that can be undone. What changes nothing is no step."""
    if new != (was := old.state):
        new = replace(new, earlier=(*was.earlier, Earlier(was.hand, was.told))[-UNDO_STEPS:])
    return claims.revise(box, old, new, pictures)


def _add(box: Box, owner: str, hand: Hand, pictures: Mapping[str, bytes]) -> Claim[Coached]:
    """The board is the same from hand to hand, so what the player said of it is carried over."""
    with box.transaction():
        told = next((last.state.told for last in claims.latest(box, Coached, owner, 1)), {})
        return claims.add(box, owner, Coached(hand, told), pictures)
