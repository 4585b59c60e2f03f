"""What the Death Valley routes share."""

from collections.abc import Callable

from flask import Response, abort, request, url_for

from companion.app.death_valley import teaching
from companion.app.death_valley.corrections import At
from companion.app.death_valley.photos import TableauCamera
from companion.app.death_valley.scoring import judge
from companion.box import claims
from companion.box.claims import Claim
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet
from companion.death_valley import Result, Row
from companion.server.http.context import box, go_to, table, whole_number
from companion.server.http.guard import phone

GAME = "/games/<key>"
SIDE = f"{GAME}/<int:side>"
ROW = f"{SIDE}/<any(journey,scrapbook):row>"
CARD = f"{ROW}/<int:column>"


def camera() -> TableauCamera:
    return TableauCamera(table().desk, table().tableau_reader)


def judged(key: str) -> tuple[Claim[Sheet], Result]:
    claim = claims.get(box(), Sheet, key, phone())
    return claim, judge(claim.state, valley_cards.deck(box()))


def edit(key: str, change: Callable[[Sheet], Sheet]) -> Claim[Sheet]:
    side = (request.view_args or {}).get("side")
    return teaching.edit(box(), key, phone(), whole_number("revision"), change, side=side)


def place(side: int, row: str, column: int) -> At:
    if row not in tuple(Row):
        abort(400, "Choose the Journey or the Scrapbook.")
    return At(side, Row(row), column)


def show(claim: Claim[Sheet]) -> Response:
    return go_to(url_for("valley.pages.game", key=claim.id))
