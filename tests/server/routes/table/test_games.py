"""A game has players and one result, and its secrets stay with their owners."""

import pytest
from click.testing import CliRunner
from journeys import BROKEN, OPEN, WIN, border
from serving import jpeg
from tabletop import (
    YELLOWSTONE,
    challenge_as,
    decide,
    headline,
    journal,
    new_game,
    pause,
    reveal,
    screen,
)

from companion.app.table import secrecy
from companion.box import claims, clock, open_box
from companion.box.death_valley.sheets import Sheet, Side
from companion.box.table import devices, games, held, on_table
from companion.box.teaching import examples
from companion.box.ten_days.hands import Hand
from companion.cli import companion

OTHER_WIN = ", ".join(reversed(WIN.split(", ")))
ONE_ADDRESS = "192.168.1.9"


def answer_in_private(phone):
    phone.photograph(OPEN)
    assert phone.send("checklist", {YELLOWSTONE: "yes"}).status_code == 200


def lay_on_the_strip(tablet, box, typed):
    tablet.photograph(typed)
    with box.reading() as db:
        key, owner = db.execute("SELECT id, owner FROM claims ORDER BY rowid DESC").fetchone()
    on_table.show(box, key, owner, by_table=True)


def test_a_result_names_all_who_played_and_none_who_came_after(device, box):
    ann, ben, _ = device("Ann"), device("Ben"), device()
    ben.photograph(BROKEN)
    ben.post("/players/leave")
    device("Cy")
    device("Oops").post("/players/leave")
    reveal(ann, WIN)
    device("Di")
    ann.post("/players/leave")
    assert (journal(box), headline(device())) == (["Ann* Ben Cy"], "Ann wins!")


def test_a_hand_of_the_last_game_cannot_be_shown_or_win_again(device, box):
    ann, ben = device("Ann"), device("Ben")
    ben.photograph(OTHER_WIN)
    reveal(ann, WIN)
    new_game(ben, box)
    for phone in (ann, ben):
        assert "Show the table" not in phone.page
        assert "has ended" in phone.send("reveal").json["error"]
    assert "that game has ended" in ben.page and journal(box) == ["Ann* Ben"]


def test_private_answers_of_the_last_game_decide_nothing_until_they_are_shared_and_accepted(device, box):
    ann, ben = device("Ann"), device("Ben")
    answer_in_private(ann)
    new_game(ben, box)
    ann.photograph(OPEN)
    assert ann.verdict == "unconfirmed" and "Yellowstone." not in screen(ben)
    assert decide(ben, box).status_code == 409
    assert "Grand Teton borders Yellowstone." in ann.get("/").text
    ann.post("/players/share")
    assert (decide(ann, box).status_code, decide(ben, box).status_code) == (403, 200)
    assert ann.verdict == "complete"


def test_one_win_counts_once_however_often_it_is_seen(device, box):
    ann, _, tablet = device("Ann"), device("Ben"), device()
    reveal(ann, WIN)
    for _ in range(2):
        lay_on_the_strip(tablet, box, WIN)
        assert headline(tablet) == "Ann wins!"
    reveal(ann, WIN)
    assert journal(box) == ["Ann* Ben"]


def test_a_nameless_win_on_the_strip_is_named_by_its_players_photo(device, box):
    ann, _, tablet = device("Ann"), device("Ben"), device()
    lay_on_the_strip(tablet, box, WIN)
    assert headline(tablet) == "Journey complete!"
    reveal(ann, WIN)
    assert journal(box) == ["Ann* Ben"]


@pytest.mark.parametrize("on_the_table", [True, False])
def test_a_win_that_a_challenge_overturns_does_not_count(device, box, on_the_table):
    box.record([border("Yellowstone", "Grand Teton")])
    ann, ben = device("Ann"), device("Ben")
    reveal(ann, OPEN)
    assert journal(box) == ["Ann* Ben"]
    if on_the_table:
        challenge_as(ben, ann, YELLOWSTONE, "no")
    else:
        ben.post("/table/clear", data={"showing": on_table.shown(box).showing})
        ben.post("/own/challenge", data={"fact": YELLOWSTONE, "answer": "no"})
    assert journal(box) == []
    reveal(ben, OTHER_WIN)
    assert journal(box) == ["Ben* Ann"]


def test_the_journal_follows_a_change_from_the_command_line(phone, box):
    box.record([border("Yellowstone", "Grand Teton")])
    phone.photograph(OPEN)
    box.change(YELLOWSTONE, "no")
    assert journal(box) == ["*"]
    assert "Nothing yet" in phone.get("/own/journal").text


def test_a_second_win_is_of_the_next_game_only_if_somebody_says_so(device, box):
    ann, ben, cy = device("Ann"), device("Ben"), device("Cy")
    cy.photograph(OTHER_WIN)
    reveal(ann, WIN)
    cy.send("reveal")
    cy.post("/table/next-game", data={"claim": on_table.shown(box).claim})
    assert (headline(ann), journal(box)) == ("Complete, but Ann has won", ["Ann* Ben Cy"])
    assert "This is a new game" in ben.photograph(OTHER_WIN)
    for _ in range(2):
        ben.post("/table/next-game", data={"claim": ben.url.rsplit("/", 1)[1]})
    assert (headline(ann), journal(box)) == ("Ben wins!", ["Ann* Ben Cy", "Ben* Ann Cy"])


def test_a_phone_alone_keeps_each_win_and_every_answer_with_no_further_tap(phone, box):
    answer_in_private(phone)
    assert (len(box.history()), journal(box), "You win." in phone.page) == (1, ["*"], True)
    for typed in (OPEN, BROKEN, OTHER_WIN, OTHER_WIN):
        phone.photograph(typed)
    assert journal(box) == ["*", "*"]


def test_a_lone_what_if_neither_wins_nor_undoes_a_win(phone, box):
    phone.photograph(BROKEN)
    phone.send("days/1", {"card": "Wind Cave"})
    assert (phone.verdict, journal(box)) == ("complete", [])
    phone.photograph(WIN)
    phone.send("days/1", {"card": "Acadia"})
    assert (phone.verdict, journal(box)) == ("broken", ["*"])


def test_a_phone_and_a_tablet_need_no_acceptance(device, box):
    phone, tablet = device(), device()
    answer_in_private(phone)
    assert "Journey complete!" in phone.page and (box.history(), journal(box)) == ([], [])
    new_game(tablet, box)
    reveal(phone, OPEN)
    assert (headline(tablet), len(box.history()), journal(box)) == ("Journey complete!", 1, ["*"])


def test_the_laptops_first_page_and_a_program_are_no_company(start, box):
    new_phone, link = start()
    laptop = new_phone("127.0.0.1")
    for _ in range(2):
        assert (
            laptop.get("/", base_url="http://localhost:8063", headers={"Accept": "text/html"}).status_code
            == 200
        )
    program = new_phone()
    program.get(link, follow_redirects=True)
    assert program.upload("/api/check", jpeg()).status_code == 200
    answer_in_private(new_phone().join(link))
    assert (len(box.history()), journal(box)) == (1, ["*"])


def test_what_a_lone_phone_stored_is_hidden_again_when_a_second_device_comes(device, box):
    ann = device()
    ann.photograph(OPEN.replace("Congaree", "Congaree?"))
    ann.send("checklist", {YELLOWSTONE: "yes"})
    assert len(box.history()) == 1
    ben = device()
    assert "Yellowstone" not in ben.get("/own/answers").text and box.history() == []
    ann.send("days/10", {"card": "Congaree"})
    assert ann.verdict == "complete" and journal(box) == []


@pytest.mark.parametrize("ann_is_back_first", [True, False])
def test_a_pause_does_not_publish_a_lone_phones_hand(device, box, monkeypatch, ann_is_back_first):
    ann = device()
    ann.photograph(OPEN.replace("Congaree", "Congaree?").replace("Yosemite", "Yosemite?"))
    ann.send("checklist", {YELLOWSTONE: "yes"})
    ann.send("days/4", {"card": "Yosemite"})
    pause(monkeypatch, secrecy.OVERNIGHT if ann_is_back_first else clock.IDLE)
    if ann_is_back_first:
        ann.get("/")
    ben = device()
    assert "Yellowstone" not in ben.get("/own/answers").text
    assert [each.secret for each in examples.taught(box, "ten-days")] == [True]
    ann.send("days/10", {"card": "Congaree"})
    assert ann.verdict == "complete"


def test_a_lone_phone_that_comes_back_days_later_with_no_cookie_has_its_answers(device, box, monkeypatch):
    old = device()
    old.photograph(OPEN.replace("Congaree", "Congaree?"))
    old.send("checklist", {YELLOWSTONE: "yes"})
    pause(monkeypatch, secrecy.OVERNIGHT)
    new = device()
    new.photograph(OPEN)
    assert new.verdict == "complete"


def test_an_undone_answer_of_a_lone_phone_leaves_no_trace_and_does_not_come_back(device, box):
    ann = device()
    ann.photograph(OPEN)
    ann.send("checklist", {YELLOWSTONE: "no"})
    box.undo()
    device()
    assert (box.history(), held.every(box), ann.verdict) == ([], [], "unconfirmed")


@pytest.mark.parametrize(("since", "verdict"), [("no", "broken"), ("forget", "unconfirmed")])
def test_a_lone_answer_that_was_changed_since_does_not_come_back(device, box, since, verdict):
    ann = device()
    ann.photograph(OPEN.replace("Congaree", "Congaree?"))
    challenge_as(ann, ann, YELLOWSTONE, "yes")
    box.record([border("Yellowstone", "Grand Teton", {"no": False, "forget": None}[since])])
    device()
    ann.send("days/10", {"card": "Congaree"})
    assert ann.verdict == verdict


def test_a_lone_win_keeps_its_answers_public(device, box):
    answer_in_private(device())
    assert "Yellowstone" in device().get("/own/answers").text


def test_a_pause_neither_ends_a_game_in_progress_nor_publishes_it(device, box, monkeypatch):
    ann, ben = device("Ann"), device("Ben")
    answer_in_private(ann)
    pause(monkeypatch)
    ann.photograph(OPEN)
    assert (ann.verdict, box.history(), journal(box)) == ("complete", [], [])
    assert "Ann says" not in screen(ben)
    ann.send("reveal")
    decide(ben, box)
    assert journal(box) == ["Ann* Ben"]


def test_a_game_that_is_won_ends_by_itself(device, box, monkeypatch):
    ann, ben = device("Ann"), device("Ben")
    reveal(ann, WIN)
    pause(monkeypatch)
    assert headline(ann) == "The table"
    reveal(ben, OTHER_WIN)
    assert journal(box) == ["Ann* Ben", "Ben* Ann"]


def test_a_claimant_is_told_of_a_refusal(device, box):
    ann, ben = device("Ann"), device("Ben")
    answer_in_private(ann)
    ann.send("reveal")
    decide(ben, box, "refuse")
    assert "Ben refused your answer:</b> Grand Teton borders Yellowstone." in ann.page
    assert "refused your" not in screen(ben)
    ann.send("checklist", {YELLOWSTONE: "no"})
    assert "refused your" not in ann.page


def test_a_player_returns_on_a_new_browser_with_her_name_but_not_her_hands(device, box):
    old, ben, new = device("Ann"), device("Ben"), device()
    answer_in_private(old)
    asked = new.post("/players", data={"name": "aNN"}).json["url"]
    assert "That’s me" in new.get(asked).text and len(devices.names(box)) == 2
    new.post("/players/return", data={"name": "Ann"})
    assert new.get(old.url).status_code == 404
    old.send("reveal")
    assert decide(new, box).status_code == 403
    reveal(new, WIN)
    assert (headline(ben), journal(box)) == ("Ann wins!", ["Ann* Ben"])


@pytest.mark.parametrize("others_address", [None, ONE_ADDRESS], ids=["own addresses", "behind a proxy"])
@pytest.mark.parametrize("name", [None, "Eve"])
def test_a_private_tab_cannot_settle_its_owners_claim(device, box, others_address, name):
    ann, _, tablet = device("Ann", ONE_ADDRESS), device("Ben", others_address), device(None, others_address)
    answer_in_private(ann)
    tab = device(name, ONE_ADDRESS)
    ann.send("reveal")
    assert decide(tab, box).status_code == 403
    assert tab.post("/own/challenge", data={"fact": YELLOWSTONE, "answer": "yes"}).status_code == 403
    challenge_as(tab, ann, YELLOWSTONE, "yes")
    own, tabs = held.every(box)
    assert (box.history(), decide(ann, box).status_code != 200) == ([], True)
    held.drop(box, own)
    assert ann.post("/table/accept", data={"answer": tabs.id}).status_code == 403
    assert (decide(tablet, box).status_code, headline(tablet)) == (200, "Ann wins!")


def test_a_latecomer_behind_the_same_proxy_can_still_break_a_claim(device, box):
    box.record([border("Yellowstone", "Grand Teton")])
    ann, _ = device("Ann", ONE_ADDRESS), device("Ben", ONE_ADDRESS)
    reveal(ann, OPEN)
    challenge_as(device("Cy", ONE_ADDRESS), ann, YELLOWSTONE, "no")
    assert journal(box) == []


def test_a_challenge_to_a_sample_is_for_that_hand_alone(device, reader):
    ann, ben = device("Ann"), device("Ben")
    reader.sees(OPEN)
    for phone in (ann, ben):
        phone.url = phone.post("/sample/try/win").json["url"]
    ann.send("reveal")
    key = ann.url.rsplit("/", 1)[1]
    assert (
        ben.post(f"/sample/challenge?claim={key}", data={"fact": YELLOWSTONE, "answer": "no"}).status_code
        == 200
    )
    assert (ann.verdict, headline(ben), ben.verdict) == ("broken", "Journey broken", "complete")
    assert (open_box(sample=True).history(), journal(open_box(sample=True))) == ([], [])


def test_blank_claims_push_out_no_real_one(phone, box):
    phone.photograph(BROKEN)
    solo = phone.post("/own/valley/solo").json["url"]
    phone.post(f"{solo}/taps", data={"revision": 1, "tap": "face_up:flood"})
    owner = games.players(box, games.current(box).id)[0].phone
    with box.transaction() as db:
        for _ in range(2 * claims.KEPT[claims.Worth.USUAL]):
            claims.add(box, owner, Hand(), {})
            claims.add(box, owner, Sheet((Side(),)), {})
        assert (
            db.execute("SELECT count(*) FROM claims").fetchone()[0] == 2 + 2 * claims.KEPT[claims.Worth.BLANK]
        )
    assert phone.verdict == "broken" and solo in phone.get("/own/valley").text


def test_the_exported_dataset_holds_a_hands_cards_only_once_it_is_shown(device, box, tmp_path):
    def classes(folder):
        done = CliRunner().invoke(companion, ["dataset", "export", str(tmp_path / folder), "--scenes", "0"])
        assert done.exit_code == 0
        return (tmp_path / folder / "data.yaml").read_text(encoding="utf-8")

    for name in ("Zion", "Denali"):
        examples.add(box, "ten-days", examples.Example(name), jpeg())
    ann, ben = device("Ann"), device("Ben")
    ann.photograph(BROKEN.replace("Yosemite", "Yosemite?"))
    ann.send("days/4", {"card": "Yosemite"})
    assert "Yosemite" not in classes("hidden")
    ann.send("reveal")
    assert "Yosemite" in classes("shown") and ben.get("/own/teach/cards").text.count("Yosemite")
