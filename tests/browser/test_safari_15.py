"""Chromium with what Safari 15.0 to 15.3 lack taken away."""

import re
from pathlib import Path

import pytest
from journeys import WIN
from playwright.sync_api import expect
from valley import seen

from companion.readers.tableau.seen import SeenRows

from .test_evening import TABLET, press, room  # noqa: F401
from .test_stage import offers, shoot

# ruff: noqa: F811
STATIC = Path(__file__).parents[2] / "web" / "static"
LACKING_SCRIPT = """
for (const name of ["show", "showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
delete Array.prototype.at;
delete window.structuredClone;
delete AbortSignal.timeout;
delete SubmitEvent.prototype.submitter;
"""
LACKING_STYLE = re.compile(r"(?<=:)(has|focus-visible)\b|(?<=\d)dvh")
UNKNOWN_ELEMENT = "dialog { all: unset; }"


def as_safari_15(route):
    style = (STATIC / route.request.url.split("/static/")[1]).read_text("utf-8")
    first = UNKNOWN_ELEMENT if route.request.url.endswith("/fonts.css") else ""
    route.fulfill(content_type="text/css", body=first + LACKING_STYLE.sub("unknown", style))


@pytest.fixture
def old_ipad(room):
    def old_ipad(name=None, **options):
        device = room.device(**TABLET | options)
        device.page.add_init_script(LACKING_SCRIPT)
        device.page.route("**/*.css", as_safari_15)
        device.page.reload()
        if name:
            device.page.get_by_label("Your name").fill(name)
            device.go("Join")
        return device

    return old_ipad


def test_a_reveal_plays_on_the_table_screen_and_over_a_players_page(old_ipad, reader):
    tablet, ann = old_ipad(reduced_motion="no-preference"), old_ipad("Ann")
    tablet.go("Table screen", role="link")
    expect(tablet.page.locator("#marking")).to_be_hidden()
    reader.sees(WIN)
    ann.photograph()
    press(ann, "Show the table")
    expect(tablet.page.locator(".caption")).to_contain_text("Day")
    expect(ann.page.get_by_role("button", name="Back to my page")).to_be_in_viewport(ratio=1)
    assert ann.page.locator("#audience").bounding_box() == {"x": 0, "y": 0, **TABLET["viewport"]}
    shoot(ann, "old-audience")
    press(ann, "Back to my page")
    expect(ann.page.locator("#audience")).to_have_count(0)
    expect(ann.page.locator("#reveal")).to_have_css(
        "position", "static"
    )  # in one column it would cover the rest
    tablet.sees("Ann wins!")
    offers(tablet, "New game")


def test_the_chosen_hazard_is_marked(old_ipad, room):
    ann = old_ipad()
    ann.go("Death Valley", role="link")
    room.tableaux.players = [SeenRows((seen("Salt Pan", "flood", 2),))]
    ann.photograph()
    ann.go("Approve")
    ann.page.goto(ann.page.url.split("/valley")[0] + "/valley/cards")
    with ann.page.expect_navigation():
        ann.tap(ann.page.get_by_role("link", name="Salt Pan").first)
    expect(ann.page.locator("[name=hazard]:checked + *")).not_to_have_css("box-shadow", "none")
    expect(ann.page.locator("[name=hazard]:not(:checked) + *").first).to_have_css("box-shadow", "none")
    shoot(ann, "old-hazard")
