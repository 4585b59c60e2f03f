import html
import re

import pytest
from journeys import BROKEN, OPEN, WIN
from serving import jpeg

from companion.box.table import on_table

TWO_OFF = BROKEN.replace("pacific", "Denali")


def photograph(phone, typed, **options):
    phone.reader.sees(typed, **options)
    phone.url = phone.upload("/own/coach/photos", jpeg()).json["url"]
    return phone.page


def headline(phone):
    return re.search(r"<h1>(.*?)</h1>", phone.page)[1]


def turn(phone, **cards):
    return html.unescape(phone.get(f"{phone.url}/turn", query_string=cards).text)


def test_a_replacement_is_one_request_and_can_be_undone(phone):
    photograph(phone, TWO_OFF)
    pictures = phone.pictures
    assert "2 cards to go" in headline(phone)
    assert "Put it in day 6, Pacific end up" in turn(phone, drawn="atlantic")
    assert phone.send("days/6/play", {"card": "pacific"}).status_code == 200
    assert (headline(phone), phone.cards[5], len(phone.pictures)) == ("1 card to go", "Pacific boat", 9)
    phone.send("days/1/play", {"card": "Wind Cave"})
    assert headline(phone) == "Every day connects!"
    phone.send("undo")
    phone.send("undo")
    assert (phone.cards[0], phone.cards[5], phone.pictures) == ("Acadia", "Denali", pictures)
    assert phone.get(pictures[5]).status_code == 200
    assert phone.send("undo").json == {"error": "There is nothing to undo."}


def test_a_second_tap_on_the_same_page_changes_nothing(phone):
    photograph(phone, TWO_OFF)
    form = {"revision": phone.revision, "card": "motorhome"}
    assert phone.post(f"{phone.url}/days/6/play", data=form).status_code == 200
    assert phone.post(f"{phone.url}/days/1/play", data=form).status_code == 409
    assert phone.cards[0] == "Acadia"


def test_a_placed_card_cannot_be_played_again(phone):
    photograph(phone, TWO_OFF)
    for refused in (
        phone.send("days/1/play", {"card": "Yosemite"}),
        phone.send("pick/up", {"card": "Yosemite"}),
    ):
        assert refused.status_code == 400 and "cannot be moved" in refused.json["error"]


def test_unsure_cards_and_order_are_asked_about_before_any_advice(phone):
    page = photograph(phone, BROKEN.replace("Acadia", "Acadia?").replace("Congaree", "?"), order_sure=False)
    assert all(text in page for text in ("Is day 1 Acadia?", "Which card is day 10?", "right order"))
    for action, fields in (
        ("days/1", {"card": "Acadia"}),
        ("days/10", {"card": "Congaree"}),
        ("order/yes", {}),
    ):
        assert "to go" not in phone.page
        assert "not sure of your cards" in turn(phone, drawn="Zion")
        phone.send(action, fields)
    assert headline(phone) == "1 card to go"


def test_two_photos_make_one_hand(phone):
    cards = BROKEN.split(", ")
    assert "photograph the other" in photograph(phone, ", ".join(cards[5:]))
    phone.reader.sees(", ".join(cards[5:] + cards[:5]), order_sure=False)
    again = phone.upload(f"{phone.url}/photos", jpeg(), revision=phone.revision)
    assert "same photo" in again.json["error"]
    phone.upload(f"{phone.url}/photos", jpeg("red"), revision=phone.revision)
    assert len(phone.reader.given[-1]) == 2
    phone.send("order/swap")
    assert (phone.cards[0], headline(phone)) == ("Acadia", "1 card to go")


def test_a_missing_or_extra_card_is_put_right(phone):
    photograph(phone, WIN.replace("Pinnacles, ", "") + ", Zion, Arches")
    assert headline(phone) == "11 cards found"
    phone.send("days/11/remove")
    phone.send("days/10/remove")
    phone.send("days", {"at": 5, "card": "Pinnacles"})
    assert headline(phone) == "Every day connects!"


def test_what_the_coach_is_told_stays_with_the_phone(phone, box):
    photograph(phone, WIN.replace("Congaree", "Zion"))
    assert headline(phone) == "About 1 card to go"
    question = "alike:Joshua Tree|Zion"
    assert phone.send("tell", {"question": question, "answer": "perhaps"}).status_code == 400
    phone.send("tell", {"question": question, "answer": "yes"})
    assert headline(phone) == "Every day connects!"
    assert not box.history() and not box.board().answers
    photograph(phone, WIN.replace("Congaree", "Zion"))
    assert headline(phone) == "Every day connects!"
    phone.send("forget", {"fact": question})
    assert headline(phone) == "About 1 card to go"


def test_undo_takes_back_the_last_thing_done_be_it_an_answer(phone):
    phone.url = phone.post("/own/coach").json["url"].removesuffix("/days/1")
    phone.send("typed", {"days": WIN.replace("Congaree", "Zion")})
    cards, question = phone.cards, "alike:Joshua Tree|Zion"
    phone.send("tell", {"question": question, "answer": "no"})
    phone.send("undo")
    assert (phone.cards, headline(phone)) == (cards, "About 1 card to go")
    phone.send("tell", {"question": question, "answer": "yes"})
    phone.send("forget", {"fact": question})
    phone.send("days/1/play", {"card": "Acadia"})
    phone.send("undo")
    assert (phone.cards, headline(phone)) == (cards, "About 1 card to go")
    phone.send("undo")
    assert headline(phone) == "Every day connects!"


def test_a_new_hand_leaves_a_way_back_to_the_old_one(phone):
    photograph(phone, TWO_OFF)
    old = phone.url
    photograph(phone, WIN)
    assert f'href="{old}"' in phone.get("/own/coach").text


def test_a_flight_is_asked_about_before_a_turn_and_a_border_after(phone):
    flight = photograph(phone, BROKEN.replace("Congaree", "Zion"))
    assert flight.index("Help the coach") < flight.index("Your turn?")
    border = photograph(phone, OPEN.replace("pacific", "Denali"))
    assert border.index("Help the coach") > border.index("Your turn?")


@pytest.mark.parametrize("cards", [{"drawn": "Congaree"}, {"up": ["Katmai", "Congaree", "Denali"]}])
def test_an_answer_in_the_middle_of_a_turn_changes_that_turns_advice(phone, cards):
    photograph(phone, BROKEN.replace("Congaree", "Zion"))
    page = turn(phone, **cards)
    assert "Discard Zion" in page
    form = {"revision": phone.revision, "question": "alike:Joshua Tree|Zion", "answer": "yes"}
    back = phone.post(re.search(r'action="([^"]*/tell[^"]*)"', page)[1], data=form).json["url"]
    again = phone.get(back).text
    assert "<title>Your turn" in again and "Check first" not in again
    assert "Katmai" in again or "You drew Congaree" in again


def test_faults_come_in_the_order_of_their_days_and_a_card_too_many_comes_first(phone):
    photograph(phone, BROKEN.replace("Acadia", "motorhome"))
    assert re.findall(r'class="when">Days? (\d+)', phone.page) == ["1", "2", "4", "5", "7", "8"]
    phone.url = phone.post("/own/coach").json["url"].removesuffix("/days/1")
    phone.send("typed", {"days": BROKEN.replace("Acadia", "Yosemite")})
    assert phone.page.index("Check days 1 and 4.") < phone.page.index("Your turn?")


def test_the_tables_answer_outranks_what_the_coach_was_told(phone, box):
    photograph(phone, WIN.replace("Congaree", "Zion"))
    phone.send("tell", {"question": "alike:Joshua Tree|Zion", "answer": "yes"})
    box.change("alike:Congaree|Zion", "no")
    assert headline(phone) == "1 card to go"


def test_a_claim_is_copied_so_that_coaching_leaves_it_alone(phone):
    phone.photograph(BROKEN)
    claim = phone.url
    phone.url = phone.post(claim.replace("/claims/", "/coach/from/")).json["url"]
    assert phone.get(phone.pictures[0]).status_code == 200
    phone.send("days/1/play", {"card": "Wind Cave"})
    phone.url = claim
    assert phone.cards[0] == "Acadia"


def test_a_coached_hand_is_for_its_phone_alone_and_is_no_claim(start):
    new_phone, link = start()
    mine, other = new_phone().join(link), new_phone().join(link)
    mine.photograph(BROKEN)
    assert other.post(mine.url.replace("/claims/", "/coach/from/")).status_code == 404
    photograph(mine, WIN.replace("Wind Cave", "Zion"))
    for url in (mine.url, f"{mine.url}/turn?drawn=Arches", f"{mine.url}/days/1", mine.pictures[0]):
        assert (mine.get(url).status_code, other.get(url).status_code) == (200, 404)
    assert other.post(f"{mine.url}/days/1/play", data={"revision": 1, "card": "Arches"}).status_code == 404
    assert mine.url in mine.get("/own/coach").text and mine.url not in other.get("/own/coach").text
    assert mine.get(mine.url.replace("/coach/", "/claims/")).status_code == 404
    assert "Zion" not in mine.get("/").text


@pytest.mark.parametrize("which", ["own", "sample"])
def test_the_table_can_forbid_every_route_of_the_coach(phone, box, which):
    app = phone.client.application
    key = phone.post(f"/{which}/coach").json["url"].split("/")[3]
    values = {"box": which, "key": key, "claim": key, "number": 1, "name": "a", "what": "up", "answer": "yes"}
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("ten_days.coach.")]
    assert len(rules) > 15
    on_table.allow_coach(box, False)
    for rule in rules:
        url = rule.build({name: values[name] for name in rule.arguments})[1]
        refused = phone.post(url) if "POST" in rule.methods else phone.get(url)
        assert refused.status_code == 403 and "without the coach" in refused.json["error"]
    on_table.allow_coach(box, True)
    assert phone.get(f"/{which}/coach/{key}").status_code == 200


@pytest.mark.parametrize(
    "query", ["", "drawn=", "drawn=<b>", "up=Zion&up=Zion", "up=Zion&up=Arches&up=rv&up=rv"]
)
def test_a_turn_that_cannot_be_is_refused(phone, query):
    photograph(phone, BROKEN)
    assert phone.get(f"{phone.url}/turn?{query}").status_code == 400
