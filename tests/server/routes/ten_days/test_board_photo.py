"""A checklist beside the box's picture of the board, which is scripted."""

import re

import pytest
from journeys import border
from serving import FIVE_UNKNOWN, jpeg
from tabletop import screen


@pytest.fixture
def scripted(scripted):
    scripted.guessed = set()
    return scripted


def ticks(page):
    return dict(re.findall(r'type="radio" name="([^"]+)" value="([^"]*)" checked', page))


def test_a_new_box_offers_the_board_first_and_then_one_tap_gives_the_verdict(phone, scripted, box):
    page = phone.photograph(FIVE_UNKNOWN)
    assert page.index("Photograph the board") < page.index('id="checklist"') and not any(ticks(page).values())
    offered = re.search(r'action="(/own/board/photo[^"]+)"', page)[1]
    assert phone.upload(offered, jpeg()).json["url"] == phone.url
    page = phone.page
    assert (
        'data-likely="complete"' in page and "Photograph the board" not in page and box.board().answers == {}
    )
    assert page.index('class="cards"') < page.index("data-likely") < page.index('class="crop"')

    phone.send("checklist", ticks(page))
    assert phone.verdict == "complete" and '<span class="tag">from your board photo' in phone.page
    assert "your answer</span>" not in phone.page
    phone.send("checklist/undo")
    assert box.board().answers == {} and ticks(phone.page) == ticks(page)


def test_what_is_unclear_comes_first_and_unticked_and_is_the_owners_own_answer(phone, scripted, box):
    key = "coast:Biscayne|atlantic"
    scripted.coasts["Biscayne", "atlantic"] = 0.7
    phone.upload("/own/board/photo", jpeg())
    offered = ticks(page := phone.photograph(FIVE_UNKNOWN))
    assert next(iter(offered.items())) == (key, "") and "data-likely" not in page
    assert "1 question to settle" in page
    phone.send("checklist", offered | {key: "yes"})
    phone.send("checklist/undo")
    assert list(box.board().answers) == [key]


def test_a_stored_fact_that_the_photo_plainly_contradicts_still_decides_and_is_marked(phone, scripted, box):
    box.record([border("Zion", "Bryce Canyon", False)])
    phone.upload("/own/board/photo", jpeg())
    page = phone.photograph(FIVE_UNKNOWN)
    assert phone.verdict == "broken" and "It shows: Bryce Canyon borders Zion." in page


def test_a_lone_player_beside_a_table_screen_is_not_asked_to_accept_twice(device, scripted, box):
    ann, tablet = device("Ann"), device()
    screen(tablet)
    ann.upload("/own/board/photo", jpeg())
    ann.send("checklist", ticks(ann.photograph(FIVE_UNKNOWN)))
    assert box.board().answers == {} and "Not accepted yet" not in ann.page
    ann.send("reveal")
    assert box.from_photo() == box.board().answers.keys() != set()


def test_in_company_the_photos_answers_are_held_and_keep_their_source(device, scripted, box):
    ann, ben = device("Ann"), device("Ben")
    ann.upload("/own/board/photo", jpeg())
    offered = ticks(ann.photograph(FIVE_UNKNOWN))
    ann.send("checklist", offered)
    assert box.board().answers == {} and ben.post(f"{ann.url}/checklist/undo").status_code == 404
    ann.send("checklist/undo")
    assert ticks(ann.page) == offered
    ann.send("checklist", offered)
    ann.send("reveal")
    ben.post(
        "/table/accept", data={"answer": re.findall(r'name="answer" value="(\w+)"', ben.get("/table").text)}
    )
    assert box.from_photo() == box.board().answers.keys() != set()
    assert ann.send("checklist/undo").status_code == 403
