"""Death Valley on a phone, with the real reader on synthetic photos."""

from dataclasses import replace

import pytest
from companion.dataset.valley import PHOTOS, ValleyCard, sample_cards
from companion.dataset.valley.table import photograph
from playwright.sync_api import expect

# Its sentence is beyond the grammar, so the player must teach it.
TWIN = ValleyCard("Twin Buttes", "terrain", 1, ability="Double the stars of the card to the left.")
# Its own art has a white sun where a star would be, which may be a coin, and so is asked about.
DUNES = replace(sample_cards()["Glass Dunes"], scenery=sample_cards()["Cinder Cone"].scenery)


@pytest.fixture(scope="module")
def tableau_reader(browser):
    from companion.readers.tableau import TableauReader

    return TableauReader()


@pytest.fixture
def player(join, reader, tableau_reader):
    player = join(reader, tableau_reader)
    player.go("Death Valley", role="link")
    return player


def totals(player, *points):
    expect(player.page.locator(".totals b")).to_have_text([str(each) for each in points])


def test_two_players_are_scored_from_photos_and_one_card_is_taught(player):
    page = player.page
    player.photograph(PHOTOS["one-player"].read_bytes())
    player.sees("Not final yet")
    totals(player, 13)
    player.go("Approve all")
    player.sees("13 points")

    theirs = photograph((("Lantern Springs", TWIN, "Cinder Cone"), (DUNES,))).jpeg()
    player.photograph(theirs, label="Photograph their rows")
    player.go("Approve all")
    totals(player, 13, 8)
    player.sees("Not final yet")

    player.go("Teach this card", role="link", within=player.question("Twin Buttes"))
    page.get_by_role("combobox", name="How many").select_option("1")
    page.get_by_role("combobox", name="What", exact=True).select_option("star")
    page.get_by_role("combobox", name="Where").select_option(label="directly to the left of this card")
    player.go("Remember")
    totals(player, 13, 10)
    player.go("2", within=player.question("hidden under Glass Dunes"))
    page.reload()
    player.sees("Opponent wins")
    totals(player, 13, 16)
    # Stars and ability of each of the opponent's cards, drawn on their photo.
    expect(page.locator(".shot").last.locator("text")).to_have_text(["+3", "+3", "+4", "+6"])

    player.go("Cards", role="link")
    taught = page.get_by_role("listitem").filter(has_text="Twin Buttes")
    expect(taught).to_contain_text("+1 for each star directly to the left of this card.")
    taught.scroll_into_view_if_needed()
    expect(taught.locator("img")).not_to_have_js_property("naturalWidth", 0)


def test_the_sample_game_is_offered_to_a_new_phone(player):
    player.go("A sample game")
    player.sees("Opponent wins")
    totals(player, 13, 14)
    expect(player.page.locator(".sample-band")).to_be_visible()


def test_the_odds_and_the_explorer_take_a_tap_each_and_outlive_a_reload(player):
    player.go("Bust odds", role="link")
    for _ in range(2):
        player.go("One more Heat in your rows", role="link")
    player.page.reload()
    player.sees("4 in 16 · 25%")

    player.go("Death Valley", role="link")
    player.go("Play solo")
    for name in (
        "I gave it Heat",
        "I gave it Heat",
        "I gave it Flood",
        "Face up: Flood",
        "No",
        "It drew Heat",
    ):
        player.go(name)
    player.page.reload()
    expect(player.page.locator("#explorer")).to_contain_text("Busts: explorer 1, you 0")
    player.go("Undo")
    player.sees("The explorer takes the deck’s top card.")
    expect(player.page.locator(".held li")).to_have_text(["Heat", "Heat", "Flood"])
