"""Players: a phone picks a name, changes it, and leaves."""

from typing import Any

from flask import Blueprint, Response, url_for

from companion.app.table import seats, secrecy
from companion.server.http.callers import IMPARTIAL, JOINED
from companion.server.http.context import box, field, go_to, phone, table_revision, visit

routes = Blueprint("seats", __name__, url_prefix="/players")


@routes.app_template_global()
def my_seat() -> dict[str, Any]:
    return {"revision": table_revision(), **seats.seat(visit())}


@routes.post("", who=JOINED)
def join() -> Response:
    return go_to(url_for("home.show", taken=seats.take(box(), phone(), field("name"))))


@routes.post("/return", who=IMPARTIAL)
def come_back() -> Response:
    """For a player on another browser than before."""
    seats.take(box(), phone(), field("name"), returning=True)
    return go_to(url_for("home.show"))


@routes.post("/share", who=JOINED)
def share() -> Response:
    secrecy.share(box(), phone())
    return go_to(url_for("home.show"))


@routes.post("/leave", who=JOINED)
def leave() -> Response:
    seats.give_up(box(), phone())
    return go_to(url_for("home.show"))


@routes.post("/remove", who=IMPARTIAL)
def remove() -> Response:
    seats.give_up(box(), phone(), field("name"))
    return go_to(url_for("table.screen.show"))
