"""Saving and restoring the whole box. A backup holds every hidden hand, so this is for the laptop alone."""

from datetime import date

from flask import Blueprint, Response, render_template, request, send_file, url_for

from companion.app.sharing import backup, waiting
from companion.server.http.callers import JOINED, LAPTOP
from companion.server.http.context import box, field, go_to, sent_file, services
from companion.server.http.guard import from_the_laptop

REPLACED_SHOWN = 3

routes = Blueprint("backup", __name__, url_prefix="/backup")


@routes.get("", who=JOINED)
def home() -> str:
    if not from_the_laptop():
        return render_template("sharing/backup_on_phone.html", port=services().invitation.port)
    replaced = list(backup.replaced(box().path).items())[:REPLACED_SHOWN]
    contents, restored = backup.contents(box()), "restored" in request.args
    return render_template("sharing/backup.html", contents=contents, replaced=replaced, restored=restored)


@routes.get("/file", who=LAPTOP)
def save() -> Response:
    file, size = backup.saved_to_send(box())
    response = send_file(file, "application/octet-stream", True, f"parks-companion-{date.today()}.backup")
    response.content_length, response.headers["Cache-Control"] = size, "no-store"
    return response


@routes.post("/waiting", who=LAPTOP, any_size=True)
def receive() -> Response:
    key = waiting.receive_backup(box(), field("replaced") if "replaced" in request.form else sent_file())
    return go_to(url_for(".preview", key=key))


@routes.get("/waiting/<key>", who=LAPTOP)
def preview(key: str) -> str:
    return render_template("sharing/restore.html", **waiting.preview_backup(box(), key), key=key)


@routes.post("/waiting/<key>", who=LAPTOP)
def restore(key: str) -> Response:
    waiting.restore_backup(box(), key)
    return go_to(url_for(".home", restored=""))


@routes.post("/cancel", who=LAPTOP)
def cancel() -> Response:
    waiting.cancel_backup(box())
    return go_to(url_for(".home"))
