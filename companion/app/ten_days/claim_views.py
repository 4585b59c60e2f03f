"""What a page shows of a hand: its verdict, its cards and its reveal."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from companion.app import reveals
from companion.app.board import crops, hints, photo
from companion.app.table import board_answers, judges, outcomes
from companion.app.table.shared_table import drawn_from
from companion.app.table.visit import Visit
from companion.app.teaching import play
from companion.app.ten_days import corrections
from companion.app.ten_days.checking import disputes
from companion.box import Box, claims
from companion.box.board import board_picture
from companion.box.claims import Claim
from companion.box.journal import results
from companion.box.table import devices, games, held
from companion.box.table.held import Held
from companion.box.table.on_table import coach_allowed
from companion.box.ten_days.hands import Hand
from companion.errors import BadInput
from companion.ten_days import DAYS, PARKS, Verdict


def own_page(visit: Visit, key: str) -> dict[str, Any] | None:
    """None for another's hand that is on the table."""
    photo.surveyed(visit.box)
    with visit.one_moment():
        if (claim := visit.visible(Hand, key)).owner != visit.phone:
            return None
        view, hand = journey_view(visit, claim), claim.state
        in_order = len(hand.slots) == DAYS and hand.order_sure
        return view | {
            "steps": view["verdict"].steps if in_order and not hand.sealed else {},
            "mine": True,
            "sealed": claim.state.sealed and len(claim.state.slots) == DAYS,
            "coach": coach_allowed(visit.table.box),
            "company": devices.has_company(visit.table.box, visit.phone),
        }


def day(visit: Visit, key: str, number: int) -> dict[str, Any]:
    claim = visit.own(Hand, key)
    slot, verdict = corrections.slot(claim.state, number), corrections.judge(claim.state, visit.box.board())
    return {"claim": claim, "number": number, "slot": slot, "day": verdict.days[number - 1]}


def new_day(visit: Visit, key: str, number: int | None) -> dict[str, Any]:
    claim = visit.own(Hand, key)
    usual = claim.state.empty_day or len(claim.state.slots) + 1
    return {"claim": claim, "number": usual if number is None else number, "slot": None}


def picture(visit: Visit, key: str, name: str) -> bytes:
    return visit.picture(Hand, key, name)


def poster(visit: Visit, key: str) -> bytes:
    with visit.one_moment():
        board = board_answers.board_for(visit.box, claim := visit.visible(Hand, key))
        own = claim.state.backdrop and claims.picture(visit.box, claim, claim.state.backdrop.picture)
    if len(claim.state.slots) != DAYS:
        raise BadInput("The map is drawn for ten cards. Add or remove cards first.")
    return reveals.png(
        visit.box,
        corrections.judge(claim.state, board),
        reveals.backdrop(claim.state, reveals.inline(own or b"")),
    )


def journey_view(visit: Visit, claim: Claim[Hand]) -> dict[str, Any]:
    box, phone = visit.box, visit.phone
    proposed, ground = hints.for_hand(box, claim.state), crops.of_a_claim(box, claim)
    verdict = corrections.judge(claim.state, board_answers.board_for(box, claim), proposed)
    whole = len(verdict.days) == DAYS
    in_doubt = not (whole and claim.state.order_sure and all(each.sure for each in verdict.days))
    waiting = board_answers.waiting(box, claim)
    answered = {each.question for each in waiting}
    questions = [each for each in verdict.questions if each.id not in answered]
    pieces = {each.id: crops.answering(each, ground) for each in questions}
    unseen = any(
        each.kind not in crops.UNPICTURED and not (each.ticked or pieces[each.id]) for each in questions
    )
    partial = ground and not all(map(ground.shows, PARKS.keys() & {str(each.card) for each in verdict.days}))
    from_photo = board_answers.photo_held(box, claim, phone)
    judged, result = judges.has_rival(box, claim.owner), results.of_game(box, claim.game)
    return {
        "claim": claim,
        "verdict": verdict,
        "reveal": _reveal(box, verdict, _Drawn(claim.id, claim.revision, drawn_from(box), claim))
        if whole
        else None,
        "advice": claim.state.advice if in_doubt and claim.owner == phone else (),  # it may name a card
        "changes": play.changes(box, claim),
        "shown": visit.shown(claim.id),
        "provisional": judged and verdict.outcome is not corrections.judge(claim.state, box.board()).outcome,
        "ended": not visit.is_tryout and games.get(box, claim.game).ended,
        "judged": judged,
        "standing": outcomes.standing(box, claim),
        "winner": result and (result.played.seats[0].name or "Another player"),
        "refusals": board_answers.refusals(box, claim, phone),
        "questions": sorted(questions, key=lambda each: each.ticked is not None),
        "crops": pieces,
        "no_board": unseen and not box.sample and (partial or board_picture.get(box) is None),
        "disputes": disputes(verdict, proposed),
        "pictured": box.from_photo() | {fact.id for each in from_photo for fact in each.facts},
        "from_photo": len(from_photo) + len(board_answers.photo_steps(box, claim)),
        "waiting": waiting_view(box, waiting, phone),
        "credits": held.credited(box, claim.id),
        "must_wait": board_answers.must_wait(box, claim, phone),
    }


def waiting_view(box: Box, answers: list[Held], phone: str) -> list[dict[str, Any]]:
    """Held answers, without the phones that gave them."""
    return [
        {
            "id": each.id,
            "text": each.text,
            "name": devices.name_of(box, each.phone) or "A player",
            "overrules": each.overrules,
            "from_photo": each.from_photo,
            "mine": each.phone == phone,
            "may_accept": board_answers.may_accept(box, each, phone),
        }
        for each in answers
    ]


@dataclass(frozen=True)
class _Drawn:
    """Equal while the reveal of this claim would be."""

    key: str
    revision: int
    board: object
    claim: Claim[Hand] = field(compare=False)


# Laying one out is most of a page's time, and the table asks for what a phone just saw.
@lru_cache(maxsize=16)
def _reveal(box: Box, verdict: Verdict, drawn: _Drawn) -> Markup:
    return Markup(
        reveals.svg(box, verdict, reveals.backdrop(drawn.claim.state, reveals.address(box, drawn.claim)))
    )
