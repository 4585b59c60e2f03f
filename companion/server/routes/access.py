"""Joining: the QR code, the certificate's walk-through, and renewing the join link."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from werkzeug.wrappers import Response

from companion.app.table import join_link
from companion.server.http import guard, invitation, qr
from companion.server.http.callers import ANYONE, JOINED
from companion.server.http.context import go_to, services, table

routes = Blueprint("access", __name__)


@routes.app_template_global()
def joining() -> dict[str, Any]:
    """What `access/join.html` shows."""
    invited = services().invitation
    side, path = qr.svg_path(invited.scanned)
    return {"side": side, "path": path, "links": invited.links, "advice": invited.advice}


@routes.get(invitation.WALK_THROUGH, who=ANYONE)
def walk_through() -> str:
    onward = url_for("table.screen.show") if "table" in request.args else "/"
    required = services().invitation.https
    return render_template("access/https.html", required=required, host=request.host, onward=onward)


@routes.get("/join", who=JOINED)
def show() -> str:
    return render_template("access/renew.html", renewed="renewed" in request.args)


@routes.post("/join/renew", who=JOINED)
def renew() -> Response:
    return guard.let_in(go_to(url_for(".show", renewed="")), join_link.renew(table().box))
