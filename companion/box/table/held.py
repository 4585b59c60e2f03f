"""Answers about hidden hands, which wait to be shown and accepted; and who gave those that were stored."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion.box import clock
from companion.box.store import Box, Step
from companion.box.table import games
from companion.ten_days import Fact
from companion.ten_days.facts import parse_fact_id


@dataclass(frozen=True)
class Held:
    id: str
    """Random, since a counter would tell how many answers the others are holding."""
    phone: str
    question: str
    game: int
    claim: str
    facts: tuple[Fact, ...]
    overrules: bool
    """Whether it is a challenge, to which earlier answers give way."""
    given: str
    shared: bool
    """Whether its player has let the table see it."""
    refused_by: str | None
    step: int | None
    """The step that it was stored as while its player was alone."""
    from_photo: bool = False

    @property
    def text(self) -> str:
        return " ".join(fact.text for fact in self.facts)


@dataclass(frozen=True)
class Credit:
    step: Step
    answered_by: str
    accepted_by: str | None


def hold(
    box: Box,
    phone: str,
    game: int,
    claim: str,
    question: str,
    facts: Sequence[Fact],
    *,
    overrules: bool,
    step: int | None = None,
    from_photo: bool = False,
) -> None:
    """In place of this phone's earlier answer to the same question."""
    stored = json.dumps([(fact.id, fact.value) for fact in facts])
    with box.transaction() as db:
        db.execute(
            "DELETE FROM held_answers WHERE phone = ? AND question = ? AND step IS NULL", (phone, question)
        )
        db.execute(
            "DELETE FROM held_answers WHERE step IS NOT NULL AND given < ? AND game != ?",
            (clock.lately(), games.current(box).id),
        )
        db.execute(
            "INSERT INTO held_answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, NULL, ?, ?)",
            (
                secrets.token_hex(8),
                phone,
                question,
                game,
                claim,
                stored,
                overrules,
                clock.now(),
                step,
                from_photo,
            ),
        )


def every(box: Box) -> list[Held]:
    """Those that wait, oldest first. Most are secret: the app says who may see which."""
    return _select(box, "step IS NULL AND refused_by IS NULL")


def refused(box: Box, phone: str) -> list[Held]:
    return _select(box, "refused_by IS NOT NULL AND phone = ?", phone)


def stored_alone(box: Box) -> list[Held]:
    """Those of this sitting or this game that were stored with nobody else there, oldest first."""
    return _select(box, "step IS NOT NULL AND (given > ? OR game = ?)", clock.lately(), games.current(box).id)


def drop(box: Box, answer: Held) -> None:
    box.write("DELETE FROM held_answers WHERE id = ?", answer.id)


def refuse(box: Box, answer: Held, by: str) -> None:
    box.write("UPDATE held_answers SET refused_by = ? WHERE id = ?", by, answer.id)


def share(box: Box, answer: Held) -> None:
    box.write("UPDATE held_answers SET shared = 1 WHERE id = ?", answer.id)


def renew(box: Box, answer: Held) -> None:
    """As if it were given now."""
    box.write("UPDATE held_answers SET given = ? WHERE id = ?", clock.now(), answer.id)


def move(box: Box, claim: str, game: int) -> None:
    box.write("UPDATE held_answers SET game = ? WHERE claim = ?", game, claim)


def forget_refusals(box: Box) -> None:
    box.write("DELETE FROM held_answers WHERE refused_by IS NOT NULL")


def credit(box: Box, step: Step, claim: str, answered_by: str, accepted_by: str | None) -> None:
    box.write("INSERT INTO credits VALUES (?, ?, ?, ?)", step.id, claim, answered_by, accepted_by)


def credited(box: Box, claim: str) -> list[Credit]:
    """The answers that were stored for a claim and are not undone, oldest first."""
    query = "SELECT * FROM credits JOIN steps ON id = step WHERE claim = ? AND NOT undone ORDER BY step"
    with box.reading():
        rows = box.rows(query, claim)
        return [Credit(box.step(row["step"]), row["answered_by"], row["accepted_by"]) for row in rows]


def _select(box: Box, condition: str, *values: object) -> list[Held]:
    rows = box.rows(f"SELECT * FROM held_answers WHERE {condition} ORDER BY rowid", *values)
    return [_held(row) for row in rows]


def _held(row: sqlite3.Row) -> Held:
    facts = tuple(Fact(*parse_fact_id(key), value) for key, value in json.loads(row["facts"]))
    decoded: dict[str, Any] = {
        "facts": facts,
        **{flag: bool(row[flag]) for flag in ("overrules", "shared", "from_photo")},
    }
    return Held(**dict(row) | decoded)
