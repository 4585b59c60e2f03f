"""Photos that start or complete a claim."""

from flask import Blueprint, Response, abort, request, url_for

from companion.app.ten_days import photos
from companion.dataset.sample import PHOTOS
from companion.server.http.context import IN_A_BOX, box, go_to, table, uploads, whole_number
from companion.server.http.guard import phone

routes = Blueprint("photos", __name__, url_prefix=IN_A_BOX)


@routes.post("/photos")
def create() -> Response:
    sealed = "sealed" in request.args
    claim = photos.claim_photos(box(), phone(), table().desk, uploads(), sealed=sealed)
    return go_to(url_for("claims.show", key=claim.id))


@routes.post("/claims/<key>/photos")
def add_second(key: str) -> Response:
    photos.add_second_photo(box(), key, phone(), whole_number("revision"), table().desk, uploads())
    return go_to(url_for("claims.show", key=key))


@routes.post("/try/<name>")
def try_sample(name: str) -> Response:
    if name not in PHOTOS or not box().sample:
        abort(404)
    with PHOTOS[name].open("rb") as file:  # it reads the same for every visitor, whatever another has taught
        claim = photos.claim_photos(box(), phone(), table().desk, [file], taught=False)
    return go_to(url_for("claims.show", key=claim.id))
