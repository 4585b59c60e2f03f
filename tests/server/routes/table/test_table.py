"""Players, revealing, and who may accept what."""

import re
import sqlite3
from contextlib import closing

import pytest
from journeys import BROKEN, OPEN, WIN, border, colour, padded
from tabletop import YELLOWSTONE, answer_as, challenge_as, decide, headline, journal, pause, reveal, screen

from companion.app.table import board_answers
from companion.box.table import devices, games, held, on_table
from companion.box.teaching import examples


def test_players_join_rename_and_leave(device, box):
    ann, ben = device("  Ann\n Lee "), device("<b>Ben</b>")
    assert list(devices.names(box).values()) == ["Ann Lee", "<b>Ben</b>"]
    assert "<b>Ben" not in ann.get("/").text + ann.get("/table").text
    ann.post("/players", data={"name": "Annie"})
    ben.post("/players/leave")
    assert list(devices.names(box).values()) == ["Annie"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" \u200b\0", "Type a name"),
        ("x" * 21, "too long"),
        ("the TABLE", "screen’s name"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(device, box, name, cause):
    device("Ann")
    assert cause in device().post("/players", data={"name": name}).json["error"]
    assert list(devices.names(box).values()) == ["Ann"]


def test_yesterdays_players_are_no_company_and_free_their_names(device, box, monkeypatch):
    ann, _ = device("Ann"), device("Ben")
    pause(monkeypatch)
    ann.photograph(OPEN)
    ann.send("checklist", {YELLOWSTONE: "yes"})
    assert (list(devices.names(box).values()), len(box.history())) == (["Ann"], 1)
    device("Ben")


def test_a_second_tap_on_new_game_does_not_end_the_next(device, box):
    tablet, first = device(), games.current(box).id
    for _ in range(2):
        tablet.post("/table/new-game", data={"game": first})
    assert games.current(box).id == first + 1


def test_the_switch_allows_the_coach(device, box):
    tablet = device()
    for word, allowed in (("no", False), ("yes", True)):
        tablet.post("/table/coach", data={"allowed": word})
        assert on_table.coach_allowed(box) is allowed


def test_held_answers_count_on_the_players_own_later_checks_and_nowhere_else(device, box):
    ann, ben = device("Ann"), device("Ben")
    ann.photograph(OPEN)
    ann.send("checklist", {YELLOWSTONE: "yes"})
    assert "Complete, if accepted" in ann.photograph(OPEN)
    ben.photograph(OPEN)
    assert (ben.verdict, box.history()) == ("unconfirmed", [])
    ann.send("reveal")
    assert (ann.verdict, headline(ben)) == ("unconfirmed", "Not confirmed yet")
    assert not journal(box)
    assert decide(ben, box).status_code == 200
    assert headline(ben) == "Ann wins!"
    assert "Ann, accepted by Ben" in screen(ben)
    assert journal(box)


def test_a_claimant_has_no_way_to_settle_their_own_claim(device, box):
    step = box.record([border("Zion", "Arches")])
    ann, _ = device("Ann"), device("Ben")
    reveal(ann, OPEN)
    ann.send("checklist", {YELLOWSTONE: "yes"})
    for _ in ("as a player", "without a name"):
        assert "/table/accept" not in screen(ann)
        tries = [
            decide(ann, box),
            ann.post("/own/challenge", data={"fact": YELLOWSTONE, "answer": "yes"}),
            ann.post("/own/answers/undo", data={"step": step.id}),
            ann.post("/own/valley/undo", data={"step": step.id}),
            ann.post("/own/board/rockies/accept"),
            ann.post("/own/teach/colours"),
            ann.post("/own/teach/imports/0"),
            ann.post("/players/remove", data={"name": "Ben"}),
        ]
        assert [each.status_code for each in tries] == [403] * len(tries)
        ann.post("/players/leave")
    assert (box.history(), ann.verdict) == ([step], "unconfirmed")


def test_a_refused_answer_is_asked_again_and_the_tables_own_is_stored_at_once(device, box):
    ann, _, tablet = device("Ann"), device("Ben"), device()
    reveal(ann, OPEN)
    ann.send("checklist", {YELLOWSTONE: "yes"})
    assert 'id="checklist"' not in screen(tablet)
    decide(tablet, box, "refuse")
    assert 'id="checklist"' in screen(tablet)
    assert answer_as(tablet, ann, {YELLOWSTONE: "no"}).json["url"] == "/table"
    assert (headline(tablet), len(box.history())) == ("Journey broken", 1)


def test_accepting_an_answer_that_was_changed_meanwhile_stores_nothing(device, box):
    ann, ben = device("Ann"), device("Ben")
    reveal(ann, OPEN)
    ann.send("checklist", {YELLOWSTONE: "no"})
    (seen,) = held.every(box)
    challenge_as(ann, ann, YELLOWSTONE, "yes")
    assert ben.post("/table/accept", data={"answer": seen.id}).status_code == 409
    assert box.history() == []


def test_a_secret_answer_cannot_be_accepted_or_refused_by_another(device, box):
    ann, ben = device("Ann"), device("Ben")
    ann.photograph(OPEN)
    ann.send("checklist", {YELLOWSTONE: "yes"})
    assert [decide(ben, box, how).status_code for how in ("accept", "refuse")] == [409, 409]
    ben.post("/players/leave")
    assert (decide(ann, box).status_code, len(box.history())) == (200, 1)


def test_anyone_challenges_a_revealed_claim_but_only_its_owner_changes_its_cards(device, box):
    box.record([border("Yellowstone", "Grand Teton")])
    ann, ben = device("Ann"), device("Ben")
    reveal(ann, OPEN.replace("Congaree", "Congaree?"))
    assert answer_as(ben, ann, {"card:10": "Congaree"}).status_code == 403
    for action in ("days/1", "days/1/remove", "swap", "reveal"):
        assert ben.post(f"{ann.url}/{action}", data={"revision": 1, "card": "Zion"}).status_code == 404
    challenge_as(ben, ann, YELLOWSTONE, "no")
    assert headline(ben) == "Journey broken"


def test_the_tables_own_claim_is_settled_by_the_table_and_no_player_alone(device, box):
    ann, ben, tablet = device("Ann"), device("Ben"), device()
    tablet.photograph(OPEN)
    with box.reading() as db:
        key, owner = db.execute("SELECT id, owner FROM claims").fetchone()
    shown = on_table.show(box, key, owner, by_table=True)
    answer_as(ann, tablet, {YELLOWSTONE: "yes"})
    assert ann.post("/own/challenge", data={"fact": YELLOWSTONE, "answer": "yes"}).status_code == 403
    assert (box.history(), decide(ann, box).status_code) == ([], 403)
    tablet.post("/table/claimant", data={"showing": shown.showing, "name": "Ann"})
    assert tablet.send("days/1", {"card": "Yellowstone"}).json["url"] == "/table"
    decide(tablet, box)
    assert headline(ben) == "Ann wins!"


def test_a_change_on_the_table_screen_is_learned_only_as_a_misreading(device, box):
    ann, tablet = device("Ann"), device()
    tablet.photograph(WIN)
    with box.reading() as db:
        claim = db.execute("SELECT id, owner FROM claims").fetchone()
    on_table.show(box, *claim, by_table=True)
    tablet.send("days/1", {"card": "Yellowstone"})
    assert "for this hand only" in tablet.get("/table").text and not examples.taught(box, "ten-days")
    assert "misread" not in ann.get("/table").text
    tablet.send("days/1/remember")
    assert "Undo learning Yellowstone" in tablet.get("/table").text


def test_a_late_tap_does_not_clear_a_newer_claim(device, box):
    ann, ben = device("Ann"), device("Ben")
    reveal(ann, BROKEN)
    first = on_table.shown(box).showing
    reveal(ben, WIN)
    ann.post("/table/clear", data={"showing": first})
    assert headline(ann) == "Ben wins!"


def test_only_ten_cards_are_revealed_but_the_table_survives_losing_one(device):
    ann = device("Ann")
    ann.photograph("Zion, Arches")
    assert "ten cards" in ann.send("reveal").json["error"]
    reveal(ann, WIN)
    ann.send("days/3/remove")
    assert headline(device()) == "9 cards, not ten"


def test_a_lone_player_with_no_name_and_no_tablet_gets_a_journal_entry(phone, box):
    reveal(phone, WIN)
    assert journal(box)


def test_a_sample_is_revealed_on_the_owners_table_and_judged_on_its_own_board(device, reader, box):
    ann, tablet = device("Ann"), device()
    reader.sees(WIN)
    ann.url = ann.post("/sample/try/win").json["url"]
    ann.send("reveal")
    page = screen(tablet)
    assert "Ann wins!" in page and "sample edition" in page
    assert tablet.get(re.search(r'<img class="face" src="(/sample/[^"]+)"', page)[1]).status_code == 200


def test_a_win_that_rests_on_a_held_answer_to_another_question_says_so(device):
    ann, _ = device("Ann"), device("Ben")
    ann.photograph(padded("Yellowstone, motorhome, Wind Cave"))
    assert ann.send("checklist", {"between:Wind Cave|Yellowstone": "Grand Teton"}).status_code == 200
    page = ann.photograph(OPEN)
    assert "Complete, if accepted" in page and "Withdraw" in page
    ann.send("reveal")
    assert ann.verdict == "unconfirmed" and "You say" not in ann.page


def test_a_sample_win_neither_offers_to_end_the_real_game_nor_locks_the_real_board(device, reader):
    ann, tablet = device("Ann"), device()
    reveal(ann, WIN)
    assert ">New game<" in screen(tablet)
    ann.url = ann.post("/sample/try/win").json["url"]
    ann.send("reveal")
    assert headline(tablet) == "Ann wins!" and ">New game<" not in screen(tablet)
    assert ann.post("/own/challenge", data={"fact": YELLOWSTONE, "answer": "yes"}).status_code == 200


def test_only_the_table_says_whose_cards_it_saw_and_it_can_think_again(device, box):
    ann, _, tablet = device("Ann"), device("Ben"), device()
    tablet.photograph(WIN)
    with box.reading() as db:
        key, owner = db.execute("SELECT id, owner FROM claims").fetchone()
    showing = on_table.show(box, key, owner, by_table=True).showing
    assert ann.post("/table/claimant", data={"showing": showing, "name": "Ben"}).status_code == 403
    assert "/table/claimant" not in screen(ann)
    for name in ("Ben", "Ann"):
        assert "/table/claimant" in screen(tablet)
        tablet.post("/table/claimant", data={"showing": showing, "name": name})
        assert headline(tablet) == f"{name} wins!"
        assert journal(box) == [{"Ann": "Ann* Ben", "Ben": "Ben* Ann"}[name]]


@pytest.mark.parametrize("address", ["/table", "{url}/reveal.png", "/own/challenge?fact={fact}&claim={key}"])
def test_a_claim_cannot_leave_the_table_halfway_through_a_request(device, box, monkeypatch, address):
    """Or the rest of the answer would be made from its player's private board."""
    ann, ben = device("Ann"), device("Ben")
    reveal(ann, OPEN)
    board_for, locked = board_answers.board_for, []

    def after_trying_to_take_it_back(*given):
        with closing(sqlite3.connect(box.path, timeout=0, isolation_level=None)) as db:
            try:
                db.execute("DELETE FROM on_table")
            except sqlite3.OperationalError:
                locked.append(True)
        return board_for(*given)

    monkeypatch.setattr(board_answers, "board_for", after_trying_to_take_it_back)
    url = address.format(url=ann.url, fact=YELLOWSTONE, key=ann.url.rsplit("/", 1)[1])
    assert (ben.get(url).status_code, locked) == (200, [True])


def test_the_idle_board_follows_the_box(device, box):
    tablet = device()
    before = screen(tablet)
    box.record([colour("Zion", "purple")])
    stage = re.compile('<figure id="stage".*</figure>', re.DOTALL)
    assert stage.search(screen(tablet))[0] != stage.search(before)[0]
