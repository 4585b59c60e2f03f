"""What the routes share: the services, this request's box and phone, its form, and kinds of response."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from flask import Response, abort, current_app, g, jsonify, request

from companion.app import photo_sizes
from companion.app.death_valley.photos import TableauCamera
from companion.app.death_valley.readings import ReadsTableaux as TableauReader
from companion.app.reader_queue import ReaderQueue
from companion.app.table.shared_table import Table
from companion.app.table.visit import Visit
from companion.box import Box
from companion.server.http.invitation import Invitation

# Most routes come twice, once for each box. Links stay in the box of the page that they are on.
IN_A_BOX = "/<any(own,sample):box>"


@dataclass(frozen=True)
class Services:
    box: Box
    sample_box: Box
    queue: ReaderQueue
    invitation: Invitation
    tableau_reader: Callable[[], TableauReader]
    """Called during a turn in the queue, whose models it shares."""


def services() -> Services:
    found: Services = current_app.extensions["companion"]
    return found


def table() -> Table:
    return Table(services().box, services().sample_box)


def box() -> Box:
    """The box that this request is about."""
    return services().sample_box if g.get("box") == "sample" else services().box


def phone() -> str:
    """The browser that sent this request. It owns the claims that it makes."""
    return str(g.phone)


def visit() -> Visit:
    return Visit(table(), box(), phone())


def tableau_camera() -> TableauCamera:
    return TableauCamera(services().queue, services().tableau_reader)


def table_revision() -> str:
    """Take it before reading what a page shows, so that a change in between is not missed."""
    return table().revision(services().invitation.scanned)


def sent_file() -> IO[bytes]:
    if "file" not in request.files:
        abort(400, "No file arrived. Choose it again.")
    return request.files["file"].stream


def uploads() -> list[IO[bytes]]:
    return [file.stream for file in request.files.getlist("photo")]


def field(name: str) -> str:
    if name not in request.form:
        abort(400, f"The form has no {name}. Reload the page and try again.")
    return request.form[name]


def whole_number(name: str) -> int:
    try:
        return int(field(name))
    except ValueError:
        abort(400, f"The form's {name} is not a number. Reload the page and try again.")


def numbers(name: str, count: int) -> list[float]:
    """A field of so many, with commas between them."""
    try:
        found = [float(each) for each in field(name).split(",")]
    except ValueError:
        found = []
    if len(found) != count or not all(map(math.isfinite, found)):
        abort(400, f"The form's {name} cannot be read. Reload the page and try again.")
    return found


def revision() -> int:
    """Of the claim, as the form's page showed it."""
    return whole_number("revision")


def jpeg(content: bytes, cache: str = "no-store") -> Response:
    return Response(content, mimetype="image/jpeg", headers={"Cache-Control": cache})


def thumbnail(photo: Path | None) -> Response:
    return jpeg(photo_sizes.thumbnail(photo or abort(404)), "private, max-age=3600")


def download(content: bytes, kind: str, name: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def wants_a_page() -> bool:
    """Whether a browser will show the answer itself, with no script to read it."""
    return "text/html" in request.accept_mimetypes.values()


def go_to(url: str, message: str = "") -> Response:
    """The answer to every form: the page to show next, and any `message` about what could not be done."""
    if wants_a_page():
        return Response(status=303, headers={"Location": url})
    return jsonify(url=url, message=message) if message else jsonify(url=url)
