"""Plays an evening with the sample cards against the real server, and saves the guide's pictures."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.dataset.sample import PHOTOS
from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "guide" / "pictures"
# Not localhost, which the server takes for the laptop's own browser.
HOST = "laptop.local"
PHONE: ViewportSize = {"width": 390, "height": 844}
TABLET: ViewportSize = {"width": 1180, "height": 820}


@contextmanager
def server(*flags: str) -> Iterator[str]:
    """Serves a new box on loopback, and gives its join link."""
    command = [sys.executable, "-m", "companion", "serve", "--json", "--host", "127.0.0.1", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [*command, "--name", HOST, *flags],
            env=os.environ | {"COMPANION_HOME": home},
            stdout=subprocess.PIPE,
        ) as process,
    ):
        try:
            assert process.stdout
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()


@contextmanager
def device(browser: Browser, link: str, size: ViewportSize) -> Iterator[Page]:
    with browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(link)
        yield page


def tap(page: Page, label: str) -> None:
    page.wait_for_timeout(700)  # a new page takes no tap for half a second
    page.get_by_text(label, exact=True).locator("visible=true").first.tap()


def send(page: Page, label: str, photo: Path) -> None:
    with page.expect_navigation():
        page.locator("label", has_text=label).locator("input").first.set_input_files(photo)


def join(page: Page, name: str) -> None:
    page.get_by_label("Your name").fill(name)
    tap(page, "Join")
    page.get_by_text(f"Playing as {name}").wait_for()


def save(page: Page, name: str) -> None:
    page.wait_for_timeout(1000)
    Image.open(io.BytesIO(page.screenshot())).save(PICTURES / f"{name}.webp", quality=85)


def evening(browser: Browser, link: str) -> None:
    with (
        device(browser, link, TABLET) as tablet,
        device(browser, link, PHONE) as ann,
        device(browser, link, PHONE) as ben,
    ):
        tap(tablet, "Table screen")
        join(ben, "Ben")
        join(ann, "Ann")
        save(ann, "first-page")

        send(ben, "Take a photo", PHOTOS["near-miss"])
        save(ben, "broken")
        with ben.expect_navigation():
            tap(ben, "Ask the coach")
        save(ben, "coach")

        send(ann, "Reveal to everyone", PHOTOS["win"])
        save(ann, "ready")
        tap(ann, "Reveal to everyone")
        tablet.get_by_role("heading", name="Ann wins!").wait_for()
        save(tablet, "table")


def alone(browser: Browser, link: str) -> None:
    with device(browser, link, PHONE) as phone:
        send(phone, "Take a photo", PHOTOS["near-miss"])
        save(phone, "checklist")

        phone.goto(link)
        tap(phone, "Death Valley")
        tap(phone, "Try a sample, and more")
        with phone.expect_navigation(url="**/sample/**"):
            tap(phone, "A sample tableau")
        save(phone, "death-valley")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"],
        )
        with server("--sample") as sample_link:
            evening(chromium, sample_link)
        with server() as new_link:
            alone(chromium, new_link)
