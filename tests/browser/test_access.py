"""Joining through the certificate's warning, and renewing the link."""

from contextlib import suppress

import pytest
from accessible import assert_accessible
from playwright.sync_api import Error, expect
from serving import open_queue, running

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile/15E148 Safari/604.1"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.0 Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 14; K) Chrome/140.0.0.0 Mobile Safari/537.36"
PHONE = {"viewport": {"width": 390, "height": 760}}


@pytest.fixture
def scanned(reader):
    with running(open_queue(reader), https=True) as (app, _):
        yield app.extensions["companion"].invitation.scanned


def test_the_steps_come_before_the_warning_and_lead_through_it_to_the_table(browser, scanned, capfd):
    with browser.new_context(user_agent=ANDROID, **PHONE) as context:
        page, plain = context.new_page(), []
        page.on("request", lambda request: plain.extend([request.url] * request.url.startswith("http:")))
        page.goto(scanned)
        expect(page.locator("details[open]")).to_contain_text("Proceed to")
        expect(page.get_by_role("link", name="Continue")).to_be_in_viewport()
        assert_accessible(page)
        with suppress(Error):
            page.get_by_role("link", name="Continue").click()
        page.get_by_role("button", name="Advanced").click()
        page.get_by_text("Proceed to").click()
        expect(page.get_by_text("Take a photo")).to_be_visible()
        assert page.evaluate("isSecureContext && 'mediaDevices' in navigator && 'wakeLock' in navigator")
        assert plain and not [url for url in plain if scanned.partition("#")[2] in url.partition("#")[0]]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("agent", "touches", "device"), [(IPHONE, 5, "ios"), (IPAD, 5, "ios"), (IPAD, 0, "safari")]
)
def test_the_steps_for_this_device_come_first(browser, scanned, agent, touches, device):
    with browser.new_context(user_agent=agent) as context:
        context.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{value: {touches}}})")
        page = context.new_page()
        page.goto(scanned)
        expect(page.locator("details:first-child[open]")).to_have_id(device)


def test_renewing_on_the_page_keeps_this_phone_in_and_sends_the_other_to_the_new_code(browser, reader):
    with (
        running(open_queue(reader)) as (_, link),
        browser.new_context(**PHONE) as one,
        browser.new_context() as two,
    ):
        host, guest = one.new_page(), two.new_page()
        for page in (host, guest):
            page.goto(link)
        host.goto(f"{host.url}join")
        host.get_by_role("button", name="Renew the link").click()
        expect(host.get_by_role("heading", level=1)).to_have_text("A new join link")
        expect(guest.get_by_text("no longer works")).to_be_visible()
        for page in (host, guest):
            assert_accessible(page)
        assert guest.goto(host.locator(".link").inner_text()).ok
