"""What we change in cheroot's connections: HTTP and HTTPS on one port, and refusals that arrive."""

import socket
import ssl
import threading
from contextlib import suppress
from time import monotonic
from typing import Any
from weakref import WeakSet

from cheroot import server, wsgi
from cheroot.connections import ConnectionManager
from cheroot.makefile import MakeFile

TLS_HELLO = b"\x16"  # the first byte of every TLS connection, and of no HTTP request
PIECE_BYTES = 1 << 16
HEARING_OUT_SECONDS = 120
# cheroot holds one chunk of a chunked request in memory, however large the sender says that it is.
LARGEST_CHUNKED_BYTES = 250_000_000


class _Request(server.HTTPRequest):
    """A refusal goes out at once, and the rest of the upload is then discarded a piece at a time.

    Left to itself cheroot first reads the rest into memory or, on a 413, hangs up before the phone sees why.
    """

    def send_headers(self) -> None:
        if self._unread() > PIECE_BYTES:
            self.close_connection = True
        super().send_headers()

    def respond(self) -> None:
        super().respond()
        left, deadline = self._unread(), monotonic() + HEARING_OUT_SECONDS
        with suppress(OSError):
            while left > 0 and monotonic() < deadline and (piece := self.conn.rfile.read1(PIECE_BYTES)):
                left -= len(piece)

    def _unread(self) -> int:
        if isinstance(self.rfile, server.ChunkedRFile):
            return 0 if self.rfile.closed else LARGEST_CHUNKED_BYTES
        return int(getattr(self.rfile, "remaining", 0))


class _Gateway(wsgi.Gateway_10):
    def get_environ(self) -> dict[str, Any]:  # type: ignore[override]
        if isinstance(self.req.rfile, server.ChunkedRFile):
            self.req.rfile.maxlen = LARGEST_CHUNKED_BYTES
        scheme = "https" if isinstance(self.req.conn.socket, ssl.SSLSocket) else "http"
        return {**super().get_environ(), "wsgi.url_scheme": scheme}  # type: ignore[no-untyped-call]


class _Connection(server.HTTPConnection):
    """Until a request begins it holds no thread, so a silent or stalled browser keeps nobody waiting.

    cheroot's own TLS shakes hands on the one thread that accepts connections.
    """

    RequestHandlerClass = _Request
    server: "Server"
    _begun = False

    def communicate(self) -> bool:
        """True to be called again when more has arrived, and False to be closed."""
        if not self._begun:
            try:
                self._begin()
            except (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
                return True
            except OSError:  # every browser hangs up like this once, to show its warning
                return False
            if isinstance(self.socket, ssl.SSLSocket):
                return True
        return bool(super().communicate())  # type: ignore[no-untyped-call]

    def _begin(self) -> None:
        self.server.note(self)
        self.socket.setblocking(False)
        if not isinstance(self.socket, ssl.SSLSocket) and self.socket.recv(1, socket.MSG_PEEK) == TLS_HELLO:
            if self.server.tls is None:
                raise ConnectionRefusedError  # browsers that try HTTPS first then fall back at once
            self.socket = self.server.tls.wrap_socket(self.socket, True, do_handshake_on_connect=False)
            self.rfile = MakeFile(self.socket, "rb", self.rbufsize)
            self.wfile = MakeFile(self.socket, "wb", self.wbufsize)
        if isinstance(self.socket, ssl.SSLSocket):
            self.socket.do_handshake()
        self.socket.settimeout(self.server.timeout)
        self._begun = True

    def close(self) -> None:
        with suppress(OSError):
            super().close()


class Server(wsgi.Server):
    ConnectionClass = _Connection
    tls: ssl.SSLContext | None = None
    _connections: ConnectionManager

    def __init__(self, address: tuple[str, int], threads: int, silent_seconds: int) -> None:
        super().__init__(address, None, numthreads=threads, request_queue_size=128, timeout=silent_seconds)
        self.gateway = _Gateway
        self._open: WeakSet[_Connection] = WeakSet()
        self._noting = threading.Lock()

    def error_log(self, msg: str = "", level: int = 20, traceback: bool = False) -> None:
        """A phone that drops off the Wi-Fi is no news."""
        if not msg.startswith(("socket.error", "Got a connection error")):
            super().error_log(msg, level, traceback)

    def stop(self) -> None:
        """With its socket still open, cheroot would connect to it, which looks like a call to the network."""
        if self.ready:
            self._connections.stop()
            self.socket.close()
            self.socket = None
        super().stop()

    def note(self, connection: _Connection) -> None:
        with self._noting:
            self._open.add(connection)

    def hang_up(self) -> None:
        with self._noting:
            connections = list(self._open)
        for connection in connections:
            with suppress(OSError):
                socket.socket.shutdown(connection.socket, socket.SHUT_RDWR)  # beneath any TLS
