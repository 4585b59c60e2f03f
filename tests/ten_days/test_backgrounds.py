"""Weighing the cards' backgrounds against the board's colours."""

import pytest

from companion.ten_days import Fact, Source, Topic
from companion.ten_days.evidence import Evidence, Suggestion
from companion.ten_days.hints import Hints

FLIGHT, OTHERS = ("Acadia", "Zion"), ("Arches", "Denali")


@pytest.mark.parametrize(("others_alike", "ticked"), [(True, False), (False, True)])
def test_backgrounds_put_a_flight_in_doubt_only_if_they_fit_the_other_parks(others_alike, ticked):
    board = [
        Suggestion(Fact(Topic.COLOUR, (park,), "red", Source.PHOTO), 0.99, False, Evidence.CLEAR_COLOUR)
        for park in (*FLIGHT, *OTHERS)
    ]
    cards = [Fact(Topic.ALIKE, *each, Source.PHOTO) for each in ((FLIGHT, False), (OTHERS, others_alike))]
    hint = Hints([*board, *cards]).about(Topic.ALIKE, *FLIGHT)
    assert (hint.fact.value, hint.evidence.ticked) == (True, ticked)
