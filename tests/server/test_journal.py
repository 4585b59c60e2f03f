import html
import re
from dataclasses import replace

import pytest
from journeys import BROKEN, OPEN, WIN, border, judge
from serving import jpeg
from tabletop import new_game
from valley import ScriptedTable, seen

from companion.app import hands
from companion.app.journal import wins
from companion.app.journal.reading import PAGE
from companion.box import claims, games, open_box, results, valley_cards
from companion.box.games import Title
from companion.box.hands import Hand
from companion.box.results import Seat
from companion.readers.seen_tableau import SeenRows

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


def reveal_game(phone, table, *players):
    table.players = players
    phone.url = phone.upload("/own/valley/photos", jpeg()).json["url"]
    game_form(phone, f"/own/claims/{phone.url.rsplit('/')[-1]}/reveal")


def fill(box, count, names):
    verdict = judge(WIN)
    with box.transaction():
        for number in range(count):
            games.end(box, game := games.begin(box, Title.TEN_DAYS))
            results.put(box, game, None, wins.played(verdict, (Seat(names[number % len(names)]),)))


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
    assert (listed(ann), results.players(box, 9)) == ({}, [])


def test_an_entry_outlives_its_claim_and_a_restart(ann, box, start):
    reveal(ann, WIN)
    with box.reading() as db:
        (owner,) = db.execute("SELECT owner FROM claims").fetchone()
    with box.transaction():
        for _ in range(claims.KEPT[claims.Worth.USUAL]):
            claims.add(box, owner, hands.inserted(Hand(), 1, "Zion"), {})
    assert ann.get(ann.url).status_code == 404
    new_phone, link = start()
    later = new_phone().join(link)
    assert 'data-outcome="complete"' in later.get(only(later)[0]).text


def test_a_deleted_entry_stays_deleted(ann, bo):
    reveal(ann, WIN)
    url, _ = only(bo)
    assert "cannot be brought back" in bo.get(f"{url}/delete").text
    assert listed(bo)
    bo.post(f"{url}/delete")
    ann.send("days/1", {"card": "Wind Cave"})
    ann.send("reveal")
    assert listed(bo) == {} and "Ann" not in bo.get("/own/journal").text
    assert bo.get(url).status_code == bo.post(f"{url}/delete").status_code == 404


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
    url, words = only(bo)
    assert words.startswith("Ann won Ann 3 · Bo 1")
    assert "Salt Pan flood +2 2 stars in the Journey. +1 +1 for each Flood card" in text(bo.get(url).text)
    assert "Bo Death Valley: 1 game, 0 won, best 1" in text(bo.get("/own/journal").text)
    assert list(listed(bo, "/own/journal?player=bo")) == [url]
    assert bo.get(f"{url}/reveal.png").status_code == 404


def test_a_changed_or_undone_card_value_flags_the_score(ann, table, box):
    reveal_game(ann, table, SeenRows((PAN,)))
    game_form(ann, ann.url, "/approve")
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
    assert bo.post(f"{url}/names", data={"name": [name, "Bo"]}).status_code == 200
    ann.send("reveal")
    link = html.unescape(re.search(r'href="(/own/journal\?player=[^"]+)"', bo.get("/own/journal").text)[1])
    assert list(listed(bo, link)) == [url]
    for page in ("/own/journal", "/own/journal/players", link, url, f"{url}/delete"):
        shown = bo.get(page).text
        assert name not in shown and name in html.unescape(shown)


@pytest.mark.parametrize("names", [[], ["a"], ["a", "A"], ["x" * 500, ""]])
def test_names_that_do_not_fit_are_refused(ann, names):
    reveal(ann, WIN)
    assert ann.post(f"{only(ann)[0]}/names", data={"name": names}).status_code == 400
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
    assert f"Ann 10 Days: {2 * PAGE} wins" in text(phone.get("/own/journal").text)


@pytest.mark.parametrize("query", ["?before=-1", f"?before={10**30}", "?before=x", f"/players?skip={10**30}"])
def test_a_page_number_out_of_range_is_an_empty_page(phone, query):
    assert listed(phone, f"/own/journal{query}") == {}
    assert phone.get(f"/own/journal/{10**30}").status_code == 404


def test_a_page_takes_no_more_work_in_a_long_journal(box):
    def steps():
        """Counted in instructions of SQLite's virtual machine, which a scan would multiply."""
        ticks = []
        with box.reading() as db:
            db.set_progress_handler(lambda: ticks.append(1), 1)
            results.latest(box, PAGE), results.latest(box, PAGE, 30), results.latest(box, PAGE, player="Ann")
            results.latest(box, PAGE, player="Nobody"), results.players(box, 2), results.player(box, "Ann")
        return len(ticks)

    fill(box, 3 * PAGE, ["Ann", "Bo"])
    short = steps()
    fill(box, 2000, ["Ann", *(f"Guest {number}" for number in range(99))])
    assert steps() < 1.1 * short
