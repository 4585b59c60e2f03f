import re

import pytest
from journeys import WIN
from serving import HOST, jpeg, new_app, open_desk

from companion.server.guard import TOKEN_COOKIE

EXAMPLES = {
    "box": "own",
    "key": "123",
    "digest": "abc",
    "side": 0,
    "row": "journey",
    "column": 0,
    "name": "win",
    "number": 1,
    "filename": "base.css",
}


def test_every_route_but_health_and_static_files_needs_the_token(start):
    stranger = start()[0]()
    app = stranger.client.application
    open_to_all = set()
    for rule in app.url_map.iter_rules():
        url = rule.build({name: EXAMPLES[name] for name in rule.arguments})[1]
        for method in rule.methods:
            with stranger.client.open(url, method=method) as response:
                if response.status_code != 403:
                    open_to_all.add(rule.endpoint)
    assert open_to_all == {"api.healthz", "static"}


def test_a_stranger_is_told_to_scan_and_is_not_shown_the_token(start):
    new_phone, link = start()
    page = new_phone().get("/", headers={"Accept": "text/html"})
    assert page.status_code == 403
    assert "Scan the QR code" in page.text
    assert link.partition("token=")[2] not in page.text
    assert "Scan the QR code" in new_phone().upload("/api/check", jpeg()).json["error"]


@pytest.mark.parametrize("token", ["", "0" * 24, "ā"])
def test_a_wrong_token_does_not_join(start, token):
    phone = start()[0]()
    assert phone.get("/", query_string={"token": token}).status_code == 403
    assert phone.get("/").status_code == 403


def test_joining_takes_the_token_out_of_the_address_bar_and_hides_it_from_scripts(start):
    new_phone, link = start()
    phone = new_phone()
    assert phone.get(link).location == "/"
    cookie = phone.client.get_cookie(TOKEN_COOKIE, domain=HOST)
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    assert link in phone.get("/").text


def test_the_token_outlives_a_restart(start):
    assert start()[1] == start()[1]


def test_each_box_has_its_own_token(start, monkeypatch, tmp_path):
    first = start()[1]
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "another"))
    assert start()[1] != first


@pytest.mark.parametrize(
    ("peer", "host", "status"),
    [
        ("127.0.0.1", "localhost:8063", 200),
        ("127.0.0.1", "127.0.0.1:8063", 200),
        ("::1", "[::1]:8063", 200),
        ("::ffff:127.0.0.1", "localhost", 200),
        ("192.168.1.77", "localhost:8063", 403),
        ("127.0.0.1", "elsewhere.test:8063", 403),
        ("127.0.0.1", "localhost.elsewhere.test", 403),
    ],
)
def test_only_the_laptop_at_localhost_needs_no_token(reader, peer, host, status):
    client = new_app(open_desk(reader))[0].test_client()
    headers = {"Host": host, "X-Forwarded-For": "127.0.0.1"}
    assert client.get("/", headers=headers, environ_base={"REMOTE_ADDR": peer}).status_code == status


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        (f"http://{HOST}:8063", 200),
        (f"http://{HOST}:8064", 403),
        ("http://elsewhere.test", 403),
        ("null", 403),
    ],
)
def test_a_write_must_come_from_our_own_page(phone, origin, status):
    assert phone.post("/own/claims", headers={"Origin": origin}).status_code == status


def test_pages_allow_and_hold_nothing_inline_or_from_elsewhere(phone):
    phone.photograph(WIN)
    for url in ("/", phone.url, f"{phone.url}/days/1", "/own/answers"):
        response = phone.get(url)
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert set(re.findall(r"-src ([^;]+)", policy)) == {"'none'", "'self'"}
        assert not re.search(r'<style|\sstyle=|<script(?![^>]*src="/static/)|(src|href)="http', response.text)
        assert response.headers["Cache-Control"] == "no-store"
