"""The HTTP server: Uvicorn's protocol on a port that is free, which takes HTTP and HTTPS alike."""

import asyncio
import logging
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from wsgiref.types import WSGIApplication

from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from companion.errors import BadInput
from companion.server.http.bridge import Bridge
from companion.server.http.limits import SILENT_SECONDS

DEFAULT_PORT = 8063  # for the 63 parks; macOS keeps 5000 for AirPlay
PORTS_TRIED = 20
THREADS = 64  # each event stream, and each upload that has arrived, holds one: 40 and 16 at most
MOST_CONNECTIONS = 200  # macOS lets a process open 256 files
STOP_SECONDS = 1.5  # for requests under way to finish
TLS_HELLO = b"\x16"  # the first byte of every TLS connection, and of no HTTP request


class Listener:
    """A bound port. It is bound before the app exists, since the app shows its own address."""

    def __init__(self, host: str, port: int | None) -> None:
        """Bind `port`, or with None the first free one from the default up."""
        self._stopping, self._served = threading.Event(), threading.Lock()
        self._threads, self._state = ThreadPoolExecutor(THREADS, "request"), ServerState()
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        for candidate in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else [port]:
            with suppress(OSError, UnicodeError):
                self._socket = socket.create_server((host, candidate), family=family, dualstack_ipv6=both)
                self.port: int = self._socket.getsockname()[1]
                return
        raise BadInput(
            f"Cannot listen on {host}, port {DEFAULT_PORT if port is None else port}: the port is in use, "
            "or the address is not this computer's. Choose another with --port or --host."
        )

    def serve(self, app: WSGIApplication, tls: ssl.SSLContext | None = None) -> None:
        """Answer requests until `stop`. With `tls`, the port takes HTTPS as well as HTTP."""
        logging.getLogger("uvicorn.error").disabled = True  # a phone that drops off the Wi-Fi is no news
        bridge = Bridge(app, self._threads, self._stopping)
        config = Config(
            bridge, interface="asgi3", ws="none", log_config=None, access_log=False, proxy_headers=False
        )
        with self._served, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            if not self._stopping.is_set():
                runner.run(self._accept(config, tls))

    def stop(self) -> bool:
        """Free the port, and hang up on what does not end by itself. False if a request is still at work."""
        self._stopping.set()
        if self._served.acquire(timeout=2 * STOP_SECONDS):
            self._served.release()
        self._socket.close()
        (closing := threading.Thread(target=self._threads.shutdown, daemon=True)).start()
        closing.join(STOP_SECONDS / 3)
        return not closing.is_alive()

    async def _accept(self, config: Config, tls: ssl.SSLContext | None) -> None:
        loop, state = asyncio.get_running_loop(), self._state
        greeting: set[asyncio.Task[None]] = set()
        opened: list[socket.socket] = []

        def take() -> None:
            with suppress(OSError):
                connection, _ = self._socket.accept()
                opened[:] = [each for each in opened if each.fileno() >= 0] + [connection]
                greeting.add(task := loop.create_task(self._greet(connection, config, tls)))
                task.add_done_callback(greeting.discard)
                if len(opened) > MOST_CONNECTIONS:  # the oldest is the likeliest to have stalled
                    opened.pop(0).shutdown(socket.SHUT_RDWR)

        self._socket.setblocking(False)
        loop.add_reader(self._socket, take)
        while not self._stopping.is_set():
            await asyncio.sleep(0.05)
        loop.remove_reader(self._socket)
        if state.tasks:
            await asyncio.wait(state.tasks, timeout=STOP_SECONDS / 2)
        for each in list(state.connections):
            each.transport.abort()
        self._threads.shutdown(wait=False)

    async def _greet(self, connection: socket.socket, config: Config, tls: ssl.SSLContext | None) -> None:
        """No server takes both on one port by itself, and the walk-through of the warning needs that."""
        loop, spoken, handed_over = asyncio.get_running_loop(), asyncio.Event(), False
        loop.add_reader(number := connection.fileno(), spoken.set)
        try:
            # Every browser breaks off a handshake once, to show its warning.
            with suppress(OSError):
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
                # Or a body waits for its headers' acknowledgement. asyncio leaves such a socket as it is.
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                try:
                    await asyncio.wait_for(spoken.wait(), SILENT_SECONDS)
                finally:
                    loop.remove_reader(number)
                secure = connection.recv(1, socket.MSG_PEEK) == TLS_HELLO
                if tls or not secure:  # else a browser that tries HTTPS first falls back at once
                    handed_over = True
                    await loop.connect_accepted_socket(
                        lambda: H11Protocol(config, self._state, {}), connection, ssl=tls if secure else None
                    )
        finally:
            if not handed_over:
                connection.close()
