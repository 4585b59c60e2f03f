"""The first page."""

from functools import cache

from flask import Blueprint, Response, abort, render_template

from companion.box import claims, games
from companion.dataset.sample import PHOTOS
from companion.server.guard import phone
from companion.server.table import box, table
from companion.vision.photo import decode, to_jpeg

RECENT = 3
THUMBNAIL_SIDE = 480

routes = Blueprint("pages", __name__)


@routes.get("/")
def home() -> str:
    recent = claims.latest(box(), phone(), RECENT)
    return render_template("home.html", recent=recent, coaching=games.coach_allowed(table().box))


@routes.get("/samples/<name>.jpg")
def sample_photo(name: str) -> Response:
    if name not in PHOTOS:
        abort(404)
    return Response(
        _thumbnail(name), mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"}
    )


@cache
def _thumbnail(name: str) -> bytes:
    return to_jpeg(decode(PHOTOS[name].read_bytes(), side=THUMBNAIL_SIDE).pixels)
