"""The real server, on a port of its own."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from companion.dataset.sample import JOURNEYS, PHOTOS
from serving import HOST, new_app, open_desk
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.errors import BadInput
from companion.server import listen

PATIENCE = 120


@contextmanager
def serve(*options, **environment):
    command = [sys.executable, "-c", "from companion.cli import main; main()", "serve", *options]
    command += ["--host", "127.0.0.1", "--port", "0"]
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


def test_with_json_the_join_link_is_all_that_is_printed():
    with serve("--json") as process:
        assert json.loads(process.stdout.readline())["url"].startswith("http://127.0.0.1:")
        process.terminate()
        assert process.stdout.read() == b""


@pytest.fixture
def listener(reader):
    listener = listen.Listener("127.0.0.1", 0)
    app = new_app(open_desk(reader))[0]
    app.config["MAX_CONTENT_LENGTH"] = 1000
    thread = threading.Thread(target=listener.serve, args=[app])
    thread.start()
    yield listener
    listener.stop()
    thread.join()


def test_a_phone_that_is_still_sending_hears_why_it_is_refused(listener):
    headers = {"Host": "localhost", "Content-Type": "multipart/form-data; boundary=x"}
    status, _, reply = ask(listener.port, "POST", "/api/check", bytes(30_000_000), **headers)
    assert status == 413
    assert "limit" in json.loads(reply)["error"]


def test_a_busy_port_that_was_asked_for_is_bad_input(listener):
    with pytest.raises(BadInput, match=f"port {listener.port}: the port is in use"):
        listen.Listener("127.0.0.1", listener.port)


def test_a_busy_default_port_gives_way_to_the_next(listener, monkeypatch):
    monkeypatch.setattr(listen, "DEFAULT_PORT", listener.port)
    second = listen.Listener("127.0.0.1", None)
    second.stop()
    assert second.port > listener.port
