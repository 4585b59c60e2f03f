"""What follows from statements about colour, given that there are only five.

Parks that are alike form a class, and a colour's name is one more member of its class. Statements can all
be true when the classes can be painted in five colours with no two unlike classes the same. Two names are
unlike, unless they may be one colour misspelt.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from companion.ten_days.cards import COLOURS
from companion.ten_days.colour_words import may_be_one
from companion.ten_days.facts import Fact, Topic

Graph = Mapping[str, set[str]]


def possible(facts: Sequence[Fact]) -> bool:
    """Whether these COLOUR and ALIKE facts can all be true."""
    leaders: dict[str, str] = {}

    def leader(member: str) -> str:
        while member in leaders:
            member = leaders[member]
        return member

    names = sorted({f"#{fact.value}" for fact in facts if fact.topic is Topic.COLOUR})
    if len(names) > COLOURS:
        return False
    unlike = [(a, b) for a, b in combinations(names, 2) if not may_be_one(a[1:], b[1:])]
    for fact in facts:
        a = fact.subject[0]
        b = f"#{fact.value}" if fact.topic is Topic.COLOUR else fact.subject[1]
        if fact.value is False:
            unlike.append((a, b))
        elif leader(a) != leader(b):
            leaders[leader(a)] = leader(b)
    graph: dict[str, set[str]] = defaultdict(set)
    for a, b in unlike:
        a, b = leader(a), leader(b)
        if a == b:
            return False
        graph[a].add(b)
        graph[b].add(a)
    return _paint(_crowded(graph), {})


def culprits(facts: Sequence[Fact], supposing: Sequence[Fact] = ()) -> tuple[Fact, ...]:
    """Of facts that are impossible with `supposing`, a subset that still is, with none to spare."""
    needed = list(facts)
    for fact in reversed(facts):
        rest = [other for other in needed if other is not fact]
        if not possible([*rest, *supposing]):
            needed = rest
    return tuple(needed)


def _crowded(graph: dict[str, set[str]]) -> Graph:
    """Drop each class that is unlike fewer than five others: a colour is always left for it."""
    while easy := {member for member, others in graph.items() if len(others) < COLOURS}:
        graph = {member: others - easy for member, others in graph.items() if member not in easy}
    return graph


def _paint(graph: Graph, painted: Mapping[str, int]) -> bool:
    taken = {
        member: {painted[other] for other in others if other in painted}
        for member, others in graph.items()
        if member not in painted
    }
    if not taken:
        return True
    member = max(taken, key=lambda member: (len(taken[member]), len(graph[member])))
    # Colours not yet used are interchangeable, so trying one of them is enough.
    choices = range(min(COLOURS, len(set(painted.values())) + 1))
    return any(_paint(graph, {**painted, member: paint}) for paint in choices if paint not in taken[member])
