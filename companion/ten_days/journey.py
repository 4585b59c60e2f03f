"""The verdict on a hand of cards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from companion.ten_days import questions, together
from companion.ten_days.board import Board
from companion.ten_days.cards import DAYS, OCEANS, PARKS, STOCK, TRANSPORTS, Stock, title
from companion.ten_days.evidence import Suggestion
from companion.ten_days.facts import Contradiction, Fact
from companion.ten_days.hints import Hints
from companion.ten_days.legs import Link, link
from companion.ten_days.verdict import (
    Asks,
    Day,
    Leg,
    Outcome,
    Problem,
    Question,
    Rule,
    Status,
    Travel,
    Verdict,
)
from companion.ten_days.wording import numbered

_STATUS = {True: Status.CONNECTED, False: Status.BROKEN, None: Status.UNCONFIRMED}


def check(
    days: Sequence[Day],
    board: Board,
    order_sure: bool = True,
    hints: Iterable[Fact | Suggestion] | Hints = (),
) -> Verdict:
    """Judge any number of cards. `hints`, such as two backgrounds that look alike, only propose answers."""
    proposals = hints if isinstance(hints, Hints) else Hints(hints)
    verdict = _judged(tuple(days), board, order_sure, proposals)
    return replace(verdict, likely=_likely(verdict, board, proposals))


def _likely(verdict: Verdict, board: Board, proposals: Hints) -> Outcome | None:
    """Accepts what starts ticked, checklist after checklist."""
    while ticked := [(each, each.ticked) for each in verdict.questions if each.ticked]:
        named = {each.days[0] for each, _ in ticked if each.kind is Asks.CARD}
        days = tuple(Day(day.card) if number in named else day for number, day in enumerate(verdict.days, 1))
        order_sure = all(each.ticked for each in verdict.questions if each.kind is Asks.ORDER)
        try:
            board = board.revised(fact for each, answer in ticked for fact in each.facts(answer))
        except Contradiction:  # the checklist would be refused
            return None
        verdict = _judged(days, board, order_sure, proposals)
    return None if verdict.outcome is Outcome.UNCONFIRMED else verdict.outcome


def _judged(days: tuple[Day, ...], board: Board, order_sure: bool, proposals: Hints) -> Verdict:
    cards = [day.card for day in days]
    placed = order_sure and len(days) == DAYS
    sure = {number for number, day in enumerate(days, 1) if day.sure}

    legs: list[Leg] = []
    faults = [*_misplaced_transports(cards), *surplus(cards)]
    asked: dict[str, Question] = {}
    open_legs: list[tuple[Leg, Question]] = []
    for start, a, transport, b in _trips(cards):
        found = link(a, transport, b, board, proposals)
        leg = _leg(start, transport, found)
        span = tuple(range(leg.start, leg.end + 1))
        if leg.status is Status.BROKEN:
            faults.append(Problem(span, leg.reason, Rule.LEG, leg.facts))
        for question in found.questions:
            asked.setdefault(question.id, replace(question, days=span))
        if placed and sure.issuperset(span):
            open_legs += [(leg, question) for question in found.questions]
        else:
            unsure = [day for day in span if day not in sure]
            proviso = f"the reading of {numbered('day', unsure)} is right" if unsure else "the order is right"
            leg = replace(leg, status=Status.UNCONFIRMED, reason=f"If {proviso}: {leg.reason}")
        legs.append(leg)

    if len(days) != DAYS:
        problem = Problem((), _not_ten(len(days)), Rule.COUNT)
        return Verdict(Outcome.UNCONFIRMED, days, tuple(legs), (problem,), (questions.which_ten(len(days)),))

    # Among the sure cards alone there may already be too many copies.
    problems = [fault for fault in faults if fault.rule is not Rule.COPIES and sure.issuperset(fault.days)]
    problems += [
        *surplus([day.card if day.sure else None for day in days]),
        *together.clashes(open_legs, board),
    ]
    problems = sorted(problems, key=lambda problem: problem.days) if placed else []
    doubts = tuple(fault for fault in faults if fault not in problems)
    if problems:
        return Verdict(Outcome.BROKEN, days, tuple(legs), tuple(problems), (), doubts)
    checklist = (
        *([] if order_sure else [questions.which_order(days)]),
        *(questions.which_card(number, day) for number, day in enumerate(days, 1) if not day.sure),
        *asked.values(),
    )
    outcome = Outcome.UNCONFIRMED if checklist else Outcome.COMPLETE
    return Verdict(outcome, days, tuple(legs), (), checklist, doubts)


def surplus(cards: Sequence[str | None]) -> Iterator[Problem]:
    """A problem for each card of which there are more copies than the box holds."""
    copies: dict[Stock, list[int]] = defaultdict(list)
    for number, card in enumerate(cards, 1):
        if card:
            copies[STOCK[card]].append(number)
    for stock, days in copies.items():
        if len(days) > stock.cards:
            name = "boat" if stock.faces == OCEANS else "/".join(stock.faces)
            held = f"{stock.cards} {name} card{'s' if stock.cards > 1 else ''}"
            yield Problem(tuple(days), f"The box holds only {held}, and here are {len(days)}.", Rule.COPIES)


def _trips(cards: Sequence[str | None]) -> Iterator[tuple[int, str, str | None, str]]:
    """Each leg's first day, its first park, its transport if any, and its second park."""
    for number, (a, second, third) in enumerate(zip(cards, cards[1:], [*cards[2:], None], strict=False), 1):
        if a in PARKS and second in PARKS:
            yield number, str(a), None, str(second)
        elif a in PARKS and second in TRANSPORTS and third in PARKS:
            yield number, str(a), second, str(third)


def _leg(start: int, transport: str | None, found: Link) -> Leg:
    ocean = transport if transport in OCEANS else None
    return Leg(
        start,
        start + (2 if transport else 1),
        Travel.BOAT if ocean else Travel(transport or "foot"),
        _STATUS[found.finding.holds],
        found.reason,
        found.finding.facts,
        via=found.via,
        likely_via=found.likely_via,
        ocean=ocean,
    )


def _misplaced_transports(cards: Sequence[str | None]) -> Iterator[Problem]:
    if cards and cards[0] in TRANSPORTS:
        yield Problem((1,), "A journey starts at a park.", Rule.START)
    for number, (first, second) in enumerate(pairwise(cards), 1):
        if first in TRANSPORTS and second in TRANSPORTS:
            reason = f"Two transports in a row never connect: {title(str(first))}, then {title(str(second))}."
            yield Problem((number, number + 1), reason, Rule.TRANSPORTS)
    if cards and cards[-1] in TRANSPORTS:
        yield Problem((len(cards),), "A journey ends at a park.", Rule.END)


def _not_ten(count: int) -> str:
    if count == 0:
        return "No cards could be read. Take the photo again, with all ten in view."
    found = f"{count} {'card was' if count == 1 else 'cards were'} found, and a journey has ten."
    if count < DAYS:
        return f"{found} Take the photo again with all ten in view, or add what is missing."
    return f"{found} Take the photo again with no other cards in view, or remove what does not belong."
