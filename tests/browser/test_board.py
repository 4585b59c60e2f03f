"""The board's pages on a phone and a tablet. BOARD_SHOTS names a folder for their screenshots."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from accessible import assert_accessible
from companion.training.boards.called import Evening
from journeys import days
from playwright.sync_api import expect
from sample_board import ScriptedBoard
from serving import FIVE_UNKNOWN

from companion.box import claims
from companion.box.board import board_picture
from companion.box.ten_days.hands import Hand, Slot
from companion.server.http.guard import PHONE_COOKIE
from companion.ten_days.regions import REGIONS

TABLET = {"viewport": {"width": 1180, "height": 820}}


def look(player, name):
    page = player.page
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("BOARD_SHOTS"):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            page.screenshot(
                path=Path(folder) / f"{name}-{page.viewport_size['width']}-{scheme}.png", full_page=True
            )


def open_board(player, path=""):
    player.page.goto(player.page.evaluate("location.origin") + f"/own/board{path}")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, *fingers):
    """Each finger is where it lands and where it lifts."""
    page.wait_for_load_state()
    expect(page.locator("#shield")).to_have_count(0)
    session = page.context.new_cdp_session(page)
    for step in range(6):
        points = [
            {"x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
            for (x, y), (to_x, to_y) in fingers
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


def saved(page):
    expect(page.locator(".desk")).not_to_have_attribute("aria-busy", "true")


def chip(page, name):
    return page.locator("#park").get_by_role("button", name=name)


def confirm_every_park(player):
    while (unconfirmed := player.page.locator("#list .tick[aria-pressed=false]")).count():
        player.tap(unconfirmed.first)
        saved(player.page)


def test_a_pin_moves_by_a_drag_a_tap_or_the_keys_and_a_pinch_moves_none(player, reader, monkeypatch, box):
    ScriptedBoard(monkeypatch, reader)
    page = player.page
    open_board(player)
    player.photograph(label="Photograph the board")
    zion = page.get_by_label("Pin of Zion")
    before, (x, y) = board_picture.get(box).pins, centre(zion)
    wide = centre(page.get_by_label("Pin of Acadia"))[0] - x
    assert wide > page.viewport_size["width"]  # it opens close to the pin that is a guess

    swipe(page, ((x, y), (x - 30, y)), ((x + 60, y), (x + 90, y)))
    assert centre(page.get_by_label("Pin of Acadia"))[0] - centre(zion)[0] == pytest.approx(2 * wide, rel=0.1)
    assert board_picture.get(box).pins == before

    x, y = centre(zion)
    swipe(page, ((x, y), (x + 39, y)))
    expect(page.locator("#guessed")).to_have_text("✓ Zion")
    saved(page)
    assert board_picture.get(box).pins["Zion"].x == pytest.approx(before["Zion"].x + 0.013, abs=0.002)

    page.get_by_label("Move any park’s pin").select_option("Arches")
    x, y = centre(page.get_by_label("Pin of Arches"))
    page.keyboard.press("ArrowRight")
    saved(page)
    assert board_picture.get(box).pins["Arches"].x == pytest.approx(before["Arches"].x + 0.004, abs=0.0002)
    page.touchscreen.tap(x, y + 60)
    saved(page)
    assert board_picture.get(box).pins["Arches"].y == pytest.approx(before["Arches"].y + 0.029, abs=0.002)
    player.tap(page.get_by_role("button", name="Put it back"))
    saved(page)
    assert board_picture.get(box).pins["Arches"].y == pytest.approx(before["Arches"].y, abs=0.0002)

    page.route("**/board/pins", lambda route: None)  # never answered
    page.touchscreen.tap(*centre(other := page.get_by_label("Pin of Mesa Verde")))
    expect(page.locator("#hint")).to_contain_text("Mesa Verde")
    expect(other).to_be_focused()
    saved(page)  # so no pin was moved

    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("button", name="The pins are right")).to_be_disabled()


def test_no_estimate_is_accepted_before_it_has_been_confirmed(player, box):
    page = player.page
    open_board(player, "/canyons")
    expect(page.get_by_text("Which colour is it on your board?")).to_be_visible()
    look(player, "first-colour")
    player.tap(page.locator("#accept button"))
    player.sees("Canyon country")
    expect(page.locator(".line.proposed").first).to_be_attached()
    assert box.board().answers == {}

    player.tap(page.locator("#list button", has_text="Zion ·"))
    switches = page.get_by_role("group", name="Parks that border").get_by_role("button")
    pressed = [each.get_attribute("aria-pressed") for each in switches.all()]
    assert pressed == sorted(pressed, reverse=True) and len(set(pressed)) == 2
    player.tap(chip(page, "All parks"))
    page.get_by_role("button", name="Right: Zion").dblclick()
    saved(page)
    player.go("Accept, with 8 left open")
    assert box.board().borders("Zion", "Bryce Canyon").holds
    assert box.board().borders("Arches", "Canyonlands").holds is None


@pytest.mark.parametrize("screen", [{}, TABLET], ids=["phone", "tablet"])
def test_with_no_photo_a_region_is_coloured_changed_resumed_accepted_and_undone(join, reader, box, screen):
    player = join(reader, **screen)
    page, parks = player.page, REGIONS["northwest"].parks
    open_board(player)
    look(player, "home-new")
    player.go("Fill in the map with no photo", "link")
    look(player, "colouring")
    words = ["Red", "Blue", "Green", "Yellow", "Purple", "Red"]
    for park, word in zip(parks, words, strict=True):
        player.sees(park)
        player.tap(page.get_by_role("group", name="Colour of").get_by_role("button", name=word))
    saved(page)
    look(player, "drawn-region")

    page.touchscreen.tap(*centre(page.locator(".pin[data-park='Crater Lake']")))
    player.tap(page.get_by_role("button", name="Crater Lake borders Mount Rainier"))
    expect(chip(page, "Mount Rainier")).to_have_attribute("aria-pressed", "false")
    saved(page)
    page.get_by_label("Another park that borders").select_option("Acadia")
    expect(chip(page, "Acadia")).to_have_attribute("aria-pressed", "true")
    player.tap(chip(page, "Acadia"))
    player.tap(chip(page, "Pacific"))
    expect(page.get_by_role("alert")).to_contain_text("The rulebook settles this")
    saved(page)
    expect(chip(page, "Pacific")).to_have_attribute("aria-pressed", "true")
    player.go("Your board", "link")
    assert box.board().answers == {}

    open_board(player, "/northwest")
    confirm_every_park(player)
    look(player, "confirmed")
    player.go("Accept this region")
    board = box.board()
    assert [board.colour(park).title() for park in parks] == words
    assert [
        board.borders("Crater Lake", other).holds for other in ("Mount Rainier", "Redwood", "Acadia")
    ] == [
        False,
        True,
        False,
    ]
    player.tap(chip(page, "All parks"))
    player.go("Undo The Northwest")
    player.sees("The Northwest")
    assert box.board().answers == {}


def test_one_photo_and_one_tap_give_the_verdict_and_the_doubts_then_give_the_whole_map(
    join, real_reader, box
):
    player, called = join(real_reader), Evening(3).called(10)
    page = player.page
    player.photograph(called.case.jpeg)
    expect(page.locator("#likely")).to_contain_text("Likely complete")
    look(player, "evidence")
    crop = page.locator(".clear .crops").first
    crop.scroll_into_view_if_needed()
    small, (x, y) = crop.bounding_box()["width"], centre(crop)
    for _ in range(2):  # a double tap enlarges it, and changes no answer
        page.touchscreen.tap(x, y)
    assert crop.bounding_box()["width"] > 2 * small
    expect(page.locator(".clear summary").first).to_be_hidden()  # it would belie a changed answer
    look(player, "evidence-enlarged")
    for answer, shown in (("No", False), ("Yes", True)):
        player.tap(page.locator(".clear").first.get_by_text(answer, exact=True))
        expect(page.locator("#likely")).to_be_visible(visible=shown)
        expect(page.get_by_text("One tap settles it")).to_be_visible(visible=shown)
    photographed = player.taps
    player.go("Accept these answers")
    player.sees("Journey complete!")
    assert player.taps == photographed + 1
    expect(page.locator("#reveal .rv-card")).to_have_count(10)
    look(player, "won")

    open_board(player, "/canyons")
    look(player, "region")
    open_board(player, "/corners")
    x, y = centre(corner := page.get_by_label("North-west corner"))
    swipe(page, ((x, y), (x + 24, y + 18)))
    assert centre(corner) == pytest.approx((x + 24, y + 18), abs=1.5)
    look(player, "corners")
    open_board(player, "/pins")
    look(player, "pins")
    player.go("The pins are right")
    look(player, "doubt")
    with page.expect_navigation():
        player.tap(page.locator(".answers button").last)
    player.go("Leave the rest", "link")
    player.go("Ready to play")
    look(player, "home-done")
    page.goto(page.evaluate("location.origin") + f"/own/claims/{claim(box, page)}")
    expect(page.locator("#reveal image")).to_be_visible()
    assert len(box.from_photo()) > 500


@pytest.mark.parametrize("quarters", range(4))
def test_the_corners_are_dragged_with_north_up_however_the_photo_lay(
    player, reader, monkeypatch, box, quarters
):
    ScriptedBoard(monkeypatch, reader)
    page, corners = player.page, np.roll([(0.1, 0.2), (0.7, 0.2), (0.7, 0.9), (0.1, 0.9)], quarters, axis=0)
    open_board(player)
    player.photograph(label="Photograph the board")
    with box.transaction():
        box.write("UPDATE board_original SET corners = ?", json.dumps(corners.tolist()))
    open_board(player, "/corners")
    west, east = (centre(page.get_by_label(f"North-{side} corner")) for side in ("west", "east"))
    assert west[0] < east[0]
    assert west[1] == pytest.approx(east[1])
    on_the_photo = """(image, [x, y]) => {
        const at = new DOMPoint(x, y).matrixTransform(image.getScreenCTM().inverse());
        return [at.x / image.width.baseVal.value, at.y / image.height.baseVal.value];
    }"""
    assert page.locator("#corners image").evaluate(on_the_photo, west) == pytest.approx(corners[0], abs=0.01)
    sent = page.locator("[name=corners]").input_value()
    assert list(map(float, sent.split(","))) == pytest.approx(corners.ravel())


def test_a_crops_pairs_fit_a_tablet_and_going_back_ticks_no_other_pair(player, reader, monkeypatch, box):
    scripted, page = ScriptedBoard(monkeypatch, reader), player.page
    scripted.guessed = set()
    alaska = ("Gates of the Arctic", "Katmai", "Kenai Fjords", "Kobuk Valley", "Lake Clark")
    scripted.borders |= {("Denali", park): 0.3 for park in alaska}
    scripted.borders |= {("Bryce Canyon", "Zion"): 0.6, ("Arches", "Zion"): 0.3}
    page.set_viewport_size(TABLET["viewport"])
    open_board(player)
    player.photograph(label="Photograph the board")
    expect(page.get_by_role("link", name="Leave the rest")).to_be_in_viewport(ratio=1)
    look(player, "pairs")
    player.go("None touches")
    player.tap(page.locator(".answers label", has_text="Arches"))
    player.go("Answers", "link")
    player.tap(page.get_by_role("button", name="Undo").first)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    page.go_back()
    expect(page.locator(".answers label").first).to_contain_text("Denali")
    page.wait_for_load_state()
    expect(page.locator(".answers :checked")).to_have_count(0)


def claim(box, page):
    phone = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == PHONE_COOKIE)
    return claims.add(box, phone, Hand(tuple(map(Slot, days(FIVE_UNKNOWN)))), {}).id
