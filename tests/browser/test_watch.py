"""Watch mode in Chromium, whose fake camera shows a video of the table, over the real HTTPS server."""

import os
import socket
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin

import cv2
import numpy as np
import pytest
from accessible import assert_accessible
from companion.dataset.camera import View
from companion.dataset.design import SAMPLE
from companion.dataset.exposure import Exposure
from companion.training.boards.called import Evening
from companion.training.holders.strip import StripScene
from journeys import WIN
from playwright.sync_api import expect
from serving import open_queue, running

from companion.app.board import photo
from companion.app.table.watch import frames
from companion.readers.board import read_board
from companion.ten_days import parse_journey
from companion.vision.photos.decoding import decode

CARDS = list(parse_journey(WIN))
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "ignore_https_errors": True}
SIZE = (1280, 720)
FRAME_SECONDS = 0.15
# Notes each verdict that the table plays, and each wake lock. A headless browser has no screen to keep awake.
SPY = """
window.played = new Set();
new MutationObserver(() => {
  const showing = document.querySelector("[data-showing]")?.dataset.showing;
  if (showing) played.add(showing);
}).observe(document, { subtree: true, childList: true, attributes: true });
window.locks = [];
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  locks.push({ released: false, release() { this.released = true; } });
  return locks.at(-1);
};
"""


class Video:
    """A Y4M file of one frame, which Chromium reads again for every frame of its camera.

    The test writes the video into it frame by frame, so it can wait for a slow machine between scenes.
    """

    def __init__(self, path):
        self.path = path
        path.touch()

    def play(self, *pictures):
        for picture in pictures:
            height, width = picture.shape[:2]
            with self.path.open("r+b") as file:
                file.write(f"YUV4MPEG2 W{width:04} H{height:04} F10:1 Ip A1:1 C420jpeg\nFRAME\n".encode())
                file.write(cv2.cvtColor(np.ascontiguousarray(picture), cv2.COLOR_RGB2YUV_I420).tobytes())
            time.sleep(FRAME_SECONDS)


@pytest.fixture(scope="module")
def scene():
    """From the far side of the table, so upside down, with other cards on both sides of the strip."""
    return StripScene(SAMPLE, View(42, 192, 2, fill=0.88, distance=0.85, size=SIZE), seed=3)


@pytest.fixture
def video(tmp_path, scene):
    video = Video(tmp_path / "table.y4m")
    video.play(scene.frame())
    return video


@pytest.fixture
def tablet(launch, video):
    browser = launch("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={video.path}")
    page, errors = browser.new_context(**TABLET).new_page(), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.add_init_script(SPY)
    yield page
    browser.close()
    assert errors == []


def open_table(page, link):
    page.goto(link)
    page.goto(urljoin(link, "/table"))


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def says(page, text):
    expect(page.locator("#watch-status")).to_contain_text(text)


def mark(page, corners):
    """Tap the corners in no useful order, then the end that is nearer to day 1."""
    expect(page.locator("#marking-step")).to_contain_text("4 to go")
    box = page.locator("#marking-stage").bounding_box()
    spots = corners * (box["width"], box["height"]) + (box["x"], box["y"])
    for index in (2, 0, 3, 1):
        page.touchscreen.tap(*spots[index].tolist())
    expect(page.get_by_role("button", name="Start watching")).to_be_disabled()
    ends = page.get_by_role("button", name="Day 1?")
    expect(ends).to_have_count(2)
    min(ends.all(), key=lambda end: abs(end.bounding_box()["x"] - spots[0, 0])).tap()


def test_a_hand_lays_out_ten_cards_and_there_is_one_verdict(tablet, video, scene, real_reader, monkeypatch):
    received, decode = [], frames.decode
    monkeypatch.setattr(frames, "decode", lambda *given: received.append(decode(*given)) or received[-1])
    queue, page = open_queue(real_reader), tablet
    page.context.grant_permissions(["camera"])
    # A server that was given port 0 does not let its port be taken again at once.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with ExitStack() as server:
        app, link = server.enter_context(running(queue, port, https=True, sample=True))

        def verdicts():
            with app.extensions["companion"].box.reading() as db:
                return db.execute("SELECT count(*) FROM claims").fetchone()[0]

        def after(*pictures):
            with page.expect_response(lambda reply: reply.url.endswith("/frames") and reply.ok):
                video.play(*pictures)
            says(page, "have had their verdict")

        open_table(page, link)
        tap(page, "Watch the strip")
        tap(page, "Mark by hand")
        mark(page, scene.corners)
        assert_accessible(page)
        tap(page, "Start watching")
        says(page, "Watching: no cards The verdict comes")
        received.clear()  # until it is marked, the whole picture is searched

        for day in range(1, 10):
            video.play(scene.frame(CARDS[:day], day, reach=1))
        video.play(scene.frame(CARDS[:9]))
        says(page, "Watching: 9 cards The verdict comes")
        video.play(scene.frame(CARDS[:9], 10, reach=0.3), scene.frame(CARDS, 10, reach=1))
        says(page, "in the way")
        assert verdicts() == 0
        video.play(scene.frame(CARDS))
        expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "complete")
        expect(page.locator("#hand li")).to_contain_text(CARDS, ignore_case=True)
        says(page, "Watching: 10 cards These have had their verdict")
        expect(page.get_by_role("link", name="Watching: 10 cards")).to_be_in_viewport()
        assert_accessible(page)

        sent = len(received)
        video.play(*(scene.frame(CARDS) for _ in range(4)))
        page.wait_for_timeout(2000)
        assert len(received) == sent, "a still scene is sent once, whatever the sensor's noise"

        after(*(scene.frame(CARDS, day, reach=1.1) for day in (2, 4, 6, 8)), scene.frame(CARDS))
        after(scene.frame(CARDS, exposure=Exposure(brightness=0.6, warmth=0.15)))
        assert page.evaluate("played.size") == 1

        server.close()
        video.play(scene.frame(CARDS))
        says(page, "Cannot reach the laptop")
        server.enter_context(running(queue, port, https=True, sample=True))
        says(page, "have had their verdict")
        assert page.evaluate("played.size") == 1
        page.reload()
        says(page, "Watching: 10 cards These have had their verdict")
        assert verdicts() == 1

    strip = cv2.fillConvexPoly(np.zeros(SIZE[::-1], np.uint8), (scene.corners * SIZE).astype(np.int32), 1)
    outside = cv2.dilate(strip, np.ones((131, 131), np.uint8)) == 0  # the margin, and a block of JPEG
    assert outside.mean() > 0.5
    assert max(photo.pixels[outside].max() for photo in received) < 8, "only the strip leaves the tablet"


def test_with_no_marks_the_route_plays_on_the_live_board(tablet, video, real_reader, box):
    evening, page = Evening(3), tablet
    photo.store(box, read_board(decode(evening.called(2).case.jpeg), real_reader.cards.ocr))
    view = View(38, 0, 0, fill=0.95, distance=0.85, size=SIZE)
    video.play(evening.frame(view))
    page.context.grant_permissions(["camera"])
    with running(open_queue(real_reader), https=True) as (_, link):
        open_table(page, link)
        tap(page, "Watch the strip")
        says(page, "it will find them")
        video.play(evening.frame(view, evening.hand(2)[0]))
        expect(page.locator("#stage .rv-card")).to_have_count(10)
        expect(page.locator("#stage canvas.live-picture")).to_be_visible()
        expect(page.locator("#likely")).to_have_attribute("data-likely", "complete")
        opacity = "(c, at) => c.getContext('2d').getImageData(at * c.width, at * c.height, 1, 1).data[3]"
        live = page.locator("#stage canvas.live-picture")
        assert [live.evaluate(opacity, at) for at in (0.5, 0.02)] == [255, 0], (
            "what is off the board is not shown"
        )
        if folder := os.environ.get("BOARD_SHOTS"):
            expect(page.locator("#likely")).to_be_visible()
            page.screenshot(path=Path(folder) / "live.png")
        board = evening.frame(view, evening.hand(2)[0])
        holder = board.copy()
        holder[200:240, 560:650] = 255 - holder[200:240, 560:650]  # the top of one card
        for frame, shown in ((holder, 0), (board, 1), (np.roll(board, 20, axis=1), 0)):
            video.play(frame)
            expect(live).to_have_count(shown)


def test_marks_hold_for_one_view_and_the_screen_stays_awake(tablet, video, scene, real_reader):
    page, awake = tablet, "locks.filter((lock) => !lock.released).length"
    page.context.grant_permissions(["camera"])
    with running(open_queue(real_reader), https=True) as (_, link):
        open_table(page, link)
        tap(page, "Watch the strip")
        tap(page, "Mark by hand")
        tap(page, "Use the back camera")
        expect(page.get_by_role("button", name="Use the front camera")).to_be_visible()
        mark(page, scene.corners)
        tap(page, "Start watching")
        says(page, "Watching: no cards")
        assert page.evaluate(awake) == 1
        page.evaluate("locks.at(-1).release(); document.dispatchEvent(new Event('visibilitychange'))")
        assert page.evaluate(awake) == 1
        expect(page.locator("#sleepy")).to_be_hidden()

        tap(page, "Stop")
        assert page.evaluate("document.querySelector('#watch video').srcObject") is None

        # Chromium reads the size when a camera is opened, and a new page opens it anew.
        page.goto("about:blank")
        video.play(np.rot90(scene.frame()))
        page.goto(urljoin(link, "/table"))
        tap(page, "Watch the strip")
        says(page, "Turn this device back, or mark again")
        tap(page, "Mark by hand")
        expect(page.locator("#marking-step")).to_contain_text("4 to go")


def test_marks_made_at_once_on_the_other_camera_are_kept(tablet, scene, reader):
    page = tablet
    page.context.grant_permissions(["camera"])
    page.clock.install(time=0)
    with running(open_queue(reader), https=True) as (_, link):
        open_table(page, link)
        tap(page, "Watch the strip")
        tap(page, "Mark by hand")
        expect(page.locator("#marking-step")).to_contain_text("4 to go")
        # With its timers held, the dialog gets the taps before its next look at the camera.
        page.clock.pause_at(3600)
        tap(page, "Use the back camera")
        expect(page.get_by_role("button", name="Use the front camera")).to_be_visible()
        mark(page, scene.corners)
        page.clock.run_for(1000)
        assert page.locator("#marking-step").inner_text() == "Drag the corners until all ten days are inside."


def test_a_refused_camera_is_explained(tablet, reader):
    tablet.context.grant_permissions([])
    with running(open_queue(reader), https=True) as (_, link):
        open_table(tablet, link)
        tap(tablet, "Watch the strip")
        says(tablet, "not allowed to use the camera")
        expect(tablet.get_by_role("button", name="Watch the strip")).to_be_visible()


def test_plain_http_says_how_to_get_watch_mode(player):
    page = player.page
    page.goto(urljoin(page.url, "/table"))
    expect(page.locator("#watch").get_by_role("link")).to_contain_text("open this screen over HTTPS")
    expect(page.locator("#watch").get_by_role("button")).to_have_count(0)
