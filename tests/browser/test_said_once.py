"""A result is short and says each thing once, and advice fits the moment."""

from dataclasses import replace
from urllib.parse import urljoin

import cv2
import numpy as np
import pytest
from accessible import assert_accessible
from companion.dataset.staging import photograph
from journeys import WIN, colour
from playwright.sync_api import expect
from serving import FIVE_UNKNOWN, jpeg
from valley import ScriptedTable, seen

from companion.readers.tableau.seen import SeenRows

from .conftest import PHONE, Player

SCREEN = {"width": 390, "height": 844}
THREE_FAULTS = WIN.replace("Wind Cave", "Acadia").replace("pacific", "atlantic").replace("Congaree", "Zion")
ABILITY = "+1 for each Flood card in your Journey."
CARDS = WIN.split(", ")


@pytest.fixture
def table():
    return ScriptedTable()


@pytest.fixture
def player(join, reader, table):
    return join(reader, table, viewport=SCREEN)


def visit(player, path):
    player.page.goto(urljoin(player.page.url, path))


def fits_two_screens(page):
    page.wait_for_load_state()
    page.evaluate("document.fonts.ready")
    assert page.locator("details[open]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= SCREEN["width"]
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * SCREEN["height"]
    assert_accessible(page)


def test_a_win_leads_with_its_cards_and_folds_its_legs(player, reader):
    reader.sees(WIN)
    player.photograph()
    player.sees("Journey complete!")
    expect(player.page.locator(".cards")).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".step.connected")).to_have_count(9)
    expect(player.page.locator(".legs")).to_be_hidden()
    fits_two_screens(player.page)


def test_each_of_three_faults_is_said_once_with_one_way_to_challenge_it(player, reader, box):
    page = player.page
    box.record([colour("Joshua Tree", "red"), colour("Zion", "blue")])
    reader.sees(THREE_FAULTS)
    player.photograph()
    expect(page.locator(".problems > li")).to_have_count(3)
    expect(page.locator(".step.broken")).to_have_count(5)
    assert page.content().count(" Acadia does not border Grand Teton. <") == 1
    expect(page.locator(".legs .broken")).to_have_count(0)
    expect(page.get_by_text("Challenge", exact=True).locator("visible=true")).to_have_count(3)
    fits_two_screens(page)
    player.tap(page.locator(".problems summary").last)
    player.go("Challenge: Zion is blue.", "link")
    player.go("Red")
    expect(page.locator(".problems > li")).to_have_count(2)


def test_six_cards_of_death_valley_give_each_ability_once(player, table):
    hazards = ("heat", "flood", "terrain") * 2
    cards = [seen(f"{name} Canyon", hazard, 2) for name, hazard in zip("ABCDEF", hazards, strict=True)]
    table.players = [SeenRows(tuple(cards[:4]), tuple(cards[4:]))]
    visit(player, "/own/valley")
    player.photograph(jpeg(size=(900, 600)))
    assert player.page.locator("main").inner_text().count(ABILITY) == 6
    fits_two_screens(player.page)
    player.go("Approve all")
    assert player.page.locator("main").inner_text().count(f"{ABILITY} There is 1.") == 6
    fits_two_screens(player.page)


def test_a_settled_game_of_two_folds_its_cards(player, table):
    hazards = ("heat", "flood", "terrain") * 4
    cards = [seen(f"{name} Canyon", hazard, 2) for name, hazard in zip("ABCDEFGHIJKL", hazards, strict=True)]
    table.players = [
        SeenRows(tuple(cards[:4]), tuple(cards[4:6])),
        SeenRows(tuple(cards[6:9]), tuple(cards[9:])),
    ]
    visit(player, "/own/valley")
    player.photograph(jpeg(size=(900, 600)))
    shown = player.page.locator(".scored > li:visible")
    expect(shown).to_have_count(12)
    player.go("Approve all")
    fits_two_screens(player.page)
    player.tap(player.page.get_by_text("Look at every card"))
    expect(shown).to_have_count(12)


def test_after_the_second_holder_it_asks_for_the_first(player, reader):
    reader.sees(", ".join(CARDS[5:]), later_holder=True)
    player.photograph()
    player.go("Day 10: Congaree", "link")
    player.go("Congaree")  # a correction, after which the two photos are read apart
    reader.sees(", ".join(CARDS[:5]))
    player.photograph(label="Take days 1–5")
    expect(player.page.locator(".cards .name").first).to_have_text("Wind Cave")


def test_after_inserting_an_eleventh_card_it_asks_which_to_remove(player, reader):
    reader.sees(WIN)
    player.photograph()
    player.go("Day 1: Wind Cave", "link")
    player.go("Insert a card", "link")
    player.go("Zion")
    expect(player.page.get_by_text("Which card should go?")).to_be_in_viewport()
    expect(player.page.locator("main input[type=file]")).to_have_count(0)
    player.go("Day 1: Zion", "link")
    player.go("Remove card")
    player.sees("Journey complete!")


def test_the_look_up_marks_unaccepted_answers_and_shows_them_to_no_other_phone(
    player, reader, browser, tmp_path
):
    with browser.new_context(**PHONE) as context:
        ben = Player(context.new_page(), tmp_path)
        ben.page.goto(player.link)
        for each, name in ((player, "Ann"), (ben, "Ben")):
            each.page.get_by_label("Your name").fill(name)
            each.go("Join")
        reader.sees(FIVE_UNKNOWN)
        player.photograph()
        player.answer("Zion and Bryce Canyon", "Yes")
        player.go("Accept these answers")
        for each, words in (
            (player, "Bryce Canyon yours, not accepted"),
            (ben, "Perhaps Bryce Canyon estimate"),
        ):
            visit(each, "/own/lookup?from=Zion")
            row = each.page.locator("[data-neighbour='Bryce Canyon']")
            assert row.inner_text().lower().split() == words.lower().split()
    assert_accessible(player.page)


def test_the_look_up_names_parks_on_its_map_and_guesses_no_park_for_an_unclear_drive(player):
    page = player.page
    visit(player, "/own/lookup")
    assert page.locator("#map text[font-size='20']").locator("visible=true").count() >= 25
    visit(player, "/own/lookup?from=Glacier")
    for park in ("Glacier", "Yellowstone"):
        expect(page.locator("#map text[font-size='24']", has_text=park).first).to_be_visible()
    visit(player, "/own/lookup?from=Dry+Tortugas&to=Everglades")
    expect(page.locator("#one-leg")).to_contain_text("Motorhome")
    expect(page.locator("#one-leg")).not_to_contain_text("Congaree")


def test_a_photo_on_the_odds_page_gives_the_odds(player, table):
    table.players = [SeenRows((seen("Salt Pan"), seen("Dry Lake")))]
    visit(player, "/own/valley/odds")
    player.photograph(label="Use a photo instead")
    player.sees("4 in 16 · 25%")


def test_unticking_the_explorer_ends_solo_though_a_harder_option_is_ticked(player, table):
    page = player.page
    table.players = [SeenRows((seen("Salt Pan"),)), SeenRows((seen("Dry Lake"),))]
    visit(player, "/own/valley")
    player.photograph()
    for box, opponent in (("gets 1 for each", "Explorer"), ("is the solo explorer", "Opponent")):
        player.tap(page.get_by_text("or score as solo"))
        player.tap(page.get_by_label(box))
        player.go("Score it so")
        expect(page.locator(".totals .when").last).to_have_text(opponent)


def test_the_real_reader_sees_which_holder_it_is_and_where_a_card_is_missing(join, real_reader):
    player = join(real_reader)
    holder = photograph(CARDS[5:], first_day=6)
    player.photograph(holder.jpeg())
    expect(player.page.get_by_text("Take days 1–5")).to_be_visible()

    hand = photograph(CARDS, rows=2)
    pixels = np.array(hand.pixels)
    left, top, width, height = cv2.boundingRect(np.float32(hand.corners[7]))  # Joshua Tree
    pixels[top - 6 : top + height + 6, left : left + width] = pixels[-20, 20]
    player.photograph(replace(hand, pixels=pixels).jpeg(), label="Start again")
    expect(player.page.locator("main")).to_contain_text("a gap between Channel Islands and Airplane")
