"""Answers about the board at a table: whose are stored at once, whose wait, and who may see those.

A stored answer names parks, and everybody can read it. So in company a player's answers about their own hand
are held. They count for that phone alone until another device accepts them.
"""

from collections.abc import Collection, Iterable, Sequence

from companion.app import hands
from companion.box import Box, claims, games, held, players
from companion.box.claims import Claim
from companion.box.games import Shown
from companion.box.held import Held
from companion.errors import BadInput
from companion.ten_days import Board, Contradiction, Fact, Leg, Problem, Topic, Verdict, challenge


class NotYours(BadInput):
    """This device may see it, but it takes another to do it."""


def shown_as(box: Box, claim: Claim) -> Shown | None:
    """How the claim lies on this box's table, if it does."""
    shown = games.shown(box)
    return shown if shown and shown.claim == claim.id else None


def private_board(box: Box, phone: str) -> Board:
    """The board with this phone's held answers. Show what follows from it to that phone only."""
    return _applied(box.board(), (each for each in held.every(box) if each.phone == phone))[0]


def board_for(box: Box, claim: Claim) -> Board:
    """On the table, only accepted answers count."""
    return box.board() if shown_as(box, claim) else private_board(box, claim.owner)


def must_wait(box: Box, claim: Claim, phone: str) -> bool:
    """Whether this phone's answers about the claim need another's acceptance."""
    shown = shown_as(box, claim)
    return _needs_a_judge(box, shown.claimant if shown else claim.owner, phone)


def give(
    box: Box, claim: Claim, phone: str, question: str, facts: Sequence[Fact], *, overrules: bool = False
) -> None:
    """Store one answer as a step of its own, or hold it."""
    with box.transaction():
        if must_wait(box, claim, phone):
            held.hold(box, phone, claim.id, question, facts, overrules=overrules)
            return
        shown = shown_as(box, claim)
        held.drop(box, shown.claimant if shown else claim.owner, question)
        if step := box.record(facts, yielding=_yielding(overrules)):
            held.credit(box, step, claim.id, players.name_of(box, phone) or players.TABLE, None)


def overrule(box: Box, claim: Claim, phone: str, fact_id: str, answer: str) -> None:
    """Settle a challenge to a fact of a claim that this phone may see."""
    with box.transaction():
        board = board_for(box, claim)
        question = challenge(fact_id, board)
        board.revised(facts := question.facts(answer), tuple(Topic))  # refuses what the rulebook rules out
        give(box, claim, phone, question.id, facts, overrules=True)


def waiting(box: Box, claim: Claim) -> list[Held]:
    """The held answers that bear on a claim. Whoever may see the claim may see these."""
    shown, board = shown_as(box, claim), box.board()
    claimant = shown.claimant if shown else claim.owner
    theirs = [
        each for each in held.every(box) if each.phone == claimant or (shown and each.claim == claim.id)
    ]
    if not theirs:
        return []
    # The rest are about other cards, which the player may still be holding.
    found: list[Held] = []
    if not shown:  # its own verdict may also rest on what follows from answers about other cards
        private = hands.judge(claim.hand, private_board(box, claim.owner))
        used = _subjects(private)
        found = [each for each in theirs if used & {each.question, *(fact.id for fact in each.facts)}]
        theirs = [each for each in theirs if each not in found]
        board, found = _applied(board, found)
    while more := _bearing_on(hands.judge(claim.hand, board), theirs):
        theirs = [each for each in theirs if each not in more]
        board, counted = _applied(board, more)
        found += counted
    return found


def left_over(box: Box) -> list[Held]:
    """The answers that were still held when their game ended, and are secret no longer."""
    game = games.current(box)
    over = [each for each in held.every(box) if each.game < game]
    return [each for each in over if _applied(box.board(), [each])[1]]


def may_accept(box: Box, answer: Held, phone: str) -> bool:
    return answer.phone != phone or not players.has_company(box, phone)


def accept(box: Box, answers: Sequence[Held], phone: str) -> None:
    """Store them all, or none."""
    with box.transaction():
        shown = games.shown(box)
        for answer in answers:
            claimant = shown and (shown.claim, shown.claimant) == (answer.claim, phone)
            if not may_accept(box, answer, phone) or (claimant and players.has_company(box, phone)):
                raise NotYours("These answers are about your own cards. Ask another player to accept them.")
            if not answer.overrules and not box.board().allows(answer.facts):
                raise BadInput(f"This disagrees with another answer, so nothing was accepted: {answer.text}")
            held.drop(box, answer.phone, answer.question)
            if step := box.record(answer.facts, yielding=_yielding(answer.overrules)):
                accepted_by = None if answer.phone == phone else players.name_of(box, phone) or players.TABLE
                about = shown.claim if shown and answer.game == shown.game else answer.claim
                held.credit(box, step, about, players.name_of(box, answer.phone) or "A player", accepted_by)


def refuse(box: Box, answers: Sequence[Held]) -> None:
    with box.transaction():
        for answer in answers:
            held.drop(box, answer.phone, answer.question)


def require_impartial(box: Box, phone: str) -> None:
    """Refuses the player whose claim the table is judging, who could else win by editing the board."""
    shown = games.shown(box)
    # A sample, or a Death Valley score, does not rest on this board.
    judged_here = shown and claims.visible_row(box, shown.claim, shown.owner, holding="slots")
    if shown and judged_here and _needs_a_judge(box, shown.claimant, phone):
        raise NotYours(
            "Your cards are on the table, so ask another player or the table screen to do this."
            if shown.claimant
            else "The cards on the table may be yours. Say whose they are on the table screen first."
        )


def _needs_a_judge(box: Box, claimant: str | None, phone: str) -> bool:
    # Until the table says whose cards its camera saw, they may be any player's.
    interested = phone == claimant or (claimant is None and players.name_of(box, phone) is not None)
    return interested and players.has_company(box, phone)


def _bearing_on(verdict: Verdict, answers: Iterable[Held]) -> list[Held]:
    subjects = _subjects(verdict)
    return [answer for answer in answers if answer.question in subjects]


def _subjects(verdict: Verdict) -> set[str]:
    findings: tuple[Leg | Problem, ...] = (*verdict.legs, *verdict.problems, *verdict.doubts)
    return {each.id for each in verdict.questions} | {fact.id for each in findings for fact in each.facts}


def _applied(board: Board, answers: Iterable[Held]) -> tuple[Board, list[Held]]:
    """With those answers that still say something, and that the table has not contradicted since."""
    counted = []
    for answer in answers:
        if not answer.overrules and not board.allows(answer.facts):
            continue
        try:
            after = board.revised(answer.facts, _yielding(answer.overrules))
        except Contradiction:
            continue
        if after.answers != board.answers:
            board = after
            counted.append(answer)
    return board, counted


def _yielding(overrules: bool) -> Collection[Topic]:
    return tuple(Topic) if overrules else ()
