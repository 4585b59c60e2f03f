"""One leg, from a park to the next, judged as if its cards were sure."""

from dataclasses import dataclass

from companion.ten_days import questions, rulebook
from companion.ten_days.board import Board
from companion.ten_days.cards import AIRPLANE, MOTORHOME, PARKS
from companion.ten_days.facts import Finding, Topic
from companion.ten_days.hints import Hints
from companion.ten_days.verdict import Question
from companion.ten_days.wording import listed

_NO_HINTS = Hints()


@dataclass(frozen=True)
class Link:
    finding: Finding
    reason: str
    questions: tuple[Question, ...] = ()
    via: str | None = None
    likely_via: str | None = None


def link(a: str, transport: str | None, b: str, board: Board, hints: Hints = _NO_HINTS) -> Link:
    """Whether park `a` connects to park `b`; on foot when there is no transport."""
    if a == b:
        return Link(Finding(False), f"{a} cannot connect to itself: another park must come between.")
    if transport is None:
        return _on_foot(a, b, board, hints)
    if transport == MOTORHOME:
        return _by_motorhome(a, b, board, hints)
    if transport == AIRPLANE:
        return _by_airplane(a, b, board, hints)
    return _by_boat(a, transport, b, board, hints)


def _on_foot(a: str, b: str, board: Board, hints: Hints) -> Link:
    border = board.borders(a, b)
    if border.holds is None:
        asked = questions.yes_or_no(Topic.BORDER, a, b, hints)
        return Link(border, f"It is not known yet whether {a} borders {b}.", (asked,))
    return Link(border, f"{a} {'borders' if border.holds else 'does not border'} {b}.")


def _by_motorhome(a: str, b: str, board: Board, hints: Hints) -> Link:
    third = board.between(a, b)
    if third.holds:
        return Link(third, f"{board.via(a, b)} borders both {a} and {b}.", via=board.via(a, b))
    unclear = rulebook.is_unclear_drive(a, b)
    call = board.fact(Topic.DRIVE, a, b) if unclear else None
    if call and call.value:
        return Link(Finding(True, (call,)), call.text)
    if third.holds is None:
        asked = questions.which_between(a, b, board, board.might_lie_between(a, b), hints)
        reason = f"It is not known yet whether a third park borders both {a} and {b}."
        return Link(third, reason, (asked,), likely_via=asked.proposed if asked.proposed in PARKS else None)
    none = f"No third park borders both {a} and {b}"
    if call:
        return Link(Finding(False, (*third.facts, call)), f"{none}, and this table allows no direct drive.")
    if unclear:
        asked = questions.yes_or_no(Topic.DRIVE, a, b)
        return Link(Finding(None, third.facts), f"{none}, so this drive is the table's call.", (asked,))
    return Link(third, f"{none}, so a motorhome cannot join them.")


def _by_airplane(a: str, b: str, board: Board, hints: Hints) -> Link:
    alike = board.alike(a, b)
    if alike.holds is None:
        asked = questions.yes_or_no(Topic.ALIKE, a, b, hints)
        return Link(alike, f"It is not known yet whether {a} and {b} are the same colour.", (asked,))
    first, second = board.colour(a), board.colour(b)
    if alike.holds:
        return Link(alike, f"{a} and {b} are {f'both {first}' if first else 'the same colour'}.")
    differ = f"{a} is {first} and {b} is {second}" if first and second else f"{a} and {b} differ in colour"
    return Link(alike, f"{differ}, but an airplane needs two parks of one colour.")


def _by_boat(a: str, ocean: str, b: str, board: Board, hints: Hints) -> Link:
    coasts = {park: board.touches(park, ocean) for park in (a, b)}
    facts = tuple(fact for coast in coasts.values() for fact in coast.facts)
    name = ocean.title()
    if inland := [park for park, coast in coasts.items() if coast.holds is False]:
        verb = "do" if len(inland) > 1 else "does"
        return Link(Finding(False, facts), f"{listed(inland)} {verb} not touch the {name}.")
    if unknown := [park for park, coast in coasts.items() if coast.holds is None]:
        verb = "touch" if len(unknown) > 1 else "touches"
        return Link(
            Finding(None, facts),
            f"It is not known yet whether {listed(unknown)} {verb} the {name}.",
            tuple(questions.yes_or_no(Topic.COAST, park, ocean, hints) for park in unknown),
        )
    return Link(Finding(True, facts), f"{a} and {b} both touch the {name}.")
