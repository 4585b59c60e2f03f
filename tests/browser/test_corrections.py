"""With a scripted reader, which makes exactly the mistake that a test is about."""

from journeys import BROKEN, OPEN, WIN
from playwright.sync_api import expect
from serving import FIVE_UNKNOWN


def test_a_card_is_corrected_and_an_answer_is_undone(player, reader, box):
    page = player.page
    reader.sees(BROKEN)
    player.photograph()
    player.sees("Journey broken")

    player.go("Day 1: Acadia", "link")
    page.get_by_label("Find a card").fill("yellow")
    expect(page.locator("#all-cards button:visible")).to_have_text(["Yellowstone"])
    player.go("Yellowstone")
    player.sees("Not confirmed yet")
    player.answer("Yellowstone and Grand Teton", "Yes")
    player.go("Accept these answers")
    player.sees("Journey complete!")

    player.go("Answers", "link")
    player.go("Undo", within=page.locator("li", has_text="Grand Teton borders Yellowstone."))
    player.go("Journey", "link")
    player.sees("Not confirmed yet")
    expect(player.question("Do Yellowstone and Grand Teton share a border?")).to_be_visible()
    assert not box.board().answers


def test_a_fact_is_challenged_from_a_broken_verdict(player, reader):
    reader.sees(BROKEN)
    player.photograph()
    problems = player.page.locator(".problems")
    player.go("Challenge: Acadia does not border Grand Teton.", "link", within=problems)
    player.go("Yes")
    player.sees("Journey complete!")


def test_a_stray_card_is_removed_a_missed_one_inserted_and_the_holders_swapped(player, reader):
    cards = WIN.split(", ")
    reader.sees(", ".join([*cards[5:], "Zion", *cards[:5]]))
    player.photograph()
    player.sees("11 cards found")
    for card in ("Day 6: Zion", "Day 9: Yosemite"):
        player.go(card, "link")
        player.go("Remove card")
    player.sees("9 cards found")
    player.go("Day 9: Pinnacles", "link")
    player.go("Insert a card", "link")
    player.go("Yosemite")
    player.sees("Journey broken")
    player.go("Swap holders")
    player.sees("Journey complete!")


def test_an_unsure_card_is_changed_on_the_checklist(player, reader):
    reader.sees(WIN.replace("motorhome", "airplane?"), alternatives=("motorhome",))
    player.photograph()
    player.tap(player.question("Is day 3 the Airplane?").get_by_text("Motorhome", exact=True))
    player.go("Accept these answers")
    player.sees("Journey complete!")


def test_dont_know_outlasts_a_reload_and_so_does_a_park_from_the_long_list(player, reader, box):
    reader.sees(FIVE_UNKNOWN)
    player.photograph()
    declined = player.question("Do Zion and Bryce Canyon share a border?")
    player.tap(declined.get_by_text("Yes"))
    player.tap(declined.get_by_text("Don’t know"))
    player.answer("Which park borders both", "Another park…")
    player.answer("Which park borders both", "Great Basin")
    player.page.reload()
    player.go("Accept these answers")
    expect(declined.get_by_label("Don’t know")).to_be_checked()
    assert box.board().borders("Zion", "Bryce Canyon").holds is None
    assert box.board().via("Capitol Reef", "Arches") == "Great Basin"


def test_a_page_that_is_out_of_date_is_brought_up_to_date_and_says_so(player, reader, box):
    reader.sees(OPEN)
    player.photograph()
    player.page.evaluate("dispatchEvent(new Event('pagehide'))")  # closes its event stream
    box.change("border:Grand Teton|Yellowstone", "no")
    player.answer("Yellowstone", "Yes")
    player.go("Accept these answers")
    player.sees("Journey broken")
    expect(player.page.get_by_role("alert")).to_contain_text("changed in the meantime")


def test_a_journey_is_tapped_in_with_no_photo(player):
    player.go("Enter by hand")
    for card in WIN.replace("pacific", "Pacific boat").split(", "):
        player.go(card[0].upper() + card[1:])
    player.sees("Journey complete!")


def test_a_misspelt_park_gets_a_suggestion_and_the_typing_is_kept(player):
    page = player.page
    player.go("Enter by hand")
    player.tap(page.get_by_text("Type all ten at once"))
    typed = WIN.replace("Yosemite", "Yosemitee")
    page.get_by_role("textbox").fill(typed)
    player.tap(page.get_by_role("button", name="Check the journey"))
    expect(page.get_by_role("alert")).to_contain_text("Did you mean Yosemite?")
    expect(page.get_by_role("textbox")).to_have_value(typed)
    page.get_by_role("textbox").fill(WIN)
    player.go("Check the journey")
    player.sees("Journey complete!")
