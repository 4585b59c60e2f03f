"""Photos of the owner's cards: taken, confirmed, corrected and deleted; and their five colours."""

from flask import Blueprint, Response, abort, g, render_template, request, url_for

from companion.app.teaching import colours, lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.gallery import Gallery, ListedAt
from companion.server.http.callers import IMPARTIAL, JOINED
from companion.server.http.context import box, field, go_to, jpeg, phone, services, uploads, whole_number
from companion.ten_days import PARKS
from companion.ten_days.cards import COLOURS

routes = Blueprint("cards", __name__)


@routes.get("", who=JOINED)
def home() -> str:
    return render_template("teaching/home.html", **_gallery().overview())


@routes.post("/photos", who=JOINED)
def add_photos() -> Response:
    key, message = lessons.begin_each(box(), TEN_DAYS, services().queue, uploads(), "test" in request.args)
    return go_to(url_for(".photo", key=key), message)


@routes.get("/photos/<int:key>", who=JOINED)
def photo(key: int) -> str:
    lesson = _gallery().photo(key)
    return render_template("teaching/photo.html", lesson=lesson, fault=_gallery().fault_of(lesson))


@routes.post("/photos/<int:key>", who=JOINED)
def confirm(key: int) -> Response:
    waiting = _gallery().confirm_photo(key)
    return go_to(url_for(".photo", key=waiting) if waiting else url_for(".home"))


@routes.post("/photos/<int:key>/turn", who=JOINED)
def turn_all(key: int) -> Response:
    _gallery().turn_photo(key)
    return go_to(url_for(".photo", key=key))


@routes.post("/photos/<int:key>/discard", who=JOINED)
def discard(key: int) -> Response:
    return go_to(url_for(".home", deleted=_gallery().discard_photo(key)))


@routes.post("/deleted/<int:key>", who=JOINED)
def restore(key: int) -> Response:
    return go_to(_address(_gallery().restore(key)))


@routes.context_processor
def just_deleted() -> dict[str, object]:
    """The page that follows a deletion offers to undo it."""
    key = request.args.get("deleted", type=int)
    return {"deleted": _gallery().removal(key) if key and "phone" in g else None}


@routes.get("/cards", who=JOINED)
def gallery() -> str:
    return render_template("teaching/gallery.html", **_gallery().page(request.args.get("page", 1, type=int)))


@routes.get("/cards/<int:key>", who=JOINED)
def card(key: int) -> str:
    place, view = _gallery().card(key)
    return render_template("teaching/card.html", **view, back=_address(place))


@routes.get("/cards/<int:key>/<digest>.jpg", who=JOINED)
def picture(key: int, digest: str) -> Response:
    """The digest is in the address so that a browser may keep the picture until it is turned."""
    return jpeg(_gallery().picture(key, digest), "private, max-age=3600")


@routes.post("/cards/<int:key>", who=JOINED)
def rename(key: int) -> Response:
    return go_to(_address(_gallery().rename(key, field("card"))))


@routes.post("/cards/<int:key>/turn", who=JOINED)
def turn(key: int) -> Response:
    _gallery().turn(key)
    return go_to(url_for(".card", key=key))


@routes.post("/cards/<int:key>/delete", who=JOINED)
def delete(key: int) -> Response:
    return go_to(_address(*_gallery().delete(key)))


@routes.get("/colours", who=JOINED)
def colour_groups() -> str:
    return render_template("teaching/colours.html", groups=colours.propose(box(), phone()))


@routes.post("/colours", who=IMPARTIAL)
def confirm_colours() -> Response:
    agreed = request.form.getlist("agreed")
    unknown = {park: None for park in PARKS if request.form.get(park) == ""}
    if not (agreed or unknown):
        abort(400, "No group is ticked. Check a group against your cards, and tick it.")
    groups = {park: whole_number(park) for park in PARKS if request.form.get(park) in agreed}
    colours.confirm(box(), [field(f"name{number}") for number in range(COLOURS)], groups | unknown)
    return go_to(url_for(".home"))


def _gallery() -> Gallery:
    return Gallery(box(), phone())


def _address(place: ListedAt, deleted: int | None = None) -> str:
    return url_for(
        ".photo" if place.lesson else ".gallery", key=place.lesson, page=place.page, deleted=deleted
    )
