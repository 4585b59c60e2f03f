"""Watch mode: the tablet's camera on the reveal strip."""

import math

from flask import Blueprint, Response, abort, jsonify, make_response

from companion.app.table.watch import frames, watch_state
from companion.readers.hand.strip_marks import Marks
from companion.server.http.context import field, table, uploads, whole_number
from companion.server.http.guard import phone

routes = Blueprint("watch", __name__, url_prefix="/watch")

LARGEST_SIDE = 16384  # pixels; no browser's canvas is larger


@routes.get("/camera")
def camera() -> Response:
    kept = watch_state.camera(table().box, phone())
    return jsonify(camera=kept and watch_state.camera_json(kept) | {"window": kept.marks.window.tolist()})


@routes.post("/camera")
def mark() -> Response:
    numbers, size = _numbers("corners", 8), (whole_number("width"), whole_number("height"))
    if field("facing") not in watch_state.FACINGS or not all(0 < side <= LARGEST_SIDE for side in size):
        abort(400, "That is not a camera's picture. Reload the page and try again.")
    marks = Marks(tuple(zip(numbers[::2], numbers[1::2], strict=True)), size)
    watch_state.mark(
        table().box, watch_state.Camera(phone(), field("facing"), whole_number("angle") % 360, marks)
    )
    return camera()


@routes.post("/<any(start,stop):action>")
def switch(action: str) -> Response:
    watch_state.switch(table().box, phone(), action == "start")
    return camera()


@routes.post("/frames")
def frame() -> Response:
    if len(files := uploads()) != 1:
        abort(400, "Send one frame at a time.")
    (still,), insist = _numbers("still", 1), field("insist") == "true"
    seen = frames.look(table().box, phone(), table().desk, files[0], still, insist)
    return jsonify(sees=seen.sees.value, cards=seen.cards, again=seen.again)


@routes.errorhandler(frames.Unmarked)
def unmarked(error: frames.Unmarked) -> Response:
    return make_response(jsonify(error=str(error)), 409)


def _numbers(name: str, count: int) -> list[float]:
    try:
        numbers = [float(each) for each in field(name).split(",")]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        abort(400, f"The form's {name} cannot be read. Reload the page and try again.")
    return numbers
