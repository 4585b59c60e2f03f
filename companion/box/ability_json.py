"""An ability as JSON. Its meaning is stored, so that a later grammar cannot change what was approved."""

from dataclasses import asdict
from typing import Any

from companion.death_valley import Ability, Hazard
from companion.death_valley.abilities import (
    Cancel,
    Check,
    Condition,
    Count,
    Effect,
    Exempt,
    InPlay,
    Part,
    Place,
    Points,
    Thing,
)

Json = dict[str, Any]


def to_json(ability: Ability) -> list[Json]:
    return [
        {"kind": type(effect).__name__.lower(), **asdict(effect, dict_factory=_listed)}
        for effect in ability.effects
    ]


def from_json(effects: list[Json]) -> Ability:
    return Ability(tuple(map(_effect, effects)))


def _listed(fields: list[tuple[str, Any]]) -> Json:
    return {name: sorted(value) if isinstance(value, frozenset) else value for name, value in fields}


def _effect(stored: Json) -> Effect:
    match stored["kind"]:
        case "points":
            per, when = stored["per"] and _count(stored["per"]), tuple(map(_condition, stored["when"]))
            return Points(stored["points"], per, stored["every"], when, stored["cap"])
        case "cancel":
            return Cancel(_count(stored["cards"]), Part(stored["part"]))
        case "exempt":
            return Exempt(_count(stored["cards"]))
        case "inplay":
            return InPlay(stored["on_bust"])
    raise ValueError(stored["kind"])


def _condition(stored: Json) -> Condition:
    count, against = stored["count"], stored["against"]
    return Condition(
        Check(stored["check"]),
        count and _count(count),
        against if isinstance(against, int) else _count(against),
    )


def _count(stored: Json) -> Count:
    hazards, stars = frozenset(map(Hazard, stored["hazards"])), stored["stars"] and tuple(stored["stars"])
    return Count(Thing(stored["thing"]), Place(stored["place"]), hazards, stored["others"], stars)
