"""Answers that wait for another device to accept them, and who gave those that were stored."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from companion.box import games
from companion.box.store import Box, Step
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

    @property
    def text(self) -> str:
        return " ".join(fact.text for fact in self.facts)


@dataclass(frozen=True)
class Credit:
    step: Step
    answered_by: str
    accepted_by: str | None


def hold(box: Box, phone: str, claim: str, question: str, facts: Sequence[Fact], *, overrules: bool) -> None:
    """In place of this phone's earlier answer to the same question."""
    stored = json.dumps([(fact.id, fact.value) for fact in facts])
    with box.transaction() as db:
        db.execute(
            "INSERT OR REPLACE INTO held_answers VALUES (?, ?, ?, ?, ?, ?, ?)",
            (secrets.token_hex(8), phone, question, games.keep_going(box), claim, stored, overrules),
        )


def every(box: Box) -> list[Held]:
    """Oldest first. Most are secret: `companion.app.answering` says who may see which."""
    if not box.path.exists():
        return []
    with box.reading() as db:
        return [_held(row) for row in db.execute("SELECT * FROM held_answers ORDER BY rowid")]


def drop(box: Box, phone: str | None, question: str) -> None:
    with box.transaction() as db:
        db.execute("DELETE FROM held_answers WHERE phone = ? AND question = ?", (phone, question))


def credit(box: Box, step: Step, claim: str, answered_by: str, accepted_by: str | None) -> None:
    with box.transaction() as db:
        db.execute("INSERT INTO credits VALUES (?, ?, ?, ?)", (step.id, claim, answered_by, accepted_by))


def credited(box: Box, claim: str) -> list[Credit]:
    """The answers that were stored for a claim and are not undone, oldest first."""
    with box.reading() as db:
        rows = db.execute(
            "SELECT * FROM credits JOIN steps ON id = step WHERE claim = ? AND NOT undone ORDER BY step",
            (claim,),
        )
        return [
            Credit(box.step(row["step"]), row["answered_by"], row["accepted_by"]) for row in rows.fetchall()
        ]


def _held(row: sqlite3.Row) -> Held:
    facts = tuple(Fact(*parse_fact_id(key), value) for key, value in json.loads(row["facts"]))
    return Held(
        row["id"], row["phone"], row["question"], row["game"], row["claim"], facts, bool(row["overrules"])
    )
