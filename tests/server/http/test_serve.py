"""The real server, on a port of its own."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from companion.dataset.sample import JOURNEYS, PHOTOS
from serving import HOST, new_app, open_queue
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.app.table import join_link
from companion.cli.serve import serve as serve_command
from companion.errors import BadInput
from companion.server.http import limits, listen
from companion.server.http.invitation import Invitation

PATIENCE = 120
# A background job hands an ignored SIGINT down to its children, and a terminal does not.
AS_IN_A_TERMINAL = """
import signal
from companion.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


@contextmanager
def serve(*options, **environment):
    command = [sys.executable, "-c", AS_IN_A_TERMINAL, "serve", *options]
    command += ["--host", "127.0.0.1", "--port", "0", "--name", HOST]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        try:
            yield process
        finally:
            process.terminate()


def ask(port, method, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request(method, path, body, {"Host": f"{HOST}:{port}", **headers})
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_a_client_that_opens_the_first_link_can_check_a_photo():
    with serve("--sample", PYTHONIOENCODING="cp1252") as process:
        link = urlsplit(re.search(r"http://\S+", process.stdout.readline().decode())[0])
        deadline = time.monotonic() + PATIENCE
        while (health := ask(link.port, "GET", "/healthz"))[0] != 200:
            assert b"loading" in health[2]
            assert time.monotonic() < deadline
            time.sleep(0.2)
        with PHOTOS["win"].open("rb") as file:
            boundary, body = encode_multipart({"photo": FileStorage(file, "win.jpg")})
        form = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
        assert ask(link.port, "POST", "/api/check", body, **form)[0] == 403

        cookies = ask(link.port, "GET", f"/?{link.query}")[1].get_all("Set-Cookie")
        kept = "; ".join(cookie.partition(";")[0] for cookie in cookies)
        status, _, reply = ask(link.port, "POST", "/api/check", body, Cookie=kept, **form)
        assert status == 200
        assert tuple(day["card"] for day in json.loads(reply)["days"]) == JOURNEYS["win"]
        process.terminate()
        assert b"##############" in process.stdout.read()  # the top of a QR code's corner


def test_with_json_the_join_link_is_all_that_is_printed(capfd):
    with serve("--json") as process:
        assert json.loads(process.stdout.readline())["url"].startswith(f"http://{HOST}:")
        process.terminate()
        assert process.stdout.read() == b""
    assert capfd.readouterr().err == ""


def test_with_https_the_first_url_is_the_join_link_and_the_terminal_follows_a_renewal(box):
    with serve("--https") as process:
        links = (found[0] for line in process.stdout if (found := re.search(rb"https?://\S+", line)))
        assert next(links).decode() == Invitation.latest(box).links[0]
        assert next(links).decode() == Invitation.latest(box).scanned
        assert next(links).startswith(b"https://127.0.0.1:")
        token = join_link.renew(box)
        assert re.fullmatch(rf"https://{HOST}:\d+/\?token={token}", next(links).decode())


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process there")
def test_ctrl_c_stops_the_server_quietly_whatever_is_open(capfd):
    with serve("--json") as process, ExitStack() as sockets:
        port = urlsplit(json.loads(process.stdout.readline())["url"]).port
        upload = "POST /api/check HTTP/1.1\r\nContent-Length: 9999"
        for said in (upload, "GET /events HTTP/1.1"):
            stalled = sockets.enter_context(socket.create_connection(("127.0.0.1", port)))
            stalled.sendall(f"{said}\r\nHost: localhost\r\n\r\n".encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
        process.send_signal(signal.SIGINT)
        assert process.wait(limits.SILENT_SECONDS / 2) == 0
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("option", ["--host", "--name"])
@pytest.mark.parametrize("typed", ["http://192.168.1.5", "192.168.1.5:8063", "", "a b"])
def test_a_host_that_is_neither_a_name_nor_an_address_is_bad_input(option, typed):
    assert f"{option} takes a name" in str(CliRunner().invoke(serve_command, [option, typed]).exception)


@pytest.fixture
def listener(reader):
    listener = listen.Listener("127.0.0.1", 0)
    app = new_app(open_queue(reader))[0]
    thread = threading.Thread(target=listener.serve, args=[app])
    thread.start()
    yield listener
    listener.stop()
    thread.join()


def test_a_busy_port_that_was_asked_for_is_bad_input(listener):
    with pytest.raises(BadInput, match=f"port {listener.port}: the port is in use"):
        listen.Listener("127.0.0.1", listener.port)


def test_a_busy_default_port_gives_way_to_the_next(listener, monkeypatch):
    monkeypatch.setattr(listen, "DEFAULT_PORT", listener.port)
    second = listen.Listener("127.0.0.1", None)
    second.stop()
    assert second.port > listener.port


def test_a_reply_waits_for_no_acknowledgement(listener):
    with closing(http.client.HTTPConnection("127.0.0.1", listener.port)) as client:
        client.request("GET", "/healthz")
        client.getresponse().read()
        (ours,) = (each.transport.get_extra_info("socket") for each in listener._state.connections)
        assert ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
