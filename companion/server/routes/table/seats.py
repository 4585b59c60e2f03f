"""Players: a phone picks a name, changes it, and leaves."""

from dataclasses import dataclass

from flask import Blueprint, Response, g, request, url_for

from companion.app.table import secrecy
from companion.app.table.shared_table import OnTable
from companion.box.table import devices, held
from companion.box.table.held import Held
from companion.server.http.context import field, go_to, table
from companion.server.http.guard import came_by_link, keeps_cookies, phone
from companion.server.routes.table.events import table_revision
from companion.server.routes.ten_days.viewing import evening, one_moment

LIVE_HEADER = "X-Live"  # marks a page fetching itself, which says nothing of its player being here
SHOW_NO_ANSWERS = (None, "pages.sample_photo", "evening.events.stream")
ON_THE_FIRST_PAGE = ("pages.home", "evening.audience")

routes = Blueprint("seats", __name__, url_prefix="/players")


@dataclass(frozen=True)
class MySeat:
    revision: str
    name: str | None
    others: list[str]
    on_table: OnTable | None
    unshared: secrecy.Unshared
    refused: list[Held]
    """Of the answers that it shared."""
    longest_name: int = devices.LONGEST_NAME


@routes.app_template_global()
@one_moment()
def my_seat() -> MySeat:
    box, revision = table().box, table_revision()
    others = [name for each, name in devices.names(box).items() if each != phone()]
    refused = [each for each in held.refused(box, phone()) if each.shared]
    name, unshared = devices.name_of(box, phone()), secrecy.unshared(box, phone())
    return MySeat(revision, name, others, evening().on_table(), unshared, refused)


@routes.before_app_request
def _arrive() -> None:
    """The laptop's first page only shows the QR code, and a program that calls the API is no player."""
    if "phone" not in g or request.endpoint in SHOW_NO_ANSWERS or request.blueprint == "api":
        return
    box, by_itself = table().box, LIVE_HEADER in request.headers
    if request.endpoint in ON_THE_FIRST_PAGE and not (devices.get(box, phone()) or _a_phone_joins()):
        return
    evening().lapse()
    if keeps_cookies() and not by_itself:
        devices.note_seen(box, phone(), request.remote_addr or "")
    secrecy.hide_from(box, phone())


def _a_phone_joins() -> bool:
    return came_by_link() and "text/html" in request.accept_mimetypes.values()


@routes.post("")
def join() -> Response:
    try:
        devices.join(table().box, phone(), field("name"))
    except devices.NameTaken as taken:
        return go_to(url_for("pages.home", taken=taken.name))
    return go_to(url_for("pages.home"))


@routes.post("/return")
def come_back() -> Response:
    """For a player on another browser than before."""
    devices.join(table().box, phone(), field("name"), returning=True)
    return go_to(url_for("pages.home"))


@routes.post("/share")
def share() -> Response:
    secrecy.share(table().box, phone())
    return go_to(url_for("pages.home"))


@routes.post("/leave")
def leave() -> Response:
    devices.leave(table().box, phone())
    return go_to(url_for("pages.home"))


@routes.post("/remove")
def remove() -> Response:
    """For somebody who has gone without saying so."""
    devices.leave(table().box, devices.phone_of(table().box, field("name")))
    return go_to(url_for("evening.screen"))
