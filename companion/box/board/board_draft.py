"""The owner's changes in the map editor, until they are accepted. They are no part of the board."""

import json
from collections.abc import Iterable, Mapping

from companion.box.store import Box
from companion.ten_days import Fact
from companion.ten_days.facts import parse_fact_id


def changes(box: Box) -> list[Fact]:
    """Those of an acceptance that was undone are changes again, so that no correction is lost."""
    rows = box.rows(
        "SELECT fact, value FROM board_draft LEFT JOIN steps ON id = step "
        "WHERE step IS NULL OR undone ORDER BY fact"
    )
    return [Fact(*parse_fact_id(key), json.loads(value)) for key, value in rows]


def put(box: Box, facts: Iterable[Fact], accepted_in: int | None = None) -> None:
    rows = [(fact.id, json.dumps(fact.value), accepted_in) for fact in facts]
    with box.transaction() as db:
        db.executemany("INSERT OR REPLACE INTO board_draft VALUES (?, ?, ?)", rows)


def rename_colours(box: Box, words: Mapping[str, str]) -> None:
    """In accepted changes too, since an undo brings those back."""
    new = {json.dumps(old): json.dumps(word) for old, word in words.items()}
    with box.transaction() as db:
        rows = db.execute("SELECT fact, value FROM board_draft").fetchall()
        renamed = [(new[value], fact) for fact, value in rows if value in new]
        db.executemany("UPDATE board_draft SET value = ? WHERE fact = ?", renamed)


def drop(box: Box, facts: Iterable[Fact]) -> None:
    with box.transaction() as db:
        db.executemany("DELETE FROM board_draft WHERE fact = ?", [(fact.id,) for fact in facts])
