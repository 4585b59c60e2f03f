"""A whole evening: three games of both titles, and the journal that they leave."""

from journeys import WIN, border
from playwright.sync_api import expect
from serving import HOST
from tabletop import journal
from valley import seen

from companion.box import open_box
from companion.readers.tableau.seen import SeenRows

from .test_evening import BENS_WIN, TABLET, press, room, show_the_table  # noqa: F401
from .test_stage import shoot

# ruff: noqa: F811
RESULTS = ["Ann* Ben", "Ann Ben*", "Cy* Ann Ben"]


def visit(room, device, path="", host=HOST):
    device.page.goto(f"http://{host}:{room.port}/{path}")


def watch_the_reveal(phones, headline):
    for phone in phones:
        expect(phone.page.get_by_role("dialog").get_by_role("heading", level=1)).to_have_text(headline)
        press(phone, "Back to my page")


def assert_the_journal_is_the_evenings(room, device):
    assert journal(open_box()) == RESULTS
    visit(room, device, "own/journal", "localhost")
    expect(device.page.locator(".entries li p:first-child")).to_contain_text(["Cy", "Ben", "Ann"])
    expect(device.page.locator(".entries > li")).to_have_count(3)
    expect(device.page.get_by_text("flagged")).to_have_count(0)


def test_three_games_leave_three_results_which_a_backup_carries_to_a_new_box(
    room, reader, box, tmp_path, monkeypatch
):
    box.record([border("Yellowstone", "Grand Teton", True)])
    tablet, ann, ben = room.tablet(), room.phone("Ann"), room.phone("Ben")

    # Ann wins the first game, and showing her hand again wins nothing more.
    show_the_table(ann, reader, WIN)
    watch_the_reveal([ben], "Ann wins!")
    press(tablet, "Play on")
    press(ann, "Show the table")
    watch_the_reveal([ann, ben], "Ann wins!")
    shoot(tablet, "won")
    tablet.page.get_by_role("button", name="New game", exact=True).dblclick()
    expect(tablet.page.locator(".tally li")).to_have_text(["Ann 1 of 1", "Ben 0 of 1"])

    # Death Valley, each on their own phone.
    reader.sees("")
    for phone, card in ((ann, seen("Salt Pan", "flood", 2)), (ben, seen("Dry Lake", "heat", 5))):
        visit(room, phone, "own/valley")
        room.tableaux.players = [SeenRows((card,))]
        phone.photograph()
        phone.go("Approve")
    assert journal(box) == RESULTS[:1]
    ben.go("Show the table")
    press(tablet, "Accept 2 cards")
    tablet.sees("Ben wins!")
    expect(tablet.page.locator("#banner")).to_contain_text("Ann and Ben’s Death Valley score")
    shoot(tablet, "valley")
    watch_the_reveal([ann, ben], "Ben wins!")
    shoot(ann, "valley-done")
    press(tablet, "Clear the table")
    expect(tablet.page.locator(".tally li")).to_have_text(["Ann 1 of 2", "Ben 1 of 2"])

    # Cy comes late, and challenges Ben's win.
    cy = room.phone("Cy")
    show_the_table(ben, reader, BENS_WIN)
    tablet.sees("Ben wins!")
    watch_the_reveal([ann, cy], "Ben wins!")
    assert journal(box) == [*RESULTS[:2], "Ben* Ann Cy"]
    visit(room, cy, "table")
    cy.tap(cy.page.get_by_text("Look at every leg, or challenge one"))
    cy.go("Challenge: Grand Teton borders Yellowstone.", "link")
    cy.go("No")
    tablet.sees("Journey broken")
    shoot(tablet, "overturned")
    assert journal(box) == RESULTS[:2]

    # The laptop restarts, and the same game goes on.
    room.server.close()
    expect(tablet.page.get_by_text("Out of touch with the laptop")).to_be_visible()
    room.start()
    expect(tablet.page.get_by_text("Out of touch with the laptop")).to_be_hidden()
    watch_the_reveal([ann, ben], "Journey broken")
    press(tablet, "Play on")
    tablet.sees("Tonight’s wins")
    cy.go("Start", role="link")
    show_the_table(cy, reader, WIN)
    tablet.sees("Cy wins!")
    press(tablet, "New game")
    expect(tablet.page.locator(".tally li")).to_have_text(["Cy 1 of 1", "Ann 1 of 3", "Ben 1 of 3"])
    shoot(tablet, "tonight")
    visit(room, ann, "own/journal")
    shoot(ann, "journal")

    laptop = room.device(**TABLET)
    assert_the_journal_is_the_evenings(room, laptop)
    shoot(laptop, "journal")
    laptop.go("Backup", role="link")
    shoot(laptop, "backup")
    with laptop.page.expect_download() as download:
        laptop.tap(laptop.page.get_by_role("link", name="Save a backup"))
    download.value.save_as(saved := tmp_path / "evening.backup")

    # A new laptop.
    for device in (tablet, ann, ben, cy):
        device.page.close()
    room.server.close()
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new"))
    room.start()
    visit(room, laptop, "backup", "localhost")
    expect(laptop.page.get_by_text("Your box holds 0 games")).to_be_visible()
    with laptop.page.expect_navigation():
        laptop.page.get_by_label("Choose a backup").set_input_files(saved)
    expect(laptop.page.get_by_text("The backup holds 3 games")).to_be_visible()
    shoot(laptop, "confirm")
    laptop.go("Restore it")
    laptop.sees("Restored")
    assert_the_journal_is_the_evenings(room, laptop)
