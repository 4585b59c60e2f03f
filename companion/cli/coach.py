"""`companion coach`."""

import textwrap

import click

from companion.app.ten_days import checking
from companion.app.ten_days.coach import report
from companion.box import open_box
from companion.cli.check import label
from companion.cli.options import emit, wants_sample
from companion.ten_days import Rule, Status, Verdict
from companion.ten_days.coach import words
from companion.ten_days.coach.coach import Coach
from companion.ten_days.coach.results import Advice, HandReview
from companion.ten_days.wording import numbered

WIDTH = 100
_MARKS = {Status.CONNECTED: "ok", Status.BROKEN: "no", Status.UNCONFIRMED: "?"}


@click.command()
@click.option(
    "--days", metavar="CARDS", required=True, help='Your ten cards: "Zion, motorhome, Arches, ...".'
)
@click.option(
    "--drawn", metavar="CARD", help="The card that you drew: where it goes, or whether to discard it."
)
@click.option("--discards", metavar="CARDS", help="The three face-up cards: which to take, if any.")
def coach(days: str, drawn: str | None, discards: str | None) -> None:
    """Say how few cards must be replaced to win, which cards would do it, and what to do on a turn."""
    if drawn is not None and discards is not None:
        raise click.UsageError("Give --discards before you take a card, or --drawn after: not both.")
    box = open_box(wants_sample())
    verdict = checking.check_typed(days, box.board())
    hand, trainer, advice = [day.card for day in verdict.days], Coach(box.board()), None
    if drawn is not None:
        advice = trainer.place(hand, report.find_loose_card(drawn))
    if discards is not None:
        advice = trainer.choose(hand, report.find_loose_cards(discards))
    review = trainer.review(hand)
    label(box)
    emit(report.review_json(review, verdict, advice, box.sample), _describe(review, verdict, advice))


def _describe(review: HandReview, verdict: Verdict, advice: Advice | None) -> str:
    lines = [f"{words.headline(review.count).rstrip('!')}. {words.meaning(review.count)}"]
    sections = {
        "This turn": _turn(advice) if advice else [],
        "Legs": [f"{_MARKS[leg.status]:<2} Days {leg.start}-{leg.end}: {leg.reason}" for leg in verdict.legs]
        + [
            f"no {numbered('Day', problem.days)}: {problem.reason}"
            for problem in verdict.problems
            if problem.rule is not Rule.LEG
        ],
        "One way to win": [words.step(change) for change in review.plan],
        "That way rests on the estimated map": [leg.reason for leg in review.guesses if review.plan],
        "Any of these cards brings you one closer": [
            f"Day {day}{guess}: {', '.join(names)}"
            for day, lists in words.wanted_by_day(review).items()
            for guess, names in zip(("", ", a guess"), lists, strict=True)
            if names
        ],
    }
    for heading, items in sections.items():
        if items:
            lines += ["", f"{heading}:"]
            lines += [
                textwrap.fill(item, WIDTH, initial_indent="  ", subsequent_indent="     ") for item in items
            ]
    return "\n".join(lines)


def _turn(advice: Advice) -> list[str]:
    move, more = words.what_to_do(advice)
    lines = [f"{move}.", *more, *([words.A_GUESS] if advice.estimated else [])]
    if advice.check_first:
        lines += [words.check_first(advice), *(leg.reason for leg in advice.check_first)]
    return lines
