import html
import re

import pytest
from journeys import colour
from serving import jpeg

from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture, Pin, PlacedBy
from companion.ten_days import PARKS


def look(phone, *parks, box="own", **more):
    response = phone.get(f"/{box}/lookup", query_string=dict(zip(("from", "to"), parks, strict=False)) | more)
    assert response.status_code == 200
    return response.text


def words(page, section):
    part = re.search(rf'<section id="{section}">(.*?)</section>', page, re.S)[1]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", part)).split())


def test_every_park_on_the_map_leads_to_its_own_page(phone):
    links = [html.unescape(each) for each in re.findall(r'href="(/own/lookup\?from=[^"]+)"', look(phone))]
    assert len(set(links)) == len(PARKS)
    assert "<h1>Hawai'i Volcanoes</h1>" in html.unescape(
        phone.get(next(x for x in links if "Hawai" in x)).text
    )


def test_one_park_shows_each_fact_with_its_source(phone):
    page = look(phone, "Great Smoky Mountains")
    assert words(page, "colour").startswith("Colour Green rulebook So an airplane goes to Kenai Fjords")
    assert "Perhaps Congaree estimate" in words(page, "neighbours")
    assert "Pacific: no geography Atlantic: not known, probably yes estimate" in words(page, "coast")
    assert "2 in the deck rulebook" in words(page, "cards")
    assert words(look(phone, "Zion"), "colour") == "Colour Not known yet."


def test_two_parks_show_every_way_and_draw_the_one_that_is_asked_for(phone):
    ends = ("Glacier", "Theodore Roosevelt")
    said = words(look(phone, *ends), "one-leg")
    assert "On foot yes Glacier borders Theodore Roosevelt. rulebook" in said
    assert "Motorhome yes Through Yellowstone." in said
    assert "Airplane not known" in said
    assert 'trip: Glacier, Motorhome, Theodore Roosevelt"' in look(phone, *ends, show="motorhome")
    assert 'trip: Glacier, Theodore Roosevelt"' in look(phone, *ends, show="airplane")


def test_with_no_single_leg_the_shortest_trip_says_how_sure_it_is(phone):
    known = words(look(phone, "Wind Cave", "Pinnacles"), "known")
    assert known.startswith("Shortest known: 5 days") and "there may be a shorter way" in known
    page = look(phone, "Zion", "Acadia")
    assert 'id="known"' not in page and "A guess" in words(page, "estimated")
    settled = words(look(phone, "Denali", "Acadia", box="sample"), "known")
    assert settled.startswith("Shortest:") and "may be" not in settled


def test_with_no_trip_at_all_it_says_so(phone):
    assert "Too little of your board is known" in look(phone, "Zion", "Gates of the Arctic")


def test_the_map_is_the_owners_picture_when_there_is_one(phone, box):
    pins = {park: Pin((n % 9 + 1) / 10, (n // 9 + 1) / 8, PlacedBy.OWNER) for n, park in enumerate(PARKS)}
    board_picture.put(box, BoardPicture("abc", 90, 60, pins), jpeg(size=(90, 60)))
    for parks in ((), ("Zion",), ("Glacier", "Yellowstone")):
        assert "/own/board/abc.jpg" in look(phone, *parks)


def test_names_are_taken_as_typed_and_the_same_park_twice_is_one_park(phone):
    assert "<h1>Haleakalā</h1>" in look(phone, "haleakala", "Haleakalā")
    assert "<h1>Zion</h1>" in look(phone, "", "Zion")


@pytest.mark.parametrize("name", ["Narnia", "airplane", "x" * 5000])
def test_what_is_not_a_park_is_refused(phone, name):
    response = phone.get("/own/lookup", query_string={"from": name})
    assert (response.status_code, list(response.json)) == (400, ["error"])


def test_a_colours_name_stays_text(phone, box):
    box.record([colour("Zion", "<i>red"), colour("Arches", "<i>red")])
    for page in (look(phone, "Zion"), look(phone, "Zion", "Arches")):
        assert "<i>red" not in page and "&lt;i&gt;red" in page


def test_a_look_up_leaves_no_trace(phone, box, companion_home):
    def stored():
        return {path: path.read_bytes() for path in companion_home.rglob("*") if path.is_file()}

    before = stored()
    assert box.path in before
    for parks in ((), ("Zion",), ("Zion", "Acadia"), ("Glacier", "Yellowstone")):
        assert "/challenge" not in look(phone, *parks)
    assert stored() == before
    assert phone.get("/own/lookup?from=Zion").headers["Cache-Control"] == "no-store"
