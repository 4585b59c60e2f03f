"""Who may see a claim, and what a page shows of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from flask import url_for
from markupsafe import Markup

from companion.app import reveals
from companion.app.table import board_answers, judges, outcomes
from companion.app.table.shared_table import Table, drawn_from
from companion.app.teaching import play
from companion.app.ten_days import corrections
from companion.box import Box, claims
from companion.box.claims import Claim
from companion.box.journal import results
from companion.box.table import devices, games, held
from companion.box.table.held import Held
from companion.box.table.on_table import Shown
from companion.box.table.on_table import shown as on_table
from companion.box.ten_days.hands import Hand
from companion.server.http.context import box, table
from companion.server.http.guard import phone
from companion.ten_days import DAYS, Verdict


@dataclass(frozen=True)
class Waiting:
    """A held answer, without the phone that gave it."""

    id: str
    text: str
    name: str
    overrules: bool
    mine: bool
    may_accept: bool


@contextmanager
def one_moment() -> Iterator[None]:
    """Around all the reads of one answer. A claim taken back between two would show its private board."""
    with table().box.reading(), box().reading():
        yield


def evening() -> Table:
    return Table(table().box, table().sample_box)


def shown(key: str) -> Shown | None:
    """How this claim lies on the table, if it does."""
    found = on_table(table().box)
    return found if found and found.claim == key else None


def viewer(key: str) -> str:
    """For looking, never for editing: every device sees the claim on the table as its owner does."""
    found = shown(key)
    return found.owner if found else phone()


def visible(key: str) -> Claim[Hand]:
    return claims.get(box(), Hand, key, viewer(key))


def page_of(key: str) -> str:
    """Where this device sees the claim: its owner on a page of its own, the rest on the table screen."""
    found = shown(key)
    at_table = found and (found.by_table or found.owner != phone())
    return url_for("evening.screen") if at_table else url_for("claims.show", key=key)


def journey_view(claim: Claim[Hand]) -> dict[str, Any]:
    verdict = corrections.judge(claim.state, board_answers.board_for(box(), claim))
    whole = len(verdict.days) == DAYS
    in_doubt = not (whole and claim.state.order_sure and all(day.sure for day in verdict.days))
    waiting = board_answers.waiting(box(), claim)
    answered = {each.question for each in waiting}
    judged, result = judges.has_rival(box(), claim.owner), results.of_game(box(), claim.game)
    return {
        "claim": claim,
        "verdict": verdict,
        "reveal": _reveal(box(), verdict, drawn_from(box())) if whole else None,
        "advice": claim.state.advice if in_doubt else (),
        "changes": play.changes(box(), claim),
        "shown": shown(claim.id),
        "provisional": judged
        and verdict.outcome is not corrections.judge(claim.state, box().board()).outcome,
        "ended": box() is table().box and games.get(box(), claim.game).ended,
        "judged": judged,
        "standing": outcomes.standing(box(), claim),
        "winner": result and (result.played.seats[0].name or "Another player"),
        "refusals": board_answers.refusals(box(), claim, phone()),
        "questions": [each for each in verdict.questions if each.id not in answered],
        "waiting": waiting_view(box(), waiting),
        "credits": held.credited(box(), claim.id),
        "must_wait": board_answers.must_wait(box(), claim, phone()),
    }


def waiting_view(of: Box, answers: list[Held]) -> list[Waiting]:
    return [
        Waiting(
            each.id,
            each.text,
            devices.name_of(of, each.phone) or "A player",
            each.overrules,
            each.phone == phone(),
            board_answers.may_accept(of, each, phone()),
        )
        for each in answers
    ]


# Laying one out is most of a page's time, and the table asks for what a phone just saw.
@lru_cache(maxsize=16)
def _reveal(of: Box, verdict: Verdict, _revisions: object) -> Markup:
    return Markup(reveals.svg(of, verdict))
