"""The game being played, whose hands are secret until it ends, and the claim that is on the table."""

import secrets
from dataclasses import astuple, dataclass
from datetime import UTC, datetime, timedelta

from companion.box.store import Box

# A game takes under an hour. After this long with no sign of life, the game is over and the player has gone.
IDLE = timedelta(hours=3)
_NUMBER, _ACTIVE, _COACH = "game", "game_active", "coach_allowed"


@dataclass(frozen=True)
class Shown:
    """The one claim that every device may see."""

    showing: str
    """New at each reveal, so that a screen knows when to play."""
    game: int
    claim: str
    sample: bool
    """Whether the claim is in the sample box, while the table plays with another."""
    owner: str
    by_table: bool
    """Whether the table screen's camera saw it."""
    claimant: str | None
    """The phone of the player who stands to win. None until the table says whose cards its camera saw."""


def current(box: Box) -> int:
    """The number of the game being played."""
    if not box.path.exists():
        return 1
    with box.reading():
        number, active = int(box.setting(_NUMBER) or 1), box.setting(_ACTIVE)
    return number + (bool(active) and datetime.now(UTC) - datetime.fromisoformat(str(active)) > IDLE)


def keep_going(box: Box) -> int:
    """Note a sign of life, and give the game's number."""
    with box.transaction():
        return _play(box, current(box))


def end(box: Box) -> None:
    """End the game and begin the next. The table is cleared, and the players stay."""
    with box.transaction():
        _play(box, current(box) + 1)


def coach_allowed(box: Box) -> bool:
    return not box.path.exists() or box.setting(_COACH) != "no"


def allow_coach(box: Box, allowed: bool) -> None:
    box.set_setting(_COACH, "yes" if allowed else "no")


def shown(box: Box) -> Shown | None:
    with box.reading() as db:
        row = db.execute("SELECT * FROM on_table WHERE game = ?", (current(box),)).fetchone()
    if row is None:
        return None
    showing, game, claim, sample, owner, by_table, claimant = row
    return Shown(showing, game, claim, bool(sample), owner, bool(by_table), claimant)


def show(box: Box, claim: str, owner: str, *, sample: bool = False, by_table: bool = False) -> Shown:
    """Put a claim on the table. The one that was there is private again."""
    with box.transaction() as db:
        claimant = None if by_table else owner
        new = Shown(secrets.token_hex(8), keep_going(box), claim, sample, owner, by_table, claimant)
        clear(box)
        db.execute("INSERT INTO on_table VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(new))
    return new


def set_claimant(box: Box, phone: str) -> None:
    with box.transaction() as db:
        db.execute("UPDATE on_table SET claimant = ? WHERE by_table", (phone,))


def clear(box: Box) -> None:
    with box.transaction() as db:
        db.execute("DELETE FROM on_table")


def _play(box: Box, number: int) -> int:
    box.set_setting(_NUMBER, str(number))
    box.set_setting(_ACTIVE, datetime.now(UTC).isoformat())
    return number
