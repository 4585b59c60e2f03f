"""What a player does with a claim: correct it, and answer its checklist."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from companion.app.board import hints
from companion.app.table import board_answers
from companion.app.table.visit import Visit
from companion.app.teaching import play
from companion.app.ten_days import corrections
from companion.box import Box, claims
from companion.box.claims import Claim, StaleClaim
from companion.box.ten_days.hands import Hand
from companion.errors import BadInput, NotYours
from companion.ten_days import Asks, Question


def begin(box: Box, owner: str) -> Claim[Hand]:
    """A hand to enter without a photo."""
    return claims.add(box, owner, Hand(), {})


def edit(box: Box, key: str, owner: str, revision: int, change: Callable[[Hand], Hand]) -> Claim[Hand]:
    with box.transaction():
        claim = claims.current(box, Hand, key, owner, revision)
        hand = change(claim.state)
        play.learn(box, claim, hand)
        return claims.revise(box, claim, hand)


def relearn(box: Box, key: str, owner: str, revision: int, number: int, *, learn: bool) -> None:
    """Have the box learn from a day that was overruled, or forget what a day taught it."""
    with box.transaction():
        (play.remember if learn else play.unlearn)(
            box, edit(box, key, owner, revision, lambda hand: hand), number
        )


def settle(visit: Visit, key: str, revision: int, answers: Mapping[str, str]) -> Claim[Hand]:
    """Take a checklist's answers by question id, all or none. An empty or missing one is "don't know".

    A proposal counts only when it is among `answers`: nothing is filled in here.
    Any device that can see the claim may answer, but only its owner says which the cards are.
    """
    answers = {question: answer for question, answer in answers.items() if answer}
    if not answers:
        raise BadInput("Every answer is “Don’t know”. Choose at least one; the rest can wait.")
    box, phone = visit.box, visit.phone
    with box.transaction():  # so that the claim is still on the table when the answers are given
        claim = claims.current(box, Hand, key, visit.viewer(key), revision)
        board = board_answers.board_for(box, claim)
        verdict = corrections.judge(claim.state, board, hints.for_hand(box, claim.state))
        asked = {question.id: question for question in verdict.questions}
        if answers.keys() - asked.keys():
            raise StaleClaim
        given = [(asked[question], answer) for question, answer in answers.items()]
        hand = _with_cards_and_order(claim.state, given)
        if phone != claim.owner and any(question.kind in (Asks.CARD, Asks.ORDER) for question, _ in given):
            raise NotYours("Only the player whose cards these are can say which they are.")
        # A guess about a leg that these answers take apart is one that nobody had reason to check.
        facts = {
            question.id: question.facts(answer)
            for question, answer in given
            if question.kind not in (Asks.CARD, Asks.ORDER)
            and (answer != question.ticked or _still_travelled(question, claim.state, hand))
        }
        board.revised(fact for each in facts.values() for fact in each)  # refuses answers that disagree
        for subject, each in facts.items():
            board_answers.give(
                box, claim, phone, subject, each, from_photo=answers[subject] == asked[subject].ticked
            )
        play.learn(box, claim, hand)
        return claims.revise(box, claim, hand)


def undo_photo(visit: Visit, key: str) -> None:
    """Take back the answers that were accepted from the board's photo."""
    with visit.box.transaction():
        board_answers.undo_photo(visit.box, visit.visible(Hand, key), visit.phone)


def _with_cards_and_order(hand: Hand, given: list[tuple[Question, str]]) -> Hand:
    for question, answer in given:
        if question.kind is Asks.CARD:
            hand = corrections.corrected(hand, question.days[0], answer)
    for question, answer in given:  # after the cards, whose day numbers a swap would change
        if question.kind is Asks.ORDER:
            question.facts(answer)  # refuses what is not an option
            hand = replace(corrections.swapped(hand) if answer == "swap" else hand, order_sure=True)
    return hand


def _still_travelled(question: Question, before: Hand, after: Hand) -> bool:
    leg = [corrections.slot(before, number).day.card for number in question.days]
    cards = [slot.day.card for slot in after.slots]
    return any(cards[start : start + len(leg)] == leg for start in range(len(cards)))
