"""The first page."""

from flask import Blueprint, Response, render_template

from companion.box import claims, devices
from companion.box.hands import Hand
from companion.box.table import coach_allowed
from companion.dataset.sample import PHOTOS
from companion.server.guard import phone
from companion.server.table import box, table
from companion.server.thumbnails import thumbnail

RECENT = 3

routes = Blueprint("pages", __name__)


@routes.get("/")
def home() -> str:
    recent = claims.latest(box(), Hand, phone(), RECENT)
    others = any(each.phone != phone() for each in devices.present(table().box))
    return render_template("home.html", recent=recent, others=others, coaching=coach_allowed(table().box))


@routes.get("/samples/<name>.jpg")
def sample_photo(name: str) -> Response:
    return thumbnail(PHOTOS.get(name))
