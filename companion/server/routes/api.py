"""The routes for other programs."""

from typing import IO, Any

from flask import Blueprint

from companion.app.death_valley.report import result_json
from companion.app.death_valley.scoring import judge
from companion.app.ten_days import photos
from companion.app.ten_days.checking import check_hand, verdict_json
from companion.box import StoreError
from companion.box.death_valley import valley_cards
from companion.errors import BadInput
from companion.server.http.context import box, table, uploads
from companion.server.routes.death_valley.shared import camera

routes = Blueprint("api", __name__)


@routes.get("/healthz")
def healthz() -> tuple[dict[str, str], int]:
    desk = table().desk
    try:
        box().setting("game")
    except StoreError:  # the cause names a path, and this route needs no token
        return {"status": "failed"}, 503
    if desk.ready:
        return {"status": "ready"}, 200
    return {"status": "failed" if desk.failed else "loading"}, 503


@routes.post("/api/check")
def check() -> dict[str, Any]:
    checked = check_hand(photos.read(box(), table().desk, _photos()), box().board())
    return verdict_json(checked.verdict, checked.advice, box().sample)


@routes.post("/api/score")
def score() -> dict[str, Any]:
    sheet, _ = camera().table(box(), _photos())
    return result_json(judge(sheet, valley_cards.deck(box())), sheet.advice, box().sample)


def _photos() -> list[IO[bytes]]:
    if not (files := uploads()):
        raise BadInput("No photo arrived. Send one photo as a multipart file, in a field called photo.")
    return files
