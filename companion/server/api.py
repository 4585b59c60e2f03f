"""The routes for other programs."""

from typing import Any

from flask import Blueprint

from companion.app import photographing
from companion.app.checking import check_hand, verdict_json
from companion.server.table import box, table, uploads

routes = Blueprint("api", __name__)


@routes.get("/healthz")
def healthz() -> tuple[dict[str, str], int]:
    desk = table().desk
    if desk.ready:
        return {"status": "ready"}, 200
    return {"status": "failed" if desk.failed else "loading"}, 503


@routes.post("/api/check")
def check() -> dict[str, Any]:
    checked = check_hand(photographing.read(table().desk, uploads()), box().board())
    return verdict_json(checked.verdict, checked.advice, box().sample)
