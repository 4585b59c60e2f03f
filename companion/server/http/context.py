"""What the routes share: the boxes, the reader and the join link."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from flask import Response, abort, current_app, g, jsonify, request

from companion.app.death_valley.readings import ReadsTableaux as TableauReader
from companion.app.reader_queue import ReaderQueue
from companion.box import Box
from companion.server.http.invitation import Invitation

# Most routes come twice, once for each box. Links stay in the box of the page that they are on.
IN_A_BOX = "/<any(own,sample):box>"


@dataclass(frozen=True)
class Services:
    box: Box
    sample_box: Box
    desk: ReaderQueue
    invitation: Invitation
    tableau_reader: Callable[[], TableauReader]
    """Called during a turn at the desk, whose models it shares."""


def table() -> Services:
    found: Services = current_app.extensions["companion"]
    return found


def box() -> Box:
    """The box that this request is about."""
    return table().sample_box if g.get("box") == "sample" else table().box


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


def wants_a_page() -> bool:
    """Whether a browser will show the answer itself, with no script to read it."""
    return "text/html" in request.accept_mimetypes.values()


def go_to(url: str, message: str = "") -> Response:
    """The answer to every form: the page to show next, and any `message` about what could not be done."""
    if wants_a_page():
        return Response(status=303, headers={"Location": url})
    return jsonify(url=url, message=message) if message else jsonify(url=url)
