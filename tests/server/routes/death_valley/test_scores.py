import html
import re

import pytest
from serving import jpeg
from valley import ScriptedTable, seen

from companion.box.death_valley import valley_cards
from companion.death_valley.questions import NO_CARDS
from companion.readers.tableau.seen import SeenRows

PAN = seen("Salt Pan", "flood", 2)
HOLE = seen("Deep Well", "terrain", 0, "+2 for each card hidden under this card.")
ODD = seen("Odd Rock", "terrain", 1, "Double the stars of the card to the right.")
FACE = {"name": "Odd Rock", "hazard": "terrain", "stars": 1, "skulls": 0}


class Game:
    """A phone on a game's page."""

    def __init__(self, phone, table, another):
        self.phone, self.table, self.another, self.url = phone, table, another, None

    def photograph(self, *players):
        self.table.players = players
        self.url = self.phone.upload("/own/valley/photos", jpeg()).json["url"]

    def page(self, path=""):
        response = self.phone.get(self.url + path)
        assert response.status_code == 200
        return html.unescape(response.text)

    def hidden_fields(self, path=""):
        return dict(re.findall(r'name="(revision|shown)" value="(\w+)"', self.page(path)))

    def send(self, path, page="", **fields):
        return self.phone.post(self.url + path, data=self.hidden_fields(page) | fields)

    def teach(self, path, **fields):
        return self.send(path, page=path, **fields)

    def upload(self, path):
        return self.phone.upload(self.url + path, jpeg(), revision=self.hidden_fields()["revision"])

    @property
    def state(self):
        page = self.page()
        return re.search("<h1>(.*)</h1>", page)[1], *map(int, re.findall(r'data-total="(-?\d+)"', page))


@pytest.fixture
def game(start):
    table = ScriptedTable()
    new_phone, link = start(tableau_reader=table)
    return Game(new_phone().join(link), table, lambda: new_phone().join(link))


def test_the_api_scores_a_photo_and_stores_nothing(game, box):
    game.table.players = [SeenRows((PAN,), lone_row=True)]
    found = game.phone.upload("/api/score", jpeg()).json
    assert (found["total"], found["final"], found["scrapbook"]) == (3, False, [])
    assert "Journey or the Scrapbook" in found["questions"][0]["text"]
    assert valley_cards.taught(box) == {}


@pytest.mark.parametrize("files", [[], [b"not a picture"], [jpeg(), jpeg()]])
def test_the_api_refuses_anything_but_one_photo(game, files):
    response = game.phone.upload("/api/score", *files)
    assert (response.status_code, list(response.json)) == (400, ["error"])


def test_one_tap_approves_all_new_cards_and_they_are_remembered_with_their_pictures(game, box):
    game.photograph(SeenRows((PAN,), (seen("Dry Lake"),)))
    assert game.state == ("Not final yet", 4)
    assert "+1 for each Flood card in your Journey." in game.page()
    game.send("/approve")
    assert game.state == ("4 points", 4)
    assert game.phone.get("/own/valley/cards/saltpan/picture.jpg").data == PAN.picture
    game.photograph(SeenRows((seen("Salt Pan", None, None, None, "hazard stars ability"),)))
    assert (game.state, "Dry Lake" in game.table.known_names) == (("3 points", 3), True)


def test_approving_all_leaves_an_unsure_card_for_a_tap_of_its_own(game, box):
    game.photograph(SeenRows((seen("Dry Lake", unsure="stars"), PAN)))
    assert "Approve the 1 sure card" in game.page()
    game.send("/approve")
    assert (game.state[0], list(valley_cards.taught(box))) == ("Not final yet", ["saltpan"])
    assert "This one is right" in game.page()
    game.send("/approve")
    assert sorted(valley_cards.taught(box)) == ["drylake", "saltpan"]


def test_undoing_an_approval_opens_the_total_again(game, box):
    game.photograph(SeenRows((PAN,)))
    game.send("/approve")
    assert "Learned Salt Pan" in game.phone.get("/own/answers").text
    game.phone.post("/own/valley/undo", data={"step": valley_cards.last_step(box).id})
    assert game.state == ("Not final yet", 3)


def test_only_what_was_shown_is_approved(game, box):
    game.photograph(SeenRows((PAN, seen("Dry Lake"))))
    shown = game.hidden_fields()
    other = game.another()
    fields = dict(re.findall(r'name="(shown)" value="(\w+)"', other.get("/own/valley/new-card").text))
    other.post("/own/valley/new-card", data=FACE | fields | {"name": "Salt Pan", "how": "nothing"})
    assert game.phone.post(f"{game.url}/approve", data=shown).status_code == 409
    assert list(valley_cards.taught(box)) == ["saltpan"]


def test_this_games_points_are_not_remembered_for_the_next(game):
    game.photograph(SeenRows((ODD,)))
    game.teach("/0/journey/0", **FACE, how="points", points="-3")
    assert game.state == ("−2 points", -2)
    game.photograph(SeenRows((ODD,)))
    assert game.state == ("Not final yet", 1)
    assert "was not understood" in game.page()


def test_a_corrected_ability_is_not_asked_about_again(game):
    game.photograph(SeenRows((PAN,)))
    face = FACE | {"name": "Salt Pan", "hazard": "flood", "stars": 2}
    assert game.teach("/0/journey/0", **face, how="sentence", sentence="Triple it").status_code == 400
    game.teach("/0/journey/0", **face, how="sentence", sentence="+7 for each flood in your Journey")
    game.photograph(SeenRows((PAN,)))
    assert game.state == ("9 points", 9)


def test_naming_another_known_card_does_not_overwrite_it(game, box):
    game.photograph(SeenRows((ODD,)))
    game.teach("/0/journey/0", **FACE | {"name": "devils cornfield"}, how="keep")
    assert (game.state, valley_cards.taught(box)) == (("Not final yet", 2), {})
    assert "The photo shows Terrain." in game.page()
    game.send("/approve")
    assert game.state == ("2 points", 2)


MILL = {"name": "Ashford Mill", "hazard": "heat", "stars": 3, "skulls": 0, "how": "keep"}
QUIET = "[ongoing] After a Rest you may swap the face-up card with a Journey card."


@pytest.mark.parametrize("in_a_later_game", [False, True])
def test_a_correction_replaces_the_mistake_in_the_box(game, box, in_a_later_game):
    misread = SeenRows((seen("Ashford Mi", "heat", 2, QUIET),))
    game.photograph(misread)
    game.send("/approve")
    if in_a_later_game:
        game.photograph(misread)
    game.teach("/0/journey/0", **MILL)
    assert (game.state, list(valley_cards.taught(box))) == (("3 points", 3), ["ashfordmill"])
    assert "Corrected Ashford Mi to Ashford Mill, and forgot Ashford Mi." in game.page()
    game.photograph(misread)
    assert game.state[0] == "Not final yet"


def test_a_correction_to_a_wholly_different_name_replaces_the_mistake_too(game, box):
    game.photograph(SeenRows((seen("Visitors", "heat", 2, QUIET),)))
    game.send("/approve")
    game.teach("/0/journey/0", **MILL)
    assert list(valley_cards.taught(box)) == ["ashfordmill"]
    game.send("/undo")
    assert (game.state, list(valley_cards.taught(box))) == (("2 points", 2), ["visitors"])


def test_a_card_that_was_taken_for_another_leaves_that_one_as_it_was(game, box):
    game.photograph(SeenRows((PAN,)))
    game.send("/approve")
    pan = valley_cards.taught(box)["saltpan"]
    game.photograph(SeenRows((seen("Salt Pan", "heat", 3, QUIET),)))
    game.teach("/0/journey/0", **MILL | {"name": "Salt Pan"})
    game.teach("/0/journey/0", **MILL)
    assert valley_cards.taught(box)["saltpan"] == pan
    assert valley_cards.taught(box)["ashfordmill"].stars == 3


@pytest.mark.parametrize(
    ("entered", "total"),
    [
        ({"stars": 5}, 6),
        ({"how": "sentence", "sentence": "+7 for each flood in your Journey"}, 9),
        ({"stars": 5, "how": "nothing"}, 5),
        ({"how": "points", "points": 4}, 6),
        ({}, 3),
    ],
)
def test_a_known_name_keeps_what_was_entered_with_it(game, entered, total):
    game.photograph(SeenRows((PAN,)))
    game.send("/approve")
    game.photograph(SeenRows((seen(None, None, None, None, "name hazard stars ability"),)))
    untouched = {"stars": "", "skulls": 0, "how": "menus", "amount": "", "rule": "1"}
    game.teach("/0/journey/0", name="Salt Pan", **untouched | entered)
    assert game.state == (f"{total} points", total)


def test_every_change_to_a_score_can_be_undone_with_its_pictures(game):
    game.photograph(SeenRows((PAN, seen("Dry Lake"))))
    assert "Undo" not in game.page()
    game.send("/approve")
    whole, pictures = game.state, set(re.findall(r'src="([^"]+/pictures/[^"]+)"', game.page()))
    game.send("/0/journey/1/move", side=0, row="scrapbook", column=0)
    game.send("/0/journey/0/remove")
    assert "Removed Salt Pan." in game.page()
    game.send("/undo")
    game.send("/undo")
    assert game.state == whole
    assert {game.phone.get(picture).status_code for picture in pictures} == {200}
    game.send("/undo")
    assert game.state[0] == "Not final yet"
    assert game.send("/undo").json["error"] == "There is nothing to undo."


def test_a_bust_is_not_certain_until_every_ability_is_known(game):
    unread = seen("Wells", "heat", 1, "[ongoing] The next one along is on holiday.")
    rows = SeenRows((unread, seen("Flats", "heat", 1, QUIET), seen("Dunes", "heat", 1, QUIET)))
    game.photograph(rows)
    game.send("/approve")
    assert game.state[0] == "Bust?"
    assert "Bust?" in game.page("/0/odds")
    found = game.phone.upload("/api/score", jpeg()).json
    assert (found["bust"]["hazard"], found["bust_sure"]) == ("heat", False)
    assert "are a bust" not in str(found["questions"]) + game.page()
    game.teach("/0/journey/0", **MILL | {"name": "Wells", "stars": 1, "how": "nothing"})
    assert game.state[0] == "Bust!"
    assert game.phone.upload("/api/score", jpeg()).json["bust_sure"] is True


def test_tapped_hazards_alone_make_no_certain_bust(game):
    assert "<h1>Bust?</h1>" in game.phone.get("/own/valley/odds?own_heat=3").text


def test_a_tap_that_contradicts_the_rulebook_is_refused(game, box):
    game.photograph(SeenRows((seen("Snakes", "animal", 2),)))
    refusal = game.teach("/0/journey/0", **FACE | {"name": "Snakes"}, how="keep")
    assert "rulebook shows Snakes as Animal, 2 stars" in refusal.json["error"]
    assert valley_cards.taught(box) == {}


def test_a_close_up_reads_small_print(game):
    game.photograph(SeenRows((seen("Salt Pan", "flood", 2, None, "ability", too_small=True),)))
    assert "Take a close-up" in game.page()
    assert "No card was found" in game.upload("/0/journey/0/photos").json["error"]
    game.table.close_up = ODD
    assert "shows Odd Rock, not Salt Pan" in game.upload("/0/journey/0/photos").json["error"]
    game.table.close_up = PAN
    game.upload("/0/journey/0/photos")
    game.send("/approve")
    assert game.state == ("3 points", 3)


def test_a_lone_row_then_its_hidden_cards_are_asked(game):
    game.photograph(SeenRows((HOLE, PAN), lone_row=True))
    game.send("/approve")
    assert "hidden under Deep Well" not in game.page()
    game.send("/0/lone-row", row="scrapbook")
    assert ("hidden under Deep Well" in game.page(), "hidden under Salt Pan" in game.page()) == (True, False)
    assert game.send("/0/scrapbook/0/hidden", count=18).status_code == 400
    game.send("/0/scrapbook/0/hidden", count=3)
    assert game.state == ("6 points", 6)


def test_a_second_photo_adds_the_opponent_and_busts_break_the_tie(game):
    game.photograph(SeenRows((PAN,)))
    assert "same cards again" in game.upload("/photos").json["error"]
    game.table.players = [SeenRows((seen("Dry Lake", stars=3),))]
    game.upload("/photos")
    game.send("/approve")
    assert (game.state, game.page().count('class="shot"')) == (("Not final yet", 3, 3), 2)
    game.send("/0/busts", count=1)
    game.send("/1/busts", count=0)
    assert game.state[0] == "Opponent wins"
    game.send("/swap")
    assert game.state[0] == "You win!"


def test_cards_are_added_moved_and_removed_by_hand(game):
    game.url = game.phone.post("/sample/valley/games").json["url"]
    for name in ("Amber Flats", "Echo Wash", "Kit Foxes"):
        game.send("/0/journey", page="/0/journey", name=name)
    assert game.state == ("Not final yet", 7)
    game.send("/0/layout")
    assert game.state == ("7 points", 7)
    game.send("/0/journey/2/move", side=0, row="scrapbook", column=18)
    assert game.state == ("7 points", 7)
    game.send("/0/journey/0/remove")
    assert game.state == ("3 points", 3)
    assert game.send("/0/journey/5/remove").status_code == 400


def test_the_boxs_cards_are_renamed_and_forgotten(game, box):
    game.photograph(SeenRows((ODD,)))
    game.send("/approve")
    game.url = "/own/valley/cards"
    assert "already" in game.teach("/oddrock", **FACE | {"name": "Snakes"}, how="nothing").json["error"]
    game.teach("/oddrock", **FACE | {"name": "<b>Rock</b>"}, how="nothing")
    assert "<b>Rock" not in game.phone.get(game.url).text
    assert list(valley_cards.taught(box)) == ["brockb"]
    assert valley_cards.picture(box, "brockb") == ODD.picture
    game.send("/brockb/forget")
    assert valley_cards.taught(box) == {}


def test_the_odds_from_taps_and_from_a_photo(game):
    odds = game.phone.get("/own/valley/odds?own_heat=2&own_flood=1&out_heat=1").text
    assert "3 in 14 · 21%" in odds
    assert "rightmost Heat card" in game.phone.get("/own/valley/odds?own_heat=3").text
    assert game.phone.get("/own/valley/odds?own_animal=2&out_animal=2").status_code == 400
    game.photograph(SeenRows((seen("Ab"),), (seen("Cd"),)), SeenRows((seen("Ef"), PAN)))
    assert "3 in 13" in game.page("/0/odds?out_animal=1")
    game.photograph(SeenRows((seen("Ab"), seen("Ef"), PAN), (seen("Cd"),)))
    assert game.state[0] == "Bust!"
    assert "Discard <b>Ef</b>" in game.page("/0/odds")


def test_a_bust_that_rests_on_an_unsure_card_is_put_as_a_question(game):
    game.photograph(SeenRows((seen("Ab"), seen("Ef", unsure="hazard")), (seen("Cd"),)))
    assert game.state[0] == "Bust?"
    assert "Ef was not read for sure" in game.page("/0/odds")


def test_nobody_wins_against_rows_that_are_still_being_entered(game):
    game.photograph(SeenRows((PAN,)))
    game.send("/approve")
    game.send("/opponent")
    assert game.state == ("Not final yet", 3, 0)


def test_a_solo_game_is_tapped_undone_and_scored_from_one_photo(game):
    game.url = game.phone.post("/own/valley/solo").json["url"]
    for tap in ("face_up:flood", "busts_you", "undo", "spares_you"):
        assert game.send("/taps", tap=tap).status_code == 200
    assert game.state == ("The explorer takes the Flood card.",)
    game.send("/rules", solo="on", must_outlast="on")
    game.table.players = [SeenRows((seen("Dry Lake", stars=9),), (HOLE,)), SeenRows((PAN,), lone_row=True)]
    game.upload("/photos")
    assert game.state == ("Explorer wins", 9, 3)


def test_a_game_is_its_own_phones_and_a_repeated_tap_changes_nothing(game):
    game.photograph(SeenRows((PAN, ODD)))
    picture = re.search(r'<img src="([^"]+)"', game.page())[1]
    assert [game.another().get(url).status_code for url in (game.url, picture)] == [404, 404]
    assert game.phone.get(game.url.replace("valley/games", "claims")).status_code == 404
    fields = game.hidden_fields()
    assert [game.phone.post(f"{game.url}/0/journey/0/remove", data=fields).status_code for _ in "ab"] == [
        200,
        409,
    ]


@pytest.mark.parametrize("hand", ["", "?, ?, ?, ?, ?, ?, ?, ?, ?, ?"])
def test_a_photo_with_no_death_valley_card_is_refused_and_leaves_no_score(game, box, reader, hand):
    reader.sees(hand)
    response = game.phone.upload("/own/valley/photos", jpeg())
    assert (response.status_code, response.json) == (400, {"error": NO_CARDS})
    assert box.rows("SELECT id FROM claims") == []
    response = game.phone.upload("/api/score", jpeg())
    assert (response.status_code, response.json["journey"], response.json["final"]) == (200, [], False)
    assert response.json["questions"][0]["text"] == NO_CARDS


def test_the_reader_is_given_the_pictures_of_approved_cards_until_they_are_forgotten(game, box):
    game.photograph(SeenRows((PAN,), (HOLE,)))
    assert game.table.pictures == {}
    game.send("/approve")
    valley_cards.record(box, "Forgot", [], forget=["deepwell"])
    game.phone.upload("/api/score", jpeg())
    assert game.table.pictures == {"Salt Pan": PAN.picture}
