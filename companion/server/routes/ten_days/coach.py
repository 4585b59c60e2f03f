"""The private coach. Each form carries the revision that its page showed. A turn's cards are in the URL."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from companion.app.ten_days import corrections
from companion.app.ten_days.coach import changes, views
from companion.app.ten_days.coach.report import find_loose_card
from companion.server.http.callers import COACHED
from companion.server.http.context import (
    box,
    field,
    go_to,
    jpeg,
    phone,
    revision,
    services,
    uploads,
    visit,
    whole_number,
)
from companion.ten_days.coach.coach import PILES

routes = Blueprint("coach", __name__, url_prefix="/coach")


@routes.get("", who=COACHED)
def home() -> str:
    return render_template("ten_days/coach/home.html", begun=views.begun(visit()))


@routes.get("/<key>", who=COACHED)
def hand(key: str) -> str:
    return render_template("ten_days/coach/hand.html", **views.hand(visit(), key))


@routes.get("/<key>/days/<int:number>", who=COACHED)
def day(key: str, number: int) -> str:
    return render_template("ten_days/coach/day.html", **views.day(visit(), key, number))


@routes.get("/<key>/days/new", who=COACHED)
def new_day(key: str) -> str:
    return render_template("ten_days/coach/new_day.html", **views.about(visit(), key))


@routes.get("/<key>/pick/<any(drawn,up):what>", who=COACHED)
def pick(key: str, what: str) -> str:
    view = views.about(visit(), key)
    return render_template("ten_days/coach/pick.html", **view, what=what, face_up=_face_up()[: PILES - 1])


@routes.post("/<key>/pick/<any(drawn,up):what>", who=COACHED)
def picked(key: str, what: str) -> Response:
    face_up = [*_face_up(), card := find_loose_card(field("card"))]
    views.turn(visit(), key, card if what == "drawn" else None, face_up)
    if what == "drawn":
        return go_to(url_for(".turn", key=key, drawn=card))
    if len(face_up) < PILES:
        return go_to(url_for(".pick", key=key, what=what, up=face_up))
    return go_to(url_for(".turn", key=key, up=face_up))


@routes.get("/<key>/turn", who=COACHED)
def turn(key: str) -> str:
    drawn = find_loose_card(request.args["drawn"]) if "drawn" in request.args else None
    return render_template("ten_days/coach/turn.html", **views.turn(visit(), key, drawn, _face_up()))


@routes.get("/<key>/pictures/<name>.jpg", who=COACHED)
def picture(key: str, name: str) -> Response:
    return jpeg(views.picture(visit(), key, name))


@routes.post("", who=COACHED)
def begin() -> Response:
    return go_to(url_for(".day", key=changes.begin(box(), phone()).id, number=1))


@routes.post("/set-up", who=COACHED)
def set_up() -> Response:
    return go_to(url_for(".pick", key=changes.begin(box(), phone()).id, what="drawn"))


@routes.post("/photos", who=COACHED)
def photograph() -> Response:
    return _show(changes.from_photos(box(), phone(), services().queue, uploads()).id)


@routes.post("/from/<claim>", who=COACHED)
def from_claim(claim: str) -> Response:
    return _show(changes.from_claim(box(), phone(), claim).id)


@routes.post("/<key>/photos", who=COACHED)
def add_second(key: str) -> Response:
    return _show(changes.add_holder(box(), key, phone(), revision(), services().queue, uploads()).id)


@routes.post("/<key>/typed", who=COACHED)
def type_days(key: str) -> Response:
    return _change(key, lambda hand: corrections.typed(hand, field("days")))


@routes.post("/<key>/days", who=COACHED)
def insert(key: str) -> Response:
    return _change(key, lambda hand: corrections.inserted(hand, whole_number("at"), field("card")))


@routes.post("/<key>/days/<int:number>", who=COACHED)
def correct(key: str, number: int) -> Response:
    filling_in = changes.correct(box(), key, phone(), revision(), number, field("card"))
    return go_to(url_for(".day", key=key, number=number + 1)) if filling_in else _show(key)


@routes.post("/<key>/days/<int:number>/play", who=COACHED)
def play(key: str, number: int) -> Response:
    return _change(key, lambda hand: changes.played(hand, number, field("card")))


@routes.post("/<key>/days/<int:number>/remove", who=COACHED)
def remove(key: str, number: int) -> Response:
    return _change(key, lambda hand: corrections.removed(hand, number))


@routes.post("/<key>/order/<any(yes,swap):answer>", who=COACHED)
def order(key: str, answer: str) -> Response:
    return _change(key, lambda hand: changes.ordered(hand, swap=answer == "swap"))


@routes.post("/<key>/undo", who=COACHED)
def undo(key: str) -> Response:
    return _show(changes.undo(box(), key, phone(), revision()).id)


@routes.post("/<key>/tell", who=COACHED)
def tell(key: str) -> Response:
    """An answer given in the middle of a turn leads back to that turn's advice."""
    told = changes.tell(box(), key, phone(), revision(), field("question"), field("answer"))
    drawn, face_up = request.args.get("drawn"), request.args.getlist("up")
    if drawn or face_up:
        return go_to(url_for(".turn", key=key, drawn=drawn, up=face_up))
    return _show(told.id)


@routes.post("/<key>/forget", who=COACHED)
def forget(key: str) -> Response:
    return _show(changes.forget(box(), key, phone(), revision(), field("fact")).id)


def _change(key: str, edit: Callable[[Any], Any]) -> Response:
    return _show(changes.change(box(), key, phone(), revision(), edit).id)


def _show(key: str) -> Response:
    return go_to(url_for(".hand", key=key))


def _face_up() -> list[str]:
    return [find_loose_card(card) for card in request.args.getlist("up")]
