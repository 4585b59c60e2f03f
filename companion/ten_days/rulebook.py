"""The facts that every box starts with."""

from collections.abc import Iterator, Mapping

from companion.ten_days.cards import RULEBOOK
from companion.ten_days.facts import Fact, Source, Topic

_LISTS = {
    "borders": (Topic.BORDER, True),
    "none_between": (Topic.BETWEEN, False),
    "alike": (Topic.ALIKE, True),
    "coasts": (Topic.COAST, True),
    "no_coasts": (Topic.COAST, False),
}


def _facts(source: Source) -> Iterator[Fact]:
    for name, pairs in RULEBOOK[source].items():
        for first, second in pairs:
            if name == "colours":
                yield Fact(Topic.COLOUR, (first,), second, source)
            else:
                yield Fact(_LISTS[name][0], (first, second), _LISTS[name][1], source)


STATED: Mapping[str, Fact] = {fact.id: fact for fact in _facts(Source.RULEBOOK)}
INFERRED: Mapping[str, Fact] = {fact.id: fact for fact in _facts(Source.INFERRED)}
UNCLEAR_DRIVES: list[tuple[str, str]] = [(a, b) for a, b in RULEBOOK["unclear_drives"]]


def is_unclear_drive(a: str, b: str) -> bool:
    """Whether a motorhome with no third park is the table's call."""
    return (a, b) in UNCLEAR_DRIVES or (b, a) in UNCLEAR_DRIVES
