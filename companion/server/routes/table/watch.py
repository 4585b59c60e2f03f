"""Watch mode: the tablet's camera on the reveal strip."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from companion.app.table.watch import frames, watch_state
from companion.app.table.watch.sighting import Sees
from companion.server.http.callers import JOINED
from companion.server.http.context import box, field, numbers, phone, services, uploads, whole_number

routes = Blueprint("watch", __name__, url_prefix="/watch")


@routes.get("/camera", who=JOINED)
def camera() -> Response:
    return jsonify(camera=_camera())


@routes.post("/camera", who=JOINED)
def mark() -> Response:
    corners = numbers("corners", 8) if "corners" in request.form else []
    size = whole_number("width"), whole_number("height")
    marked = watch_state.marked(phone(), field("facing"), whole_number("angle"), corners, size)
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
    (still,), insist = numbers("still", 1), field("insist") == "true"
    seen = frames.look(box(), phone(), services().queue, files[0], still, insist)
    moved = {"camera": _camera()} if seen.sees is Sees.FOUND else {}
    return jsonify(sees=seen.sees.value, cards=seen.cards, again=seen.again, **moved)


def _camera() -> dict[str, Any] | None:
    """Its `window` is all that it may send."""
    if (kept := watch_state.camera(box(), phone())) is None:
        return None
    return watch_state.camera_json(kept) | {"window": None if kept.follows else kept.marks.window.tolist()}
