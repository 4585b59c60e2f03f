"""The one camera button and its viewfinder, with the real readers on synthetic photos."""

import io

import numpy as np
import pytest
from companion.dataset.sample import PHOTOS as HANDS
from companion.dataset.valley import PHOTOS as TABLES
from PIL import Image
from playwright.sync_api import expect
from serving import open_queue, running

from companion.readers.tableau import TableauReader

from .conftest import PHONE, Player
from .test_first_page import look
from .test_watch import Video


def test_a_photo_leads_to_the_game_that_it_shows_whichever_is_chosen(join, real_reader):
    player = join(real_reader, TableauReader(real_reader.cards))
    player.photograph(TABLES["one-player"].read_bytes())
    expect(player.page.locator(".totals b")).to_have_text(["13"])
    player.go("Death Valley", "link")
    player.photograph(HANDS["win"].read_bytes())
    assert "/own/claims/" in player.page.url


@pytest.fixture
def frame():
    with Image.open(io.BytesIO(HANDS["win"].read_bytes())) as photo:
        return np.array(photo.resize((1600, round(800 * photo.height / photo.width) * 2)))


def test_the_viewfinder_counts_the_cards_and_shoots_when_all_ten_are_there(
    launch, real_reader, frame, tmp_path
):
    video, part = Video(tmp_path / "hand.y4m"), frame.copy()
    part[:, 1000:] = part[0, 0]
    video.play(part)
    flags = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={video.path}")
    with launch(*flags) as browser, running(open_queue(real_reader), https=True, sample=True) as (_, link):
        context = browser.new_context(**PHONE, ignore_https_errors=True, permissions=["camera"])
        player = Player(page := context.new_page(), tmp_path)
        page.goto(link)
        camera = page.get_by_text("Take a photo")
        player.tap(camera)
        with page.expect_file_chooser():
            player.tap(page.get_by_role("button", name="Camera app"))
        player.tap(camera)
        status = page.get_by_role("dialog").get_by_role("status")
        expect(status).to_contain_text(" of 10")
        assert 0 < page.locator("#viewfinder polygon").count() < 10
        look(player, "viewfinder")
        video.play(frame)
        player.sees("Journey complete!")
        assert player.errors == []
        context.close()
