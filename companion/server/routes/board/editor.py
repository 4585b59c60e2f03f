"""The owner's board: its photo, its pins and the map editor."""

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from companion.app.board import corners as cutting
from companion.app.board import doubts as asking
from companion.app.board import editor, map_files, palette, photo, view
from companion.errors import BadInput
from companion.server.http.callers import IMPARTIAL, JOINED
from companion.server.http.context import (
    IN_A_BOX,
    box,
    download,
    field,
    go_to,
    jpeg,
    numbers,
    phone,
    services,
    uploads,
    whole_number,
)
from companion.server.routes.ten_days.claims import page_of
from companion.ten_days.regions import REGIONS, Region

routes = Blueprint("editor", __name__, url_prefix=f"{IN_A_BOX}/board")
A_REGION = f"/<any({','.join(REGIONS)}):key>"


@routes.get("", who=JOINED)
def home() -> str:
    return render_template("board/home.html", **view.board_page(box()))


@routes.post("/photo", who=IMPARTIAL)
def photograph() -> Response:
    files = uploads()
    if len(files) != 1:
        raise BadInput("Send one photo, with the whole board in it.")
    photo.take(box(), services().queue, files[0], phone())
    if (key := request.args.get("claim", "")).isalnum():  # the checklist that asked for the photo
        return go_to(page_of(key))
    return go_to(url_for(f".{view.first_step(box())}"))


@routes.post("/photo/remove", who=IMPARTIAL)
def remove_photo() -> Response:
    photo.remove(box())
    return go_to(url_for(".home"))


@routes.get("/<key>.jpg", who=JOINED)
def picture(key: str) -> Response:
    """Named after its content, so a table screen fetches it once an evening."""
    return jpeg(photo.jpeg_of(box(), key), "private, max-age=31536000, immutable")


@routes.get("/pins", who=JOINED)
def pins() -> str:
    return render_template("board/pins.html", **view.pins_page(box()))


@routes.post("/pins", who=IMPARTIAL)
def move_pin() -> Response:
    x, y = (request.form.get(axis, -1.0, type=float) for axis in "xy")
    photo.move_pin(box(), field("picture"), field("park"), x, y)
    return jsonify(view.pins(box(), photo.required(box())))


@routes.post("/pins/confirm", who=IMPARTIAL)
def confirm_pins() -> Response:
    photo.confirm_pins(box(), field("picture"))
    return go_to(url_for(f".{view.first_step(box())}"))


@routes.get("/corners", who=JOINED)
def corners() -> str:
    return render_template("board/corners.html", **view.corners_page(box(), phone()))


@routes.get("/corners/photo", who=JOINED)
def original() -> Response:
    return jpeg(cutting.source(box(), phone()).jpeg)


@routes.post("/corners", who=IMPARTIAL)
def recut() -> Response:
    cutting.recut(box(), phone(), field("picture"), numbers("corners", 8))
    return go_to(url_for(".home"))


@routes.get("/doubts", who=JOINED)
def doubts() -> str:
    page = asking.page(box(), request.args.getlist("skipped"), request.args.getlist("singly"))
    return render_template("board/doubts.html", **page, done="done" in request.args)


@routes.post("/doubts", who=IMPARTIAL)
def answer() -> Response:
    said = request.form.getlist("yes")  # of several borders and coasts, those that are not named are none
    answers = {key: "yes" if key in said else field("answer") for key in request.form.getlist("fact")}
    settled = asking.answer(box(), answers)
    skipped = request.args.getlist("skipped") + ([] if settled else list(answers))
    return go_to(url_for(".doubts", skipped=skipped, singly=request.args.getlist("singly")))


@routes.post("/doubts/accept", who=IMPARTIAL)
def accept_the_clear() -> Response:
    asking.accept_the_clear(box(), field("fingerprint"))
    return go_to(url_for(".home"))


@routes.get("/map.csv", who=JOINED)
def spreadsheet() -> Response:
    return download(map_files.as_csv(box()), "text/csv", "map.csv")


@routes.post("/colours", who=IMPARTIAL)
def rename_colours() -> Response:
    typed = dict(zip(request.form.getlist("was"), request.form.getlist("word"), strict=False))
    palette.rename(box(), editor.colours(box()), typed)
    return go_to(url_for(".home"))


@routes.get(A_REGION, who=JOINED)
def region(key: str) -> str:
    return render_template("board/region.html", **view.region_page(box(), REGIONS[key]))


@routes.post(f"{A_REGION}/change", who=IMPARTIAL)
def change(key: str) -> Response:
    editor.change(box(), REGIONS[key], field("fact"), field("answer"))
    return jsonify(view.region(box(), editor.opened(box(), REGIONS[key])))


@routes.post(f"{A_REGION}/confirm", who=IMPARTIAL)
def confirm(key: str) -> Response:
    editor.confirm(box(), REGIONS[key], request.form.getlist("park"), field("fingerprint"))
    return jsonify(view.region(box(), editor.opened(box(), REGIONS[key])))


@routes.post(f"{A_REGION}/discard", who=IMPARTIAL)
def discard(key: str) -> Response:
    editor.discard(box(), REGIONS[key])
    return go_to(url_for(".region", key=key))


@routes.post(f"{A_REGION}/accept", who=IMPARTIAL)
def accept(key: str) -> Response:
    step = editor.accept(box(), REGIONS[key], field("fingerprint"))
    return go_to(_next(REGIONS[key], accepted=key if step else None))


@routes.post(f"{A_REGION}/undo", who=IMPARTIAL)
def undo(key: str) -> Response:
    editor.undo(box(), whole_number("step"))
    return go_to(url_for(".region", key=key))


def _next(after: Region, accepted: str | None) -> str:
    left = view.next_region(box(), after)
    return url_for(".region", key=left.key, accepted=accepted) if left else url_for(".home")
