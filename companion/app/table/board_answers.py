"""Answers about the board at a table: whose are stored at once, whose wait, and who may see those.

A stored answer names parks, and everybody can read it. So in company a player's answers about their own hand
are held. They count for that phone alone, in that game, until they are shown and accepted.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from companion.app.table import judges
from companion.app.ten_days import corrections
from companion.box import Box
from companion.box.claims import Claim
from companion.box.store import FROM_PHOTO
from companion.box.table import devices, games, held, on_table
from companion.box.table.held import Held
from companion.box.table.on_table import Shown
from companion.box.ten_days.hands import Hand
from companion.errors import BadInput, NotYours
from companion.ten_days import Board, Contradiction, Fact, Leg, Outcome, Problem, Topic, Verdict, challenge


def shown_as(box: Box, claim: Claim[Hand]) -> Shown | None:
    """How the claim lies on this box's table, if it does."""
    shown = on_table.shown(box)
    return shown if shown and shown.claim == claim.id else None


def private_board(box: Box, phone: str, game: int | None = None) -> Board:
    """The board with this phone's held answers. Show what follows from it to that phone only."""
    return _applied(box.board(), _counting(box, phone, game or games.current(box).id))[0]


def table_board(box: Box, claim: Claim[Hand]) -> Board:
    """On the table, only accepted answers count."""
    return _applied(box.board(), [each for each in held.every(box) if each.phone == claim.id])[0]


def board_for(box: Box, claim: Claim[Hand]) -> Board:
    if shown_as(box, claim) or is_a_tryout(box):
        return table_board(box, claim)
    return private_board(box, claim.owner, claim.game)


def must_wait(box: Box, claim: Claim[Hand], phone: str) -> bool:
    """Whether this phone's answers about the claim are held: as a secret, or for another's acceptance."""
    shown = shown_as(box, claim)
    return judges.is_partial(box, shown, phone) if shown else devices.has_company(box, phone)


def give(
    box: Box,
    claim: Claim[Hand],
    phone: str,
    question: str,
    facts: Sequence[Fact],
    *,
    overrules: bool = False,
    from_photo: bool = False,
) -> None:
    """Store one answer as a step of its own, or hold it."""
    hold = partial(held.hold, box, overrules=overrules, from_photo=from_photo)
    with box.transaction():
        if is_a_tryout(box):  # held by the claim itself, where no phone is asked to accept it
            hold(claim.id, claim.game, claim.id, question, facts)
            return
        shown = shown_as(box, claim)
        claimant = shown.claimant if shown else claim.owner
        # A second tab has nothing to gain by breaking its own journey.
        if must_wait(box, claim, phone) and (phone == claimant or not _breaks(box, claim, facts, overrules)):
            hold(phone, claim.game, claim.id, question, facts)
            return
        for answer in held.every(box):
            if (answer.phone, answer.question) == (claimant, question):
                held.drop(box, answer)
        if step := box.record(facts, FROM_PHOTO * from_photo, _yielding(overrules)):
            held.credit(box, step, claim.id, _name(box, phone), None)
            if not shown:
                hold(phone, claim.game, claim.id, question, facts, step=step.id)


def overrule(box: Box, claim: Claim[Hand], phone: str, fact_id: str, answer: str) -> None:
    """Settle a challenge to a fact of a claim that this phone may see."""
    with box.transaction():
        board = board_for(box, claim)
        question = challenge(fact_id, board)
        board.revised(facts := question.facts(answer), tuple(Topic))  # refuses what the rulebook rules out
        give(box, claim, phone, question.id, facts, overrules=True)


def photo_steps(box: Box, claim: Claim[Hand]) -> list[int]:
    """The steps in force that the board's photo proposed for this claim."""
    return [each.step.id for each in held.credited(box, claim.id) if each.step.label == FROM_PHOTO]


def photo_held(box: Box, claim: Claim[Hand], phone: str) -> list[Held]:
    """Such answers of this phone's that still wait."""
    own = (each for each in held.every(box) if (each.phone, each.claim) == (phone, claim.id))
    return [each for each in own if each.from_photo]


def undo_photo(box: Box, claim: Claim[Hand], phone: str) -> None:
    """Take back all that was accepted from the board's photo for this claim, or none of it."""
    with box.transaction():
        if steps := photo_steps(box, claim):
            judges.require_impartial(box, phone)
        for step in reversed(steps):
            box.undo(step)
        for answer in photo_held(box, claim, phone):
            held.drop(box, answer)


def waiting(box: Box, claim: Claim[Hand]) -> list[Held]:
    """The held answers that bear on a claim. Whoever may see the claim may see these."""
    shown, board = shown_as(box, claim), box.board()
    claimant = shown.claimant if shown else claim.owner
    theirs = _counting(box, claimant, claim.game)
    theirs += [each for each in held.every(box) if shown and each.claim == claim.id and each not in theirs]
    if not theirs:
        return []
    # The rest are about other cards, which the player may still be holding.
    found: list[Held] = []
    if not shown:  # its own verdict may also rest on what follows from answers about other cards
        private = corrections.judge(claim.state, private_board(box, claim.owner, claim.game))
        used = _subjects(private)
        found = [each for each in theirs if used & {each.question, *(fact.id for fact in each.facts)}]
        theirs = [each for each in theirs if each not in found]
        board, found = _applied(board, found)
    while more := _bearing_on(corrections.judge(claim.state, board), theirs):
        theirs = [each for each in theirs if each not in more]
        board, counted = _applied(board, more)
        found += counted
    return found


def stored_for(box: Box, claim: Claim[Hand]) -> list[Held]:
    """The answers that the claim rests on, of those that its player stored while alone."""
    stored = [each for each in held.stored_alone(box) if each.phone == claim.owner]
    used = _subjects(corrections.judge(claim.state, box.board())) if stored else set()
    return [each for each in stored if used & {each.question, *(fact.id for fact in each.facts)}]


def refusals(box: Box, claim: Claim[Hand], phone: str) -> list[Held]:
    """This phone's answers that the table refused, and that bear on the claim."""
    refused = held.refused(box, phone)
    used = _subjects(corrections.judge(claim.state, board_for(box, claim))) if refused else set()
    return [each for each in refused if each.claim == claim.id or each.question in used]


def shared(box: Box) -> list[Held]:
    """The answers of earlier games that their players have put before the table."""
    return saying_something(box, [each for each in held.every(box) if each.shared])


def saying_something(box: Box, answers: Iterable[Held]) -> list[Held]:
    return [each for each in answers if _applied(box.board(), [each])[1]]


def may_accept(box: Box, answer: Held, phone: str) -> bool:
    shown = on_table.shown(box)
    claimant = shown.claimant if shown and shown.claim == answer.claim else None
    return not any(
        judges.may_be(box, phone, each, answer.given) and judges.has_rival(box, each, answer.given)
        for each in (answer.phone, claimant)
        if each
    )


def accept(box: Box, answers: Sequence[Held], phone: str) -> None:
    """Store them all, or none."""
    with box.transaction():
        for answer in answers:
            if not may_accept(box, answer, phone):
                raise NotYours(
                    "These answers may be about your own cards. Ask another player to accept them."
                )
            if not answer.overrules and not box.board().allows(answer.facts):
                raise BadInput(f"This disagrees with another answer, so nothing was accepted: {answer.text}")
            _store(box, answer, None if answer.phone == phone else _name(box, phone))


def accept_unopposed(box: Box, answers: Sequence[Held]) -> None:
    """For answers that no other player is there to judge."""
    for answer in answers:
        if saying_something(box, [answer]):
            _store(box, answer, None)


def refuse(box: Box, answers: Sequence[Held], phone: str) -> None:
    """A player withdraws their own. Another's are kept, to tell their player."""
    with box.transaction():
        for answer in answers:
            if answer.phone == phone:
                held.drop(box, answer)
            else:
                held.refuse(box, answer, _name(box, phone))


def is_a_tryout(box: Box) -> bool:
    """Whether this is the sample beside another box's table. All share it, so an answer is one claim's."""
    return box.sample and not devices.present(box)


def _store(box: Box, answer: Held, accepted_by: str | None) -> None:
    shown = on_table.shown(box)
    held.drop(box, answer)
    if step := box.record(answer.facts, FROM_PHOTO * answer.from_photo, _yielding(answer.overrules)):
        about = shown.claim if shown and not answer.shared else answer.claim
        held.credit(box, step, about, devices.name_of(box, answer.phone) or "A player", accepted_by)


def _counting(box: Box, phone: str | None, game: int) -> list[Held]:
    """An answer counts in its own game. One that had nobody to judge it goes on counting."""
    own = [each for each in held.every(box) if each.phone == phone]
    earlier = {each.game for each in own} - {game}
    opposed = {each for each in earlier if any(other.phone != phone for other in games.players(box, each))}
    return [each for each in own if each.game not in opposed]


def _breaks(box: Box, claim: Claim[Hand], facts: Sequence[Fact], overrules: bool) -> bool:
    board = box.board()
    before, after = (
        corrections.judge(claim.state, each) for each in (board, board.revised(facts, _yielding(overrules)))
    )
    return after.outcome is Outcome.BROKEN and before.outcome is not Outcome.BROKEN


def _name(box: Box, phone: str) -> str:
    return devices.name_of(box, phone) or devices.TABLE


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
