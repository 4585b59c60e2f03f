"""The HTTP server: cheroot, on a port that is free."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot import wsgi

from companion.errors import BadInput

DEFAULT_PORT = 8063  # for the 63 parks; macOS keeps 5000 for AirPlay
PORTS_TRIED = 20
# Well above the photos that may wait for the reader, so that pages still load while they do.
THREADS = 24
SILENT_SECONDS = 60  # a phone on weak Wi-Fi may pause this long in an upload
# Past this a request is cut off. Up to it, an upload that is too large gets its refusal in words.
LARGEST_REQUEST_BYTES = 2_000_000_000
LARGEST_HEADERS_BYTES = 64_000


class Listener:
    """A bound port. It is bound before the app exists, since the app shows its own address."""

    def __init__(self, host: str, port: int | None) -> None:
        """Bind `port`, or with None the first free one from the default up."""
        for candidate in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else [port]:
            self._server = wsgi.Server(
                (host, candidate), None, numthreads=THREADS, request_queue_size=128, timeout=SILENT_SECONDS
            )
            self._server.max_request_body_size = LARGEST_REQUEST_BYTES
            self._server.max_request_header_size = LARGEST_HEADERS_BYTES
            try:
                self._server.prepare()
            except (OSError, UnicodeError):
                continue
            self.port = int(self._server.bind_addr[1])
            return
        raise BadInput(
            f"Cannot listen on {host}, port {DEFAULT_PORT if port is None else port}: the port is in use, "
            "or the address is not this computer's. Choose another with --port or --host."
        )

    def serve(self, app: WSGIApplication) -> None:
        """Answer requests until `stop`."""
        self._server.wsgi_app = _hearing_out(app)
        self._server.serve()

    def stop(self) -> None:
        self._server.stop()


def _hearing_out(app: WSGIApplication) -> WSGIApplication:
    """Discard the unread rest of a refused upload, a piece at a time.

    Left to itself cheroot reads it into memory whole or, on a 413, hangs up before the phone sees why.
    """

    def hear_out(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = app(environ, start_response)
        while environ["wsgi.input"].read(1 << 16):
            pass
        return response

    return hear_out
