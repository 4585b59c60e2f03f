"""An owner's box. The board is the latest answer on each subject, over the steps that are not undone."""

import json
import secrets
import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from companion.box.database import Database
from companion.errors import BadInput
from companion.ten_days import Board, Contradiction, Fact, Topic, challenge
from companion.ten_days.facts import parse_fact_id

_SEED = 0  # the step that holds the sample edition's map: not in the history, and never undone
_REVISION = "map_revision"
FROM_PHOTO = "From your board photo"  # the label of a step that a photo proposed


@dataclass(frozen=True)
class Step:
    """Answers that were given together, and are undone together."""

    id: int
    label: str
    created: datetime
    undone: bool
    facts: tuple[Fact, ...]


class Box(Database):
    """Safe to share between threads, and with other processes on the same file."""

    def __init__(self, path: Path, sample: bool = False) -> None:
        super().__init__(path)
        self.sample = sample
        self._cached: tuple[str | None, Board] = (None, Board())

    def setting(self, key: str) -> str | None:
        row = self.row("SELECT value FROM settings WHERE key = ?", key)
        return str(row[0]) if row else None

    def set_setting(self, key: str, value: str) -> None:
        self.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value)

    def board(self) -> Board:
        """The board as it stands now, whoever changed it last."""
        if not self.made:
            return Board()
        with self.reading() as db:
            revision, (cached_revision, board) = self.setting(_REVISION), self._cached
            if revision != cached_revision:
                # With max(), SQLite takes the other columns from the row that has the maximum.
                rows = db.execute(
                    "SELECT fact, value, max(step) FROM answers JOIN steps ON id = step "
                    "WHERE NOT undone GROUP BY fact"
                )
                board = Board(fact for fact in map(self._fact, rows) if fact.value is not None)
                self._cached = (revision, board)
        return board

    def record(self, facts: Iterable[Fact], label: str = "", yielding: Collection[Topic] = ()) -> Step | None:
        """Store answers as one step, in place of earlier ones on the same subjects.

        Raises Contradiction, and stores nothing, if they clash with each other, the rulebook, or other
        earlier answers; but earlier answers on a `yielding` topic give way. None if nothing would change.
        """
        facts = list(facts)
        for fact in facts:
            parse_fact_id(fact.id)  # what could not be read back must not be written
        if not self.made and not Board().revised(facts).answers:
            return None
        with self.transaction() as db:
            before = self.board().answers
            after = self.board().revised(facts, yielding).answers
            if after == before:
                return None
            # Repeated answers are kept too, so that they outlive the undoing of an earlier step.
            said = [after[key] for key in dict.fromkeys(fact.id for fact in facts) if key in after]
            said += [Fact(old.topic, old.subject, None) for key, old in before.items() if key not in after]
            return self._add_step(db, None, label or _label(said), said)

    def change(self, fact_id: str, answer: str) -> Step | None:
        """Settle a challenge: `answer` is the value of an option of `ten_days.challenge(fact_id, board)`.

        The table has just looked at the board, so any earlier answer that disagrees gives way.
        """
        return self.record(challenge(fact_id, self.board()).facts(answer), yielding=tuple(Topic))

    def history(self, limit: int | None = None) -> list[Step]:
        """The steps, newest first, undone ones included."""
        if not self.made:
            return []
        with self.reading():
            rows = self.rows("SELECT * FROM steps WHERE id > ? ORDER BY id DESC LIMIT ?", _SEED, limit or -1)
            return [self._step(row) for row in rows]

    def latest_steps(self) -> dict[str, int]:
        """The latest step in force under each label."""
        rows = self.rows("SELECT label, max(id) AS id FROM steps WHERE NOT undone GROUP BY label")
        return {row["label"]: row["id"] for row in rows}

    def from_photo(self) -> frozenset[str]:
        """The ids of the answers in force that a photo of the board proposed."""
        rows = self.rows(
            "SELECT fact, label, max(step) FROM answers JOIN steps ON id = step "
            "WHERE NOT undone GROUP BY fact"
        )
        return frozenset(row["fact"] for row in rows if row["label"] == FROM_PHOTO)

    def begin_step(self, label: str) -> int:
        """A step with no board facts, for other tables to refer to. Call it in their transaction."""
        with self.transaction() as db:
            return self._add_step(db, None, label, []).id

    def step(self, number: int) -> Step:
        with self.reading():
            return self._step(self.rows("SELECT * FROM steps WHERE id = ?", number)[0])

    def undo(self, step: int | None = None) -> Step:
        """Take back one step, by default the latest; what it replaced is in force again."""
        if not self.made:
            raise BadInput("There is nothing to undo.")
        with self.transaction() as db:
            live = [row[0] for row in self.rows("SELECT id FROM steps WHERE NOT undone AND id > ?", _SEED)]
            if not live:
                raise BadInput("There is nothing to undo.")
            step = max(live) if step is None else step
            if step not in live:
                raise BadInput(f"There is no step {step} to undo. Look at the history for its number.")
            db.execute("UPDATE steps SET undone = 1 WHERE id = ?", (step,))
            self._touch()
            try:
                self.board()
            except Contradiction as clash:
                lead = "Undo the later steps first, since without this one these cannot all be true"
                raise Contradiction(*clash.facts, lead=lead) from None
            return self.step(step)

    def erase(self, step: int) -> bool:
        """Take a step out of the history. False, and nothing changes, if later steps need it."""
        with self.transaction() as db:
            db.execute("SAVEPOINT erasing")
            db.execute("DELETE FROM steps WHERE id = ?", (step,))
            self._touch()
            try:
                self.board()
            except Contradiction:
                db.execute("ROLLBACK TO erasing")
                return False
            finally:
                db.execute("RELEASE erasing")
        return True

    def seed(self, facts: Iterable[Fact]) -> None:
        """Start over from a map that cannot be undone."""
        with self.transaction() as db:
            db.execute("DELETE FROM steps")
            self._add_step(db, _SEED, "The starting map", list(Board(facts).answers.values()))

    def _add_step(self, db: sqlite3.Connection, number: int | None, label: str, facts: list[Fact]) -> Step:
        now = datetime.now(UTC).replace(microsecond=0)
        added = db.execute("INSERT INTO steps VALUES (?, ?, ?, 0)", (number, label, now.isoformat()))
        number = added.lastrowid or _SEED
        db.executemany(
            "INSERT INTO answers VALUES (?, ?, ?)",
            [(fact.id, number, json.dumps(fact.value)) for fact in facts],
        )
        self._touch()
        return Step(number, label, now, False, tuple(facts))

    def _touch(self) -> None:
        # Not a counter: one that was rolled back would come again, and match a stale cache.
        self.set_setting(_REVISION, secrets.token_hex(8))

    def _step(self, row: sqlite3.Row) -> Step:
        answers = self.rows("SELECT fact, value FROM answers WHERE step = ? ORDER BY rowid", row["id"])
        facts = tuple(map(self._fact, answers))
        try:
            created = datetime.fromisoformat(row["created"])
        except (TypeError, ValueError):
            raise self.damaged("a date cannot be read") from None
        return Step(row["id"], row["label"], created, bool(row["undone"]), facts)

    def _fact(self, row: sqlite3.Row) -> Fact:
        try:
            return Fact(*parse_fact_id(row["fact"]), json.loads(row["value"]))
        except (BadInput, TypeError, ValueError):
            raise self.damaged("an answer cannot be read") from None


def _label(facts: list[Fact]) -> str:
    return facts[0].text if len(facts) == 1 else f"{len(facts)} answers"
