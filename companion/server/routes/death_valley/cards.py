"""The box's Death Valley cards: listed, edited, forgotten and undone."""

from flask import Blueprint, Response, render_template, request, url_for

from companion.app.death_valley import teaching, views
from companion.server.http.callers import IMPARTIAL, JOINED
from companion.server.http.context import box, go_to, jpeg, phone, whole_number

routes = Blueprint("cards", __name__)


@routes.get("/cards", who=JOINED)
def index() -> str:
    return render_template("death_valley/cards.html", **views.box_cards(box()))


@routes.get("/new-card", defaults={"name": None}, who=JOINED)
@routes.get("/cards/<name>", who=JOINED)
def show(name: str | None) -> str:
    return render_template("death_valley/box_card.html", **views.box_card(box(), name))


@routes.post("/new-card", defaults={"name": None}, who=JOINED)
@routes.post("/cards/<name>", who=JOINED)
def save(name: str | None) -> Response:
    teaching.edit_card(box(), phone(), name, request.form)
    return go_to(url_for(".index"))


@routes.post("/cards/<name>/forget", who=JOINED)
def forget(name: str) -> Response:
    teaching.forget_card(box(), phone(), name)
    return go_to(url_for(".index"))


@routes.post("/undo", who=IMPARTIAL)
def undo() -> Response:
    box().undo(whole_number("step"))
    return go_to(url_for(".index"))


@routes.get("/cards/<name>/picture.jpg", who=JOINED)
def picture(name: str) -> Response:
    return jpeg(views.box_picture(box(), name))
