"""Open legs that could each connect, but not all at once: green, airplane, unknown, airplane, red."""

from collections.abc import Iterator, Sequence

from companion.ten_days.board import Board
from companion.ten_days.facts import Contradiction, Fact, Topic
from companion.ten_days.verdict import Asks, Leg, Problem, Question, Rule
from companion.ten_days.wording import listed

Ways = list[tuple[Fact, ...]]
# Colours and borders never bear on each other, and coasts bear on nothing.
_FAMILIES = {
    (Asks.ALIKE,): (Topic.COLOUR, Topic.ALIKE),
    (Asks.BORDER, Asks.BETWEEN): (Topic.BORDER, Topic.BETWEEN),
}


def clashes(open_legs: Sequence[tuple[Leg, Question]], board: Board) -> Iterator[Problem]:
    for kinds, topics in _FAMILIES.items():
        # A drive that the table may still allow can connect whatever the borders are.
        ways = {
            leg: [option.facts for option in asked.options if option.value not in ("no", "none")]
            for leg, asked in open_legs
            if asked.kind in kinds and all(option.value != "allowed" for option in asked.options)
        }
        if len(ways) < 2:
            continue
        # Only "none between" can clash with a new border, and the non-borders are many.
        known = [
            fact
            for fact in board.answers.values()
            if fact.topic in topics and (fact.value or fact.topic is not Topic.BORDER)
        ]
        if _obstacles(known, list(ways.values())) is None:
            continue
        for leg in list(ways):
            if _obstacles(known, [way for other, way in ways.items() if other != leg]) is not None:
                del ways[leg]
        facts = _obstacles(known, list(ways.values())) or []
        facts = [fact for fact in dict.fromkeys(facts) if board.fact(fact.topic, *fact.subject) == fact]
        spans = listed(f"{leg.start} to {leg.end}" for leg in ways)
        yield Problem(
            tuple(sorted({day for leg in ways for day in range(leg.start, leg.end + 1)})),
            f"The legs from day {spans} cannot {'both' if len(ways) == 2 else 'all'} connect. "
            + " ".join(fact.text for fact in facts),
            Rule.TOGETHER,
            tuple(facts),
        )


def _obstacles(facts: list[Fact], legs: list[Ways]) -> list[Fact] | None:
    """None if each leg can connect in one of its ways; else the facts that stood in the way."""
    try:
        Board(facts)
    except Contradiction as clash:
        return list(clash.facts)
    if not legs:
        return None
    first, *rest = sorted(legs, key=len)
    found: list[Fact] = []
    for way in first:
        obstacles = _obstacles([*facts, *way], rest)
        if obstacles is None:
            return None
        found += obstacles
    return found
