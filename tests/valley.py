"""Short notations for Death Valley tests.

An ability is effects joined by `;`: `+2 per 3 COUNT if CHECK [COUNT (NUMBER | COUNT)] max 4`,
`cancel PART COUNT`, `exempt COUNT` or `play [on_bust]`. A COUNT is `thing/place[/hazards][/others][/0-2]`.
"""

from pathlib import Path

from companion.death_valley import Ability, Hazard
from companion.death_valley.abilities import (
    Cancel,
    Check,
    Condition,
    Count,
    Exempt,
    InPlay,
    Part,
    Place,
    Points,
    Thing,
)


def count(text):
    thing, place, *extras = text.split("/")
    fields = {}
    for extra in extras:
        if extra == "others":
            fields["others"] = True
        elif extra[0].isdigit():
            fields["stars"] = tuple(map(int, extra.split("-")))
        else:
            fields["hazards"] = frozenset(map(Hazard, extra.split(",")))
    return Count(Thing(thing), Place(place), **fields)


def _condition(text):
    check, *rest = text.split()
    if not rest:
        return Condition(Check(check))
    return Condition(Check(check), count(rest[0]), int(rest[1]) if rest[1].isdigit() else count(rest[1]))


def _effect(text):
    text, _, cap = text.partition(" max ")
    head, *conditions = text.split(" if ")
    match head.split():
        case ["play", *rest]:
            return InPlay(bool(rest))
        case ["cancel", part, cards]:
            return Cancel(count(cards), Part(part))
        case ["exempt", cards]:
            return Exempt(count(cards))
        case [points, *per]:
            every = int(per[1]) if len(per) == 3 else 1
            when = tuple(map(_condition, conditions))
            return Points(
                int(points), count(per[-1]) if per else None, every, when, int(cap) if cap else None
            )


def ability(text):
    return None if text == "?" else Ability(tuple(_effect(part) for part in text.split("; ") if part))


def wordings():
    """{batch: [(sentence, meaning)]}"""
    batches, batch = {}, []
    for line in (Path(__file__).parent / "death_valley" / "wordings.txt").read_text("utf-8").splitlines():
        if " => " in line:
            sentence, meaning = line.split(" => ")
            batch.append((sentence, ability(meaning)))
        elif line.startswith("["):
            batch = batches.setdefault(line.strip("[]"), [])
    return batches
