"""Watch mode: the tablet's camera on the reveal strip."""

import math

from flask import Blueprint, Response, abort, jsonify

from companion.app.table.watch import frames, watch_state
from companion.server.http.callers import JOINED
from companion.server.http.context import box, field, phone, services, uploads, whole_number

routes = Blueprint("watch", __name__, url_prefix="/watch")


@routes.get("/camera", who=JOINED)
def camera() -> Response:
    kept = watch_state.camera(box(), phone())
    return jsonify(camera=kept and watch_state.camera_json(kept) | {"window": kept.marks.window.tolist()})


@routes.post("/camera", who=JOINED)
def mark() -> Response:
    numbers, size = _numbers("corners", 8), (whole_number("width"), whole_number("height"))
    marked = watch_state.marked(phone(), field("facing"), whole_number("angle"), numbers, size)
    watch_state.mark(box(), marked)
    return camera()


@routes.post("/<any(start,stop):action>", who=JOINED)
def switch(action: str) -> Response:
    watch_state.switch(box(), phone(), action == "start")
    return camera()


@routes.post("/frames", who=JOINED)
def frame() -> Response:
    if len(files := uploads()) != 1:
        abort(400, "Send one frame at a time.")
    (still,), insist = _numbers("still", 1), field("insist") == "true"
    seen = frames.look(box(), phone(), services().queue, files[0], still, insist)
    return jsonify(sees=seen.sees.value, cards=seen.cards, again=seen.again)


def _numbers(name: str, count: int) -> list[float]:
    try:
        numbers = [float(each) for each in field(name).split(",")]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        abort(400, f"The form's {name} cannot be read. Reload the page and try again.")
    return numbers
