import json
import re

import pytest
from click.testing import CliRunner
from journeys import WIN
from serving import HOST, jpeg, new_app, open_queue
from werkzeug.routing import AnyConverter

from companion.app.table import join_link
from companion.cli import companion
from companion.server.http.guard import TOKEN_COOKIE, admission
from companion.server.http.invitation import Invitation


def example(name, converter):
    if isinstance(converter, AnyConverter):
        return min(converter.items)
    return "base.css" if name == "filename" else 1


def not_refused(phone, **options):
    """The endpoints that give this phone anything but a 403."""
    found = set()
    for rule in phone.client.application.url_map.iter_rules():
        url = rule.build({name: example(name, each) for name, each in rule._converters.items()})[1]
        for method in rule.methods:
            with phone.client.open(url, method=method, **options) as response:
                if response.status_code != 403:
                    found.add(rule.endpoint)
    return found


OPEN_TO_ALL = {"api.healthz", "static", "access.walk_through"}


def test_every_route_but_health_static_files_and_the_walk_through_needs_the_token(start):
    assert not_refused(start()[0]()) == OPEN_TO_ALL


@pytest.mark.parametrize("header", [{"Host": "elsewhere.test:8063"}, {"Origin": "http://elsewhere.test"}])
def test_every_route_refuses_another_sites_host_or_origin_even_with_the_token(start, header):
    new_phone, link = start()
    assert not_refused(new_phone().join(link), headers=header, query_string=link.partition("?")[2]) == set()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("192.168.1.5:8063", "[fd00::5]:8063", "localhost", f"{HOST.upper()}.:80")),
        *((host, 200) for host in ("kims-laptop:8063", "Kims-Laptop.local:8063", "kims-laptop.fritz.box")),
        *((host, 403) for host in ("kims-laptop.elsewhere.test", "192.168.1.5.elsewhere.test", "[", "a b")),
    ],
)
def test_the_host_is_an_address_or_a_name_of_the_laptop(reader, monkeypatch, host, status):
    monkeypatch.setattr("socket.gethostname", lambda: "Kims-Laptop.lan")
    client = new_app(open_queue(reader))[0].test_client()
    assert client.get("/healthz", environ_overrides={"HTTP_HOST": host}).status_code == status


def test_renewing_shuts_out_old_links_and_cookies_but_not_the_device_that_renewed(start, box):
    new_phone, link = start()
    host, guest = new_phone().join(link), new_phone().join(link)
    guest.photograph(WIN)
    assert host.post("/join/renew").status_code == 200
    assert host.get("/").status_code == 200
    assert not_refused(guest) == OPEN_TO_ALL
    assert "no longer works" in new_phone().get(link).json["error"]
    assert len(guest.join(Invitation.latest(box).links[0]).cards) == 10


def test_the_command_line_renews_under_a_running_server(start):
    new_phone, link = start()
    phone = new_phone().join(link)
    assert json.loads(CliRunner().invoke(companion, ["invite", "--json"]).stdout)["url"] == link
    assert phone.get("/").status_code == 200
    renewed = json.loads(CliRunner().invoke(companion, ["invite", "--renew", "--json"]).stdout)["url"]
    assert phone.get("/").status_code == 403
    phone.join(renewed)


def test_before_the_first_start_there_is_no_link_to_renew(companion_home):
    assert "companion serve" in str(CliRunner().invoke(companion, ["invite", "--renew"]).exception)
    assert not companion_home.exists()


@pytest.mark.parametrize(("peer", "stays"), [("192.168.1.77", False), ("127.0.0.1", True)])
def test_an_open_response_learns_that_its_device_was_shut_out(reader, box, peer, stays):
    app, link = new_app(open_queue(reader))
    with app.test_request_context(f"/?{link.partition('?')[2]}", environ_base={"REMOTE_ADDR": peer}):
        admitted = admission()
    assert admitted()
    join_link.renew(box)
    assert admitted() is stays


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
    client = new_app(open_queue(reader))[0].test_client()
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
