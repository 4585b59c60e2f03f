"""Looking at a game: its score, and its cards."""

from typing import Any

from flask import Blueprint, Response, abort, render_template, url_for

from companion.app.death_valley import views
from companion.app.death_valley.corrections import At
from companion.app.table import seats
from companion.dataset.valley import PHOTOS
from companion.death_valley import Row
from companion.server.http.callers import JOINED
from companion.server.http.context import go_to, jpeg, table_revision, thumbnail, visit

GAME = "/games/<key>"
SIDE = f"{GAME}/<int:side>"
ROW = f"{SIDE}/<any(journey,scrapbook):row>"
CARD = f"{ROW}/<int:column>"

routes = Blueprint("games", __name__)


@routes.get("", who=JOINED)
def home() -> str:
    new = seats.new_to_death_valley(visit())
    return render_template("death_valley/home.html", **views.home(visit()), new=new)


@routes.get(GAME, who=JOINED)
def game(key: str) -> str:
    seen, (stage, view) = table_revision(), views.game(visit(), key)
    return render_template(f"death_valley/{stage}.html", **view, revision=seen)


@routes.get(CARD, who=JOINED)
def card(key: str, side: int, row: str, column: int) -> str:
    return render_template("death_valley/card.html", **views.card(visit(), key, place(side, row, column)))


@routes.get(ROW, who=JOINED)
def new_card(key: str, side: int, row: str) -> str:
    return render_template("death_valley/new_card.html", **views.new_card(visit(), key, side), row=Row(row))


@routes.get(f"{GAME}/pictures/<name>.jpg", who=JOINED)
def picture(key: str, name: str) -> Response:
    return jpeg(views.picture(visit(), key, name))


@routes.get("/samples/<name>.jpg", who=JOINED)
def sample_photo(name: str) -> Response:
    return thumbnail(PHOTOS.get(name))


@routes.app_template_global()
def acceptable_values(claim: Any) -> list[Any]:
    return views.acceptable_values(visit(), claim)


def place(side: int, row: str, column: int) -> At:
    if row not in tuple(Row):
        abort(400, "Choose the Journey or the Scrapbook.")
    return At(side, Row(row), column)


def show(key: str) -> Response:
    return go_to(url_for("death_valley.games.game", key=key))
