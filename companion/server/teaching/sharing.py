"""Exporting and importing a box, and the sample edition to print."""

import io
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request, url_for

from companion.app.printing import sample_pdf
from companion.app.saving import write_file
from companion.app.teaching import importing, shared_box
from companion.app.teaching.shared_box import SharedBox
from companion.box import examples, privacy
from companion.errors import BadInput
from companion.server.table import box, go_to, table

routes = Blueprint("sharing", __name__)
_printed = lru_cache(maxsize=1)(sample_pdf)


@routes.get("/export")
def export() -> Response:
    name = f"{'sample' if box().sample else 'my'}-box.zip"
    return _download(shared_box.export(box())[0], "application/zip", name)


@routes.get("/sample-edition.pdf")
def printout() -> Response:
    return _download(_printed(table().sample_box.board()), "application/pdf", "sample-edition.pdf")


@routes.post("/imports")
def receive() -> Response:
    """Only a file that could be imported is kept, until it is, or until the next one comes."""
    if "file" not in request.files:
        abort(400, "No file arrived. Choose it again.")
    file = request.files["file"].stream
    importing.opened(box(), file, "that file")
    file.seek(0)
    write_file(_waiting(), content := file.read(), box(), privacy.FILE)
    return go_to(url_for(".preview", key=examples.digest(content)))


@routes.get("/imports/<key>")
def preview(key: str) -> str:
    return render_template("teaching/import.html", changes=importing.preview(box(), _received(key)), key=key)


@routes.post("/imports/<key>")
def accept(key: str) -> Response:
    done = importing.apply(box(), _received(key))
    _waiting().unlink(missing_ok=True)
    return go_to(url_for("teaching.cards.home", imported=done.step))


def _waiting() -> Path:
    return box().path.with_name(f"{box().path.stem}-to-import.zip")


def _received(key: str) -> SharedBox:
    content = _waiting().read_bytes() if _waiting().exists() else b""
    if not content or examples.digest(content) != key:
        raise BadInput("That file is no longer waiting to be imported. Choose it again.")
    return importing.opened(box(), io.BytesIO(content), "that file")


def _download(content: bytes, kind: str, name: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
