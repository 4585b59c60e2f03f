"""Changing a game. Each form carries the revision that its page showed."""

from flask import Blueprint, Response, request

from companion.app.death_valley import corrections, pairing, teaching
from companion.box.death_valley.sheets import Sheet, Side
from companion.death_valley import Row, Solo
from companion.server.http.context import box, field, whole_number
from companion.server.http.guard import phone
from companion.server.routes.death_valley.shared import CARD, GAME, ROW, SIDE, edit, place, show

routes = Blueprint("edits", __name__)


@routes.post("/games")
def enter() -> Response:
    return show(pairing.arrive(box(), phone(), Sheet((Side(layout_sure=False),)), {}))


@routes.post(f"{GAME}/approve")
def approve(key: str) -> Response:
    return show(teaching.approve(box(), key, phone(), whole_number("revision"), field("shown")))


@routes.post(f"{GAME}/undo")
def undo(key: str) -> Response:
    return show(teaching.undo(box(), key, phone(), whole_number("revision")))


@routes.post(CARD)
def teach(key: str, side: int, row: str, column: int) -> Response:
    at = place(side, row, column)
    return show(teaching.teach(box(), key, phone(), whole_number("revision"), at, request.form))


@routes.post(ROW)
def add(key: str, side: int, row: str) -> Response:
    name = field("name")
    return show(edit(key, lambda sheet: corrections.added(sheet, side, Row(row), name)))


@routes.post(f"{CARD}/remove")
def remove(key: str, side: int, row: str, column: int) -> Response:
    return show(edit(key, lambda sheet: corrections.removed(sheet, place(side, row, column))))


@routes.post(f"{CARD}/move")
def move(key: str, side: int, row: str, column: int) -> Response:
    to = place(whole_number("side"), field("row"), whole_number("column"))
    return show(edit(key, lambda sheet: corrections.moved(sheet, place(side, row, column), to)))


@routes.post(f"{CARD}/hidden")
def hidden(key: str, side: int, row: str, column: int) -> Response:
    count = corrections.how_many(whole_number("count"), "hidden cards")
    return show(
        edit(key, lambda sheet: corrections.with_entry(sheet, place(side, row, column), hidden=count))
    )


@routes.post(f"{SIDE}/busts")
def busts(key: str, side: int) -> Response:
    count = corrections.how_many(whole_number("count"), "busts")
    return show(edit(key, lambda sheet: corrections.with_side(sheet, side, busts=count)))


@routes.post(f"{SIDE}/lone-row")
def lone_row(key: str, side: int) -> Response:
    row = place(side, field("row"), 0).row
    return show(edit(key, lambda sheet: corrections.with_lone_row(sheet, side, row)))


@routes.post(f"{SIDE}/layout")
def layout(key: str, side: int) -> Response:
    return show(edit(key, lambda sheet: corrections.with_side(sheet, side, layout_sure=True)))


@routes.post(f"{GAME}/opponent")
def opponent(key: str) -> Response:
    return show(edit(key, corrections.with_players_by_hand))


@routes.post(f"{GAME}/swap")
def swap(key: str) -> Response:
    return show(edit(key, corrections.swapped))


@routes.post(f"{GAME}/rules")
def rules(key: str) -> Response:
    harder = Solo("discards_score" in request.form, "must_outlast" in request.form)
    solo = harder if "solo" in request.form or harder != Solo() else None
    return show(edit(key, lambda sheet: corrections.with_solo(sheet, solo)))
