"""Photos that start a game's score, fill one of its places, check for a bust, or show one card closer."""

from flask import Blueprint, Response, abort, url_for

from companion.app.death_valley import photos
from companion.dataset.valley import PHOTOS
from companion.server.http.callers import JOINED
from companion.server.http.context import box, go_to, phone, revision, tableau_camera, uploads
from companion.server.routes.camera import claim_upload
from companion.server.routes.death_valley.games import CARD, GAME, SIDE, place, show

routes = Blueprint("photos", __name__)


@routes.post("/photos", who=JOINED)
def create() -> Response:
    return claim_upload(hand_chosen=False)


@routes.post("/try/<name>", who=JOINED)
def try_sample(name: str) -> Response:
    if name not in PHOTOS or not box().sample:
        abort(404)
    with PHOTOS[name].open("rb") as file:
        return show(photos.claim_sample(box(), phone(), tableau_camera(), [file]).id)


@routes.post(f"{GAME}/photos", who=JOINED)
def add(key: str) -> Response:
    return show(photos.add_photo(box(), key, phone(), tableau_camera(), uploads()).id)


@routes.post(f"{SIDE}/photos", who=JOINED)
def retake(key: str, side: int) -> Response:
    return show(photos.add_photo(box(), key, phone(), tableau_camera(), uploads(), side).id)


@routes.post("/odds/photos", who=JOINED)
def check() -> Response:
    claim = photos.check_for_bust(box(), phone(), tableau_camera(), uploads())
    return go_to(url_for("death_valley.play.photo_odds", key=claim.id, side=0))


@routes.post(f"{CARD}/photos", who=JOINED)
def close_up(key: str, side: int, row: str, column: int) -> Response:
    at = place(side, row, column)
    return show(photos.add_close_up(box(), key, phone(), revision(), at, tableau_camera(), uploads()).id)
