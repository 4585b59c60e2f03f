import html
import re

import pytest
from journeys import BROKEN, OPEN, WIN, border
from serving import FIVE_UNKNOWN

BORDER = "border:Grand Teton|Yellowstone"  # all that OPEN needs


def test_an_estimate_does_not_start_ticked(phone, box):
    page = phone.photograph(OPEN)
    assert f'name="{BORDER}" value="" checked' in page
    assert f'name="{BORDER}" value="yes">' in page
    assert (phone.verdict, box.history()) == ("unconfirmed", [])


def test_an_answer_is_remembered_for_the_next_photo(phone):
    phone.photograph(OPEN)
    phone.send("checklist", {BORDER: "yes"})
    phone.photograph(OPEN)
    assert phone.verdict == "complete"


def test_dont_know_and_questions_left_out_store_nothing(phone, box):
    phone.photograph(FIVE_UNKNOWN)
    phone.send("checklist", {"border:Bryce Canyon|Zion": "no", "coast:Biscayne|atlantic": ""})
    assert list(box.board().answers.values()) == [border("Zion", "Bryce Canyon", False)]
    assert phone.verdict == "broken"


def test_each_answer_of_a_checklist_is_undone_alone(phone, box):
    phone.photograph(FIVE_UNKNOWN)
    phone.send("checklist", {"border:Bryce Canyon|Zion": "yes", "between:Arches|Capitol Reef": "Canyonlands"})
    assert len(box.board().answers) == 3
    phone.post("/own/answers/undo", data={"step": box.history()[0].id})
    assert list(box.board().answers.values()) == [border("Zion", "Bryce Canyon")]
    assert "<s>Arches borders Canyonlands.</s>" in phone.get("/own/answers").text


def test_answers_that_disagree_are_refused_whole(phone, box):
    phone.photograph(
        "Capitol Reef, motorhome, Arches, Canyonlands, airplane, Joshua Tree?, Channel Islands, pacific, "
        "Pinnacles, Yosemite"
    )
    answers = {"between:Arches|Capitol Reef": "Canyonlands", "border:Arches|Canyonlands": "no"}
    response = phone.send("checklist", {**answers, "card:6": "Joshua Tree"})
    assert "Arches does not border Canyonlands" in response.json["error"]
    assert (box.history(), phone.cards[5]) == ([], "Joshua Tree, unsure")


@pytest.mark.parametrize(
    ("answers", "status"),
    [({BORDER: ""}, 400), ({BORDER: "perhaps"}, 400), ({"border:Arches|Zion": "yes"}, 409)],
)
def test_only_an_option_of_an_open_question_is_an_answer(phone, box, answers, status):
    phone.photograph(OPEN)
    assert phone.send("checklist", answers).status_code == status
    assert box.history() == []


def test_an_unsure_card_is_never_a_win_until_it_is_confirmed(phone):
    page = phone.photograph(WIN.replace("motorhome", "motorhome?"), advice=("Glare on day 3.",))
    assert (phone.verdict, "Glare on day 3." in page) == ("unconfirmed", True)
    phone.send("checklist", {"card:3": "motorhome"})
    assert (phone.verdict, "Glare" in phone.page) == ("complete", False)


def test_a_tick_about_a_misread_card_is_not_remembered(phone, box, monkeypatch):
    monkeypatch.setattr("companion.ten_days.evidence.TICKED", {"the estimated map"})
    phone.photograph(OPEN.replace("Yellowstone", "Yellowstone?"))
    phone.send("checklist", {"card:1": "Wind Cave", BORDER: "yes"})
    assert (phone.verdict, box.history()) == ("complete", [])


def test_a_card_is_corrected_before_the_holders_are_swapped(phone):
    cards = WIN.replace("Wind Cave", "?").split(", ")
    phone.photograph(", ".join(cards[5:] + cards[:5]), order_sure=False)
    phone.send("checklist", {"order": "swap", "card:6": "Wind Cave"})
    assert phone.verdict == "complete"


def test_geography_can_be_challenged_from_a_broken_verdict(phone):
    link = re.search(r'href="(/own/challenge[^"]+)"', phone.photograph(BROKEN))[1]
    page = html.unescape(phone.get(link).text)
    assert 'Acadia does not border Grand Teton. <span class="tag">geography' in page
    action = re.search(r'action="([^"]+)"', page)[1]
    reply = phone.post(action, data={"fact": "border:Acadia|Grand Teton", "answer": "yes"})
    assert (reply.json["url"], phone.verdict) == (phone.url, "complete")


def test_the_rulebook_cannot_be_challenged(phone):
    assert "Challenge: Pinnacles borders Yosemite." not in phone.photograph(WIN)
    response = phone.post("/own/challenge", data={"fact": "border:Pinnacles|Yosemite", "answer": "no"})
    assert "rulebook" in response.json["error"]


def test_an_answer_that_was_overruled_is_shown_as_changed(phone, box):
    box.record([border("Zion", "Arches")])
    box.record([border("Zion", "Arches", False)])
    page = phone.get("/own/answers").text
    assert "<s>Arches borders Zion.</s>" in page
    assert "<p>Arches does not border Zion.</p>" in page


def test_old_answers_stay_within_reach(phone, box, monkeypatch):
    monkeypatch.setattr("companion.app.board.challenges.PAGE", 2)
    for park in ("Acadia", "Arches", "Denali"):
        box.record([border("Zion", park, False)])
    page = phone.get("/own/answers").text
    assert "Acadia" not in page
    assert "Acadia" in phone.get(re.search(r'href="([^"]+)">Show older', page)[1]).text
