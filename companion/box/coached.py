"""Coached hands in the store. They share the claims' rows, but are no claims: nothing can reveal one."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from companion.box import claims
from companion.box.claims import Hand, NoSuchClaim
from companion.box.store import Box
from companion.errors import BadInput
from companion.ten_days import Fact
from companion.ten_days.facts import parse_fact_id

FORMAT = 1
_KEY = "coached"


@dataclass(frozen=True)
class Earlier:
    """What an undo goes back to."""

    hand: Hand
    told: tuple[Fact, ...]


@dataclass(frozen=True)
class Coached:
    id: str
    owner: str
    revision: int
    hand: Hand
    earlier: tuple[Earlier, ...] = ()
    """How things stood before each change or answer that can be undone, the latest last."""
    told: tuple[Fact, ...] = ()
    """What the player told the coach about the board. These name their parks, so nothing else uses them."""


def add(box: Box, owner: str, hand: Hand, pictures: Mapping[str, bytes], told: tuple[Fact, ...]) -> Coached:
    new = Coached("", owner, 1, hand, told=told)
    return replace(new, id=claims.insert(box, owner, _state(new), pictures, _pictures(new)))


def revise(box: Box, coached: Coached, pictures: Mapping[str, bytes] | None = None) -> Coached:
    """Store it as the next revision. Call it in the transaction that fetched it."""
    coached = replace(coached, revision=coached.revision + 1)
    claims.update(box, coached.id, coached.revision, _state(coached), pictures or {}, _pictures(coached))
    return coached


def get(box: Box, key: str, owner: str) -> Coached:
    row = claims.visible_row(box, key, owner, holding=_KEY)
    if row is None:
        raise NoSuchClaim
    return _coached(row)


def latest(box: Box, owner: str) -> list[Coached]:
    """The owner's last few, newest first."""
    with box.reading() as db:
        rows = db.execute(
            "SELECT * FROM claims WHERE owner = ? AND json_type(state, ?) IS NOT NULL "
            "ORDER BY rowid DESC LIMIT 5",
            (owner, f"$.{_KEY}"),
        )
        return [_coached(row) for row in rows]


def _pictures(coached: Coached) -> list[str]:
    return [key for each in _states(coached) for key in claims.pictures_used(each.hand)]


def _states(coached: Coached) -> tuple[Earlier, ...]:
    return (*coached.earlier, Earlier(coached.hand, coached.told))


def _state(coached: Coached) -> str:
    hands = [asdict(each.hand) for each in _states(coached)]
    *told_earlier, told = ({fact.id: fact.value for fact in each.told} for each in _states(coached))
    return json.dumps({"format": FORMAT, _KEY: hands, "told": told, "told_earlier": told_earlier})


def _coached(row: sqlite3.Row) -> Coached:
    state = json.loads(row["state"])
    if state["format"] > FORMAT:
        raise BadInput("This hand was saved by a newer version. Update the companion to open it.")
    *hands, hand = map(claims.hand_from, state[_KEY])
    told_earlier = state.get("told_earlier", [state["told"]] * len(hands))  # store 1 kept only the latest
    earlier = tuple(map(Earlier, hands, map(_facts, told_earlier)))
    return Coached(row["id"], row["owner"], row["revision"], hand, earlier, _facts(state["told"]))


def _facts(told: Mapping[str, Any]) -> tuple[Fact, ...]:
    return tuple(Fact(*parse_fact_id(key), value) for key, value in told.items())
