"""What phones and their networks do."""

import io
import random

import pytest
from journeys import BROKEN, WIN
from PIL import Image
from playwright.sync_api import expect
from serving import FIVE_UNKNOWN, jpeg

ORIENTATION = 0x0112
TOO_SMALL_TO_TAP = """() => [...document.querySelectorAll("a, button, label, select, summary")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.textContent)"""


def large_photo(format, size=(4000, 3000), **options):
    """Megapixels of noise, with a red band along the top."""
    image = Image.frombytes("L", (2000, 1500), random.Random(0).randbytes(3_000_000)).convert("RGB")
    image.paste("red", (0, 0, 2000, 200))
    file = io.BytesIO()
    image.resize(size).save(file, format, **options)
    return file.getvalue()


def test_the_camera_and_the_gallery_have_a_button_each(player, reader):
    expect(player.page.get_by_label("Take a photo")).to_have_attribute("capture", "environment")
    assert player.page.get_by_label("Choose a photo").get_attribute("capture") is None
    player.photograph(jpeg("red"), jpeg("blue"), label="Choose a photo")
    assert len(reader.given[0]) == 2


@pytest.mark.parametrize(("size", "sent"), [((4800, 3600), [4032, 3024]), ((4200, 4200), [3873, 3873])])
def test_a_large_photo_is_shrunk_to_under_16_megapixels_and_turned_once(player, reader, size, sent):
    exif = Image.Exif()
    exif[ORIENTATION] = 6  # a quarter turn clockwise, which takes the top to the right
    player.photograph(large_photo("JPEG", size, exif=exif, quality=95))
    photo = reader.given[0][0]
    assert [side * photo.scale for side in photo.pixels.shape[:2]] == pytest.approx(sent, abs=2)
    assert photo.pixels[500, -20].tolist() == pytest.approx([255, 0, 0], abs=10)


def test_a_photo_that_the_browser_cannot_open_is_sent_as_it_is(player, reader):
    player.photograph(large_photo("TIFF", compression="jpeg", quality=95))
    photo = reader.given[0][0]
    assert photo.pixels.shape[1] * photo.scale == 4000


def test_a_file_that_is_no_picture_gets_a_message_and_another_try(player):
    player.give("Choose a photo", b"Dear diary")
    expect(player.page.get_by_role("alert")).to_contain_text("is not a picture. Choose a JPEG")
    player.photograph(label="Choose a photo")
    player.sees("No cards could be read")
    expect(player.page.get_by_text("Take the photo again")).to_be_in_viewport()


def test_lost_wifi_gets_a_message_and_the_same_photo_can_be_sent_again(player, reader):
    reader.sees(WIN)
    player.page.context.set_offline(True)
    player.give("Take a photo", jpeg())
    expect(player.page.get_by_role("alert")).to_contain_text("Cannot reach the laptop")
    player.page.context.set_offline(False)
    player.photograph(jpeg())
    player.sees("Journey complete!")


def test_every_page_fits_a_narrow_phone_and_a_thumb(join, reader, box):
    player = join(reader, viewport={"width": 320, "height": 600}, is_mobile=False)
    page = player.page
    urls = [page.url]
    box.change("border:Arches|Zion", "no")
    for journey in (FIVE_UNKNOWN.replace("Zion", "Black Canyon of the Gunnison?"), "Zion", BROKEN):
        reader.sees(journey)
        page.goto(urls[0])
        player.photograph()
        urls += [page.url, f"{page.url}/days/1"]
    urls += [f"{urls[0]}own/answers", f"{urls[0]}own/challenge?fact=between:Arches|Zion"]
    for url in urls:
        assert page.goto(url).ok
        assert (url, page.evaluate("document.documentElement.scrollWidth")) == (url, 320)
        assert (url, page.evaluate(TOO_SMALL_TO_TAP)) == (url, [])


def test_a_browser_that_does_not_say_which_button_was_pressed_still_sends_it(player, box):
    player.page.add_init_script("delete SubmitEvent.prototype.submitter")
    player.page.goto(player.page.url.rstrip("/") + "/own/teach")
    expect(player.page.get_by_text("tap Keep").first).to_be_visible()
    player.page.goto(player.page.url.removesuffix("own/teach"))
    player.go("Enter by hand")
    player.go("Zion")
    assert player.page.url.endswith("at=2")
