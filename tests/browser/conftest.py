"""Chromium at the size of a phone, on an insecure origin, against the real server and a new box."""

import os
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import HOST, ScriptedReader, jpeg, new_app, open_queue

from companion.server.http.listen import Listener

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}
OFFLINE = ("ERR_INTERNET_DISCONNECTED", "ERR_CONNECTION_REFUSED", "ERR_INCOMPLETE_CHUNKED_ENCODING")
PATIENCE_MS = 60_000


class Player:
    """Does everything by tapping, and counts the taps."""

    def __init__(self, page, folder):
        self.page, self.folder, self.taps, self.errors = page, folder, 0, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)

    def _note(self, message):
        refused = "responded with a status of 4" in message.text
        if message.type == "error" and not refused and not any(each in message.text for each in OFFLINE):
            self.errors.append(message.text)

    def tap(self, target):
        self.taps += 1
        target.tap()

    def unfold(self, text):
        """Open a first page's More, if `text` is folded away in it."""
        more = self.page.locator("details.more:not([open])", has=self.page.get_by_text(text, exact=True))
        if more.count():
            self.tap(more.locator("> summary"))

    def open_setting(self, name):
        self.go("Settings", "link")
        self.go(name, "link")

    def go(self, name, role="button", within=None):
        """Tap something that leads to another page."""
        self.unfold(name)
        with self.page.expect_navigation():
            self.tap((within or self.page).get_by_role(role, name=name, exact=True))

    def give(self, label, *files):
        """Tap a photo button, then the shutter or a file: two taps."""
        self.unfold(label)
        with self.page.expect_file_chooser() as chooser:
            self.tap(self.page.get_by_text(label, exact=True))
        self.taps += 1
        files = files or [jpeg((self.taps * 9, 0, 0))]
        paths = [self.folder / f"IMG_{number}.jpg" for number in range(len(files))]
        for path, content in zip(paths, files, strict=True):
            path.write_bytes(content)
        chooser.value.set_files(paths)

    def photograph(self, *files, label="Take a photo"):
        with self.page.expect_navigation():
            self.give(label, *files)

    def question(self, text):
        return self.page.locator(".question", has_text=text)

    def answer(self, question, label):
        self.tap(self.question(question).get_by_text(label, exact=True))

    def sees(self, headline):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(headline)


@pytest.fixture(scope="package")
def launch():
    """Starts Chromium, with any further flags."""
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
        if not found and not Path(own).exists():
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("No Chromium: install it, or run `playwright install chromium`.")
        # Only the made-up name and localhost resolve, so nothing can be fetched from anywhere else.
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
        expect.set_options(timeout=PATIENCE_MS)
        yield lambda *flags: playwright.chromium.launch(
            executable_path=found, args=[rules, "--no-proxy-server", *flags]
        )


@pytest.fixture(scope="package")
def browser(launch):
    with launch() as browser:
        yield browser


@pytest.fixture(scope="package")
def real_reader(browser):
    from companion.readers.hand.holder import HolderReader

    return HolderReader()


@pytest.fixture
def reader():
    return ScriptedReader()


@pytest.fixture
def join(browser, tmp_path):
    """Starts a server with this reader, and opens its join link."""
    started = []

    def join(reader, tableau_reader=None, **options):
        listener = Listener("127.0.0.1", 0)
        app, link = new_app(open_queue(reader), listener.port, tableau_reader=tableau_reader)
        thread = threading.Thread(target=listener.serve, args=[app])
        thread.start()
        context = browser.new_context(**PHONE | {"reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE_MS)
        player = Player(context.new_page(), tmp_path)
        started.append((listener, thread, context, player))
        player.link = link
        player.page.goto(link)
        assert player.page.evaluate("isSecureContext") is False
        return player

    yield join
    for listener, thread, context, _ in started:
        context.close()
        listener.stop()
        thread.join()
    assert [error for *_, player in started for error in player.errors] == []


@pytest.fixture
def player(join, reader):
    return join(reader)
