"""Starting and watching a training run, and choosing among its models."""

import threading
from typing import Any

from flask import Blueprint, Response, render_template, url_for

from companion.app.teaching import comparison_table, comparisons, runs
from companion.app.teaching.decks import TEN_DAYS
from companion.box.teaching import examples, namers
from companion.errors import BadInput
from companion.server.http.context import box, go_to, table, whole_number

routes = Blueprint("training", __name__, url_prefix="/training")


@routes.get("")
def show() -> str:
    taught, models = examples.taught(box(), TEN_DAYS.key), namers.every(box(), TEN_DAYS.key)
    in_use = namers.in_use(box(), TEN_DAYS.key)
    unused = next((model for model in models if not model.adopted), None)
    return render_template(
        "teaching/training.html",
        progress=runs.Run(box(), TEN_DAYS).progress(),
        install=None if runs.can_train() else runs.INSTALL,
        lacking=_lacking(),
        minutes=runs.DEFAULT_MINUTES,
        in_use=in_use,
        stale=in_use and namers.is_stale(in_use, taught),
        unused=unused if unused and (not in_use or unused.id > in_use.id) else None,
        table=comparison_table,
    )


@routes.get("/progress")
def progress() -> dict[str, Any]:
    now = runs.Run(box(), TEN_DAYS).progress()
    return {"running": bool(now and now.running), "share": now and now.share, "text": now and now.text}


@routes.post("/start")
def start() -> Response:
    minutes = whole_number("minutes")
    if not 1 <= minutes <= runs.MOST_MINUTES:
        raise BadInput(f"Train for 1 to {runs.MOST_MINUTES} minutes.")
    return _started(f"--minutes={minutes}", "--restart")


@routes.post("/resume")
def resume() -> Response:
    return _started()


@routes.post("/stop")
def stop() -> Response:
    runs.Run(box(), TEN_DAYS).stop()
    return go_to(url_for(".show"))


@routes.post("/compare")
def compare() -> Response:
    with table().desk.turn() as reader:
        comparisons.judge(box(), TEN_DAYS, reader, comparisons.newest_unused(box(), TEN_DAYS))
    return go_to(url_for(".show"))


@routes.post("/rollback")
def roll_back() -> Response:
    with box().transaction():
        current = namers.in_use(box(), TEN_DAYS.key)
        if current and current.id == whole_number("model"):  # a second tap must not take back another
            namers.roll_back(box(), TEN_DAYS.key)
    return go_to(url_for(".show"))


def _lacking() -> str | None:
    try:
        runs.require_lessons(box(), TEN_DAYS)
    except BadInput as error:
        return str(error)
    return None


def _started(*options: str) -> Response:
    process = runs.Run(box(), TEN_DAYS).start(*options)
    threading.Thread(target=process.wait, daemon=True).start()
    return go_to(url_for(".show"))
