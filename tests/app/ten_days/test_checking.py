import numpy as np
import pytest
from journeys import BROKEN, WIN

from companion.app.ten_days.checking import check_hand, require_one_hand, verdict_json
from companion.errors import BadInput
from companion.readers.hand.seen import SeenCard, SeenHand
from companion.ten_days import Board
from companion.vision.photos.decoding import Photo


def checked(names, **options):
    hand = SeenHand(tuple(SeenCard(name, True, b"") for name in names), **options)
    result = check_hand(hand, Board())
    return verdict_json(result.verdict, result.advice)


def test_a_sure_reading_is_judged():
    assert checked(WIN.split(", "))["verdict"] == "complete"
    assert checked(BROKEN.split(", "))["verdict"] == "broken"


@pytest.mark.parametrize(
    ("names", "found"),
    [
        ([], "No cards could be read"),
        (BROKEN.split(", ")[:9], "9 cards were"),
        ([*WIN.split(", "), "Zion"], "11 cards were"),
    ],
)
def test_a_photo_without_ten_cards_says_what_was_found_and_what_to_do(names, found):
    result = checked(names, advice=("Move closer.",))
    (problem,) = result["problems"]
    assert result["verdict"] == "unconfirmed"
    assert problem["reason"].startswith(found) and "Take the photo again" in problem["reason"]
    assert [day["card"] for day in result["days"]] == names
    assert result["advice"] == ["Move closer."]


def test_too_many_copies_in_a_photo_are_unsure_not_broken():
    result = checked(WIN.replace("Wind Cave", "Congaree").split(", "))
    assert result["verdict"] == "unconfirmed"
    assert [day["day"] for day in result["days"] if not day["sure"]] == [1, 10]
    assert "only 1 Congaree card" in result["questions"][0]["text"]


def test_an_unnamed_card_is_asked_about():
    result = checked([*WIN.split(", ")[:9], None])
    assert result["days"][9] == {"day": 10, "card": None, "sure": False}
    assert [question["text"] for question in result["questions"]] == ["Which card is day 10?"]


def test_a_hand_is_one_photo_or_two_different_ones():
    dark, light = (Photo(np.full((4, 4, 3), level, np.uint8)) for level in (0, 255))
    require_one_hand([dark, light])
    with pytest.raises(BadInput, match="same photo twice"):
        require_one_hand([dark, Photo(dark.pixels.copy())])
    for photos in ([], [dark, light, dark]):
        with pytest.raises(BadInput, match="one photo"):
            require_one_hand(photos)
