"""The one claim that is on the table, and the table's switch for the coach."""

import secrets
from dataclasses import astuple, dataclass

from companion.box import clock
from companion.box.store import Box

_COACH = "coach_allowed"


@dataclass(frozen=True)
class Shown:
    """The one claim that every device may see."""

    showing: str
    """New at each reveal, so that a screen knows when to play."""
    claim: str
    sample: bool
    """Whether the claim is in the sample box, while the table plays with another."""
    owner: str
    by_table: bool
    """Whether the table screen's camera saw it."""
    claimant: str | None
    """The phone of the player who stands to win. None until the table says whose cards its camera saw."""
    since: str
    """When that player first had something at stake. A device that came later may be their second tab."""


def shown(box: Box) -> Shown | None:
    """A claim that was left there is private again by the next sitting."""
    row = box.row("SELECT * FROM on_table WHERE shown > ?", clock.lately())
    if row is None:
        return None
    showing, claim, sample, owner, by_table, claimant, since, _ = row
    return Shown(showing, claim, bool(sample), owner, bool(by_table), claimant, since)


def show(
    box: Box, claim: str, owner: str, *, sample: bool = False, by_table: bool = False, since: str = ""
) -> Shown:
    """Put a claim on the table. The one that was there is private again."""
    claimant, now = None if by_table else owner, clock.now()
    new = Shown(secrets.token_hex(8), claim, sample, owner, by_table, claimant, since or now)
    with box.transaction() as db:
        clear(box)
        db.execute("INSERT INTO on_table VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*astuple(new), now))
    return new


def set_claimant(box: Box, phone: str) -> None:
    box.write("UPDATE on_table SET claimant = ? WHERE by_table", phone)


def clear(box: Box) -> None:
    box.write("DELETE FROM on_table")


def coach_allowed(box: Box) -> bool:
    return box.setting(_COACH) != "no"


def allow_coach(box: Box, allowed: bool) -> None:
    box.set_setting(_COACH, "yes" if allowed else "no")
