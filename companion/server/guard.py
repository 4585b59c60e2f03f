"""Who gets in: phones that have opened the join link, and the laptop itself."""

import re
import secrets
from datetime import timedelta
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from flask import Flask, abort, g, redirect, request
from werkzeug.wrappers import Response

TOKEN_COOKIE = "companion_token"
PHONE_COOKIE = "companion_phone"
COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow
OPEN_ENDPOINTS = ("static", "api.healthz")
LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask, token: str) -> None:
    """Guard every route of `app`, but for the health check and static files."""

    @app.before_request
    def admit() -> Response | None:
        if request.endpoint in OPEN_ENDPOINTS:
            return None
        joining = _matches(request.args.get("token"), token)
        if not (joining or _matches(request.cookies.get(TOKEN_COOKIE), token) or _from_the_laptop()):
            abort(403, "This device has not joined the table. Scan the QR code on the laptop.")
        if request.method not in ("GET", "HEAD") and _from_another_site():
            abort(403, "That request came from another site. Open the companion's own page and try again.")
        known = request.cookies.get(PHONE_COOKIE, "")
        g.phone = known if re.fullmatch(r"[0-9a-f]{32}", known) else secrets.token_hex(16)
        if joining and request.endpoint == "pages.home":
            response = redirect("/", 303)  # so that the token does not stay in the address bar
            _set_cookie(response, TOKEN_COOKIE, token)
            return response
        return None

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if "phone" in g and g.phone != request.cookies.get(PHONE_COOKIE):
            _set_cookie(response, PHONE_COOKIE, g.phone)
        return response


def phone() -> str:
    """The browser that sent this request. It owns the claims that it makes."""
    return str(g.phone)


def _matches(given: str | None, token: str) -> bool:
    return given is not None and secrets.compare_digest(given.encode(errors="replace"), token.encode())


def _from_the_laptop() -> bool:
    """The Host counts as well as the peer: any website can point its own name at 127.0.0.1."""
    try:
        peer = ip_address(request.remote_addr or "")
        name = urlsplit(f"//{request.host}").hostname
    except ValueError:
        return False
    if isinstance(peer, IPv6Address) and peer.ipv4_mapped:
        peer = peer.ipv4_mapped
    return peer.is_loopback and name in LOCAL_NAMES


def _from_another_site() -> bool:
    """Browsers name the origin of every write. Other programs name none, and hold no one else's cookies."""
    return request.origin not in (None, f"{request.scheme}://{request.host}")


def _set_cookie(response: Response, name: str, value: str) -> None:
    # Lax, because a phone arrives from its camera app, and Strict would withhold the cookie then.
    response.set_cookie(name, value, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
