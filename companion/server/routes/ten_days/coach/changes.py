"""Starting and changing a coached hand. Each form carries the revision that its page showed."""

from collections.abc import Callable

from flask import Blueprint, Response, request, url_for

from companion.app.ten_days import corrections
from companion.app.ten_days.coach import changes
from companion.app.ten_days.coach.study import EMPTY
from companion.box import claims
from companion.box.claims import Claim
from companion.box.ten_days.coached import Coached
from companion.box.ten_days.hands import Hand
from companion.server.http.context import box, field, go_to, table, uploads, whole_number
from companion.server.http.guard import phone

routes = Blueprint("changes", __name__)


@routes.post("")
def begin() -> Response:
    return go_to(url_for("coach.pages.day", key=changes.begin(box(), phone()).id, number=1))


@routes.post("/set-up")
def set_up() -> Response:
    return go_to(url_for("coach.pages.pick", key=changes.begin(box(), phone()).id, what="drawn"))


@routes.post("/photos")
def photograph() -> Response:
    return _show(changes.from_photos(box(), phone(), table().desk, uploads()))


@routes.post("/from/<claim>")
def from_claim(claim: str) -> Response:
    return _show(changes.from_claim(box(), phone(), claim))


@routes.post("/<key>/photos")
def add_second(key: str) -> Response:
    return _show(changes.add_holder(box(), key, phone(), _revision(), table().desk, uploads()))


@routes.post("/<key>/typed")
def type_days(key: str) -> Response:
    return _show(_change(key, lambda hand: corrections.typed(hand, field("days"))))


@routes.post("/<key>/days")
def insert(key: str) -> Response:
    return _show(_change(key, lambda hand: corrections.inserted(hand, whole_number("at"), field("card"))))


@routes.post("/<key>/days/<int:number>")
def correct(key: str, number: int) -> Response:
    was_empty = corrections.slot(claims.get(box(), Coached, key, phone()).state.hand, number) == EMPTY
    changed = _change(key, lambda hand: corrections.corrected(hand, number, field("card")))
    if was_empty and changed.state.hand.slots[number : number + 1] == (EMPTY,):
        return go_to(url_for("coach.pages.day", key=key, number=number + 1))
    return _show(changed)


@routes.post("/<key>/days/<int:number>/play")
def play(key: str, number: int) -> Response:
    return _show(_change(key, lambda hand: changes.played(hand, number, field("card"))))


@routes.post("/<key>/days/<int:number>/remove")
def remove(key: str, number: int) -> Response:
    return _show(_change(key, lambda hand: corrections.removed(hand, number)))


@routes.post("/<key>/order/<any(yes,swap):answer>")
def order(key: str, answer: str) -> Response:
    return _show(_change(key, lambda hand: changes.ordered(hand, swap=answer == "swap")))


@routes.post("/<key>/undo")
def undo(key: str) -> Response:
    return _show(changes.undo(box(), key, phone(), _revision()))


@routes.post("/<key>/tell")
def tell(key: str) -> Response:
    """An answer given in the middle of a turn leads back to that turn's advice."""
    told = changes.tell(box(), key, phone(), _revision(), field("question"), field("answer"))
    drawn, face_up = request.args.get("drawn"), request.args.getlist("up")
    if drawn or face_up:
        return go_to(url_for("coach.pages.turn", key=key, drawn=drawn, up=face_up))
    return _show(told)


@routes.post("/<key>/forget")
def forget(key: str) -> Response:
    return _show(changes.forget(box(), key, phone(), _revision(), field("fact")))


def _revision() -> int:
    return whole_number("revision")


def _change(key: str, edit: Callable[[Hand], Hand]) -> Claim[Coached]:
    return changes.change(box(), key, phone(), _revision(), edit)


def _show(hand: Claim[Coached]) -> Response:
    return go_to(url_for("coach.pages.hand", key=hand.id))
