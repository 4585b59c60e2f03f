"""Death Valley at a table: two places, one result, and card values that another accepts."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import jpeg
from tabletop import journal, new_game, screen
from valley import ScriptedTable, ability, seen

from companion.box import open_box
from companion.box.death_valley import valley_cards
from companion.box.journal import results
from companion.death_valley import Hazard, Source
from companion.death_valley.cards import known_card
from companion.readers.tableau.seen import SeenRows, SeenTableau

STARS = {"Ash": 1, "Butte": 2, "Crater": 3, "Dune": 4, "Echo": 5, "Fan": 6}
HAZARDS = dict(zip(STARS, ("heat", "flood", "terrain") * 2, strict=True))
NEW = seen("Salt Pan", "flood", 2)


def rows(names):
    return SeenRows(
        tuple(
            NEW if name == "new" else seen(name, HAZARDS[name], STARS[name], None, "ability")
            for name in names.split()
        )
    )


class Player:
    def __init__(self, phone, table):
        self.phone, self.table, self.url = phone, table, None

    def photograph(self, *players, to="/own/valley/photos"):
        self.table.players = [rows(each) for each in players]
        response = self.phone.upload(to, jpeg())
        self.url = response.json.get("url", self.url)
        return response

    @property
    def page(self):
        response = self.phone.get(self.url)
        assert response.status_code == 200
        return html.unescape(response.text)

    @property
    def fields(self):
        return dict(re.findall(r'name="(revision|shown|value)" value="(\w+)"', self.page))

    def send(self, path, **fields):
        return self.phone.post(self.url + path, data=self.fields | fields)

    def show(self):
        return self.phone.post(self.url.replace("valley/games", "claims") + "/reveal", data=self.fields)

    @property
    def state(self):
        places = re.findall(r'<span class="when">([^<]*)</span><b>([^<]*)</b>', self.page)
        return re.search("<h1>(.*)</h1>", self.page)[1], *(" ".join(each) for each in places)


@pytest.fixture
def table():
    return ScriptedTable()


@pytest.fixture
def join(start, table, box):
    cards = [
        known_card(name, Hazard(HAZARDS[name]), stars, 0, ability("play"), "", Source.OWNER)
        for name, stars in STARS.items()
    ]
    valley_cards.record(box, "Learned", [(card, None) for card in cards])
    new_phone, link = start(tableau_reader=table)

    def join(name=None):
        phone = new_phone().join(link)
        if name:
            phone.post("/players", data={"name": name})
        return Player(phone, table)

    return join


def test_two_phones_make_one_game_and_a_retake_replaces_its_place(join, box):
    ann, ben, cy = join("Ann"), join("Ben"), join("Cy")
    ann.photograph("Ash")
    ann.photograph("Dune")
    assert (ann.state, journal(box)) == (("Waiting for the opponent", "Ann 4", "Opponent ?"), [])
    ben.photograph("Butte Crater")
    assert ann.state == ben.state == ("Ben wins!", "Ann 4", "Ben 5")
    ben.photograph("Butte Crater")
    assert journal(box) == ["Ann Ben*"]
    ann.photograph("Dune Echo", to=f"{ann.url}/0/photos")
    assert (ben.state[0], journal(box)) == ("Ann wins!", ["Ann* Ben"])
    assert cy.phone.get(ann.url).status_code == 404
    assert cy.phone.post(f"{ann.url}/0/journey/0/remove", data=ann.fields).status_code == 404
    assert "scored already, for Ann and Ben" in cy.photograph("Dune Echo", "Butte Crater").json["error"]
    cy.photograph("Fan")
    assert (cy.state[0], journal(box)) == ("Waiting for the opponent", ["Ann* Ben"])


def test_unnamed_phones_each_see_their_own_place_as_you(join):
    one, two = join(), join()
    one.photograph("Ash")
    two.photograph("Butte")
    assert (one.state, two.state) == (
        ("Opponent wins", "You 1", "Opponent 2"),
        ("You win!", "Opponent 1", "You 2"),
    )


def test_two_photos_at_one_moment_are_one_game(join, table, box):
    players, hands = [join("Ann"), join("Ben")], [rows("Ash"), rows("Butte")]
    table.read = lambda *_: SeenTableau((hands.pop(),))
    with ThreadPoolExecutor() as pool:
        urls = set(
            pool.map(lambda each: each.phone.upload("/own/valley/photos", jpeg()).json["url"], players)
        )
    assert (len(urls), len(journal(box))) == (1, 1)


def test_both_type_their_rows_without_getting_in_each_others_way(join, box):
    ann, ben = join("Ann"), join("Ben")
    for each in (ann, ben):
        each.url = each.phone.post("/own/valley/games").json["url"]
    before = ben.fields
    ann.send("/0/journey", name="Ash")
    added = [ben.phone.post(f"{ben.url}/1/journey", data=before | {"name": "Fan"}).status_code for _ in "ab"]
    assert (added, ann.send("/undo").status_code) == ([200, 409], 403)
    ann.send("/0/layout")
    ben.send("/1/layout")
    assert journal(box) == ["Ann Ben*"]


def test_the_next_game_ends_the_last_which_is_not_counted_again(join, box):
    ann, ben = join("Ann"), join("Ben")
    ann.photograph("Ash")
    ben.photograph("Butte")
    first, fields = ann.url, ann.fields
    ben.photograph("Crater")
    ann.photograph("Fan")
    assert journal(box) == ["Ann Ben*", "Ben Ann*"]
    assert "has ended" in ann.phone.post(f"{first}/swap", data=fields).json["error"]
    new_game(ann.phone, box)
    ann.photograph("Fan", "Crater")
    assert (ann.state, len(journal(box))) == (("This game has ended", "Ben 3", "Ann 6"), 2)


def test_a_bust_check_neither_joins_nor_ends_a_game_nor_makes_a_result(join, box):
    ann, ben = join("Ann"), join("Ben")
    ann.photograph("Ash")
    check = re.search(r'<form action="([^"]+)"', ben.phone.get("/own/valley/odds").text)[1]
    ben.photograph("Butte", "Fan", to=check)
    assert ("No bust now" in ben.page, ann.state[0], journal(box)) == (True, "Waiting for Ben", [])
    ben.photograph("Crater")
    ben.photograph("Echo", to=check)
    ann.send("/1/journey", name="Dune")
    assert [seat.points for entry in results.latest(box, 9) for seat in entry.played.seats] == [1, 7]


def test_one_player_is_final_when_alone_or_on_saying_so(join, box):
    ann = join("Ann")
    ann.photograph("Butte")
    assert (ann.state[0], journal(box)) == ("2 points", ["Ann"])
    join("Ben")
    ann.photograph("Crater")
    assert "That is final" not in ann.page
    ann.send("/alone")
    assert (ann.state[0], journal(box)) == ("3 points", ["Ann", "Ann"])


def test_one_photo_of_both_is_named_and_swapped(join, box):
    ann, ben = join("Ann"), join("Ben")
    ann.photograph("Ash", "Butte")
    assert ann.url in ben.phone.get("/own/valley").text
    ann.send("/swap")
    assert (ann.state, journal(box)) == (("Ann wins!", "Ann 2", "Ben 1"), ["Ann* Ben"])
    ann.send("/names", name=["Ben", "Ann"])
    assert journal(box) == ["Ann Ben*"]
    ann.send("/names", name=["Ann", "Gran"])
    assert (ann.state[0], journal(box)) == ("Gran wins!", ["Ann Gran*"])
    assert ann.send("/names", name=["Gran", "gran"]).status_code == 400


def test_rows_of_two_games_can_be_parted_and_find_their_own_opponents(join, box):
    ann, ben, cy, dee = map(join, ("Ann", "Ben", "Cy", "Dee"))
    ann.photograph("Ash")
    cy.photograph("Butte")
    cy.url = cy.send("/part").json["url"]
    assert (journal(box), cy.phone.get(ann.url).status_code) == ([], 404)
    assert (cy.photograph("Butte"), ann.photograph("Ash")) and journal(box) == []  # retakes stay apart
    ben.photograph("Butte Crater")
    dee.photograph("Dune")
    assert journal(box) == ["Ann Ben*", "Cy Dee*"]


def test_card_values_count_at_once_and_are_stored_when_the_other_accepts(join, box):
    ann, ben = join("Ann"), join("Ben")
    ann.photograph("new")
    ben.photograph("Ash")
    ann.send("/approve")
    assert (ann.state, journal(box)) == (("Not final yet", "Ann 3", "Ben 1"), [])
    assert ann.send("/accept").status_code == 403
    ben.send("/refuse")
    assert "Ben refused the values of Salt Pan." in ann.page
    ann.send("/approve")
    assert "saltpan" not in valley_cards.taught(box)
    assert ann.phone.post("/own/valley/cards/ash/forget").status_code == 403
    ben.send("/accept")
    assert (journal(box), valley_cards.picture(box, "saltpan")) == (["Ann* Ben"], NEW.picture)


def test_the_table_screen_accepts_card_values(join, box):
    tablet, ann, _ = join().phone, join("Ann"), join("Ben")
    ann.photograph("new", "Ash")
    ann.send("/approve")
    ann.show()
    value = re.search(r'name="value" value="(\w+)"', screen(tablet))[1]
    assert [tablet.post(f"{ann.url}/accept", data={"value": value}).status_code for _ in "ab"] == [200, 409]
    assert journal(box) == ["Ann* Ben"]


def test_a_solo_game_can_always_be_resumed(join, box):
    ann = join("Ann")
    ann.url = solo = ann.phone.post("/own/valley/solo").json["url"]
    for _ in range(8):
        ann.photograph("Ash", to="/own/valley/odds/photos")
    ann.url = solo
    assert solo in ann.phone.get("/own/valley").text
    ann.send("/taps", tap="given:heat")
    playing = ann.state
    ann.send("/opponent")
    assert "Solo game in progress" in ann.phone.get("/own/valley").text
    ann.send("/resume")
    ann.photograph("Fan", "Ash", to=f"{solo}/photos")
    assert journal(box) == ["Ann*"]
    ann.send("/resume")
    assert (ann.state, journal(box), ann.send("/taps", tap="undo").status_code) == (playing, [], 200)


def test_a_visitors_correction_stays_in_their_sample(join):
    ann, ben = join("Ann"), join("Ben")
    for each in (ann, ben):
        each.photograph("new", to="/sample/valley/photos")
    ann.send("/approve")
    assert (ann.state[0], ben.state[0]) == ("3 points", "Not final yet")
    assert valley_cards.taught(open_box(sample=True)) == {}


def test_no_sample_page_takes_new_cards_into_the_sample(join, table):
    ann = join("Ann")
    ann.photograph("Ash", to="/sample/valley/try/one-player")
    coached = ann.phone.post("/sample/coach").json["url"]
    hand = ann.phone.post("/sample/claims").json["url"]
    for page in (
        ann.url,
        f"{ann.url}/0/odds",
        coached,
        hand,
        "/sample/valley",
        "/sample/valley/odds",
        "/sample/coach",
        "/sample/board",
    ):
        response = ann.phone.get(page)
        assert response.status_code == 200
        for action, body in re.findall(
            r'<form action="(/sample/[^"]+)"(.*?)</form>', response.text, re.DOTALL
        ):
            begins = re.search('type="file"|Enter by hand|Tap them in|empty days|Play solo', body)
            assert not begins or action.startswith((coached, hand)), (page, action)
