"""The event stream. It carries only a revision: a page that sees a new one fetches itself again."""

import logging
from collections.abc import Iterator

from flask import Blueprint, Response, current_app, g, request
from flask.blueprints import BlueprintSetupState

from companion.app.table.shared_table import Table
from companion.errors import BadInput
from companion.server.http import guard
from companion.server.http.context import Services, table
from companion.server.routes.table.pulse import Pulse

routes = Blueprint("events", __name__)


@routes.record_once
def _install(state: BlueprintSetupState) -> None:
    ours: Services = state.app.extensions["companion"]
    state.app.extensions["pulse"] = Pulse(lambda: _revision(ours))


@routes.get("/events")
def stream() -> Response:
    events = _pulse().stream(guard.phone(), guard.admission())
    return Response(_until_refused(events), mimetype="text/event-stream")


@routes.after_app_request
def _after_a_change(response: Response) -> Response:
    if request.method == "POST" and "phone" in g and response.status_code < 400:
        try:
            Table(table().box, table().sample_box).derive()
            _pulse().beat()
        except BadInput as error:  # the request itself has succeeded
            logging.getLogger(__name__).warning("The table was not told of a change: %s", error)
    return response


@routes.app_template_global()
def table_revision() -> str:
    """Take it before reading what a page shows, so that a change in between is not missed."""
    return _revision(table())


def _revision(ours: Services) -> str:
    return Table(ours.box, ours.sample_box).revision(ours.invitation.scanned)


def _pulse() -> Pulse:
    pulse: Pulse = current_app.extensions["pulse"]
    return pulse


def _until_refused(events: Iterator[str]) -> Iterator[str]:
    try:
        yield from events
    except BadInput as error:  # the box is locked or damaged; the browser tries again
        logging.getLogger(__name__).warning("An event stream ended: %s", error)
