import re

import cv2
import numpy as np
import pytest
from serving import HOST

from companion.server.http import address, qr
from companion.server.http.address import origin, ranked
from companion.server.http.invitation import Invitation

LINK = "http://192.168.100.200:8063/?token=0123456789abcdef01234567"
PAGES_WITH_A_CODE = ("/", "/join", "/table")


def scan(dark):
    image = np.where(np.array(dark), 0, 255).astype(np.uint8).repeat(8, 0).repeat(8, 1)
    # OpenCV's older detector misses about one valid code in seventy, and the tokens are random.
    return cv2.QRCodeDetectorAruco().detectAndDecode(image)[0]


@pytest.mark.parametrize(
    "other",
    [
        ("docker0", "172.17.0.1"),
        ("utun3", "10.8.0.2"),
        ("tailscale0", "100.101.1.2"),
        ("virbr0", "192.168.122.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1"),
        ("Ethernet", "169.254.3.4"),
    ],
)
def test_the_home_network_comes_first_and_the_others_are_listed(other):
    assert ranked([("lo", "127.0.0.1"), other, ("wlan0", "10.0.0.23")]) == ["10.0.0.23", other[1]]


@pytest.mark.parametrize(
    ("host", "found", "hosts", "advice"),
    [
        ("0.0.0.0", ["192.168.1.5", "10.8.0.2"], ["192.168.1.5", "10.8.0.2"], "firewall"),
        ("10.8.0.2", ["192.168.1.5", "10.8.0.2"], ["10.8.0.2"], "firewall"),
        ("127.0.0.1", ["192.168.1.5"], ["127.0.0.1"], "Only this laptop"),
        ("0.0.0.0", [], ["127.0.0.1"], "no network"),
    ],
)
def test_the_join_link_names_an_address_that_is_listened_on(box, monkeypatch, host, found, hosts, advice):
    monkeypatch.setattr("companion.server.http.address.lan_addresses", lambda: found)
    invitation = Invitation.to(box, host, 8063)
    assert invitation.links == tuple(f"http://{each}:8063/?token={invitation.token}" for each in hosts)
    assert advice in invitation.advice


def test_a_name_that_is_given_goes_in_the_code_ahead_of_the_addresses(box, monkeypatch):
    monkeypatch.setattr("companion.server.http.address.lan_addresses", lambda: ["192.168.1.5", "10.8.0.2"])
    assert Invitation.to(box, "0.0.0.0", 8063, name="10.8.0.2").hosts == ("10.8.0.2", "192.168.1.5")


@pytest.mark.parametrize("tunnel", ["nordlynx", "proton0", "a name that is new"])
@pytest.mark.parametrize("wifi", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_the_wifi_comes_before_a_tunnel_on_a_likelier_network(tunnel, wifi):
    assert address.ranked([(tunnel, "192.168.7.2"), (wifi, "10.0.0.5")])[0] == "10.0.0.5"


def test_the_terminals_code_uses_only_colours_that_every_windows_console_has():
    for encoding in ("utf-8", "cp437", "cp1252"):
        codes = re.findall(r"\x1b\[([\d;]*)m", qr.for_terminal(LINK, encoding, colour=True))
        assert codes and set(";".join(codes).split(";")) <= {"0", "1", "30", "40", "47", "107"}


def test_an_ipv6_address_is_bracketed():
    assert origin("http", "::1", 80) == "http://[::1]:80"


def test_the_terminals_code_scans():
    lines = qr.for_terminal(LINK, "utf-8", colour=False).splitlines()
    assert scan([[each in half for each in line] for line in lines for half in ("▀█", "▄█")]) == LINK


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_the_code_scans_on_a_console_without_block_characters(encoding):
    lines = qr.for_terminal(LINK, encoding, colour=True).encode(encoding).decode().splitlines()
    runs = [re.findall(r"(\d+)m( +)", line) for line in lines]
    assert scan(np.pad([[code == "40" for code, run in row for _ in run[::2]] for row in runs], 2)) == LINK
    plain = qr.for_terminal(LINK, encoding, colour=False).encode(encoding).decode().splitlines()
    assert scan([[each == "#" for each in line[::2]] for line in plain]) == LINK


def scanned_on(page):
    side, path = re.search(r'class="qr" viewBox="0 0 (\d+).*? d="([^"]+)"', page).groups()
    dark = np.zeros((int(side), int(side)), bool)
    for x, y in re.findall(r"M(\d+),(\d+)", path):
        dark[int(y), int(x)] = True
    return scan(dark)


@pytest.mark.parametrize("url", PAGES_WITH_A_CODE)
def test_a_pages_code_scans_as_the_join_link_before_and_after_a_renewal(start, box, url):
    new_phone, link = start()
    phone = new_phone().join(link)
    assert scanned_on(phone.get(url).text) == link
    assert "firewall" in phone.get(url).text
    phone.post("/join/renew")
    assert scanned_on(phone.get(url).text) == Invitation.latest(box).links[0] != link


@pytest.mark.parametrize("url", PAGES_WITH_A_CODE)
def test_with_https_the_code_leads_to_the_walk_through_and_keeps_the_token_off_the_network(start, url):
    new_phone, link = start(https=True)
    page = new_phone().get(url, base_url="http://localhost", environ_base={"REMOTE_ADDR": "127.0.0.1"}).text
    assert scanned_on(page) == f"http://{HOST}:8063/https#{link.partition('token=')[2]}"
