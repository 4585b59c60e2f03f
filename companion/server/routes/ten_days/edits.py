"""Changing a claim. Each form carries the revision that its page showed."""

from collections.abc import Callable

from flask import Blueprint, Response, request, url_for

from companion.app.teaching import play
from companion.app.ten_days import checklist, corrections
from companion.box.claims import Claim, add
from companion.box.ten_days.hands import Hand
from companion.server.http.context import IN_A_BOX, box, field, go_to, whole_number
from companion.server.http.guard import phone
from companion.server.routes.ten_days import viewing
from companion.ten_days import DAYS

routes = Blueprint("edits", __name__, url_prefix=f"{IN_A_BOX}/claims")


@routes.post("")
def enter() -> Response:
    return go_to(url_for("claims.new_day", key=add(box(), phone(), Hand(), {}).id))


@routes.post("/<key>/typed")
def type_days(key: str) -> Response:
    journey = field("days")
    return _show(_edit(key, lambda hand: corrections.typed(hand, journey)))


@routes.post("/<key>/peek")
def peek(key: str) -> Response:
    return _show(_edit(key, corrections.unsealed))


@routes.post("/<key>/days")
def insert(key: str) -> Response:
    number, card = whole_number("at"), field("card")
    claim = _edit(key, lambda hand: corrections.inserted(hand, number, card))
    if not claim.state.photos and number == len(claim.state.slots) < DAYS:
        return go_to(url_for("claims.new_day", key=key, at=number + 1))
    return _show(claim)


@routes.post("/<key>/days/<int:number>")
def correct(key: str, number: int) -> Response:
    card = field("card")
    return _show(_edit(key, lambda hand: corrections.corrected(hand, number, card)))


@routes.post("/<key>/days/<int:number>/remove")
def remove(key: str, number: int) -> Response:
    return _show(_edit(key, lambda hand: corrections.removed(hand, number)))


@routes.post("/<key>/days/<int:number>/remember")
def remember(key: str, number: int) -> Response:
    with box().transaction():
        play.remember(box(), claim := _edit(key, lambda hand: hand), number)
    return _show(claim)


@routes.post("/<key>/days/<int:number>/unlearn")
def unlearn(key: str, number: int) -> Response:
    with box().transaction():
        play.unlearn(box(), claim := _edit(key, lambda hand: hand), number)
    return _show(claim)


@routes.post("/<key>/swap")
def swap(key: str) -> Response:
    return _show(_edit(key, corrections.swapped))


@routes.post("/<key>/checklist")
def settle(key: str) -> Response:
    answers = {name: value for name, value in request.form.items() if name != "revision"}
    with box().transaction():  # so that the claim is still on the table when the answers are given
        return _show(
            checklist.settle(box(), viewing.visible(key), phone(), whole_number("revision"), answers)
        )


def _edit(key: str, change: Callable[[Hand], Hand]) -> Claim[Hand]:
    return checklist.edit(box(), key, phone(), whole_number("revision"), change)


def _show(claim: Claim[Hand]) -> Response:
    return go_to(viewing.page_of(claim.id))
