"""What starts ticked, and the verdict that accepting it would give."""

from functools import cache
from random import Random

import pytest
from companion.training.boards.land import draw_truth
from companion.training.boards.style import draw_style
from journeys import WIN, judge
from serving import FIVE_UNKNOWN

from companion.app.ten_days.checking import verdict_json
from companion.ten_days import DAYS, PARKS, Board, Day, check, evidence
from companion.ten_days.evidence import Evidence


@cache
def walks():
    """True wins on foot, on three boards that are not the estimated map."""
    wins = []
    for seed in range(3):
        random = Random(seed)
        borders = sorted(draw_truth(draw_style(random, True, None), random).borders)
        while len(wins) < 30 * (seed + 1):
            walk = [random.choice(list(PARKS))]
            while len(walk) < DAYS and (
                onward := [park for pair in borders if walk[-1] in pair for park in pair if park not in walk]
            ):
                walk.append(random.choice(onward))
            wins += [walk] * (len(walk) == DAYS)
    return wins


def likely_verdicts():
    """Of those wins as they are, and with a day misread as a park far away."""
    misread = [
        [*map(Day, walk[:4]), Day("American Samoa", sure=False), *map(Day, walk[5:])] for walk in walks()
    ]
    return {check(days, Board()).likely for days in [*([*map(Day, walk)] for walk in walks()), *misread]}


def test_accepting_the_ticks_never_calls_a_true_win_broken():
    assert likely_verdicts() <= {None, "complete"}


@pytest.mark.parametrize("kind", [Evidence.ESTIMATE, Evidence.UNSURE_CARD])
def test_a_ticked_guess_would_call_true_wins_broken(monkeypatch, kind):
    monkeypatch.setattr(evidence, "TICKED", {kind})
    assert "broken" in likely_verdicts()


def test_the_estimate_only_orders_the_choices():
    found = verdict_json(judge(FIVE_UNKNOWN))
    assert {(each["proposed_by"], each["ticked"]) for each in found["questions"]} <= {
        ("estimate", None),
        (None, None),
    }
    assert (found["verdict"], found["likely"]) == ("unconfirmed", None)


@pytest.mark.parametrize("journey", [WIN, WIN.replace("Wind Cave", "Acadia")])
def test_a_settled_verdict_is_its_own_likely_one(journey):
    found = verdict_json(judge(journey))
    assert found["likely"] == found["verdict"] != "unconfirmed"


def test_likely_needs_every_open_question_ticked_and_changes_no_verdict(monkeypatch):
    days = [Day(card, sure=card != "Yosemite") for card in WIN.split(", ")]
    monkeypatch.setattr(evidence, "TICKED", {Evidence.UNSURE_CARD})
    assert check(days, Board(), order_sure=False).likely is None
    monkeypatch.setattr(evidence, "TICKED", {Evidence.UNSURE_CARD, Evidence.DOUBTED_ORDER})
    verdict = check(days, Board(), order_sure=False)
    assert (verdict.outcome, verdict.likely) == ("unconfirmed", "complete")
