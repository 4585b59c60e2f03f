"""With the real reader, on synthetic photos of the sample cards."""

import pytest
from companion.dataset.staging import photograph
from journeys import WIN, judge
from PIL import Image
from playwright.sync_api import expect
from serving import FIVE_UNKNOWN

from companion.box import open_box


def test_on_a_new_box_a_photo_of_a_true_win_is_complete_from_true_answers(join, real_reader, box):
    assert len(judge(FIVE_UNKNOWN).questions) == 5
    player = join(real_reader, reduced_motion="no-preference")
    page = player.page
    player.photograph(photograph(FIVE_UNKNOWN.split(", ")).jpeg())
    player.sees("Not confirmed yet")
    expect(page.locator("#reveal svg.rv")).to_have_attribute("data-outcome", "unconfirmed")

    assert (
        page.locator(".question input:checked").evaluate_all("all => all.map(each => each.value)") == [""] * 5
    )

    # The player reads the answers off their board.
    board = open_box(sample=True).board()
    for question in judge(FIVE_UNKNOWN).questions:
        player.answer(
            question.text, next(each.label for each in question.options if board.allows(each.facts))
        )
    player.go("Accept these answers")

    player.sees("Journey complete!")
    assert player.taps <= 8
    assert len(box.history()) == 5
    expect(page.locator("#reveal svg.rv-playing")).to_be_in_viewport()
    expect(page.locator("#reveal svg.rv:not(.rv-playing)")).to_have_attribute("data-outcome", "complete")
    assert page.locator(".cards img").evaluate_all("all => all.filter(img => img.naturalWidth).length") == 10


@pytest.mark.parametrize(
    ("button", "headline"), [("A sample win", "Journey complete!"), ("A sample near miss", "Journey broken")]
)
def test_a_sample_is_offered_on_a_new_phones_first_page(join, real_reader, button, headline):
    player = join(real_reader)
    player.go(button)
    player.sees(headline)
    expect(player.page.get_by_text("Sample edition:")).to_be_in_viewport()
    with player.page.expect_download() as download:
        player.tap(player.page.get_by_role("link", name="Save the map"))
    with Image.open(download.value.path()) as saved:
        assert saved.format == "PNG"


def test_two_photos_of_five_make_one_journey_though_the_page_reloads_between(join, real_reader):
    cards = WIN.split(", ")
    player = join(real_reader)
    player.photograph(photograph(cards[:5]).jpeg())
    player.sees("5 cards so far")
    player.page.reload()
    player.photograph(photograph(cards[5:], first_day=6).jpeg(), label="Take days 6–10")
    names = [name.replace("pacific", "Pacific boat") for name in cards]
    expect(player.page.locator(".cards .name")).to_have_text(names, ignore_case=True)
