"""Saving and restoring the whole box. A backup holds every hidden hand, so this is for the laptop alone."""

import secrets
import shutil
import tempfile
import threading
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import IO

from flask import Blueprint, Response, abort, render_template, request, send_file, url_for

from companion.app.sharing import backup
from companion.box import Box
from companion.errors import BadInput
from companion.server.http.context import field, go_to, table
from companion.server.http.guard import from_the_laptop

REPLACED_SHOWN = 3

routes = Blueprint("backup", __name__, url_prefix="/backup")
_one_at_a_time = threading.Lock()


@routes.url_value_preprocessor
def _allow_any_size(endpoint: str | None, _: object) -> None:
    """This runs before the limit on uploads is applied. The file goes to disk, and never into memory."""
    if endpoint == "backup.receive" and from_the_laptop():
        free = shutil.disk_usage(_own().path.parent).free
        request.max_content_length = max(free, request.max_content_length or 0)


@routes.before_request
def _laptop_only() -> None:
    if request.endpoint != "backup.home" and not from_the_laptop():
        abort(
            403, "A backup holds everybody’s hidden hands, so only the laptop itself can save or restore one."
        )


@routes.get("")
def home() -> str:
    if not from_the_laptop():
        return render_template("backup/phone.html", port=table().invitation.port)
    return render_template(
        "backup/home.html",
        contents=backup.contents(_own()),
        replaced=list(backup.replaced(_own().path).items())[:REPLACED_SHOWN],
        restored="restored" in request.args,
    )


@routes.get("/file")
def download() -> Response:
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(tempfile.TemporaryFile(dir=_own().path.parent))
        backup.save(_own(), file)
        size, _ = file.tell(), file.seek(0)
        response = send_file(file, "application/octet-stream", True, f"parks-companion-{date.today()}.backup")
        response.content_length, response.headers["Cache-Control"] = size, "no-store"
        unless_sent.pop_all()
    return response


@routes.post("/waiting")
def receive() -> Response:
    """Only a file that could be restored is kept, until it is, or until the next one comes."""
    source: IO[bytes]
    if "replaced" in request.form:
        kept = {file.name: file for file in backup.replaced(_own().path)}.get(field("replaced"))
        source = kept.open("rb") if kept else abort(404)
    elif "file" in request.files:
        source = request.files["file"].stream
    else:
        abort(400, "No file arrived. Choose it again.")
    key = secrets.token_hex(8)
    with source, backup.opened(source, "that file", _own().path, _own().sample) as saved, _one_at_a_time:
        _drop_waiting()
        saved.path.replace(_own().path.with_suffix(f".to-restore-{key}.backup"))
    return go_to(url_for(".preview", key=key))


@routes.get("/waiting/<key>")
def preview(key: str) -> str:
    with _one_at_a_time:
        saved = backup.contents(Box(_received(key)))
    return render_template("backup/confirm.html", saved=saved, now=backup.contents(_own()), key=key)


@routes.post("/waiting/<key>")
def restore(key: str) -> Response:
    own = _own()
    with _one_at_a_time:
        with (
            _received(key).open("rb") as file,
            backup.opened(file, "that file", own.path, own.sample) as saved,
        ):
            backup.restore(saved, own.path)
        _drop_waiting()
    return go_to(url_for(".home", restored=""))


@routes.post("/cancel")
def cancel() -> Response:
    with _one_at_a_time:
        _drop_waiting()
    return go_to(url_for(".home"))


def _own() -> Box:
    return table().box


def _waiting() -> list[Path]:
    return list(_own().path.parent.glob(f"{_own().path.stem}.to-restore-*.backup"))


def _drop_waiting() -> None:
    for file in _waiting():
        file.unlink()


def _received(key: str) -> Path:
    for file in _waiting():
        if file.stem.endswith(f".to-restore-{key}"):
            return file
    raise BadInput("That file is no longer waiting to be restored. It may have been restored already.")
