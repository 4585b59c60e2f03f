"""Putting a claim on the table, taking it off, and accepting its player's answers."""

from flask import Blueprint, Response, g, request, url_for

from companion.app.table import board_answers, judges
from companion.box.claims import Stale, is_hand
from companion.box.table import held
from companion.box.table.held import Held
from companion.server.http.context import IN_A_BOX, box, field, go_to, table, whole_number
from companion.server.http.guard import READS, phone
from companion.server.routes.ten_days.viewing import evening

# Blueprints and endpoints with which a claimant could settle their own claim, or be rid of its judges.
NOT_FOR_THE_CLAIMANT = (
    "answers.undo",
    "board.",
    "evening.seats.come_back",
    "evening.seats.remove",
    "teaching.cards.confirm_colours",
    "teaching.sharing.accept",
    "valley.cards.undo",
)

routes = Blueprint("revealing", __name__)


@routes.before_app_request
def _keep_the_claimant_out() -> None:
    if (
        request.method not in READS
        and "phone" in g
        and str(request.endpoint).startswith(NOT_FOR_THE_CLAIMANT)
    ):
        judges.require_impartial(table().box, phone())


@routes.post(f"{IN_A_BOX}/claims/<key>/reveal")
def reveal(key: str) -> Response:
    evening().reveal(key, phone(), whole_number("revision"), sample=g.box == "sample")
    return go_to(url_for("claims.show" if is_hand(box(), key) else "valley.pages.game", key=key))


@routes.post("/table/next-game")
def next_game() -> Response:
    evening().next_game_with(field("claim"), phone())
    return _back()


@routes.post("/table/clear")
def clear() -> Response:
    evening().clear(field("showing"))
    return _back()


@routes.post("/table/claimant")
def name_claimant() -> Response:
    evening().name_claimant(field("showing"), field("name"), phone())
    return _back()


@routes.post("/table/accept")
def accept() -> Response:
    with table().box.transaction():
        board_answers.accept(table().box, _chosen(), phone())
    return _back()


@routes.post("/table/refuse")
def refuse() -> Response:
    with table().box.transaction():
        board_answers.refuse(table().box, _chosen(), phone())
    return _back()


def _chosen() -> list[Held]:
    field("answer")
    own = [each for each in held.every(table().box) if each.phone == phone()]
    seen = {each.id: each for each in own + evening().open_answers(evening().on_table())}
    chosen = list(dict.fromkeys(request.form.getlist("answer")))
    if not seen.keys() >= set(chosen):
        raise Stale
    return [seen[each] for each in chosen]


def _back() -> Response:
    return go_to(url_for("evening.screen"))
