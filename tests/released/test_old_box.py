"""The release's files open whole. README.md says what they hold."""

import html
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from journeys import BROKEN, OPEN, WIN, alike, border, coast, colour, days, drive, none_between
from serving import HOST, ScriptedReader, new_app, open_queue
from valley import ability

from companion.app.board import map_files
from companion.app.death_valley.scoring import judge
from companion.app.journal import listing
from companion.app.sharing import box_import, shared_box
from companion.app.table.watch import watch_state
from companion.app.ten_days import corrections
from companion.box import claims, open_box
from companion.box.board import board_draft, board_picture
from companion.box.board.board_picture import Pin, PlacedBy
from companion.box.claims import Worth
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet
from companion.box.journal import results, standings
from companion.box.table import devices, games, held, on_table
from companion.box.teaching import examples, namers
from companion.box.ten_days.coached import Coached
from companion.box.ten_days.hands import Hand
from companion.death_valley import Hazard, Solo
from companion.files import digest_of
from companion.formats.card_facts import CardFacts
from companion.ten_days import Day

HERE = Path(__file__).parent
ANN, BEN, ZOE, TABLET = (letter * 32 for letter in "abcd")
FACTS = {
    *(colour("Everglades", "blue"), colour("Acadia", "sea green")),
    *(coast("Everglades", "atlantic"), coast("Everglades", "pacific", False)),
    *(border("Everglades", "Biscayne"), border("Everglades", "Congaree", False)),
    *(border("Arches", "Canyonlands"), border("Arches", "Mesa Verde", False)),
    *(coast("Olympic", "pacific"), coast("Redwood", "pacific", False)),
    *(alike("Denali", "Katmai"), alike("Denali", "Saguaro", False), none_between("Badlands", "Voyageurs")),
    *(drive("Channel Islands", "Joshua Tree", True), drive("Channel Islands", "Sequoia", False)),
    border("Grand Teton", "Yellowstone"),
}
PLACES = (
    "journey scrapbook both this adjacent above below above_or_below left right next_left next_right "
    "row column their_journey their_scrapbook their_both"
)
ABILITIES = {
    "Every Thing": [
        *(
            f"1 per {thing}/both"
            for thing in ("card", "star", "skull", "hidden", "hazard", "missing", "bust")
        ),
        "4 per set/journey/heat,terrain,flood,animal",
    ],
    "Every Place": [f"1 per card/{place}" for place in PLACES.split()],
    "Every Check": [
        *(f"1 if {check} card/journey 2" for check in ("at_least", "at_most", "exactly")),
        *(f"1 if {check} star/both star/their_both" for check in ("more", "fewer", "most", "fewest")),
        *(f"1 if {check}" for check in ("rightmost", "leftmost", "in_journey", "in_scrapbook")),
    ],
    "Every Part": [f"cancel {part} card/left" for part in ("score", "stars", "skulls", "ability")],
    "Capped": ["-3 per 2 card/row/heat,flood/others/1-2 max 6"],
    "Shelter": ["exempt card/adjacent/animal"],
    "Ranger": ["play", "play on_bust"],
    "Blank": [],
    "Unread": ["?"],
    "Odd Rock": ["?"],
    "Salt Pan": ["1 per card/journey/flood"],
    "Dry Lake": ["1 per card/journey/flood"],
    "Deep Well": ["2 per hidden/this"],
}


def released(query):
    with closing(sqlite3.connect(f"{(HERE / 'box.sqlite').as_uri()}?immutable=1", uri=True)) as db:
        return db.execute(query).fetchall()


def cards(hand):
    return [slot.day.card for slot in hand.slots]


def typed(journey):
    return [day.card for day in days(journey)]


def holds(new, stored):
    """Whether JSON has every stored field, under its name and with its value. It may have more."""
    if isinstance(stored, dict):
        return all(key == "format" or (key in new and holds(new[key], each)) for key, each in stored.items())
    if isinstance(stored, list):
        return len(new) == len(stored) and all(map(holds, new, stored))
    return new == stored


def assert_the_map(box):
    answers = box.board().answers
    assert set(answers.values()) >= FACTS and len(answers) == 76 - 1  # all but the undone one


def assert_what_is_shared(box):
    assert_the_map(box)
    picture, jpeg = board_picture.with_jpeg(box)
    assert (picture.width, picture.height, len(picture.pins)) == (1000, 700, 63)
    assert picture.pins["Acadia"] == Pin(0.75, 0.25, PlacedBy.OWNER)
    assert [(jpeg,)] == released("SELECT jpeg FROM board_picture")
    taught = examples.taught(box, "ten-days")[:5]
    assert [(each.name, each.misread) for each in taught] == [
        *((name, None) for name in ("Zion", "Arches", "motorhome", "Denali")),
        ("Wind Cave", "Zion"),
    ]
    assert all(digest_of(examples.picture(box, each)) == each.digest for each in taught)
    assert examples.decks(box) == {"birds": ("Wren", "Kea")}
    assert [each.name for each in examples.taught(box, "birds")] == ["Wren"]
    namer = namers.in_use(box, "ten-days")
    assert namer.names == ("Zion", "Arches", "motorhome") and not namers.is_stale(namer, taught)
    assert [(namers.onnx(box, namer),)] == released("SELECT onnx FROM namers WHERE adopted")
    valley = valley_cards.taught(box)
    assert {card.name: card.ability for card in valley.values()} == {
        name: ability("; ".join(effects)) for name, effects in ABILITIES.items()
    }
    capped = valley["capped"]
    assert (capped.hazard, capped.stars, capped.skulls, capped.text) == (Hazard.FLOOD, 1, 2, "Capped’s text.")
    assert valley_cards.pictured(box) == {"oddrock", "saltpan", "deepwell", "drylake"}


def test_the_fixture_has_something_in_every_table():
    tables = [name for (name,) in released("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert len(tables) == 22 and all(released(f"SELECT 1 FROM {name}") for name in tables)


def test_the_store_keeps_what_was_taught(old):
    assert_what_is_shared(old)
    assert [step.label for step in old.history() if step.undone] == ["Grand Canyon borders Zion."]
    assert len(old.history()) == 10
    assert board_draft.changes(old) == [border("Bryce Canyon", "Zion", False)]
    confirmed, waiting, test = examples.lessons(old, "ten-days")
    assert (confirmed.confirmed, waiting.confirmed, test.test, len(test.cards)) == (True, False, True, 10)
    assert (waiting.advice, waiting.cards[0].alternatives) == (("Too dark.",), ("Sequoia",))
    assert waiting.cards[0].corners == ((0.1, 0.2), (0.4, 0.2), (0.4, 0.8), (0.1, 0.8))
    spare, adopted = namers.every(old, "ten-days")
    assert (spare.adopted, adopted.comparison.after.right, adopted.comparison.untaught) == (False, 19, 4)


def test_the_shared_box_imports_whole(box):
    with (HERE / "shared-box.zip").open("rb") as file:
        box_import.apply(box, box_import.opened(box, file, "shared-box.zip"))
    assert_what_is_shared(box)


def test_the_upgraded_box_shares_what_the_release_did(old):
    then = shared_box.read(io.BytesIO((HERE / "shared-box.zip").read_bytes()))
    now = shared_box.read(io.BytesIO(shared_box.export(old)[0]))
    assert (set(now.facts), now.valley, now.board) == (set(then.facts), then.valley, then.board)
    assert [deck.model for deck in now.decks] == [deck.model for deck in then.decks]


def test_the_map_export_imports_whole(box):
    map_files.import_map(HERE / "map.csv", box)
    assert_the_map(box)


def test_hands_keep_their_cards_pictures_and_verdicts(old):
    hidden, win = claims.latest(old, Hand, ANN, 9)
    assert cards(win.state) == typed(OPEN) and corrections.judge(win.state, old.board()).outcome == "complete"
    assert [slot.by_player for slot in hidden.state.slots] == [False] * 9 + [True]
    assert (cards(hidden.state)[9], hidden.revision) == ("Shenandoah", 3)
    assert all(claims.picture(old, win, slot.picture)[:2] == b"\xff\xd8" for slot in win.state.slots)
    (by_hand,) = claims.latest(old, Hand, BEN, 9)
    assert cards(by_hand.state) == typed(WIN) and not by_hand.state.photos
    half = claims.latest(old, Hand, ZOE, 9)[0].state
    assert (half.slots[1].day, half.slots[2].day.card) == (Day("Arches", False, ("Acadia",)), None)
    assert half.advice == ("Move closer.",) and half.first_photo


def test_the_coached_hand_keeps_its_undo_and_what_it_was_told(old):
    (kept,) = claims.latest(old, Coached, BEN, 9)
    assert (cards(kept.state.hand)[0], cards(kept.state.hand)[9]) == ("Wind Cave", "Zion")
    assert tuple(kept.state.facts) == (alike("Joshua Tree", "Zion"),)
    on_table.allow_coach(old, True)
    ben = device(BEN)
    for revision in (3, 4):
        ben.post(f"/own/coach/{kept.id}/undo", data={"revision": revision})
    assert cards(claims.get(old, Coached, kept.id, BEN).state.hand)[0] == "Acadia"


def test_death_valley_games_keep_their_scores(old):
    deck = valley_cards.deck(old)
    (one,), (lone, two) = (claims.latest(old, Sheet, phone, 9) for phone in (ANN, BEN))
    (solo,) = claims.latest(old, Sheet, ZOE, 9, Worth.IN_PLAY)
    assert [(each.total, each.final) for each in judge(one.state, deck).scores] == [(7, True)]
    result = judge(two.state, deck)
    assert ([each.total for each in result.scores], result.winner) == ([3, 3], "opponent")
    (side,) = lone.state.sides
    assert (side.lone_row, side.layout_sure, side.journey[0].too_small) == (True, False, True)
    assert solo.state.solo == Solo(must_outlast=True)
    assert solo.state.taps == ("face_up:flood", "spares_you", "face_up:heat")


def test_the_game_goes_on(old):
    assert devices.names(old) == {ANN: "Ann", BEN: "Ben", ZOE: "Zoë"}
    shown = on_table.shown(old)
    assert (shown.by_table, shown.claimant, on_table.coach_allowed(old)) == (True, BEN, False)
    assert cards(claims.get(old, Hand, shown.claim, TABLET).state) == typed(BROKEN)
    assert [(each.phone, each.facts) for each in held.every(old)] == [
        (ANN, (alike("Joshua Tree", "Shenandoah"),))
    ]
    (credit,) = held.credited(old, claims.latest(old, Hand, ANN, 9)[1].id)
    assert (credit.answered_by, credit.accepted_by) == ("Ann", "Ben")
    assert watch_state.camera(old, TABLET).marks.corners == ((0.1, 0.4), (0.9, 0.4), (0.9, 0.6), (0.1, 0.6))
    secret = examples.taught(old, "ten-days")[-1]
    assert (secret.name, secret.visible_to(ANN), secret.visible_to(BEN)) == ("Shenandoah", True, False)


def test_the_journal_is_whole_and_flags_nothing(old):
    entries = listing.page(old).entries
    assert [[(seat.name, seat.points) for seat in entry.played.seats] for entry, _ in entries] == [
        [("Ben", 3), ("Zoë", 3)],
        [("Ann", 7)],
        [("Grandpa", None)],
        [("Ann", None)],
    ]
    assert [flags for _, flags in entries] == [[]] * 4
    assert standings.player(old, "Zoë").titles["death-valley"].rated_wins == 1
    only_the_winner_is_known = standings.player(old, "Ann").titles["ten-days"]
    assert (only_the_winner_is_known.wins, only_the_winner_is_known.percent) == (1, None)
    assert games.get(old, claims.latest(old, Hand, ZOE, 9)[1].game).ended


def test_an_ability_is_written_under_the_names_that_the_release_stored(old):
    """The journal compares an ability's JSON, and a shared box is read by older versions too."""
    stored = [json.loads(card) for (card,) in released("SELECT card FROM valley_cards WHERE card NOT NULL")]
    again = [
        msgspec.to_builtins(CardFacts.of(msgspec.convert(card, CardFacts).card), order="deterministic")
        for card in stored
    ]
    assert len(stored) == 14 and holds(json.loads(json.dumps(again)), stored)


def test_a_claim_is_written_under_the_names_that_the_release_stored(old):
    with old.transaction() as db:
        for phone in (ANN, BEN, ZOE, TABLET):
            for claim in claims.latest(old, Hand, phone, 9):
                claims.revise(old, claim, claim.state)
            for game in claims.latest(old, Sheet, phone, 9) + claims.latest(
                old, Sheet, phone, 9, Worth.IN_PLAY
            ):
                claims.revise(old, game, game.state)
        again = dict(db.execute("SELECT id, state FROM claims"))
    stored = released("SELECT id, state FROM claims WHERE json_type(state, '$.coached') IS NULL")
    assert len(stored) == 10
    assert all(holds(json.loads(again[key]), json.loads(state)) for key, state in stored)


def device(cookie):
    app, _ = new_app(open_queue(ScriptedReader()))
    app.config["SERVER_NAME"] = f"{HOST}:8063"
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = "192.168.1.77"
    client.set_cookie("companion_phone", cookie, domain=HOST)
    ((token,),) = released("SELECT value FROM settings WHERE key = 'join_token'")
    assert client.get(f"/?token={token}", follow_redirects=True).status_code == 200
    return client


@pytest.mark.parametrize("phone", [ANN, BEN, ZOE], ids=["Ann", "Ben", "Zoe"])
def test_an_old_phone_opens_its_pages_with_its_old_link(old, phone):
    client = device(phone)
    pages = [f"/own/claims/{claim.id}" for claim in claims.latest(old, Hand, phone, 9)]
    pages += [f"/own/valley/games/{game.id}" for game in claims.latest(old, Sheet, phone, 9)]
    pages += [f"/own/journal/{entry.id}" for entry in results.latest(old, 9)]
    pages += [f"/own/journal/{entry.id}/edit" for entry in results.latest(old, 9)]
    pages += ["/own/journal", "/own/journal?player=Ann", "/own/journal/games.csv", "/own/valley"]
    pages += ["/own/answers", "/own/board/canyons", "/own/teach", "/own/teach/cards", "/own/valley/cards"]
    assert {page: client.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)
    assert re.search("<h1>(.*?)</h1>", html.unescape(client.get("/table").text))[1] == "Journey broken"


def test_undoing_the_shared_box_leaves_a_new_box(box):
    new = shared_box.export(box)
    with (HERE / "shared-box.zip").open("rb") as file:
        box_import.apply(box, box_import.opened(box, file, "shared-box.zip"))
    box.undo()
    assert shared_box.export(box) == new and board_picture.get(box) is None


def test_a_mark_for_not_known_that_the_release_imported_is_no_colour(companion_home):
    companion_home.mkdir()
    path = shutil.copyfile(HERE / "box.sqlite", companion_home / "box.sqlite")
    with closing(sqlite3.connect(path)) as db, db:
        rows = [("colour:Zion", 1, '"tbd"'), ("colour:Arches", 1, '"red?"'), ("colour:Sequoia", 2, '"blank"')]
        db.executemany("INSERT INTO answers VALUES (?, ?, ?)", rows)
    assert open_box().board().colours == ("blank", "blue", "green", "sea green")
