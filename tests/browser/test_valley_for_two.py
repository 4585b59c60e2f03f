"""Two phones score one game of Death Valley."""

import time

from playwright.sync_api import expect
from tabletop import journal
from valley import ScriptedTable, seen

from companion.app.death_valley import pairing
from companion.readers.tableau.seen import SeenRows

from .conftest import PHONE, Player


def test_two_phones_fill_two_places_and_accept_each_others_cards(join, reader, browser, tmp_path, box):
    table = ScriptedTable()
    ann = join(reader, table)
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        ben = Player(context.new_page(), tmp_path)
        ben.page.goto(ann.link)
        for player, name in ((ann, "Ann"), (ben, "Ben")):
            player.page.get_by_label("Your name").fill(name)
            player.go("Join")
            player.go("Death Valley", role="link")

        table.players = [SeenRows((seen("Salt Pan", "flood", 2),))]
        ann.photograph()
        ann.go("Approve")
        ann.sees("Waiting for Ben")
        expect(ann.page.locator(".totals .vacant")).to_contain_text("Ben")
        table.players = [SeenRows((seen("Dry Lake", "heat", 5),))]
        ben.photograph()
        expect(ann.page.locator(".totals b")).to_have_text(["3", "5"])
        ben.tap(ben.page.get_by_role("button", name="Accept 1 card"))
        expect(ben.page.locator("#card-values")).to_have_count(0)
        ben.go("Approve")
        assert journal(box) == []
        ann.tap(ann.page.get_by_role("button", name="Accept 1 card"))
        for player in (ann, ben):
            player.sees("Ben wins!")
        assert journal(box) == ["Ann Ben*"]

        table.players = [SeenRows((seen("Odd Rock", "terrain", 1),))]
        ben.photograph(label="Score another game")
        ann.sees("This game has ended")
        assert ben.errors == []


def test_a_player_who_was_paired_wrongly_lands_on_a_game_of_their_own(
    join, reader, browser, tmp_path, monkeypatch
):
    table = ScriptedTable()
    ann = join(reader, table)
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        ben = Player(context.new_page(), tmp_path)
        ben.page.goto(ann.link)
        for player, name, card in ((ann, "Ann", "Salt Pan"), (ben, "Ben", "Dry Lake")):
            player.page.get_by_label("Your name").fill(name)
            player.go("Join")
            player.go("Death Valley", role="link")
            table.players = [SeenRows((seen(card, "flood", 2),))]
            player.photograph()
        shared = ben.page.url

        part = pairing.part
        # The event of the change then comes well before the reply.
        monkeypatch.setattr(pairing, "part", lambda *given: (part(*given), time.sleep(1.5))[0])
        ben.tap(ben.page.get_by_text("Name or swap the players"))
        ben.go("We did not play each other")
        ben.sees("Not final yet")
        assert ben.page.url != shared
