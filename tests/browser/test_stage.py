"""The reveal on the tablet and on every phone."""

import os
from pathlib import Path

from accessible import assert_accessible
from journeys import WIN
from playwright.sync_api import expect
from valley import seen

from companion.readers.tableau.seen import SeenRows

from .test_evening import ANNS_SECRET, BENS_FALSE_CLAIM, press, room, show_the_table  # noqa: F401

# ruff: noqa: F811
WAYS_UP = ({"width": 820, "height": 1180}, {"width": 1180, "height": 820})
COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
"""


def shoot(device, name):
    if folder := os.environ.get("COMPANION_SCREENSHOTS"):
        device.page.screenshot(path=Path(folder) / f"stage-{name}-{device.page.viewport_size['width']}.png")


def each_way_up(tablet, name):
    for size in WAYS_UP:
        tablet.page.set_viewport_size(size)
        yield size
        shoot(tablet, name)


def offers(tablet, action):
    for _ in each_way_up(tablet, action):
        for name in (action, "Play on"):
            expect(tablet.page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)


def test_a_sealed_hand_plays_on_every_screen_before_any_has_the_verdict(room, reader):
    tablet, ann, ben = room.tablet(reduced_motion="no-preference"), room.phone("Ann"), room.phone("Ben")
    ann.page.emulate_media(reduced_motion="no-preference")
    ben.tap(ben.page.get_by_text("Playing as Ben"))
    ben.page.get_by_label("Your name").fill("Benja")
    reader.sees(WIN.replace("Wind Cave", "?"), alternatives=("Wind Cave",))
    shoot(ann, "home")
    ann.photograph(label="Reveal to everyone")
    ann.sees("Check your cards")
    reader.sees(WIN)
    ann.go("Start", role="link")
    ann.photograph(label="Reveal to everyone")
    ann.sees("Ready to reveal")
    shoot(ann, "sealed")
    press(ann, "Reveal to everyone")

    expect(ann.page.locator(".caption")).to_contain_text("Day")
    assert "complete" not in (ann.page.content() + ann.page.title()).lower()
    expect(ann.page.get_by_text("Ann wins!")).to_be_hidden()
    shoot(ann, "playing")
    for size in each_way_up(tablet, "playing"):
        scene = tablet.page.locator("#stage").bounding_box()
        assert scene["width"] * scene["height"] > 0.6 * size["width"] * size["height"]
        assert tablet.page.locator("#joining:visible, #watch h2:visible, #banner:visible").count() == 0
    tablet.sees("Ann wins!")
    offers(tablet, "New game")
    expect(ben.page.get_by_text("Ann wins!")).to_be_visible()
    shoot(ben, "ended")
    assert ben.errors == []
    assert_accessible(ben.page)
    ben.errors.clear()  # axe copies a shadow root's styles inline, which the page's policy refuses
    ann.go("Back to my page")
    ann.sees("Journey complete!")

    press(tablet, "New game")
    expect(ben.page.get_by_role("dialog")).to_have_count(0)
    expect(ben.page.get_by_label("Your name")).to_have_value("Benja")
    for _ in each_way_up(tablet, "tally"):
        expect(tablet.page.locator(".tally li")).to_have_text(["Ann 1 of 1", "Ben 0 of 1"])


def test_the_next_action_is_in_view_and_accepts_nothing_unseen(room, reader):
    tablet, ann, ben = room.tablet(), room.phone("Ann"), room.phone("Ben")
    ben.go("Ask the coach", role="link")
    show_the_table(ann, reader, BENS_FALSE_CLAIM)
    tablet.sees("Journey broken")
    expect(ben.page.get_by_role("dialog").get_by_text("Journey broken")).to_be_visible()
    offers(tablet, "Replay")
    show_the_table(ann, reader, ANNS_SECRET.replace("?", "Dry Tortugas"))
    offers(tablet, "Read on")
    while tablet.page.get_by_role("button", name="Read on").is_visible():
        tablet.page.locator(".more").dispatch_event("click")
    expect(tablet.page.locator(".question").last).to_be_in_viewport()
    offers(tablet, "Accept these answers")
    ann.answer("Do Zion and Bryce Canyon", "Yes")
    ann.go("Accept these answers")
    offers(tablet, "Accept")


def test_the_evenings_first_hand_is_not_accepted_unseen_either(room, reader):
    tablet, ann = room.tablet(), room.phone("Ann")
    show_the_table(ann, reader, ANNS_SECRET.replace("?", "Dry Tortugas"))
    offers(tablet, "Read on")


def test_sound_is_muted_for_good_and_a_screen_that_may_sleep_says_so(room, reader):
    tablet, ann = room.tablet(), room.phone("Ann")
    expect(tablet.page.get_by_text("This screen may fall asleep")).to_be_visible()
    tablet.page.add_init_script(COUNT_NOTES)
    tablet.page.reload()
    tablet.tap(tablet.page.get_by_role("heading", level=1))
    expect(tablet.page.locator("#sound")).to_have_text("Sound on")
    show_the_table(ann, reader, BENS_FALSE_CLAIM)
    tablet.sees("Journey broken")
    assert tablet.page.evaluate("notes") > 0
    press(tablet, "Sound on")
    tablet.page.reload()
    press(tablet, "Replay")
    tablet.sees("Journey broken")
    expect(tablet.page.locator("#sound")).to_have_text("Sound off")
    assert tablet.page.evaluate("notes") == 0


def test_a_score_is_counted_card_by_card_and_the_winner_comes_last(room):
    tablet, ann = room.tablet(reduced_motion="no-preference"), room.phone("Ann")
    tablet.page.evaluate("""() => {
        window.counted = new Set();
        new MutationObserver(() => {
            const totals = [...document.querySelectorAll(".running")].map((each) => each.textContent);
            const verdictShows = document.querySelector("#banner").offsetHeight;
            if (totals.length && !verdictShows) counted.add(totals.join(":"));
        }).observe(document.body, { subtree: true, childList: true });
    }""")
    # Each card also gets a point for each flood in its Journey.
    rows = ((seen("A", "flood", 1), seen("C", "heat", 4)), (seen("B", "flood", 3),))
    room.tableaux.players = [SeenRows(row) for row in rows]
    ann.page.goto(room.link.split("?")[0] + "own/valley")
    ann.photograph()
    ann.go("Approve all")
    ann.go("Show the table")
    expect(tablet.page.locator(".running").last).to_have_text("4")
    shoot(tablet, "counting")
    tablet.sees("Ann wins!")
    assert tablet.page.evaluate("[...counted]") == ["0:0", "2:0", "2:4", "7:4"]
    for _ in each_way_up(tablet, "counted"):
        expect(tablet.page.get_by_role("button", name="Clear the table")).to_be_in_viewport(ratio=1)
