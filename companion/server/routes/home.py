"""The first page."""

from flask import Blueprint, Response, render_template

from companion.app.table import seats
from companion.dataset.sample import PHOTOS
from companion.server.http.callers import JOINED, Arrival
from companion.server.http.context import thumbnail, visit

routes = Blueprint("home", __name__)


@routes.get("/", who=JOINED, arrival=Arrival.IF_A_PHONE)
def show() -> str:
    return render_template("home.html", **seats.first_page(visit()))


@routes.get("/samples/<name>.jpg", who=JOINED, arrival=Arrival.NEVER)
def sample_photo(name: str) -> Response:
    return thumbnail(PHOTOS.get(name))
