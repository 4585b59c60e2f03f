"""A tablet and two phones at one table, each a browser of its own on an insecure origin."""

import re
import socket
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace

import pytest
from accessible import assert_accessible
from journeys import WIN, border
from playwright.sync_api import expect
from serving import jpeg, open_queue, running
from valley import ScriptedTable, seen
from werkzeug.http import parse_cookie
from werkzeug.wsgi import ClosingIterator

from companion.box import open_box
from companion.box.journal import results
from companion.box.table import on_table
from companion.readers.tableau.seen import SeenRows
from companion.server.http.guard import PHONE_COOKIE

from .conftest import PATIENCE_MS, PHONE, Player

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True}
# No park of Ann's is in Ben's hands, so any word of one on another device is a leak.
ANNS_SECRET = "Zion, Bryce Canyon, Capitol Reef, Arches, airplane, Biscayne, ?, Everglades, atlantic, Acadia"
BENS_FALSE_CLAIM = WIN.replace("Wind Cave", "Shenandoah")
BENS_WIN = WIN.replace("Wind Cave", "Yellowstone")


class Room:
    """The laptop, which can be restarted, and the devices around it."""

    def __init__(self, browser, folder, queue):
        self.browser, self.folder, self.queue, self.tableaux = browser, folder, queue, ScriptedTable()
        self.server, self.devices, self.wiretap = ExitStack(), [], Wiretap()
        with socket.create_server(
            ("127.0.0.1", 0)
        ) as probe:  # only a port asked for by number can be rebound
            self.port = probe.getsockname()[1]
        self.start()

    def start(self):
        app, self.link = self.server.enter_context(
            running(self.queue, self.port, tableau_reader=self.tableaux)
        )
        app.wsgi_app = self.wiretap.around(app.wsgi_app)
        self.app = app

    def device(self, **options):
        context = self.browser.new_context(**{"reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE_MS)
        self.devices.append(device := Player(context.new_page(), self.folder))
        device.page.goto(self.link)
        assert device.page.evaluate("isSecureContext") is False
        return device

    def tablet(self, **options):
        tablet = self.device(**TABLET | options)
        tablet.go("Table screen", role="link")
        return tablet

    def phone(self, name):
        phone = self.device(**PHONE)
        phone.page.get_by_label("Your name").fill(name)
        press(phone, "Join")
        expect(phone.page.get_by_text(f"Playing as {name}")).to_be_visible()
        return phone


class Wiretap:
    """Every byte of headers and bodies that the server sends, by the cookie of the device that it goes to."""

    def __init__(self):
        self.sent = defaultdict(list)

    def around(self, app):
        def tapped(environ, start_response):
            sent = self.sent[parse_cookie(environ).get(PHONE_COOKIE)]

            def start(status, headers, *error):
                sent.append(repr(headers).encode())
                return start_response(status, headers, *error)

            body = app(environ, start)
            return ClosingIterator(
                (sent.append(chunk) or chunk for chunk in body), getattr(body, "close", None)
            )

        return tapped

    def heard_by(self, device):
        (cookie,) = (each["value"] for each in device.page.context.cookies() if each["name"] == PHONE_COOKIE)
        return b"".join(self.sent[cookie])


def press(device, name):
    """Tap a button that leaves the page standing."""
    device.tap(device.page.get_by_role("button", name=name, exact=True))


def show_the_table(phone, reader, cards):
    phone.page.goto(phone.page.url.split("/own/")[0])
    reader.sees(cards)
    phone.photograph()
    press(phone, "Show the table")
    press(phone, "Back to my page")
    expect(phone.page.get_by_role("button", name="Take it back")).to_be_visible()


@pytest.fixture
def room(browser, tmp_path, reader):
    room = Room(browser, tmp_path, open_queue(reader))
    yield room
    for device in room.devices:
        device.page.context.close()
    room.server.close()
    assert [error for device in room.devices for error in device.errors] == []


def test_an_evening_with_a_tablet_and_two_phones(room, reader, box):
    box.record([border("Yellowstone", "Grand Teton", False)])  # a slip from an earlier evening
    tablet = room.tablet()
    expect(tablet.page.get_by_role("img", name="QR code of the join link")).to_be_in_viewport()
    expect(tablet.page.get_by_text("guest network")).to_be_visible()
    ann, ben = room.phone("Ann"), room.phone("Ben")
    expect(tablet.page.locator(".chips li")).to_have_text(["Ann", "Ben"])
    expect(ann.page.get_by_text("With Ben.")).to_be_visible()
    assert_accessible(tablet.page)
    idle_board = tablet.page.locator("#stage").inner_html()

    # Ann checks in private, names a card and answers questions.
    reader.sees(ANNS_SECRET, alternatives=("Dry Tortugas",))
    # The script gives the same pictures to every hand, and hers must be her own.
    cards = [replace(card, picture=jpeg((9, 9, 20 * day))) for day, card in enumerate(reader.hand.cards)]
    reader.hand, anns_pictures = replace(reader.hand, cards=tuple(cards)), [card.picture for card in cards]
    ann.photograph()
    anns_claim = ann.page.url.rsplit("/", 1)[1]
    ann.tap(ann.question("Which card is day 7?").get_by_text("Dry Tortugas"))
    ann.answer("Do Zion and Bryce Canyon", "Yes")
    ann.answer("Do Bryce Canyon and Capitol Reef", "Yes")
    ann.go("Accept these answers")
    expect(ann.page.locator(".waiting")).to_contain_text("Bryce Canyon borders Zion.")
    assert_accessible(ann.page)
    assert len(box.history()) == 1
    tablet.page.reload()
    assert tablet.page.locator("#stage").inner_html() == idle_board
    tablet.go("Answers", role="link")
    tablet.page.go_back()
    ben.open_setting("Remembered answers")

    # Ben's claim is false.
    show_the_table(ben, reader, BENS_FALSE_CLAIM)
    tablet.sees("Journey broken")
    expect(tablet.page.locator(".problems")).to_contain_text("Shenandoah")
    expect(tablet.page.locator("#banner")).to_contain_text("Ben’s journey")
    assert_accessible(tablet.page)
    tablet.page.reload()
    tablet.sees("Journey broken")
    press(tablet, "Play on")
    tablet.sees("The table")
    expect(ben.page.get_by_role("button", name="Show the table")).to_be_visible()

    # His next breaks on the wrong fact. He challenges it, and cannot be his own judge.
    show_the_table(ben, reader, BENS_WIN)
    expect(tablet.page.locator(".problems")).to_contain_text("Yellowstone")
    ben.go("Challenge: Grand Teton does not border Yellowstone.", "link", ben.page.locator(".problems"))
    ben.go("Yes")
    ben.go("Table screen", role="link")
    expect(ben.page.locator(".waiting")).to_contain_text("You challenge")
    expect(ben.page.get_by_role("button", name="Accept")).to_have_count(0)
    expect(tablet.page.locator(".waiting")).to_contain_text("Ben challenges Grand Teton borders Yellowstone.")
    tablet.sees("Journey broken")
    assert_accessible(tablet.page)

    # The laptop restarts, and nobody reloads.
    room.server.close()
    expect(tablet.page.get_by_text("Out of touch with the laptop")).to_be_visible()
    room.start()
    expect(tablet.page.get_by_text("Out of touch with the laptop")).to_be_hidden()
    press(tablet, "Accept")
    for screen in (tablet, ben):
        screen.sees("Ben wins!")
        expect(screen.page.locator(".credits")).to_contain_text("Ben, accepted by the table")
    assert box.board().borders("Yellowstone", "Grand Teton").holds
    assert [seat.name for seat in results.latest(box, 1)[0].played.seats if seat.won] == ["Ben"]
    ann.page.reload()
    expect(ann.page.locator(".cards .name").first).to_have_text("Zion")

    # Every map names every park, so hers are looked for as a hand, a route or a fact shows them.
    secrets = [anns_claim.encode(), *anns_pictures, b"borders Zion", b"borders Capitol Reef"]
    secrets += [f"Day {day}: {park}".encode() for day, park in ((1, "Zion"), (7, "Dry Tortugas"))]
    secrets += [b"Zion, Bryce Canyon", b"Biscayne, Dry Tortugas"]
    assert all(secret in room.wiretap.heard_by(ann) for secret in secrets)
    for other in (tablet, ben):
        heard = room.wiretap.heard_by(other)
        assert b"Day 1: Shenandoah" in heard
        assert [secret for secret in secrets if secret in heard] == []
        events = re.findall(rb"^data: (.*)", heard, re.MULTILINE)
        assert events and all(re.fullmatch(rb"[0-9a-f]{16}", event) for event in events)

    # Her answers come out only when she shares them after the game, to be checked like any.
    press(tablet, "New game")
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    ann.go("Start", role="link")
    ann.unfold("Share what your last hands taught")
    ann.tap(ann.page.get_by_text("Share what your last hands taught"))
    press(ann, "Share with the table")
    expect(tablet.page.locator(".waiting")).to_contain_text("Ann says Bryce Canyon borders Zion.")
    press(tablet, "Accept all")
    expect(tablet.page.locator(".waiting")).to_have_count(0)
    assert box.board().borders("Zion", "Bryce Canyon").holds


def test_the_tablet_plays_a_reveal_and_keeps_its_ending_until_the_route_gets_there(room, reader):
    tablet, ann = room.tablet(reduced_motion="no-preference"), room.phone("Ann")
    show_the_table(ann, reader, WIN)
    expect(tablet.page.locator("#stage svg.rv-playing")).to_be_in_viewport(ratio=0.99)
    expect(tablet.page.locator(".caption")).to_contain_text("Day")
    playing = tablet.page.locator("#stage svg").element_handle()
    on_table.allow_coach(open_box(), False)  # as another process would
    expect(tablet.page.locator(".switch")).not_to_be_checked()
    assert playing.evaluate("svg => svg.isConnected")
    expect(tablet.page.locator(".rv-confetti")).to_be_attached()
    expect(tablet.page.locator(".caption")).to_be_hidden()
    tablet.sees("Ann wins!")
    tablet.page.reload()
    assert tablet.page.locator(".suspense, .rv-playing").count() == 0


def test_the_whole_screen_cheers_a_win_of_either_game_and_nothing_else(room, reader):
    tablet, ann = room.tablet(reduced_motion="no-preference"), room.phone("Ann")
    tablet.page.evaluate("""() => {
        window.cheers = 0;
        const isCheer = (change) => change.addedNodes[0]?.className === "cheer";
        new MutationObserver((changes) => (cheers += changes.filter(isCheer).length))
            .observe(document.querySelector(".show"), { childList: true });
    }""")
    for cards, headline, cheers in ((BENS_FALSE_CLAIM, "Journey broken", 0), (WIN, "Ann wins!", 1)):
        show_the_table(ann, reader, cards)
        expect(tablet.page.locator("#banner h1")).to_have_text(headline)
        tablet.page.locator(".skip").dispatch_event("click")
        assert tablet.page.evaluate("cheers") == cheers
    room.tableaux.players = [SeenRows((seen(name, "flood", stars),)) for name, stars in (("A", 1), ("B", 3))]
    ann.page.goto(room.link.split("?")[0] + "own/valley")
    ann.photograph()
    ann.go("Approve all")
    ann.go("Show the table")
    tablet.sees("Opponent wins")
    assert tablet.page.evaluate("cheers") == 2


def test_a_phone_that_was_locked_or_offline_catches_up(room, reader):
    ann, ben = room.phone("Ann"), room.phone("Ben")
    lock = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    ann.page.evaluate(lock, True)
    show_the_table(ben, reader, WIN)
    expect(ann.page.get_by_text("On the table")).to_have_count(0)
    ann.page.evaluate(lock, False)
    press(ann, "Back to my page")
    expect(ann.page.get_by_role("link", name="On the table: Ben’s journey")).to_be_visible()
    assert_accessible(ann.page)

    ann.page.context.set_offline(True)
    press(ben, "Take it back")
    expect(ben.page.get_by_role("button", name="Show the table")).to_be_visible()
    ann.page.context.set_offline(False)
    expect(ann.page.get_by_text("On the table")).to_have_count(0)


def test_the_table_answers_a_checklist_and_shows_a_death_valley_result(room, reader):
    tablet, ann, _ = room.tablet(), room.phone("Ann"), room.phone("Ben")
    show_the_table(ann, reader, BENS_WIN)
    tablet.sees("Not confirmed yet")
    assert_accessible(tablet.page)
    tablet.tap(tablet.question("Yellowstone").get_by_text("Yes"))
    press(tablet, "Accept these answers")
    press(ann, "Back to my page")
    ann.sees("Journey complete!")
    expect(ann.page.locator(".credits")).to_contain_text("The table")

    room.tableaux.players = [SeenRows((seen(name, "flood", stars),)) for name, stars in (("A", 3), ("B", 1))]
    ann.page.goto(room.link.split("?")[0] + "own/valley")
    ann.photograph()
    ann.go("Show the table")
    tablet.sees("Not final yet")
    ann.go("Approve all")
    press(tablet, "Accept 2 cards")
    tablet.sees("Ann wins!")
    expect(tablet.page.locator(".totals .when")).to_have_text(["Ann", "Ben"])
    assert tablet.page.locator(".shot img").evaluate("img => img.decode().then(() => img.naturalWidth)")
    assert_accessible(tablet.page)
