"""A player uses the coach on a phone."""

import os
from pathlib import Path

from accessible import assert_accessible
from journeys import BROKEN, WIN
from playwright.sync_api import expect

from companion.box import open_box

TWO_OFF = BROKEN.replace("pacific", "Denali")


def look(player, name):
    """Check the page, and keep pictures of it if COMPANION_SCREENSHOTS names a folder."""
    page = player.page
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)
    if folder := os.environ.get("COMPANION_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"coach-{name}.png", full_page=True)


def open_coach_on_the_sample_map(player):
    open_box().record(open_box(sample=True).board().answers.values())
    player.go("Ask the coach", "link")


def test_a_photographed_hand_is_coached_to_a_win_with_no_new_photo(player, reader):
    open_coach_on_the_sample_map(player)
    look(player, "home")
    reader.sees(TWO_OFF.replace("Denali", "Katmai?"), alternatives=("Denali",))
    player.photograph()
    player.sees("Check your cards")
    look(player, "unsure")
    player.go("Denali")
    player.sees("2 cards to go")
    look(player, "hand")

    player.go("Which card do I take?", "link")
    player.go("Virgin Islands")
    look(player, "pick")
    player.go("Boat")
    player.go("Biscayne")
    player.sees("Take Boat")
    expect(player.page.locator("#advice")).to_contain_text("Put it in day 6, Pacific end up.")
    look(player, "take")
    player.go("I did that")
    player.sees("1 card to go")

    player.go("I drew a card", "link")
    player.go("Wind Cave")
    player.sees("Put it in day 1")
    player.go("Wind Cave in day 10")
    player.sees("2 cards to go")
    player.go("Undo")
    player.go("I drew a card", "link")
    player.go("Wind Cave")
    player.go("I did that")
    player.sees("Every day connects!")
    look(player, "won")
    assert len(reader.given) == 1


def test_on_a_new_box_a_tapped_in_hand_gets_marked_guesses_and_questions(player):
    player.go("Ask the coach", "link")
    player.go("Tap them in")
    look(player, "day")
    cards = WIN.replace("Wind Cave", "Acadia").replace("Congaree", "Zion").split(", ")
    for card in cards:
        player.go("Pacific boat" if card == "pacific" else card.title())
    player.sees("About 2 cards to go")
    look(player, "guess")
    player.go("I drew a card", "link")
    player.go("Congaree")
    player.sees("Put it in day 10")
    look(player, "check-first")
    player.go("Yes", within=player.question("same colour"))
    expect(player.page.locator("header")).to_contain_text("You drew Congaree.")
    expect(player.page.locator("#check-first")).to_have_count(0)
    player.go("Your hand", "link")
    player.sees("1 card to go")
    player.go("I drew a card", "link")
    player.go("Yellowstone")
    expect(player.page.locator("#advice")).to_contain_text("This is a guess")
    look(player, "guessed-turn")


def test_during_set_up_the_coach_finds_a_day_for_each_card(player):
    open_coach_on_the_sample_map(player)
    player.go("Start with empty days")
    player.go("Motorhome / Airplane")
    player.go("I did that")
    player.sees("9 empty days")
    look(player, "set-up")
