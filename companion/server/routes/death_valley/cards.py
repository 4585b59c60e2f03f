"""The box's Death Valley cards: listed, edited, forgotten and undone."""

from flask import Blueprint, Response, abort, render_template, request, url_for

from companion.app.death_valley import teaching
from companion.box.death_valley import valley_cards
from companion.death_valley import Card
from companion.server.http.context import box, go_to, whole_number
from companion.server.http.guard import phone

routes = Blueprint("cards", __name__)


@routes.get("/cards")
def index() -> str:
    return render_template(
        "valley/cards.html",
        cards=sorted(valley_cards.deck(box()).items()),
        pictured=valley_cards.pictured(box()),
        last=valley_cards.last_step(box()),
    )


@routes.get("/new-card", defaults={"name": None})
@routes.get("/cards/<name>")
def show(name: str | None) -> str:
    return render_template(
        "valley/box_card.html",
        name=name,
        card=teaching.box_card(box(), name) if name else Card(),
        pictured=name in valley_cards.pictured(box()),
        taught=name in valley_cards.taught(box()),
    )


@routes.post("/new-card", defaults={"name": None})
@routes.post("/cards/<name>")
def save(name: str | None) -> Response:
    teaching.edit_card(box(), phone(), name, request.form)
    return go_to(url_for(".index"))


@routes.post("/cards/<name>/forget")
def forget(name: str) -> Response:
    teaching.forget_card(box(), phone(), name)
    return go_to(url_for(".index"))


@routes.post("/undo")
def undo() -> Response:
    box().undo(whole_number("step"))
    return go_to(url_for(".index"))


@routes.get("/cards/<name>/picture.jpg")
def picture(name: str) -> Response:
    return Response(valley_cards.picture(box(), name) or abort(404), mimetype="image/jpeg")
