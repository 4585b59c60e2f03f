"""The first page, the settings, waiting, and a phone's other browser views."""

import os
import threading
from pathlib import Path

import pytest
from accessible import assert_accessible
from journeys import WIN
from playwright.sync_api import expect
from serving import jpeg

from companion.app import reader_queue

from .conftest import PHONE
from .test_evening import TABLET, press, room  # noqa: F401

# ruff: noqa: F811
SCREEN = {"width": 390, "height": 844}
CONTROLS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .filter((each) => each.checkVisibility()).map((each) => each.outerHTML)"""


def look(device, name):
    assert_accessible(device.page)
    if folder := os.environ.get("COMPANION_SCREENSHOTS"):
        for scheme in ("dark", "light"):
            device.page.emulate_media(color_scheme=scheme)
            device.page.screenshot(path=Path(folder) / f"first-{name}-{scheme}.png")


def assert_one_screen(phone, name):
    page = phone.page
    page.set_viewport_size(SCREEN)
    page.evaluate("document.fonts.ready")
    assert 5 <= len(page.evaluate(CONTROLS)) <= 8
    assert page.evaluate("document.documentElement.scrollHeight") <= SCREEN["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= SCREEN["width"]
    look(phone, name)


def test_a_new_phone_gets_one_screen_for_each_game_and_one_page_of_settings(player):
    assert_one_screen(player, "new")
    player.unfold("A sample win")
    look(player, "more")
    player.go("Death Valley", "link")
    assert_one_screen(player, "valley")
    player.go("Settings", "link")
    look(player, "settings")
    links = player.page.locator("main a").evaluate_all("all => all.map((each) => each.href)")
    assert len(links) == 7 and all(player.page.goto(link).ok for link in links)


def test_a_player_in_company_gets_one_screen_without_samples_or_hints(room, reader):
    ann, _ = room.phone("Ann"), room.phone("Ben")
    served = ann.page.locator(".hint, .sample")
    expect(served).to_have_count(3)
    expect(ann.page.get_by_text("Reveal to everyone")).to_be_visible()
    assert_one_screen(ann, "joined")
    reader.sees(WIN)
    for _ in range(3):
        ann.photograph()
        ann.go("Start", "link")
    expect(served).to_have_count(0)
    expect(ann.page.locator(".recent li")).to_have_count(3)
    assert_one_screen(ann, "company")
    code = ann.page.get_by_role("img", name="QR code of the join link")
    expect(code).to_be_hidden()
    ann.tap(ann.page.get_by_text("Invite", exact=True))
    expect(code).to_be_in_viewport()
    look(ann, "invite")


def test_a_tablet_is_asked_once_whether_it_is_the_table_screen(room):
    tablet = room.device(**TABLET)
    question = tablet.page.get_by_role("heading", name="Is this the table screen?")
    expect(question).to_be_in_viewport()
    look(tablet, "tablet")
    press(tablet, "No, I play on it")
    tablet.page.reload()
    expect(question).to_be_hidden()
    tablet.page.goto(f"http://localhost:{room.port}/")
    expect(tablet.page.get_by_role("img", name="QR code of the join link")).to_be_in_viewport()
    look(tablet, "laptop")


def test_a_cancelled_photo_leaves_no_hand(player, reader, box, monkeypatch):
    reader.sees(WIN)
    read, reading = reader.read, threading.Event()

    def until_cancelled(*given):
        reading.set()
        reader_queue.SENDER_GONE.get().wait(30)
        return read(*given)

    with monkeypatch.context() as patch:
        patch.setattr(reader, "read", until_cancelled)
        player.give("Take a photo", jpeg())
        expect(player.page.get_by_text("Reading your cards")).to_be_visible()
        expect(player.page.get_by_role("progressbar")).to_be_visible()
        expect(player.page.get_by_role("button", name="Cancel")).to_be_visible()
        look(player, "waiting")
        assert reading.wait(30)
        press(player, "Cancel")
        expect(player.page.locator("#working")).to_be_hidden()
        expect(player.page.get_by_role("alert")).to_be_hidden()
    player.photograph(jpeg())
    with box.reading() as db:
        assert db.execute("SELECT count(*) FROM claims").fetchone()[0] == 1


@pytest.fixture
def view(room):
    """Opens an address in a new browser view, of the phone with this number on the Wi-Fi."""
    tapped = room.app.wsgi_app
    room.app.wsgi_app = lambda environ, start: tapped(
        environ | {"REMOTE_ADDR": f"192.168.1.{environ['HTTP_X_PHONE']}"}, start
    )

    def view(number, url=None):
        device = room.device(**PHONE, extra_http_headers={"X-Phone": str(number)})
        if url:
            device.page.context.clear_cookies()
            device.page.goto(url)
        return device

    return view


def test_a_seat_follows_its_phone_to_another_browser_view_and_to_no_other_phone(view, reader):
    scanner = view(7)
    scanner.page.get_by_label("Your name").fill("Ann")
    scanner.go("Join")
    reader.sees(WIN)
    scanner.photograph()
    hand = scanner.page.url
    scanner.go("Start", "link")
    scanner.page.wait_for_url("**/?seat=*")
    root = scanner.page.url.partition("/?")[0]
    manifest = scanner.page.context.new_cdp_session(scanner.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    app = scanner.page.evaluate("text => JSON.parse(text)", manifest["data"])

    for address in (scanner.page.url, root + app["start_url"]):
        same = view(7, address)
        same.go("Yes, I am Ann", "link")
        expect(same.page.get_by_text("Playing as Ann")).to_be_visible()
        assert same.page.goto(hand).ok
        assert not view(8, address).page.goto(hand).ok
    for icon in app["icons"]:
        assert scanner.page.evaluate("src => fetch(src).then((reply) => reply.ok)", icon["src"])

    behind_one_extender = view(7, scanner.page.url)
    behind_one_extender.go("No, I am another player", "link")
    expect(behind_one_extender.page.get_by_label("Your name")).to_be_visible()
    assert not behind_one_extender.page.goto(hand).ok
    assert not view(7, scanner.page.url).page.goto(hand).ok

    scanned_again = view(7)
    expect(scanned_again.page.get_by_label("Your name")).to_have_value("Ann")
    assert not scanned_again.page.goto(hand).ok
    assert not view(7, f"{root}/?seat={'0' * 32}").page.goto(hand).ok
