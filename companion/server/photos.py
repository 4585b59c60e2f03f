"""Photos that start or complete a claim."""

from flask import Blueprint, Response, abort, request, url_for

from companion.app import photographing
from companion.dataset.sample import PHOTOS
from companion.server.guard import phone
from companion.server.table import IN_A_BOX, box, go_to, table, uploads, whole_number

routes = Blueprint("photos", __name__, url_prefix=IN_A_BOX)


@routes.post("/photos")
def create() -> Response:
    sealed = "sealed" in request.args
    claim = photographing.claim_photos(box(), phone(), table().desk, uploads(), sealed=sealed)
    return go_to(url_for("claims.show", key=claim.id))


@routes.post("/claims/<key>/photos")
def add_second(key: str) -> Response:
    photographing.add_second_photo(box(), key, phone(), whole_number("revision"), table().desk, uploads())
    return go_to(url_for("claims.show", key=key))


@routes.post("/try/<name>")
def try_sample(name: str) -> Response:
    if name not in PHOTOS or not box().sample:
        abort(404)
    with PHOTOS[name].open("rb") as file:  # it reads the same for every visitor, whatever another has taught
        claim = photographing.claim_photos(box(), phone(), table().desk, [file], taught=False)
    return go_to(url_for("claims.show", key=claim.id))
