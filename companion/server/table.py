"""What the routes share: the boxes, the reader and the join link."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from flask import Response, abort, current_app, g, jsonify, request

from companion.app.desk import Desk
from companion.app.valley.seeing import Reader as TableauReader
from companion.box import Box
from companion.server.address import EVERY_INTERFACE, LOOPBACK, is_loopback, join_link, lan_addresses

# Most routes come twice, once for each box. Links stay in the box of the page that they are on.
IN_A_BOX = "/<any(own,sample):box>"
TOKEN_BYTES = 12  # beyond guessing, and the QR code stays coarse enough to scan across a table


@dataclass(frozen=True)
class Invitation:
    """How a phone joins."""

    token: str
    links: tuple[str, ...]
    """The one for the QR code first."""
    advice: str

    @staticmethod
    def to(box: Box, host: str, port: int) -> "Invitation":
        """The token is kept in `box`, so that phones need not scan again after a restart."""
        with box.transaction():
            token = box.setting("join_token")
            if token is None:
                box.set_setting("join_token", token := secrets.token_hex(TOKEN_BYTES))
        hosts = lan_addresses() if host in EVERY_INTERFACE else [host]
        if not hosts:
            advice = "This laptop is on no network, so phones cannot join. Join a Wi-Fi and start again."
        elif is_loopback(host):
            advice = "Only this laptop can open this link. Start without --host to let phones join."
        else:
            advice = (
                "Scan with a phone on the same Wi-Fi. If nothing opens, a guest network, a VPN "
                "or the laptop's firewall is in the way."
            )
        return Invitation(token, tuple(join_link(each, port, token) for each in hosts or [LOOPBACK]), advice)


@dataclass(frozen=True)
class Table:
    box: Box
    sample_box: Box
    desk: Desk
    invitation: Invitation
    tableau_reader: Callable[[], TableauReader]
    """Called during a turn at the desk, whose models it shares."""


def table() -> Table:
    found: Table = current_app.extensions["companion"]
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


def go_to(url: str) -> Response:
    """The answer to every form: the page to show next."""
    return jsonify(url=url)
