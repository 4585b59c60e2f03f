"""Players: a phone picks a name, changes it, and leaves."""

from dataclasses import dataclass

from flask import Blueprint, Response, g, request, url_for

from companion.app.evening import OnTable
from companion.box import players
from companion.server.evening.events import table_revision
from companion.server.guard import phone
from companion.server.table import field, go_to, table
from companion.server.viewing import evening, one_moment

LIVE_HEADER = "X-Live"  # marks a page fetching itself, which says nothing of its player being here

routes = Blueprint("seats", __name__, url_prefix="/players")


@dataclass(frozen=True)
class Seat:
    revision: str
    name: str | None
    others: list[str]
    on_table: OnTable | None
    longest_name: int = players.LONGEST_NAME


@routes.app_template_global()
@one_moment()
def my_seat() -> Seat:
    box, revision = table().box, table_revision()
    others = [name for each, name in players.present(box).items() if each != phone()]
    return Seat(revision, players.name_of(box, phone()), others, evening().on_table())


@routes.before_app_request
def _note_seen() -> None:
    by_itself = LIVE_HEADER in request.headers or request.endpoint == "evening.events.stream"
    if "phone" in g and not by_itself:
        players.note_seen(table().box, phone())


@routes.post("")
def join() -> Response:
    players.join(table().box, phone(), field("name"))
    return go_to(url_for("pages.home"))


@routes.post("/leave")
def leave() -> Response:
    players.leave(table().box, phone())
    return go_to(url_for("pages.home"))


@routes.post("/remove")
def remove() -> Response:
    """For somebody who has gone without saying so."""
    players.leave(table().box, players.phone_of(table().box, field("name")))
    return go_to(url_for("evening.screen"))
