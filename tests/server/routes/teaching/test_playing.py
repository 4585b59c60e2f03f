"""What a box learns from the hands that win, and from being told that a sure card was misread."""

import re
from dataclasses import replace

import pytest
from journeys import WIN
from outlining import PHOTO, PlacingReader
from serving import jpeg
from tabletop import new_game, reveal
from taught import alone, picture, teach

from companion.app.teaching import runs, trust
from companion.app.teaching.decks import TEN_DAYS
from companion.box.teaching import examples, track_record
from companion.readers.hand.seen import SeenCard, SeenHand
from companion.vision.geometry import rectangle
from companion.vision.reading import Doubt, FoundCard, Reading

DECK = TEN_DAYS.key


@pytest.fixture
def reader():
    return PlacingReader()


def win(phone, box, typed=WIN, shade=0):
    phone.reader.sees(typed)
    hand = phone.reader.hand
    cards = [replace(card, picture=jpeg((20 * at, 30 * shade, 9))) for at, card in enumerate(hand.cards)]
    phone.reader.hand = replace(hand, cards=tuple(cards))
    phone.url = phone.upload("/own/photos", PHOTO).json["url"]
    for day, card in enumerate(cards, 1):
        if not card.sure:
            phone.send(f"days/{day}", {"card": card.name})
    new_game(phone, box)


def words(phone, url="/settings"):
    return re.sub("<[^>]+>", "", phone.get(url).text)


def test_a_winning_hand_teaches_once_it_is_shown_and_not_after_it_is_corrected(device, box):
    ann, ben = device("Ann"), device("Ben")
    ann.photograph(WIN, PHOTO)
    assert examples.taught(box, DECK) == []
    ann.send("reveal")
    assert len(examples.taught(box, DECK)) == 10 and "10 of 67" in ben.get("/own/teach").text
    (lesson,) = examples.lessons(box, DECK)
    assert ben.get(f"/own/teach/outlines/lesson/{lesson.id}/0.jpg").status_code == 404
    ann.send("days/1", {"card": "Acadia"})
    assert (examples.taught(box, DECK), track_record.accepted_hands(box)) == ([], [])


def test_a_lone_players_win_teaches_no_card_that_they_then_change(phone, box):
    phone.photograph(WIN, PHOTO)
    assert len(examples.taught(box, DECK)) == 10
    phone.send("days/1", {"card": "Zion"})
    assert examples.taught(box, DECK) == []


def test_a_hand_that_does_not_win_teaches_nothing(phone, box):
    reveal(phone, WIN.replace("Wind Cave", "Acadia"))
    new_game(phone, box)
    assert examples.taught(box, DECK) == []


def test_playing_fills_the_tests_and_leads_to_an_offer_of_training(phone, box):
    for shade in range(3):
        assert "Training would help" not in words(phone)
        win(phone, box, WIN.replace("motorhome", "motorhome?"), shade)
    (test,) = runs.test_photos(box, TEN_DAYS)
    taught = examples.taught(box, DECK)
    assert len(test.cards) == 10 and len(taught) == len({each.digest for each in taught}) == 21
    assert "it asked about 3 cards" in words(phone) and "no question: 0 of 3" in words(phone)


def test_a_misread_title_is_asked_about_until_it_has_earned_its_trust_back(device, box, monkeypatch):
    monkeypatch.setattr(trust, "EARNED", 3)
    ann, ben = device("Ann"), device("Ben")
    ann.photograph(WIN.replace("Wind Cave", "Denali"))
    ann.send("days/1", {"card": "Wind Cave"})
    assert "misread" not in words(ann)  # so far it may be a "what if"
    ann.send("days/1/remember")
    assert "until 3 more" in words(ann) and "misread" not in words(ben)
    assert 'data-verdict="complete"' in ben.photograph(WIN)  # her hand is still hidden
    ann.send("reveal")
    ben.photograph(WIN)
    assert ben.verdict == "unconfirmed"
    for day, card in ((1, "Wind Cave"), (2, "Zion"), (4, "Yosemite"), (5, "Pinnacles")):
        ben.send(f"days/{day}", {"card": card})
    assert "until 1 more" in words(ben)
    ben.send("days/10", {"card": "Congaree"})
    ben.photograph(WIN)
    assert ben.verdict == "complete"


def test_undoing_a_misreading_restores_the_trust(phone, box):
    phone.photograph(WIN)
    phone.send("days/1", {"card": "Zion"})
    for action, owed in (("remember", trust.EARNED), ("unlearn", 0)):
        phone.send(f"days/1/{action}")
        assert trust.standings(box)[0].owed == owed


def test_only_the_kind_of_evidence_that_misled_is_doubted(phone, reader, box, monkeypatch):
    teach(box, ["Zion", "Arches"])

    def read(photos, references, namer):
        """Zion by its picture, and Denali by its title."""
        pixels, (outline,) = alone(picture("Zion"))
        found = references.identify(pixels, outline)
        return SeenHand((SeenCard(found.name, found.sure, jpeg("red")), SeenCard("Denali", True, jpeg())))

    def sure():
        return [day["sure"] for day in phone.upload("/api/check", jpeg()).json["days"]]

    monkeypatch.setattr(reader, "read", read)
    for day, expected in ((1, [False, True]), (2, [True, False])):
        assert sure() == [True, True]
        phone.url = phone.upload("/own/photos", jpeg()).json["url"]
        phone.send(f"days/{day}", {"card": "Olympic"})
        phone.send(f"days/{day}/remember")
        assert sure() == expected
        phone.send(f"days/{day}/unlearn")


def test_a_win_with_a_card_that_has_no_outline_is_no_test(phone, reader, box):
    win(phone, box, WIN, 0)
    win(phone, box, WIN, 1)
    reader.misses = [0]
    phone.photograph(WIN, PHOTO)
    phone.send("days", {"at": 1, "card": "Wind Cave"})
    new_game(phone, box)
    assert len(track_record.accepted_hands(box)) == 3
    assert not any(lesson.test for lesson in examples.lessons(box, TEN_DAYS.key))


def test_a_what_if_leaves_the_report_of_a_misreading_until_the_card_is_put_back(phone, box):
    phone.photograph(WIN.replace("Wind Cave", "Denali"))
    phone.send("days/1", {"card": "Wind Cave"})
    phone.send("days/1/remember")
    for card, owed in (("Zion", trust.EARNED), ("Arches", trust.EARNED), ("Denali", 0)):
        phone.send("days/1", {"card": card})
        assert trust.standings(box)[0].owed == owed


def test_a_doubted_title_is_not_sure_in_teaching_either(phone, box):
    def read(_):
        return Reading([[FoundCard(rectangle(0, 0, 9, 9), 1, "Zion", None)]])

    assert trust.read_as_taught(box, TEN_DAYS, read).rows[0][0].sure
    phone.photograph(WIN.replace("Wind Cave", "Denali"))
    phone.send("days/1", {"card": "Wind Cave"})
    phone.send("days/1/remember")
    assert trust.read_as_taught(box, TEN_DAYS, read).rows[0][0].doubt is Doubt.DISTRUSTED
