"""How much may be sent, and how much at once. Both are judged from the headers, before the body is read."""

import shutil
import threading

from flask import Flask, Response, abort, g, request

from companion.app import photo_sizes
from companion.app.reader_queue import QUEUE_LENGTH
from companion.errors import Busy
from companion.server.http.callers import route
from companion.server.http.context import box

FORM_BYTES = 1_000_000  # a request without a file is parsed in memory
FIELD_BYTES = 500_000  # Flask's own limit
FORM_TYPES = ("application/x-www-form-urlencoded", "application/json")
SMALL_BYTES = 100_000  # answers and taps are smaller than this, and never wait behind photos
UPLOADS_AT_ONCE = 2 * QUEUE_LENGTH  # that have arrived whole; one on its way holds no place
SILENT_SECONDS = 60  # a phone on weak Wi-Fi may pause this long in an upload
# The server shows the app a request's headers alone as a PREVIEW. The app refuses it, or says GO_ON and
# how long the body may be. UNSTORED holds the error if the body could not be kept.
PREVIEW, UNSTORED, GO_ON, LARGEST_BODY = "companion.preview", "companion.unstored", 100, "X-Largest-Body"


def install(app: Flask) -> None:
    places = threading.BoundedSemaphore(UPLOADS_AT_ONCE)

    @app.before_request
    def take_a_place() -> Response | None:
        if request.mimetype in FORM_TYPES:
            request.max_content_length = FORM_BYTES
        elif route().any_size:  # the file goes to disk, and never into memory
            free = shutil.disk_usage(box().path.parent).free
            request.max_content_length = max(free, request.max_content_length or 0)
        size, most = request.content_length or 0, request.max_content_length or 0
        if size > most:
            abort(413)
        if UNSTORED in request.environ:
            raise request.environ[UNSTORED]
        # Only a device that has joined gets as far as having its body read.
        if PREVIEW in request.environ and "phone" in g and request.routing_exception is None:
            return Response(status=GO_ON, headers={LARGEST_BODY: str(most)})
        if size > SMALL_BYTES:
            if not places.acquire(blocking=False):
                raise Busy("The laptop is busy with other uploads. Send yours again in a few seconds.")
            g.uploading = True
        return None

    @app.teardown_request
    def give_it_back(_: BaseException | None) -> None:
        if g.pop("uploading", False):
            places.release()


def too_much() -> str:
    """Which limit a request is over, in words."""
    most = request.max_content_length or 0
    if request.mimetype in FORM_TYPES:
        return f"That form is too long. The limit is {FORM_BYTES // 10**6} MB of text."
    if (request.content_length or 0) <= most:
        fields, size = request.max_form_parts, FIELD_BYTES // 1000
        return f"That form is too long. The limit is {fields} fields or files, and {size} kB in a field."
    return f"That is too much to send. The limit is {most // 10**6} MB at once, and {photo_sizes.LIMIT}."
