"""The event stream. It carries only a revision: a page that sees a new one fetches itself again."""

import logging
from collections.abc import Iterator

from flask import Blueprint, Response, current_app, g, request
from flask.blueprints import BlueprintSetupState

from companion.app.table.shared_table import Table
from companion.errors import BadInput
from companion.server.http import guard
from companion.server.http.callers import JOINED, Arrival
from companion.server.http.context import Services, phone, table
from companion.server.routes.table.revision_feed import RevisionFeed

routes = Blueprint("events", __name__)


@routes.record_once
def _install(state: BlueprintSetupState) -> None:
    ours: Services = state.app.extensions["companion"]
    shared = Table(ours.box, ours.sample_box)
    state.app.extensions["revision_feed"] = RevisionFeed(lambda: shared.revision(ours.invitation.scanned))


@routes.get("/events", who=JOINED, arrival=Arrival.NEVER)
def stream() -> Response:
    events = _feed().stream(phone(), guard.admission())
    return Response(_until_refused(events), mimetype="text/event-stream")


@routes.after_app_request
def _after_a_change(response: Response) -> Response:
    if request.method == "POST" and "phone" in g and response.status_code < 400:
        try:
            table().derive()
            _feed().refresh()
        except BadInput as error:  # the request itself has succeeded
            logging.getLogger(__name__).warning("The table was not told of a change: %s", error)
    return response


def _feed() -> RevisionFeed:
    feed: RevisionFeed = current_app.extensions["revision_feed"]
    return feed


def _until_refused(events: Iterator[str]) -> Iterator[str]:
    try:
        yield from events
    except BadInput as error:  # the box is locked or damaged; the browser tries again
        logging.getLogger(__name__).warning("An event stream ended: %s", error)
