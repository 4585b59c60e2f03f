"""Runs the Flask app under an asynchronous server, so that only work holds a thread and waiting holds none.

The usual bridges give a request its thread before its body has come, or keep the body in memory.
"""

import asyncio
import contextvars
import io
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ
from werkzeug.test import run_wsgi_app

from companion.app.reader_queue import SENDER_GONE
from companion.server.http.limits import GO_ON, LARGEST_BODY, PREVIEW, SILENT_SECONDS, UNSTORED

STOPPING = "companion.stopping"
"""In every request's environment: a `threading.Event` that is set when the server is told to stop."""
IN_MEMORY_BYTES = 1 << 18

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Bridge:
    """An ASGI application."""

    def __init__(self, app: WSGIApplication, threads: Executor, stopping: threading.Event) -> None:
        self._app, self._threads, self._stopping = app, threads, stopping

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        environ: dict[str, Any] = {**build_environ(scope, io.BytesIO()), STOPPING: self._stopping}  # type: ignore[arg-type]
        if environ.get("CONTENT_LENGTH", "0") == "0" and "HTTP_TRANSFER_ENCODING" not in environ:
            await self._answer(environ, receive, send)
        # The app judges the headers first, so that a stranger's upload, or too large a one, is never stored.
        elif most := await self._answer(environ | {PREVIEW: True}, None, send):
            with SpooledTemporaryFile(IN_MEMORY_BYTES) as body, suppress(TimeoutError, EOFError):
                try:
                    environ["CONTENT_LENGTH"] = str(await _received(receive, body, most))
                except OSError as error:
                    if isinstance(error, TimeoutError):
                        raise
                    environ[UNSTORED] = error
                environ.pop("HTTP_TRANSFER_ENCODING", None)
                await self._answer(environ | {"wsgi.input": body}, receive, send)

    async def _answer(self, environ: dict[str, Any], receive: Receive | None, send: Send) -> int:
        """Sends the app's response; but of a preview that passes, gives how long the body may be."""
        loop, context = asyncio.get_running_loop(), contextvars.copy_context()

        def work(function: Callable[..., Any], *arguments: object) -> Awaitable[Any]:
            return loop.run_in_executor(self._threads, context.run, function, *arguments)

        gone, sender_gone = asyncio.ensure_future(_departure(receive)), threading.Event()
        gone.add_done_callback(lambda _: sender_gone.set())
        context.run(SENDER_GONE.set, sender_gone)
        chunks = None
        try:
            chunks, status, headers = await work(run_wsgi_app, self._app, environ)
            if (code := int(status[:3])) == GO_ON:
                return int(headers[LARGEST_BODY])
            listed = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
            await send({"type": "http.response.start", "status": code, "headers": listed})
            pieces: Iterator[bytes] = iter(chunks)
            while not gone.done() and (piece := await work(next, pieces, None)) is not None:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body"})
            return 0
        finally:
            gone.cancel()
            with suppress(RuntimeError):  # the server has stopped
                await work(getattr(chunks, "close", lambda: None))


async def _received(receive: Receive, body: IO[bytes], most: int) -> int:
    """Fills `body` and gives its length, which is over `most` if it was cut short for that."""
    more = True
    while more and body.tell() <= most:
        message = await asyncio.wait_for(receive(), SILENT_SECONDS)
        if message["type"] == "http.disconnect":
            raise EOFError
        body.write(message["body"])
        more = message["more_body"]
    length = body.tell()
    body.seek(0)
    return length


async def _departure(receive: Receive | None) -> None:
    while receive is None or (await receive())["type"] != "http.disconnect":
        await asyncio.sleep(0 if receive else SILENT_SECONDS)
