"""Too much, or too much at once, against the real server."""

import errno
import json
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection, IncompleteRead
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from flask import Response
from serving import jpeg, open_queue, running
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.server.http import limits, listen
from companion.server.http.callers import JOINED

PATIENCE = limits.SILENT_SECONDS / 2  # less than the server would wait for a body
FORM = {"Content-Type": "multipart/form-data; boundary=x"}
UPLOAD = encode_multipart({"photo": FileStorage(BytesIO(jpeg() + bytes(200_000)), "a.jpg")}, "x")[1]


@pytest.fixture
def server(reader):
    with running(open_queue(reader)) as (app, link), ExitStack() as connections:

        def send(method, path, body=None, **headers):
            connection = HTTPConnection("127.0.0.1", urlsplit(link).port, timeout=PATIENCE)
            connections.enter_context(closing(connection)).request(method, path, body, headers)
            return connection

        yield app, send


def refusal(connection):
    response = connection.getresponse()
    return response.status, json.loads(response.read())["error"]


@pytest.mark.parametrize("size", [300 * 10**6, 10**12])
def test_too_large_an_upload_is_refused_before_any_of_it_is_sent(server, size):
    status, words = refusal(server[1]("POST", "/api/check", **FORM, **{"Content-Length": size}))
    assert (status, "100 MB" in words) == (413, True)


def test_a_stranger_is_refused_before_any_of_the_upload_is_sent(server):
    headers = {"Host": "192.168.1.5", "Content-Length": 10**7}
    assert refusal(server[1]("POST", "/api/check", **FORM, **headers))[0] == 403


@pytest.mark.parametrize("chunked", [False, True])
def test_a_phone_that_is_still_sending_hears_why_it_is_refused(server, chunked):
    app, send = server
    app.config["MAX_CONTENT_LENGTH"] = 10**6
    pieces = [UPLOAD[:1000], *[bytes(10**6)] * 30]
    status, words = refusal(send("POST", "/api/check", iter(pieces) if chunked else b"".join(pieces), **FORM))
    assert (status, "limit" in words) == (413, True)


def test_an_upload_of_unstated_length_is_read(server):
    assert (
        server[1]("POST", "/api/check", iter([UPLOAD[:999], UPLOAD[999:]]), **FORM).getresponse().status
        == 200
    )


@pytest.mark.parametrize("kind", limits.FORM_TYPES)
def test_a_form_without_a_file_has_a_small_limit(server, kind):
    headers = {"Content-Type": kind, "Content-Length": limits.FORM_BYTES + 1}
    assert refusal(server[1]("POST", "/own/claims", **headers))[0] == 413


def test_a_long_form_is_not_blamed_on_photos(phone):
    for fields in ({"days": "x" * (limits.FIELD_BYTES + 1)}, {str(number): "" for number in range(200)}):
        response = phone.post("/players", data=fields, content_type="multipart/form-data")
        assert (response.status_code, "form is too long" in response.json["error"]) == (413, True)


def test_slow_senders_hold_neither_a_thread_nor_a_place(server, capfd):
    _, send = server
    begun = {**FORM, "Content-Length": len(UPLOAD)}
    slow = [send("POST", "/api/check", UPLOAD[:999], **begun) for _ in range(listen.THREADS + 10)]
    for connection in [send("GET", "/healthz") for _ in range(listen.THREADS + 10)]:
        connection.getresponse().read()
        connection.sock.sendall(b"GET / HTTP/1.1\r\nHo")
    assert send("POST", "/api/check", UPLOAD, **FORM).getresponse().status == 200
    slow[0].send(UPLOAD[999:])
    assert slow[0].getresponse().status == 200
    assert capfd.readouterr().err == ""


def test_stalled_connections_make_room_for_a_new_one(server, monkeypatch):
    monkeypatch.setattr(listen, "MOST_CONNECTIONS", 3)
    oldest, *_ = (server[1]("POST", "/api/check", b"-", **FORM, **{"Content-Length": 99}) for _ in range(3))
    assert server[1]("GET", "/healthz").getresponse().status == 200
    with pytest.raises(ConnectionError):
        oldest.getresponse()


def test_one_upload_too_many_is_refused_while_pages_load_and_places_come_back(server):
    app, send = server
    entered, go_on = threading.Semaphore(0), threading.Event()
    app.add_url_rule(
        "/slow",
        view_func=lambda: entered.release() or str(go_on.wait(PATIENCE)),
        methods=["POST"],
        who=JOINED,
    )
    busy = [send("POST", "/slow", UPLOAD, **FORM) for _ in range(limits.UPLOADS_AT_ONCE)]
    assert all(entered.acquire(timeout=PATIENCE) for _ in busy)
    status, words = refusal(send("POST", "/api/check", UPLOAD, **FORM))
    assert (status, "again in a few seconds" in words) == (429, True)
    assert send("POST", "/own/claims").getresponse().status == 200
    go_on.set()
    assert [each.getresponse().read() for each in busy] == [b"True"] * len(busy)
    assert send("POST", "/api/check", UPLOAD, **FORM).getresponse().status == 200


def test_open_streams_starve_no_upload_and_do_not_keep_the_server_from_stopping(reader):
    never = threading.Event()

    def stream():
        yield b":\n\n"
        never.wait()

    with ExitStack() as connections:
        connections.callback(never.set)
        with running(open_queue(reader)) as (app, link):
            app.add_url_rule("/deaf", view_func=lambda: Response(stream()), who=JOINED)

            def send(*arguments):
                connection = HTTPConnection("127.0.0.1", urlsplit(link).port, timeout=PATIENCE)
                connections.enter_context(closing(connection)).request(*arguments)
                return connection

            streams = [send("GET", "/deaf").getresponse() for _ in range(40)]
            uploads = [send("POST", "/api/check", UPLOAD, FORM) for _ in range(4)]
            assert [each.getresponse().status for each in uploads] == [200] * 4
        for each in streams:
            with pytest.raises(IncompleteRead):
                each.read()


@pytest.mark.parametrize(("number", "status"), [(errno.ENOSPC, 413), (errno.EIO, 500)])
def test_a_full_disk_is_named(phone, monkeypatch, number, status):
    def fail(*_, **__):
        raise OSError(number, "")

    monkeypatch.setattr("werkzeug.wrappers.request.default_stream_factory", fail)
    response = phone.upload("/api/check", jpeg())
    assert (response.status_code, "disk is full" in response.json["error"]) == (status, status == 413)
