"""Exporting and importing a box, and the sample edition to print."""

import io
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request, url_for

from companion.app.laptop.output_files import write_file
from companion.app.sharing import box_import, shared_box
from companion.app.sharing.printout import sample_pdf
from companion.app.sharing.shared_box import SharedBox
from companion.box import privacy
from companion.errors import BadInput
from companion.files import digest_of
from companion.server.http.context import box, go_to, table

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
    box_import.opened(box(), file, "that file")
    file.seek(0)
    write_file(_waiting(), content := file.read(), box(), privacy.FILE)
    return go_to(url_for(".preview", key=digest_of(content)))


@routes.get("/imports/<key>")
def preview(key: str) -> str:
    return render_template("teaching/import.html", changes=box_import.preview(box(), _received(key)), key=key)


@routes.post("/imports/<key>")
def accept(key: str) -> Response:
    done = box_import.apply(box(), _received(key))
    _waiting().unlink(missing_ok=True)
    return go_to(url_for("teaching.cards.home", imported=done.step))


def _waiting() -> Path:
    return box().path.with_name(f"{box().path.stem}-to-import.zip")


def _received(key: str) -> SharedBox:
    content = _waiting().read_bytes() if _waiting().exists() else b""
    if not content or digest_of(content) != key:
        raise BadInput("That file is no longer waiting to be imported. Choose it again.")
    return box_import.opened(box(), io.BytesIO(content), "that file")


def _download(content: bytes, kind: str, name: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
