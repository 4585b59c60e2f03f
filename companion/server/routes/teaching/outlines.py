"""The page on which a photo's outlines are put right by hand."""

from flask import Blueprint, Response, render_template, request, url_for

from companion.app.teaching.outlines import drawing
from companion.app.teaching.outlines.hands import HandOutlines
from companion.app.teaching.outlines.lessons import LessonOutlines
from companion.app.teaching.outlines.sheets import SheetOutlines
from companion.server.http.callers import JOINED
from companion.server.http.context import (
    box,
    field,
    go_to,
    jpeg,
    phone,
    revision,
    services,
    tableau_camera,
    whole_number,
)

PAGES = {"hand": "ten_days.claims.show", "score": "death_valley.games.game", "lesson": "teaching.cards.photo"}

routes = Blueprint("outlines", __name__, url_prefix="/outlines/<any(hand,score,lesson):kind>/<key>")


@routes.get("", who=JOINED)
def show(kind: str, key: str) -> str:
    view = _outlined(kind, key).drawing()
    return render_template(
        "teaching/outlines.html", drawing=view, kind=kind, key=key, back=url_for(PAGES[kind], key=key)
    )


@routes.get("/<int:photo>.jpg", who=JOINED)
def picture(kind: str, key: str, photo: int) -> Response:
    return jpeg(_outlined(kind, key).jpeg(photo))


@routes.post("/<int:photo>", who=JOINED)
def save(kind: str, key: str, photo: int) -> Response:
    card = whole_number("card") if request.form.get("card") else None
    _outlined(kind, key).save(
        revision(), photo, card, drawing.corners_of(field("corners").replace(",", " ").split())
    )
    return go_to(url_for(".show", kind=kind, key=key))


@routes.post("/remove", who=JOINED)
def remove(kind: str, key: str) -> Response:
    _outlined(kind, key).remove(revision(), whole_number("card"))
    return go_to(url_for(".show", kind=kind, key=key))


@routes.post("/restore", who=JOINED)
def restore(kind: str, key: str) -> Response:
    _outlined(kind, key).restore(revision())
    return go_to(url_for(".show", kind=kind, key=key))


def _outlined(kind: str, key: str) -> drawing.Outlined:
    if kind == "hand":
        return HandOutlines(box(), services().queue, key, phone())
    if kind == "score":
        return SheetOutlines(box(), tableau_camera(), key, phone())
    return LessonOutlines(box(), services().queue, key)
