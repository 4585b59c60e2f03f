"""A double tap counts once, and the next tap counts too."""

import time
from contextlib import suppress

import pytest
from journeys import BROKEN, WIN
from outlining import PlacingReader
from playwright.sync_api import TimeoutError as Unanswered
from playwright.sync_api import expect
from serving import jpeg
from taught import picture

from companion.app.teaching import lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.box.table import on_table
from companion.box.teaching import examples
from companion.box.teaching.examples import Example

LATE = 349  # this second touch is held up until the page has changed, however slow the machine
GAPS_MS = (30, 150, 350, LATE)
TABLET = {"viewport": {"width": 1180, "height": 820}, "is_mobile": False}


def double_tap(player, name, gap_ms, role="button"):
    """Two touches on one spot, whatever is there by the second. Gives a growing list of what is posted.

    Each touch bears its time, as a touch screen's does, so a busy machine does not stretch the gap.
    """
    page, posted = player.page, []
    target = page.get_by_role(role, name=name, exact=True) if role else page.get_by_text(name, exact=True)
    target.tap(trial=True)
    target.evaluate("control => control.dataset.touched = ''")
    place = target.bounding_box()
    finger = {"x": place["x"] + place["width"] / 2, "y": place["y"] + place["height"] / 2}
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    screen, start = page.context.new_cdp_session(page), time.time()
    for at in (start, start + gap_ms / 1000):
        time.sleep(max(0, at - time.time()))
        if gap_ms == LATE and at > start:
            expect(page.locator("[data-touched]")).to_have_count(0)
            page.wait_for_load_state()
        for kind, points, late in (("touchStart", [finger], 0), ("touchEnd", [], 0.01)):
            touch = {"type": kind, "touchPoints": points, "timestamp": at + late}
            with suppress(Unanswered):  # a touch that falls as its page is left may never be acknowledged
                screen.send("Input.dispatchTouchEvent", touch, timeout=10_000)
    expect(page.locator("#shield")).to_have_count(0)
    return posted


def open_page(player, path):
    player.page.goto(player.page.url.rstrip("/") + path)


@pytest.mark.parametrize("gap", GAPS_MS)
def test_a_solo_hazard_does_not_answer_the_question_that_follows(player, gap):
    player.go("Death Valley", role="link")
    player.go("Play solo")
    assert len(double_tap(player, "Face up: Flood", gap)) == 1
    player.sees("Would that Flood card bust you?")
    player.go("No")
    expect(player.page.locator("#explorer")).to_contain_text("you 0")


@pytest.mark.parametrize("gap", GAPS_MS)
def test_entering_by_hand_takes_one_card_for_a_double_tap(player, gap):
    player.unfold("Enter by hand")
    assert len(double_tap(player, "Enter by hand", gap)) == 1
    player.sees("Where does it begin?")
    for card in ("Arches", "Acadia"):
        assert len(double_tap(player, card, gap)) == 1
    player.go("Badlands")
    player.go("Journey", role="link")
    expect(player.page.locator(".cards .name")).to_have_text(["Arches", "Acadia", "Badlands"])


@pytest.mark.parametrize("gap", GAPS_MS)
def test_teaching_confirms_no_photo_unseen(player, box, gap):
    for name in ("Zion", "Arches"):
        lessons.keep(box, TEN_DAYS, name, picture(name), [(Example(name), jpeg())] * 2, test=False)
    open_page(player, "/own/teach")
    assert double_tap(player, "Confirm 2 waiting photos", gap, role="link") == []
    double_tap(player, "All 2 are right", gap)
    assert [lesson.confirmed for lesson in examples.lessons(box, TEN_DAYS.key)] == [True, False]
    player.go("All 2 are right")
    assert all(lesson.confirmed for lesson in examples.lessons(box, TEN_DAYS.key))


@pytest.mark.parametrize("gap", GAPS_MS)
def test_the_coach_fills_one_day_and_undoes_one(player, gap):
    open_page(player, "/own/coach")
    player.go("Tap them in")
    player.go("Acadia")
    double_tap(player, "Arches", gap)
    player.sees("What is in day 3?")
    player.go("Your hand", role="link")
    double_tap(player, "Undo", gap)
    expect(player.page.locator(".cards .name")).to_have_text(["Acadia", *["Empty"] * 9])


@pytest.mark.parametrize("gap", GAPS_MS)
def test_a_switch_on_the_table_screen_turns_once(join, reader, box, gap):
    tablet = join(reader, **TABLET)
    tablet.go("Table screen", role="link")
    switch = tablet.page.get_by_role("switch")
    posted = double_tap(tablet, "Allow the coach", gap, role="switch")
    expect(switch).not_to_be_checked()
    assert not on_table.coach_allowed(box)
    switch.tap()
    expect(switch).to_be_checked()
    assert len(posted) == 2


@pytest.mark.parametrize("gap", GAPS_MS)
def test_a_fold_opens_once_and_a_link_leads_to_one_page(player, reader, gap):
    reader.sees(BROKEN)
    player.photograph()
    assert double_tap(player, "Day 7: Channel Islands", gap, role="link") == []
    player.sees("Channel Islands")
    player.page.goto(player.page.url.split("/own/")[0])
    player.go("Enter by hand")
    double_tap(player, "Type all ten at once", 350 if gap == LATE else gap, role=None)
    expect(player.page.get_by_role("textbox")).to_be_visible()


def test_a_refused_form_leaves_the_page_usable(player):
    player.go("Enter by hand")
    player.tap(player.page.get_by_text("Type all ten at once"))
    assert len(double_tap(player, "Check the journey", 120)) == 1
    expect(player.page.get_by_role("alert")).to_be_visible()
    player.page.get_by_role("textbox").fill(WIN)
    player.go("Check the journey")
    player.sees("Journey complete!")


def test_a_form_that_the_browser_posts_itself_leads_to_a_page(join, reader):
    player = join(reader, java_script_enabled=False)
    player.go("Enter by hand")
    player.sees("Where does it begin?")
    player.tap(player.page.get_by_text("Type all ten at once"))
    player.go("Check the journey")
    player.sees("Trail closed")


def test_a_double_tap_on_a_photo_begins_an_outline_and_saves_none(join):
    """The first tap shortens the photo, which puts Save the outline under the finger."""
    (reader := PlacingReader()).misses = [3]
    reader.sees(WIN)
    page = (player := join(reader)).page
    player.photograph(jpeg("tan", (900, 1400)))
    player.go("Fix outlines", "link")
    photo = page.get_by_role("group", name="Photo 1")
    photo.tap(trial=True)
    place, screen, start = photo.bounding_box(), page.context.new_cdp_session(page), time.time()
    finger = {"x": place["x"] + place["width"] / 2, "y": place["y"] + 0.93 * place["height"]}
    for at in (start, start + 0.15):
        for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
    player.tap(page.get_by_role("button", name="Cancel"))
    expect(page.locator(".outline")).to_have_count(9)
