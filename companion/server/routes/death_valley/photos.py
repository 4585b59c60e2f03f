"""Photos that start a game's score, fill one of its places, check for a bust, or show one card closer."""

from flask import Blueprint, Response, abort, url_for

from companion.app.death_valley import photos
from companion.dataset.valley import PHOTOS
from companion.server.http.context import box, go_to, uploads, whole_number
from companion.server.http.guard import phone
from companion.server.routes.death_valley.shared import CARD, GAME, SIDE, camera, place, show

routes = Blueprint("photos", __name__)


@routes.post("/photos")
def create() -> Response:
    return show(photos.claim_photo(box(), phone(), camera(), uploads()))


@routes.post("/try/<name>")
def try_sample(name: str) -> Response:
    if name not in PHOTOS or not box().sample:
        abort(404)
    with PHOTOS[name].open("rb") as file:
        return show(photos.claim_sample(box(), phone(), camera(), [file]))


@routes.post(f"{GAME}/photos")
def add(key: str) -> Response:
    return show(photos.add_photo(box(), key, phone(), camera(), uploads()))


@routes.post(f"{SIDE}/photos")
def retake(key: str, side: int) -> Response:
    return show(photos.add_photo(box(), key, phone(), camera(), uploads(), side))


@routes.post("/odds/photos")
def check() -> Response:
    claim = photos.check_for_bust(box(), phone(), camera(), uploads())
    return go_to(url_for("valley.play.photo_odds", key=claim.id, side=0))


@routes.post(f"{CARD}/photos")
def close_up(key: str, side: int, row: str, column: int) -> Response:
    at, revision = place(side, row, column), whole_number("revision")
    return show(photos.add_close_up(box(), key, phone(), revision, at, camera(), uploads()))
