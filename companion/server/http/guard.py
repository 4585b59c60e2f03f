"""Lets in the callers that a route declares, and nobody else."""

import mimetypes
import re
import secrets
import threading
from collections.abc import Callable
from datetime import timedelta
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from flask import Flask, abort, g, make_response, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from companion.app.table import judges, same_phone, seats
from companion.server.http import address, limits
from companion.server.http.bridge import STOPPING
from companion.server.http.callers import ANYONE, COACHED, IMPARTIAL, LAPTOP, NOBODY, Arrival, route
from companion.server.http.context import phone, services, table, wants_a_page
from companion.server.http.invitation import WALK_THROUGH

TOKEN_COOKIE = "companion_token"
# A name of its own: a browser would not let a later evening on plain HTTP replace a secure cookie.
SECURE_TOKEN_COOKIE = "companion_secure_token"
PHONE_COOKIE = "companion_phone"
COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow
LIVE_HEADER = "X-Live"  # marks a page fetching itself, which says nothing of its player being here
READS = ("GET", "HEAD")

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Python takes these from the Windows registry, which may be wrong, and with nosniff browsers believe it.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def install(app: Flask) -> None:
    """Guard every route of `app`."""
    app.before_request(_check_the_address)
    app.before_request(_admit)
    app.after_request(_finish)
    limits.install(app)
    app.before_request(_come_to_the_table)  # it writes the box, so it comes after a preview has ended
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)


def admission() -> Callable[[], bool]:
    """For a response that stays open: a check that this device is still let in and the server still runs.

    The check needs no request context, and reads the box once.
    """
    invitation, given, laptop = services().invitation, _given_tokens(), from_the_laptop()
    stopping = request.environ.get(STOPPING) or threading.Event()
    return lambda: not stopping.is_set() and (laptop or _holds(given, invitation.token))


def let_in(response: Response, token: str) -> Response:
    name = SECURE_TOKEN_COOKIE if request.is_secure else TOKEN_COOKIE
    _set_cookie(response, name, token, secure=request.is_secure)
    return response


def _check_the_address() -> None:
    # Any website can point a name of its own at the laptop, but it cannot pose as a bare address.
    host = _host()
    if not address.is_address(host) and host not in services().invitation.names:
        abort(403, "The laptop does not go by that name. Scan its QR code, or give it the name with --name.")
    # Browsers name the origin of every write. Other programs name none, and hold no one else's cookies.
    if request.origin not in (None, f"{request.scheme}://{request.host}"):
        abort(403, "That request came from another site. Open the companion's own page and try again.")


def _admit() -> Response | None:
    if route().who is NOBODY:
        abort(403, "Nobody may use this page. Go back to the start.")
    if route().who is ANYONE:
        return None
    invitation, offered = services().invitation, request.args.get("token", "")
    if invitation.https and not request.is_secure and not from_the_laptop():
        if request.method not in READS or request.path.startswith("/api/"):
            abort(
                403, "The table now uses HTTPS. Reload the page, or use the join link that starts with https."
            )
        return redirect(f"{WALK_THROUGH}#{offered}" if offered.isalnum() else WALK_THROUGH, 303)
    token, known = invitation.token, request.cookies.get(PHONE_COOKIE, "")
    if route().rule == "/" and (taken_up := _take_up_a_seat(known, token)):
        return taken_up
    if not (_holds(given := _given_tokens(), token) or from_the_laptop()):
        cause = "That join link no longer works" if given else "This device has not joined the table"
        abort(403, f"{cause}. Scan the QR code on the laptop, or on a device that has joined.")
    if route().who is LAPTOP and not from_the_laptop():
        abort(403, "Everybody’s hidden hands are in this, so only the laptop itself can do it.")
    g.phone = known if re.fullmatch(r"[0-9a-f]{32}", known) else secrets.token_hex(16)
    if route().rule == "/" and _holds([offered], token):
        return let_in(redirect("/", 303), token)  # so that the token does not stay in the address bar
    return None


def _take_up_a_seat(browser: str, token: str) -> Response | None:
    """It asks first: behind a range extender, a friend who was sent the link has the player's address too."""
    key = request.args.get("seat", "")
    if not (player := same_phone.returning(table().box, browser, key, request.remote_addr)):
        return None
    if "mine" not in request.args:
        mine, join = url_for("home.show", seat=key, mine=1), url_for("home.show", token=token)
        return make_response(render_template("table/same_phone.html", name=player.name, mine=mine, join=join))
    g.phone = player.phone
    return let_in(redirect("/", 303), token)


def _come_to_the_table() -> None:
    if route().who is IMPARTIAL:
        judges.require_impartial(table().box, phone())
    if route().who is not ANYONE and route().arrival is not Arrival.NEVER:
        joins = route().arrival is Arrival.ALWAYS or (bool(_given_tokens()) and wants_a_page())
        here = request.cookies.get(PHONE_COOKIE) == phone() and LIVE_HEADER not in request.headers
        seats.arrive(table(), phone(), (request.remote_addr or "") if here else None, only_if_known=not joins)
    if route().who is COACHED:
        table().require_coach()


def _finish(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if "phone" in g and g.phone != request.cookies.get(PHONE_COOKIE):
        _set_cookie(response, PHONE_COOKIE, g.phone)
    return response


def _given_tokens() -> list[str]:
    given = [request.args.get("token"), *map(request.cookies.get, (TOKEN_COOKIE, SECURE_TOKEN_COOKIE))]
    return [each for each in given if each]


def _holds(given: list[str], token: str) -> bool:
    return any(secrets.compare_digest(each.encode(errors="replace"), token.encode()) for each in given)


def _host() -> str:
    try:
        return (urlsplit(f"//{request.host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def from_the_laptop() -> bool:
    """The Host counts as well as the peer, since a proxy on the laptop passes on other people's requests."""
    try:
        peer = ip_address(request.remote_addr or "")
    except ValueError:
        return False
    if isinstance(peer, IPv6Address) and peer.ipv4_mapped:
        peer = peer.ipv4_mapped
    return peer.is_loopback and _host() in address.LOCAL_NAMES


def _set_cookie(response: Response, name: str, value: str, secure: bool = False) -> None:
    # Lax, because a phone arrives from its camera app, and Strict would withhold the cookie then.
    response.set_cookie(name, value, max_age=COOKIE_LIFE, httponly=True, samesite="Lax", secure=secure)
