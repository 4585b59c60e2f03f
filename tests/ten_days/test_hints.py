"""What a photo's hints propose for each kind of leg."""

import pytest
from journeys import border, judge, none_between, padded

from companion.ten_days import PARKS, Fact, Source, Topic
from companion.ten_days.evidence import Evidence, Suggestion
from companion.ten_days.hints import Hints

DRIVE = "Zion, motorhome, Arches"


def seen(a, b, value, kind=None):
    kind = kind or (Evidence.CLEAR_BORDER if value else Evidence.CLEARLY_APART)
    return Suggestion(Fact(Topic.BORDER, (a, b), value, Source.PHOTO), 0.99, evidence=kind)


def painted(park, word, confidence=1):
    return Suggestion(
        Fact(Topic.COLOUR, (park,), word, Source.PHOTO), confidence, evidence=Evidence.CLEAR_COLOUR
    )


def asked(cards, key, *hints, facts=()):
    verdict = judge(
        padded(f"{cards}, airplane, Great Smoky Mountains?"), *facts, hints=hints, order_sure=False
    )
    return next(each for each in verdict.questions if each.id.startswith(key) and "Zion" in each.id)


def test_a_park_between_needs_both_borders_clear_or_known():
    one = seen("Zion", "Capitol Reef", True)
    assert asked(DRIVE, "between", one, seen("Arches", "Capitol Reef", True)).ticked == "Capitol Reef"
    assert asked(DRIVE, "between", one, facts=[border("Arches", "Capitol Reef")]).ticked == "Capitol Reef"
    unclear = asked(DRIVE, "between", one, seen("Arches", "Capitol Reef", True, Evidence.UNCLEAR))
    assert (unclear.proposed, unclear.ticked) == ("Capitol Reef", None)


def test_no_park_between_needs_every_park_clearly_ruled_out():
    apart = [seen("Zion", park, False) for park in PARKS if park != "Zion"]
    assert asked(DRIVE, "between", *apart).ticked == "none"
    assert (
        asked(DRIVE, "between", *apart, seen("Zion", "Capitol Reef", False, Evidence.UNCLEAR)).ticked is None
    )


@pytest.mark.parametrize(
    ("arches", "cards_alike", "proposed", "ticked"),
    [
        (painted("Arches", "red"), None, "yes", "yes"),
        (painted("Arches", "blue"), False, "no", "no"),
        (painted("Arches", "red"), False, "yes", None),
        (painted("Arches", "red", 0.995), None, "yes", "yes"),
        (painted("Arches", "blue", 0.995), None, "no", None),
        (None, True, "yes", None),
    ],
)
def test_a_flight_is_ticked_by_clear_territories_that_the_cards_do_not_gainsay(
    arches, cards_alike, proposed, ticked
):
    cards = None if cards_alike is None else Fact(Topic.ALIKE, ("Arches", "Zion"), cards_alike, Source.PHOTO)
    question = asked(
        "Zion, airplane, Arches", "alike", *filter(None, (painted("Zion", "red"), arches, cards))
    )
    assert (question.proposed, question.ticked) == (proposed, ticked)


def test_only_a_clear_hint_disputes_a_fact_and_none_the_rulebook():
    hints = Hints(
        [
            seen("Zion", "Capitol Reef", True),
            seen("Arches", "Capitol Reef", True),
            seen("Zion", "Arches", True, Evidence.UNCLEAR),
        ]
    )
    assert [fact.value for fact in hints.against(border("Zion", "Capitol Reef", False))] == [True]
    assert len(hints.against(none_between("Zion", "Arches"))) == 2
    assert (
        hints.against(border("Zion", "Arches", False)) == hints.against(border("Zion", "Capitol Reef")) == ()
    )
    assert hints.against(Fact(Topic.BORDER, ("Zion", "Capitol Reef"), False, Source.RULEBOOK)) == ()
