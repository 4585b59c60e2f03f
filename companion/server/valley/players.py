"""Who plays a game, and accepting each other's card values."""

from dataclasses import replace

from flask import Blueprint, Response, request

from companion.app.valley import accepting, joining, places
from companion.box import claims
from companion.box.claims import Claim
from companion.box.sheets import Proposal, Sheet
from companion.server.guard import phone
from companion.server.table import box, table, whole_number
from companion.server.valley.shared import GAME, edit, show
from companion.server.viewing import viewer

routes = Blueprint("players", __name__)


@routes.app_template_global()
def acceptable_values(claim: Claim[Sheet]) -> list[Proposal]:
    return [each for each in claim.state.waiting if accepting.may_accept(box(), claim, each, phone())]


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
    return show(joining.part(box(), key, phone(), whole_number("revision")))


@routes.post(f"{GAME}/accept")
def accept(key: str) -> Response:
    return show(accepting.accept(box(), key, viewer(key), phone(), request.form.getlist("value")))


@routes.post(f"{GAME}/refuse")
def refuse(key: str) -> Response:
    return show(accepting.refuse(box(), key, viewer(key), phone(), request.form.getlist("value")))
