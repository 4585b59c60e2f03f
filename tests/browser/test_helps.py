"""The look-up, the rules and the journal, by finger and by keyboard."""

from urllib.parse import urljoin

from accessible import assert_accessible
from journeys import BROKEN, OPEN, border
from playwright.sync_api import expect
from valley import ScriptedTable, seen

from companion.box.table import games
from companion.readers.tableau.seen import SeenRows
from companion.ten_days import PARKS

FINGERTIP = 44


def pin(player, park):
    return player.page.locator(f'[data-park="{park}"] .rv-pin')


def touch(player, park, above=0):
    """A touch on the screen where the pin is, whatever lies over it."""
    pin(player, park).scroll_into_view_if_needed()
    place = pin(player, park).bounding_box()
    with player.page.expect_navigation():
        player.page.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2 - above)


def visit(player, path):
    player.page.goto(urljoin(player.page.url, path))


def fits(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_two_taps_on_the_map_give_the_ways_between_two_parks(player):
    page = player.page
    visit(player, "/own/lookup")
    fits(page)
    touch(player, "Glacier")
    player.sees("Glacier")
    expect(page.locator("#neighbours li", has_text="Yellowstone")).to_contain_text("rulebook")
    expect(page.locator('a[data-park="Yellowstone"]')).to_have_attribute("data-mark", "neighbour")
    expect(page.locator("#colour")).to_contain_text("Not known yet")
    fits(page)

    touch(player, "Theodore Roosevelt")
    player.sees("Glacier to Theodore Roosevelt")
    expect(page.locator("#one-leg .connected .when")).to_have_text(["On foot", "Motorhome"])
    player.go("Show on the map", role="link")
    expect(page.locator("#trip .rv-hop")).to_have_attribute("data-by", "motorhome")
    expect(page.locator("#trip")).to_contain_text("via Yellowstone")
    page.get_by_text("Why not by").tap()
    fits(page)


def test_every_pin_leads_to_its_own_park(player):
    visit(player, "/own/lookup")
    player.tap(player.page.get_by_role("button", name="Zoom"))
    found = player.page.evaluate(
        """() => [...document.querySelectorAll(".rv-pin")].map((pin) => {
            pin.scrollIntoView({ block: "center", inline: "center" });
            const { x, y, width, height } = pin.getBoundingClientRect();
            const touched = document.elementFromPoint(x + width / 2, y + height / 2).closest("a");
            const area = touched.querySelector(".rv-area").getBoundingClientRect();
            return [pin.closest("a").dataset.park, touched.dataset.park, Math.min(area.width, area.height)];
        })"""
    )
    assert {park: touched for park, touched, _ in found} == {park: park for park in PARKS}
    assert [park for park, _, side in found if side < FINGERTIP] == ["Virgin Islands"]
    touch(player, "Virgin Islands", above=35)
    player.sees("Virgin Islands")


def test_the_zoom_stays_for_the_second_tap_and_a_slip_is_mended(player):
    page = player.page
    visit(player, "/own/lookup")
    player.tap(page.get_by_role("button", name="Zoom"))
    touch(player, "Kings Canyon")
    expect(page.get_by_role("button", name="Zoom")).to_have_attribute("aria-pressed", "true")
    expect(pin(player, "Kings Canyon")).to_be_in_viewport()
    page.get_by_text("Not Kings Canyon?").tap()
    player.go("Sequoia", role="link", within=page.locator("#nearby"))
    player.sees("Sequoia")


def test_the_keyboard_alone_finds_the_shortest_trip(player):
    page = player.page
    visit(player, "/own/lookup")
    page.get_by_label("From").focus()
    for letters in ("Wind", "Halea"):
        page.keyboard.type(letters)
        page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    player.sees("Wind Cave to Haleakalā")
    expect(page.locator("#known h2")).to_have_text("Shortest known: 7 days")
    expect(page.locator("#trip .rv-hop")).to_have_count(5)
    fits(page)
    player.go("Show on the map", role="link")
    expect(page.locator("#trip .rv-hop[data-state=open]").first).to_be_attached()


def test_a_broken_leg_leads_to_its_rule_and_back(player, reader):
    page = player.page
    reader.sees(BROKEN)
    player.photograph()
    player.go("The rule: on foot", role="link", within=page.locator(".problems"))
    expect(page.locator(":target")).to_contain_text("neighbours on the board")
    expect(page.locator(":target")).to_be_in_viewport(ratio=1)
    fits(page)
    player.go("Back", role="link")
    player.sees("Journey broken")


def test_the_first_page_leads_to_each_help(player):
    for link, heading in {
        "Look up parks": "Look-up",
        "The rules": "10 Days: the rules",
        "Journal": "Journal",
    }.items():
        player.go(link, role="link")
        player.sees(heading)
        player.go("Back" if link == "The rules" else "Start", role="link")


def test_the_first_page_opens_on_its_main_job_and_squeezes_no_button(player):
    page = player.page
    expect(page.locator("#check .main")).to_be_in_viewport(ratio=1)
    expect(page.locator(".button.main:visible")).to_have_count(1)
    player.unfold("Enter by hand")
    widths = page.locator(".links .button").evaluate_all("all => all.map((each) => each.offsetWidth)")
    assert min(widths) > page.viewport_size["width"] / 3


def test_the_rules_of_death_valley_are_at_hand(player):
    player.go("Death Valley", role="link")
    player.go("The rules", role="link")
    player.sees("Death Valley: the rules")
    player.tap(player.page.get_by_role("link", name="Variants"))
    expect(player.page.get_by_role("heading", name="Variants")).to_be_in_viewport()
    fits(player.page)


def show_and_open_the_journal(player):
    player.go("Show the table")
    visit(player, "/own/journal")


def test_a_win_is_replayed_named_flagged_and_deleted(player, reader, box):
    page = player.page
    box.record([border("Yellowstone", "Grand Teton")])
    reader.sees(OPEN)
    player.photograph()
    show_and_open_the_journal(player)
    page.get_by_text("A player won").tap()
    expect(page.locator("#reveal .rv-hop")).to_have_count(6)
    player.go("Change players", role="link")
    page.get_by_label("Winner", exact=True).fill("<b>Zoë</b>")
    player.go("Save")
    player.sees("<b>Zoë</b> won")

    games.end(box, games.current(box).id)
    box.undo()
    player.go("Journal", role="link")
    expect(page.locator(".entries")).to_contain_text("“Grand Teton borders Yellowstone” was undone.")
    fits(page)
    page.get_by_text("1 win with no rival named").tap()
    player.sees("<b>Zoë</b>")
    page.locator(".entries a").tap()
    expect(page.locator("#flags")).to_contain_text("is not confirmed")
    fits(page)
    entry = page.url
    player.go("Answer it again", role="link")
    player.go("Yes")
    page.goto(entry)
    expect(page.locator("#flags")).to_have_count(0)

    player.go("Delete this game")
    player.go("Undo")
    player.sees("<b>Zoë</b> won")
    player.go("Delete this game")
    expect(page.get_by_text("Nothing yet.")).to_be_visible()


def test_a_game_is_added_with_known_names_one_tap_away(player):
    page = player.page
    visit(player, "/own/journal")
    player.go("Add a game", role="link")
    page.get_by_role("button", name="Another player").tap()
    for number, name in enumerate(("Ann", "Bo", "Cy"), 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    page.get_by_label("Player 3 won").tap()
    fits(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Add it").dblclick()
    player.sees("Cy won")

    visit(player, "/own/journal/add/death-valley")
    for number, (name, points) in enumerate((("Bo", "31"), ("Cy", "-2")), 1):
        player.tap(page.get_by_role("button", name=name))
        page.get_by_label(f"Points of player {number}").fill(points)
    fits(page)
    player.go("Add it")
    player.sees("Bo won")
    player.go("Journal", role="link")
    expect(page.locator(".entries li")).to_contain_text(["Bo 31 · Cy −2", "Cy · Ann · Bo"])
    expect(page.locator(".entries li")).to_have_count(2)
    fits(page)


def test_a_death_valley_score_keeps_its_breakdown(join, reader):
    table = ScriptedTable()
    table.players = [SeenRows((seen("Salt Pan", "flood", 2),)), SeenRows((seen("Dry Lake", "heat", 1),))]
    player = join(reader, table)
    page = player.page
    player.go("Death Valley", role="link")
    player.photograph()
    player.go("Approve all")
    show_and_open_the_journal(player)
    page.get_by_text("A player 3 · The opponent 1").tap()
    expect(page.locator("[data-total='3'] .line b")).to_have_text(["+2", "+1"])
    fits(page)
