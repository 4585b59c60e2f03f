"""A refusal is `{"error": ...}`, or a page when a browser asked for one."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from companion.app.laptop import disk
from companion.errors import BadInput, Busy, NoReader, NotFound, NotYours, Stale
from companion.server.http import limits
from companion.server.http.context import wants_a_page

# An error takes the status of the first of these that it is.
STATUS: dict[type[Exception], int] = {
    NotYours: 403,
    NotFound: 404,
    Stale: 409,
    BadInput: 400,
    Busy: 429,
    NoReader: 503,
}
REWORDED = {
    404: "There is no such page. Go back to the start.",
    500: "Something went wrong on the laptop, and its terminal says what. Try again.",
}
RETRY_SECONDS = 5


def install(app: Flask) -> None:
    for kind in STATUS:
        app.register_error_handler(kind, _ours)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(OSError, _disk)


def _ours(error: Exception) -> Response:
    response = _refusal(str(error), next(code for kind, code in STATUS.items() if isinstance(error, kind)))
    if isinstance(error, Busy):
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


def _disk(error: OSError) -> Response:
    """A large upload is held in a temporary file, which needs room."""
    if not disk.is_full(error):
        raise error
    return _refusal("The laptop's disk is full, so nothing was changed. Make room on it, and try again.", 413)


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    reason = limits.too_much() if status == 413 else REWORDED.get(status)
    response = _refusal(reason or error.description or error.name, status)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _refusal(reason: str, status: int) -> Response:
    if wants_a_page() and not request.path.startswith("/api/"):
        return make_response(render_template("refusal.html", reason=reason), status)
    return make_response(jsonify(error=reason), status)
