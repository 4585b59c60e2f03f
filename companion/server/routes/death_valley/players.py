"""Who plays a game, and accepting each other's card values."""

from dataclasses import replace

from flask import Blueprint, Response, request

from companion.app.death_valley import card_values, pairing, places
from companion.box import claims
from companion.box.claims import Claim
from companion.box.death_valley.sheets import Proposal, Sheet
from companion.server.http.context import box, table, whole_number
from companion.server.http.guard import phone
from companion.server.routes.death_valley.shared import GAME, edit, show
from companion.server.routes.ten_days.viewing import viewer

routes = Blueprint("players", __name__)


@routes.app_template_global()
def acceptable_values(claim: Claim[Sheet]) -> list[Proposal]:
    return [each for each in claim.state.waiting if card_values.may_accept(box(), claim, each, phone())]


@routes.post(f"{GAME}/names")
def name(key: str) -> Response:
    known = places.names(table().box, box(), claims.get(box(), Sheet, key, phone()))
    return show(edit(key, lambda sheet: places.named(sheet, request.form.getlist("name"), known)))


@routes.post(f"{GAME}/alone")
def alone(key: str) -> Response:
    return show(
        edit(key, lambda sheet: replace(sheet, played_alone=True, change="Scored without an opponent"))
    )


@routes.post(f"{GAME}/part")
def part(key: str) -> Response:
    return show(pairing.part(box(), key, phone(), whole_number("revision")))


@routes.post(f"{GAME}/accept")
def accept(key: str) -> Response:
    return show(card_values.accept(box(), key, viewer(key), phone(), request.form.getlist("value")))


@routes.post(f"{GAME}/refuse")
def refuse(key: str) -> Response:
    return show(card_values.refuse(box(), key, viewer(key), phone(), request.form.getlist("value")))
