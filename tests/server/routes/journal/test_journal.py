import csv
import html
import io
import random
import re
from collections import Counter
from dataclasses import astuple, replace
from datetime import UTC, date, datetime, timedelta
from itertools import permutations

import pytest
from journeys import BROKEN, OPEN, WIN, border, judge
from serving import jpeg
from tabletop import journal, new_game, pause
from valley import ScriptedTable, seen

from companion.app.journal import edits, tonight, wins
from companion.app.journal.edits import Typed
from companion.app.journal.listing import PAGE
from companion.app.ten_days import corrections
from companion.box import claims, open_box
from companion.box.database import Database
from companion.box.death_valley import valley_cards
from companion.box.journal import results, standings
from companion.box.journal.results import Seat
from companion.box.table import games
from companion.box.table.games import Title
from companion.box.ten_days.hands import Hand
from companion.readers.tableau.seen import SeenRows

NEEDED = border("Yellowstone", "Grand Teton")
PAN = seen("Salt Pan", "flood", 2)
LAKE = seen("Dry Lake", "heat", 1)


@pytest.fixture
def table():
    return ScriptedTable()


@pytest.fixture
def seats(start, table):
    new_phone, link = start(tableau_reader=table)
    phones = [new_phone().join(link) for _ in range(2)]
    for phone, name in zip(phones, ("Ann", "Bo"), strict=True):
        assert phone.post("/players", data={"name": name}).status_code == 200
    return phones


@pytest.fixture
def ann(seats):
    return seats[0]


@pytest.fixture
def bo(seats):
    return seats[1]


def text(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def listed(phone, url="/own/journal"):
    """Each entry's words, by its URL."""
    page = phone.get(url)
    assert page.status_code == 200
    return {
        url: text(body) for url, body in re.findall(r'href="(/own/journal/\d+)">(.*?)</a>', page.text, re.S)
    }


def only(phone):
    ((url, words),) = listed(phone).items()
    return url, words


def reveal(phone, typed):
    phone.photograph(typed)
    assert phone.send("reveal").status_code == 200


def game_form(phone, url, path="", **fields):
    hidden = dict(re.findall(r'name="(revision|shown)" value="(\w+)"', phone.get(phone.url).text))
    assert phone.post(url + path, data=hidden | fields).status_code == 200


def accept_values(phone, url):
    values = re.findall(r'name="value" value="(\w+)"', phone.get("/table").text)
    assert phone.post(f"{url}/accept", data={"value": values}).status_code == 200


def reveal_game(phone, table, *players):
    table.players = players
    phone.url = phone.upload("/own/valley/photos", jpeg()).json["url"]
    game_form(phone, f"/own/claims/{phone.url.rsplit('/')[-1]}/reveal")


def fill(box, count, names, losers=()):
    verdict = judge(WIN)
    with box.transaction():
        for number in range(count):
            games.end(box, game := games.begin(box, Title.TEN_DAYS))
            results.put(box, game, None, wins.played(verdict, (Seat(names[number % len(names)]), *losers)))


def add(phone, names, title="ten-days", url=None, **fields):
    form = {"form": str(random.random()), "date": date.today(), "name": names.split(","), **fields}
    return phone.post(url or f"/own/journal/add/{title}", data=form)


def scored(first, second=""):
    return {"title": "death-valley", "points-0": first, "points-1": second}


def test_a_win_enters_when_it_is_revealed_and_not_before(ann, bo):
    ann.photograph(WIN)
    assert listed(bo) == listed(ann) == {}
    ann.send("reveal")
    url, words = only(bo)
    assert words.startswith("Ann won Wind Cave to Congaree")
    page = bo.get(url).text
    assert 'data-outcome="complete"' in page and "Great Basin borders both" in page
    assert bo.get(f"{url}/reveal.png").data.startswith(b"\x89PNG")


def test_only_a_complete_journey_is_a_win(ann, bo):
    reveal(ann, BROKEN)
    reveal(ann, OPEN)
    assert listed(ann) == {}
    bo.post("/own/challenge", data={"fact": NEEDED.id, "answer": "yes"})
    assert "Yellowstone to Congaree" in only(ann)[1]


def test_a_claim_has_one_entry_which_follows_its_corrections(ann, box):
    box.record([NEEDED])
    reveal(ann, WIN)
    url, _ = only(ann)
    assert ann.send("days/1", {"card": "Yellowstone"}).status_code == 200
    ann.send("reveal")
    assert only(ann)[0] == url and "Yellowstone to Congaree" in only(ann)[1]
    ann.send("days/1", {"card": "Acadia"})
    ann.send("reveal")
    assert (listed(ann), standings.players(box, 9)) == ({}, [])


def test_an_entry_outlives_its_claim_and_a_restart(ann, box, start):
    reveal(ann, WIN)
    with box.reading() as db:
        (owner,) = db.execute("SELECT owner FROM claims").fetchone()
    with box.transaction():
        for _ in range(claims.KEPT[claims.Worth.USUAL]):
            claims.add(box, owner, corrections.inserted(Hand(), 1, "Zion"), {})
    assert ann.get(ann.url).status_code == 404
    new_phone, link = start()
    later = new_phone().join(link)
    assert 'data-outcome="complete"' in later.get(only(later)[0]).text


def test_a_deleted_entry_stays_deleted(ann, bo):
    reveal(ann, WIN)
    url, _ = only(bo)
    bo.post(f"{url}/delete")
    ann.send("days/1", {"card": "Wind Cave"})
    ann.send("reveal")
    assert listed(bo) == {} and "Ann" not in bo.get("/own/journal").text
    assert bo.get(url).status_code == 404


def test_undoing_a_fact_flags_the_win_until_it_is_restored(ann, box):
    step = box.record([NEEDED])
    reveal(ann, OPEN)
    new_game(ann, box)
    box.undo(box.record([border("Zion", "Arches")]).id)
    assert "flagged" not in only(ann)[1]

    box.undo(step.id)
    url, words = only(ann)
    assert "flagged “Grand Teton borders Yellowstone” was undone." in words
    assert "this journey is not confirmed" in ann.get(url).text

    box.change(NEEDED.id, "no")
    assert "was changed. Now: Grand Teton does not border Yellowstone." in only(ann)[1]
    page = ann.get(url).text
    assert "this journey is broken" in page and 'data-outcome="complete"' in page

    box.change(NEEDED.id, "yes")
    assert "flagged" not in only(ann)[1]


def test_overruling_an_inferred_coast_flags_the_win(ann, box):
    reveal(ann, WIN)
    new_game(ann, box)
    start = "Wind Cave, Grand Teton, Great Basin, Yosemite, Pinnacles"
    reveal(ann, f"{start}, pacific, Sequoia, Channel Islands, pacific, Haleakalā")
    new_game(ann, box)
    box.change("coast:Sequoia|pacific", "no")
    assert ["Sequoia touches the Pacific" in words for words in listed(ann).values()] == [True, False]


def test_a_score_enters_once_it_is_final_with_its_breakdown(ann, bo, table):
    reveal_game(ann, table, SeenRows((PAN,)), SeenRows((LAKE,)))
    assert listed(bo) == {}
    game_form(ann, ann.url, "/approve")
    accept_values(bo, ann.url)
    url, words = only(bo)
    assert words.startswith("Ann won Ann 3 · Bo 1")
    assert "Salt Pan flood +2 2 stars in the Journey. +1 +1 for each Flood card" in text(bo.get(url).text)
    assert "Bo Death Valley won 0 of 1, best 1 0%" in text(bo.get("/own/journal").text)
    assert list(listed(bo, "/own/journal?player=bo")) == [url]
    assert bo.get(f"{url}/picture.png").data.startswith(b"\x89PNG")


def test_a_changed_or_undone_card_value_flags_the_score(ann, bo, table, box):
    reveal_game(ann, table, SeenRows((PAN,)))
    game_form(ann, ann.url, "/approve")
    accept_values(bo, ann.url)
    game_form(ann, ann.url, "/alone")
    new_game(ann, box)
    taught = valley_cards.last_step(box)
    pan = valley_cards.deck(box)["saltpan"]

    valley_cards.record(box, "Changed", [(replace(pan, stars=5), None)])
    assert only(ann)[1].startswith("Ann scored 3")
    assert "Salt Pan was changed from 2 stars to 5 stars." in only(ann)[1]
    box.undo()
    assert "flagged" not in only(ann)[1]
    box.undo(taught.id)
    assert "What was taught of Salt Pan was undone: Flood, 2 stars, “+1 for each Flood" in only(ann)[1]


def test_a_name_can_be_put_right_and_stays_text(ann, bo):
    reveal(ann, WIN)
    url, _ = only(bo)
    name = "<b>'\"&%_ {{7*7}}"
    assert bo.post(f"{url}/edit", data={"name": [name, "Bo"]}).status_code == 200
    ann.send("reveal")
    link = html.unescape(re.search(r'href="(/own/journal\?player=[^"]+)"', bo.get("/own/journal").text)[1])
    assert list(listed(bo, link)) == [url]
    for page in (
        "/own/journal",
        "/own/journal/players",
        link,
        url,
        f"{url}/edit",
        "/own/journal/add/ten-days",
    ):
        shown = bo.get(page).text
        assert name not in shown and name in html.unescape(shown)


@pytest.mark.parametrize("names", [[], list("abcdefghi"), ["a", "A"], ["x" * 500, ""]])
def test_names_that_do_not_fit_are_refused(ann, names):
    reveal(ann, WIN)
    assert ann.post(f"{only(ann)[0]}/edit", data={"name": names}).status_code == 400
    assert only(ann)[1].startswith("Ann won")


def test_a_sample_win_stays_in_the_sample_box(ann):
    assert 'href="/sample/journal"' not in ann.get("/own/journal").text
    fill(open_box(sample=True), 1, ["Cy"])
    assert "Cy" in ann.get("/sample/journal").text and listed(ann) == {}
    assert 'href="/sample/journal"' in ann.get("/own/journal").text


def test_the_pages_hold_every_entry_once_newest_first(phone, box):
    fill(box, 3 * PAGE, ["Ann", "Ann", "Bo"])
    found, url = [], "/own/journal?player=Ann"
    while url:
        found += [int(each.rsplit("/")[-1]) for each in listed(phone, url)]
        older = re.search(r'href="([^"]+)">Older', phone.get(url).text)
        url = older and html.unescape(older[1])
    assert found == [number for number in range(3 * PAGE, 0, -1) if number % 3]
    assert f"Ann 10 Days {2 * PAGE} wins" in text(phone.get("/own/journal").text)


@pytest.mark.parametrize("query", ["?before=-1", f"?before={10**30}", "?before=x", f"/players?skip={10**30}"])
def test_a_page_number_out_of_range_is_an_empty_page(phone, query):
    assert listed(phone, f"/own/journal{query}") == {}
    assert phone.get(f"/own/journal/{10**30}").status_code == 404


def test_a_page_takes_no_more_work_in_a_long_journal(phone, box, monkeypatch):
    ticks, connect = [], Database._connect

    def counting(database):
        connection = connect(database)
        connection.set_progress_handler(lambda: ticks.append(1), 1)
        return connection

    def steps():
        """Counted in instructions of SQLite's virtual machine, which a scan would multiply."""
        found = {}
        for page in (
            *("", "?before=30", "?player=Ann", "?player=Ann&before=50", "?player=Nobody"),
            *("/players", "/add/ten-days", "/5", "/5/edit"),
        ):
            with monkeypatch.context() as patch:
                patch.setattr(Database, "_connect", counting)
                ticks.clear()
                assert phone.get(f"/own/journal{page}").status_code == 200
            found[page] = len(ticks)
        return found

    def play(count):
        with box.transaction():
            for number in range(count):
                rows = [Typed("Ann", str(number % 40)), Typed(f"Guest {number % 60}", "9")]
                edits.add(box, Title.DEATH_VALLEY, "2024-05-01", rows, f"{count} {number}")
        fill(box, count, [f"Guest {number}" for number in range(count // 2)], [Seat("Ann", won=False)])

    play(120)
    short = steps()
    play(1080)
    assert {page: (short[page], now) for page, now in steps().items() if now > 1.1 * short[page]} == {}


def test_an_added_game_sorts_by_its_date_and_can_be_changed(phone, box):
    add(phone, "Ann,Bo", won=1)
    url = add(phone, "Cy,,Ann", won=0, date="2024-02-29").json["url"]
    add(phone, "Bo,Di", date="2025-01-01", **scored(3, 12))
    assert journal(box) == ["Cy* Ann", "Bo Di*", "Bo* Ann"]
    assert "29 Feb 2024" in phone.get(url).text
    add(phone, "Ann,Ed,Cy", url=f"{url}/edit", won=1, date="2025-06-01")
    assert journal(box) == ["Bo Di*", "Ed* Ann Cy", "Bo* Ann"]
    assert list(listed(phone, "/own/journal?player=Ann&before=1")) == [url]
    assert phone.get(f"{url}/picture.png").data.startswith(b"\x89PNG")
    assert phone.get(f"{url}/reveal.png").status_code == 404


def test_a_form_sent_twice_adds_one_game(phone, box):
    assert len({add(phone, "Ann,Bo", won=0, form="one").json["url"] for _ in range(2)}) == 1
    add(phone, "Ann,Bo", won=0, form="two")
    add(phone, "Ann,Bo", won=1, form="two")
    assert journal(box) == ["Ann* Bo", "Ann* Bo", "Bo* Ann"]


@pytest.mark.parametrize(
    ("names", "fields", "kept", "headline"),
    [
        ("Ann,Bo", scored(5, 5), "Ann* Bo*", "A shared win"),
        ("Ann,Bo", scored(5, 5) | {"won": 1}, "Ann Bo*", "Bo won"),
        ("Ann,Bo", scored("") | {"won": 1}, "Ann Bo*", "Bo won"),
        ("Ann,Bo", scored(-1, -4), "Ann* Bo", "Ann won"),
        ("Ann,", scored(0), "Ann", "Ann scored 0"),
    ],
)
def test_points_or_a_tick_say_who_won_death_valley(phone, box, names, fields, kept, headline):
    add(phone, names, **fields)
    assert journal(box) == [kept] and only(phone)[1].startswith(headline)


@pytest.mark.parametrize(
    ("names", "fields", "cause"),
    [
        (",", {}, "who played"),
        ("Ann,Bo", {}, "one player who won"),
        ("Ann,Bo", {"won": [0, 1]}, "one player who won"),
        ("Ann,", {"won": 1}, "no name"),
        ("Ann,ANN", {"won": 0}, "different names"),
        ("Ann", {"won": 0, "date": "yesterday"}, "not a date"),
        ("Ann", {"won": 0, "date": date.today() + timedelta(2)}, "still to come"),
        ("Ann", {"won": 0, "date": "0026-01-01"}, "year 26"),
        ("Ann,Bo", scored(3), "or tick who won"),
        ("Ann,Bo", scored(3, "9" * 30), "whole number"),
        ("Ann,Bo", scored(3, 4) | {"won": 0}, "fewer points"),
        ("Ann,Bo,Cy", scored(3, 4), "up to 2"),
    ],
)
def test_a_game_that_makes_no_sense_is_refused(phone, box, names, fields, cause):
    assert cause in add(phone, names, **fields).json["error"]
    assert journal(box) == []


def test_players_put_right_stay_so_while_the_game_is_open(ann, box):
    reveal(ann, WIN)
    url, _ = only(ann)
    for names, kept in ((["Ann", "Bo", "Gran"], "Ann* Bo Gran"), (["", "", "Gran"], "* Gran")):
        ann.post(f"{url}/edit", data={"name": names})
        assert only(ann)[0] == url and journal(box) == [kept]


def test_a_deletion_is_undone_in_its_place(ann, box):
    reveal(ann, WIN)
    url, _ = only(ann)
    add(ann, "Bo,Ann", won=0)
    before = results.latest(box, 9), standings.players(box, 9), standings.rivalries(box, "Ann", 9)
    after = [ann.post(f"{url}/delete").json["url"] for _ in range(2)]
    assert f"{url}/undelete" in ann.get(after[1]).text and journal(box) == ["Bo* Ann"]
    assert [ann.post(f"{url}/undelete").json["url"] for _ in range(2)] == [url, url]
    assert (results.latest(box, 9), standings.players(box, 9), standings.rivalries(box, "Ann", 9)) == before
    assert "undelete" not in ann.get(after[0]).text


def test_games_with_no_rival_named_make_no_win_rate(phone, box):
    fill(box, 5, ["Ann"])
    fill(box, 1, [""], [Seat("Ann", won=False)])
    assert "%" not in text(phone.get("/own/journal").text)
    for winner in (0, 1, 1, 1):
        add(phone, "Ann,Bo", won=winner)
    page = text(phone.get("/own/journal?player=Ann").text)
    assert "won 1 of 4, and 6 games with no rival named 25%" in page
    assert "Against Bo 10 Days · won 1, lost 3, of 4 games" in page


def test_the_totals_match_a_count_after_any_changes(box):
    luck, names = random.Random(1), ["Ann", "Bo", "Cy", "Di"]
    with box.transaction():
        for turn in range(150):
            entry = luck.choice([None, *results.latest(box, 3)])
            if entry and luck.random() < 0.3:
                results.set_aside(box, entry)
                if luck.random() < 0.5:
                    results.bring_back(box, entry.id)
                continue
            players = luck.sample([*names, ""], luck.randint(1, 4))
            seats = [Seat(name, luck.randint(-5, 50), luck.random() < 0.4) for name in players]
            when = datetime(2024, 1, luck.randint(1, 28), tzinfo=UTC)
            if entry and luck.random() < 0.5:
                results.correct(box, entry.id, when, seats)
            else:
                results.add(box, luck.choice(list(Title)), when, seats, str(turn))
    counts, entries = Counter(), results.latest(box, 999)
    for entry in entries:
        named, title = [seat for seat in entry.played.seats if seat.name], entry.played.title
        for seat in named:
            for key, count in enumerate((1, seat.won, len(named) > 1, seat.won and len(named) > 1)):
                counts[seat.name, title, key] += count
        for one, other in permutations(named, 2):
            for key, count in enumerate((1, one.won > other.won, one.won < other.won)):
                counts[one.name, other.name, title, key] += count
    kept = Counter()
    for tally in standings.players(box, 9):
        for title, totals in tally.titles.items():
            kept.update({(tally.name, title, key): count for key, count in enumerate(astuple(totals))})
        for rival, title, *totals in map(astuple, standings.rivalries(box, tally.name, 9)):
            kept.update({(tally.name, rival, title, key): count for key, count in enumerate(totals)})
    assert +kept == +counts and len(entries) > 20
    points = sorted((seat.points for entry in entries for seat in entry.played.seats), reverse=True)
    assert [each.points for each in standings.best_scores(box, 5)] == points[:5]


def test_the_spreadsheet_keeps_names_as_text_and_points_as_numbers(phone, box):
    fill(box, 1, ["Zoë"])
    add(phone, '=1+1,a;@b"', date="2024-02-29", **scored(-3, 4))
    add(phone, "007,May 4", date="2024-02-28", won=0)
    data = phone.get("/own/journal/games.csv").data
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row["player"] for row in rows] == ["Zoë", "'=1+1", "a;'@b\"", "'007", "'May 4"]
    assert rows[0]["journey"].startswith("Wind Cave > ")
    assert ",".join(rows[1].values()) == "2,2024-02-29,,Death Valley,'=1+1,0,-3,2,by hand,"


def test_tonight_is_the_games_since_the_last_long_gap(phone, box, monkeypatch):
    add(phone, "Cy,Ann", won=0, date="2024-02-29")
    for winner in (1, 1, 0):
        add(phone, "Ann,Bo", won=winner)
    assert [astuple(each) for each in tonight.tally(box)] == [("Bo", 2, 3), ("Ann", 1, 3)]
    pause(monkeypatch)
    assert tonight.tally(box) == []


@pytest.mark.parametrize("change", ["edit", "delete"])
def test_a_change_to_an_earlier_game_of_tonight_reaches_the_table_screen(phone, box, change):
    def revision():
        return re.search('data-revision="(.+?)"', phone.get("/table").text)[1]

    add(phone, "Ann,Bo", won=0)
    add(phone, "Ann,Bo", won=0)
    earlier, before = results.latest(box, 2)[1], revision()
    form = {"date": earlier.created.astimezone().date().isoformat(), "name": ["Ann", "Bo"], "won": "1"}
    assert phone.post(f"/own/journal/{earlier.id}/{change}", data=form).status_code == 200
    assert revision() != before
