"""The routes for other programs, which are no players."""

from typing import IO, Any

from flask import Blueprint

from companion.app import api
from companion.errors import BadInput
from companion.server.http.callers import ANYONE, JOINED, Arrival
from companion.server.http.context import box, services, tableau_camera, uploads

routes = Blueprint("api", __name__)


@routes.get("/healthz", who=ANYONE)
def healthz() -> tuple[dict[str, str], int]:
    status = api.health(box(), services().queue)
    return {"status": status}, 200 if status == "ready" else 503


@routes.post("/api/check", who=JOINED, arrival=Arrival.NEVER)
def check() -> dict[str, Any]:
    return api.check(box(), services().queue, _photos())


@routes.post("/api/score", who=JOINED, arrival=Arrival.NEVER)
def score() -> dict[str, Any]:
    return api.score(box(), tableau_camera(), _photos())


def _photos() -> list[IO[bytes]]:
    if not (files := uploads()):
        raise BadInput("No photo arrived. Send one photo as a multipart file, in a field called photo.")
    return files
