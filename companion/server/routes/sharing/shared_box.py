"""Exporting and importing a box, and the sample edition to print."""

from functools import lru_cache

from flask import Blueprint, Response, render_template, url_for

from companion.app.sharing import shared_box, waiting
from companion.app.sharing.printout import sample_pdf
from companion.server.http.callers import IMPARTIAL, JOINED
from companion.server.http.context import IN_A_BOX, box, download, go_to, sent_file, table

routes = Blueprint("shared_box", __name__, url_prefix=f"{IN_A_BOX}/teach")
_printed = lru_cache(maxsize=1)(sample_pdf)


@routes.get("/export", who=JOINED)
def export() -> Response:
    name = f"{'sample' if box().sample else 'my'}-box.zip"
    return download(shared_box.export(box())[0], "application/zip", name)


@routes.get("/sample-edition.pdf", who=JOINED)
def printout() -> Response:
    return download(_printed(table().sample_box.board()), "application/pdf", "sample-edition.pdf")


@routes.post("/imports", who=JOINED)
def receive() -> Response:
    return go_to(url_for(".preview", key=waiting.receive_import(box(), sent_file())))


@routes.get("/imports/<key>", who=JOINED)
def preview(key: str) -> str:
    return render_template("sharing/import.html", changes=waiting.preview_import(box(), key), key=key)


@routes.post("/imports/<key>", who=IMPARTIAL)
def accept(key: str) -> Response:
    return go_to(url_for("teaching.cards.home", imported=waiting.accept_import(box(), key).step))
