"""The first page."""

from flask import Blueprint, Response, render_template

from companion.box import claims
from companion.box.table import devices
from companion.box.table.on_table import coach_allowed
from companion.box.ten_days.hands import Hand
from companion.dataset.sample import PHOTOS
from companion.server.http.context import box, table
from companion.server.http.guard import phone
from companion.server.http.thumbnails import thumbnail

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
