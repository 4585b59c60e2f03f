"""Starting and watching a training run, and choosing among its models."""

from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from companion.app.teaching import runs, training
from companion.app.teaching.decks import TEN_DAYS
from companion.server.http.callers import JOINED
from companion.server.http.context import box, go_to, services, whole_number

routes = Blueprint("training", __name__, url_prefix="/training")


@routes.get("", who=JOINED)
def show() -> str:
    return render_template("teaching/training.html", **training.view(box()))


@routes.get("/progress", who=JOINED)
def progress() -> dict[str, Any]:
    now = runs.Run(box(), TEN_DAYS).progress()
    return {"running": bool(now and now.running), "share": now and now.share, "text": now and now.text}


@routes.post("/start", who=JOINED)
def start() -> Response:
    training.start(box(), whole_number("minutes"), install="install" in request.form)
    return go_to(url_for(".show"))


@routes.post("/resume", who=JOINED)
def resume() -> Response:
    training.start(box(), None)
    return go_to(url_for(".show"))


@routes.post("/stop", who=JOINED)
def stop() -> Response:
    runs.Run(box(), TEN_DAYS).stop()
    return go_to(url_for(".show"))


@routes.post("/compare", who=JOINED)
def compare() -> Response:
    training.compare(box(), services().queue, whole_number("model"))
    return go_to(url_for(".show"))


@routes.post("/use", who=JOINED)
def use() -> Response:
    training.use(box(), whole_number("model"))
    return go_to(url_for(".show"))


@routes.post("/rollback", who=JOINED)
def roll_back() -> Response:
    training.roll_back(box(), whole_number("model"))
    return go_to(url_for(".show"))
