"""The HTTP server: cheroot, on a port that is free."""

import ssl
import threading
from contextlib import suppress
from wsgiref.types import WSGIApplication

from companion.errors import BadInput
from companion.server.connections import Server

DEFAULT_PORT = 8063  # for the 63 parks; macOS keeps 5000 for AirPlay
PORTS_TRIED = 20
# Each event stream and each upload holds one. With 40 and 16 of those, pages still load.
THREADS = 64
SILENT_SECONDS = 60  # a phone on weak Wi-Fi may pause this long in an upload
LARGEST_HEADERS_BYTES = 64_000
KEPT_CONNECTIONS = 200  # idle ones cost no thread; Windows can watch 512 sockets at most
STOP_SECONDS = 1.5  # for requests under way to finish
STOPPING = "companion.stopping"
"""In every request's environment: a `threading.Event` that is set when the server is told to stop."""


class Listener:
    """A bound port. It is bound before the app exists, since the app shows its own address."""

    def __init__(self, host: str, port: int | None) -> None:
        """Bind `port`, or with None the first free one from the default up."""
        self._stopping = threading.Event()
        for candidate in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else [port]:
            self._server = Server((host, candidate), THREADS, SILENT_SECONDS)
            self._server.max_request_header_size = LARGEST_HEADERS_BYTES
            self._server.keep_alive_conn_limit = KEPT_CONNECTIONS
            # The workers take after the thread that starts them, and daemons cannot hold up the exit.
            (binding := threading.Thread(target=self._bind, daemon=True)).start()
            binding.join()
            if self._server.ready:
                self.port = int(self._server.bind_addr[1])
                return
        raise BadInput(
            f"Cannot listen on {host}, port {DEFAULT_PORT if port is None else port}: the port is in use, "
            "or the address is not this computer's. Choose another with --port or --host."
        )

    def serve(self, app: WSGIApplication, tls: ssl.SSLContext | None = None) -> None:
        """Answer requests until `stop`. With `tls`, the port takes HTTPS as well as HTTP."""
        self._server.tls = tls
        self._server.wsgi_app = lambda environ, respond: app({**environ, STOPPING: self._stopping}, respond)
        self._server.serve()

    def stop(self) -> bool:
        """Free the port, and hang up on what does not end by itself. False if a request is still at work."""
        self._stopping.set()
        (closing := threading.Thread(target=self._server.stop, daemon=True)).start()
        closing.join(STOP_SECONDS)
        self._server.hang_up()
        return not closing.is_alive()

    def _bind(self) -> None:
        with suppress(OSError, UnicodeError):
            self._server.prepare()
