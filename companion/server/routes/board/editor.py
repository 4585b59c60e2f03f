"""The owner's board: its photo, its pins and the map editor."""

from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for
from markupsafe import Markup

from companion.app import reveals
from companion.app.board import editor, palette, photo, view
from companion.box.board import board_picture
from companion.errors import BadInput
from companion.server.http.context import IN_A_BOX, box, field, go_to, table, uploads, whole_number
from companion.ten_days.regions import REGIONS, Coverage, Region

routes = Blueprint("board", __name__, url_prefix=f"{IN_A_BOX}/board")
A_REGION = f"/<any({','.join(REGIONS)}):key>"


@routes.get("")
def home() -> str:
    return render_template(
        "board/home.html",
        picture=board_picture.get(box()),
        drawing=Markup(reveals.board(box())),
        colours=[(colour.word, view.shade(colour)) for colour in editor.colours(box())],
        **_progress(),
    )


@routes.post("/photo")
def photograph() -> Response:
    files = uploads()
    if len(files) != 1:
        raise BadInput("Send one photo, with the whole board in it.")
    photo.take(box(), table().desk, files[0])
    return go_to(url_for(".pins"))


@routes.post("/photo/remove")
def remove_photo() -> Response:
    board_picture.remove(box())
    return go_to(url_for(".home"))


@routes.get("/<key>.jpg")
def picture(key: str) -> Response:
    stored = board_picture.with_jpeg(box())
    if stored is None or stored[0].digest != key:
        abort(404)
    # Named after its content, so a table screen fetches it once an evening.
    kept = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(stored[1], mimetype="image/jpeg", headers=kept)


@routes.get("/pins")
def pins() -> str:
    stored = photo.required(box())
    return render_template(
        "board/pins.html",
        picture=stored,
        ground=Markup(reveals.ground(box(), stored)),
        pins=view.pins(box(), stored),
    )


@routes.post("/pins")
def move_pin() -> Response:
    x, y = (request.form.get(axis, -1.0, type=float) for axis in "xy")
    photo.move_pin(box(), field("picture"), field("park"), x, y)
    return jsonify(view.pins(box(), photo.required(box())))


@routes.post("/pins/confirm")
def confirm_pins() -> Response:
    photo.confirm_pins(box(), field("picture"))
    photo.surveyed(box())  # now, while the page shows that it is waiting
    return go_to(_next())


@routes.post("/colours")
def rename_colours() -> Response:
    typed = dict(zip(request.form.getlist("was"), request.form.getlist("word"), strict=False))
    palette.rename(box(), editor.colours(box()), typed)
    return go_to(url_for(".home"))


@routes.get(A_REGION)
def region(key: str) -> str:
    opened = editor.opened(box(), REGIONS[key])
    return render_template(
        "board/region.html",
        region=opened.region,
        picture=opened.picture,
        traced=opened.traced,
        ground=Markup(reveals.ground(box(), opened.picture)),
        shown=view.region(box(), opened),
        **_progress(),
    )


@routes.post(f"{A_REGION}/change")
def change(key: str) -> Response:
    editor.change(box(), REGIONS[key], field("fact"), field("answer"))
    return jsonify(view.region(box(), editor.opened(box(), REGIONS[key])))


@routes.post(f"{A_REGION}/confirm")
def confirm(key: str) -> Response:
    editor.confirm(box(), REGIONS[key], request.form.getlist("park"), field("fingerprint"))
    return jsonify(view.region(box(), editor.opened(box(), REGIONS[key])))


@routes.post(f"{A_REGION}/discard")
def discard(key: str) -> Response:
    editor.discard(box(), REGIONS[key])
    return go_to(url_for(".region", key=key))


@routes.post(f"{A_REGION}/accept")
def accept(key: str) -> Response:
    step = editor.accept(box(), REGIONS[key], field("fingerprint"))
    return go_to(_next(REGIONS[key], accepted=key if step else None))


@routes.post(f"{A_REGION}/undo")
def undo(key: str) -> Response:
    editor.undo(box(), whole_number("step"))
    return go_to(url_for(".region", key=key))


def _next(after: Region | None = None, accepted: str | None = None) -> str:
    """The next region with something unknown, or else the board's own page."""
    left = [each for each in Coverage.of(box().board()).unfinished(after) if each != after]
    return url_for(".region", key=left[0].key, accepted=accepted) if left else url_for(".home")


def _progress() -> dict[str, object]:
    steps = editor.acceptances(box())
    return {
        "progress": Coverage.of(box().board()),
        "regions": REGIONS,
        "steps": {key: steps.get(editor.label(each)) for key, each in REGIONS.items()},
    }
