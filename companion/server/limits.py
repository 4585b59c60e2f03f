"""How much may be sent, and how much at once. Both are judged from the headers, before the body is read."""

import threading

from flask import Flask, abort, g, request

from companion.app.desk import QUEUE_LENGTH, Busy

FORM_BYTES = 1_000_000  # a request without a file is parsed in memory
FORM_TYPES = ("application/x-www-form-urlencoded", "application/json")
SMALL_BYTES = 100_000  # answers and taps are smaller than this, and never wait behind photos
UPLOADS_AT_ONCE = 2 * QUEUE_LENGTH  # those that wait for the reader, and as many on their way


def install(app: Flask) -> None:
    places = threading.BoundedSemaphore(UPLOADS_AT_ONCE)

    @app.before_request
    def take_a_place() -> None:
        if request.mimetype in FORM_TYPES:
            request.max_content_length = FORM_BYTES
        size = request.content_length or 0
        if request.max_content_length is not None and size > request.max_content_length:
            abort(413)
        # Only a device that has joined gets as far as having its body read.
        if "phone" in g and (size > SMALL_BYTES or "Transfer-Encoding" in request.headers):
            if not places.acquire(blocking=False):
                raise Busy("The laptop is busy with other uploads. Send yours again in a few seconds.")
            g.uploading = True

    @app.teardown_request
    def give_it_back(_: BaseException | None) -> None:
        if g.pop("uploading", False):
            places.release()
