"""Changing a game. Each form carries the revision that its page showed."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, request

from companion.app.death_valley import card_values, corrections, pairing, teaching
from companion.death_valley import Row, Solo
from companion.server.http.callers import JOINED
from companion.server.http.context import box, field, phone, revision, visit, whole_number
from companion.server.routes.death_valley.games import CARD, GAME, ROW, SIDE, place, show

routes = Blueprint("edits", __name__)


@routes.post("/games", who=JOINED)
def enter() -> Response:
    return show(pairing.begin_by_hand(box(), phone()).id)


@routes.post(f"{GAME}/approve", who=JOINED)
def approve(key: str) -> Response:
    return show(teaching.approve(box(), key, phone(), revision(), field("shown")).id)


@routes.post(f"{GAME}/undo", who=JOINED)
def undo(key: str) -> Response:
    return show(teaching.undo(box(), key, phone(), revision()).id)


@routes.post(CARD, who=JOINED)
def teach(key: str, side: int, row: str, column: int) -> Response:
    at = place(side, row, column)
    return show(teaching.teach(box(), key, phone(), revision(), at, request.form).id)


@routes.post(ROW, who=JOINED)
def add(key: str, side: int, row: str) -> Response:
    name = field("name")
    return edit(key, lambda sheet: corrections.added(sheet, side, Row(row), name))


@routes.post(f"{CARD}/remove", who=JOINED)
def remove(key: str, side: int, row: str, column: int) -> Response:
    return edit(key, lambda sheet: corrections.removed(sheet, place(side, row, column)))


@routes.post(f"{CARD}/move", who=JOINED)
def move(key: str, side: int, row: str, column: int) -> Response:
    to = place(whole_number("side"), field("row"), whole_number("column"))
    return edit(key, lambda sheet: corrections.moved(sheet, place(side, row, column), to))


@routes.post(f"{CARD}/hidden", who=JOINED)
def hidden(key: str, side: int, row: str, column: int) -> Response:
    count = corrections.how_many(whole_number("count"), "hidden cards")
    return edit(key, lambda sheet: corrections.with_entry(sheet, place(side, row, column), hidden=count))


@routes.post(f"{SIDE}/busts", who=JOINED)
def busts(key: str, side: int) -> Response:
    count = corrections.how_many(whole_number("count"), "busts")
    return edit(key, lambda sheet: corrections.with_side(sheet, side, busts=count))


@routes.post(f"{SIDE}/lone-row", who=JOINED)
def lone_row(key: str, side: int) -> Response:
    row = place(side, field("row"), 0).row
    return edit(key, lambda sheet: corrections.with_lone_row(sheet, side, row))


@routes.post(f"{SIDE}/layout", who=JOINED)
def layout(key: str, side: int) -> Response:
    return edit(key, lambda sheet: corrections.with_side(sheet, side, layout_sure=True))


@routes.post(f"{GAME}/opponent", who=JOINED)
def opponent(key: str) -> Response:
    return edit(key, corrections.with_players_by_hand)


@routes.post(f"{GAME}/swap", who=JOINED)
def swap(key: str) -> Response:
    return edit(key, corrections.swapped)


@routes.post(f"{GAME}/rules", who=JOINED)
def rules(key: str) -> Response:
    harder = Solo("discards_score" in request.form, "must_outlast" in request.form)
    ticked = "solo" in request.form
    return edit(key, lambda sheet: corrections.with_rules(sheet, ticked, harder))


@routes.post(f"{GAME}/names", who=JOINED)
def name(key: str) -> Response:
    return show(teaching.name_players(visit(), key, revision(), request.form.getlist("name")).id)


@routes.post(f"{GAME}/alone", who=JOINED)
def alone(key: str) -> Response:
    return edit(key, corrections.played_alone)


@routes.post(f"{GAME}/part", who=JOINED)
def part(key: str) -> Response:
    return show(pairing.part(box(), key, phone(), revision()).id)


@routes.post(f"{GAME}/accept", who=JOINED)
def accept(key: str) -> Response:
    return show(
        card_values.accept(box(), key, visit().viewer(key), phone(), request.form.getlist("value")).id
    )


@routes.post(f"{GAME}/refuse", who=JOINED)
def refuse(key: str) -> Response:
    return show(
        card_values.refuse(box(), key, visit().viewer(key), phone(), request.form.getlist("value")).id
    )


def edit(key: str, change: Callable[[Any], Any]) -> Response:
    side = (request.view_args or {}).get("side")
    return show(teaching.edit(box(), key, phone(), revision(), change, side=side).id)
