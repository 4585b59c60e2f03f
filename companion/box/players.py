"""Who is at the table. A player is a phone with a name."""

from datetime import UTC, datetime, timedelta

from companion.box import games
from companion.box.store import Box
from companion.errors import BadInput
from companion.names import cleaned, look

LONGEST_NAME = 20  # fits a headline on the table screen
TABLE = "The table"
"""Stands for a device that has no name."""
SEEN_EVERY = timedelta(minutes=1)  # so that looking at pages seldom writes


def name_of(box: Box, phone: str | None) -> str | None:
    if not box.path.exists():
        return None
    with box.reading() as db:
        row = db.execute("SELECT name FROM players WHERE phone = ?", (phone,)).fetchone()
    return str(row["name"]) if row else None


def present(box: Box) -> dict[str, str]:
    """Names by phone, in the order of joining. A phone that has long been silent has gone home."""
    if not box.path.exists():
        return {}
    with box.reading() as db:
        since = (datetime.now(UTC) - games.IDLE).isoformat()
        return dict(db.execute("SELECT phone, name FROM players WHERE seen > ? ORDER BY rowid", (since,)))


def has_company(box: Box, phone: str) -> bool:
    return bool(present(box).keys() - {phone})


def phone_of(box: Box, name: str) -> str:
    for phone, known in present(box).items():
        if known == name:
            return phone
    raise BadInput("That player is no longer at the table.")


def join(box: Box, phone: str, name: str) -> None:
    """Give a phone its name, or a new one. The name of somebody who has gone home is free again."""
    if not (name := player_name(name)):
        raise BadInput("Type a name, so that the table knows who you are.")
    with box.transaction() as db:
        here = present(box)
        for other, taken in db.execute(
            "SELECT phone, name FROM players WHERE phone != ?", (phone,)
        ).fetchall():
            if look(taken) == look(name):
                if other in here:
                    raise BadInput(
                        f"{taken} is at the table already. Pick another name, "
                        "or remove that player on the table screen."
                    )
                leave(box, other)
        db.execute(
            "INSERT INTO players VALUES (?1, ?2, ?3) ON CONFLICT(phone) DO UPDATE SET name = ?2, seen = ?3",
            (phone, name, datetime.now(UTC).isoformat()),
        )
        games.keep_going(box)


def leave(box: Box, phone: str) -> None:
    with box.transaction() as db:
        db.execute("DELETE FROM players WHERE phone = ?", (phone,))


def note_seen(box: Box, phone: str) -> None:
    now = datetime.now(UTC)
    with box.reading() as db:
        due = db.execute(
            "SELECT 1 FROM players WHERE phone = ? AND seen < ?", (phone, (now - SEEN_EVERY).isoformat())
        ).fetchone()
    if due:
        with box.transaction() as db:
            db.execute("UPDATE players SET seen = ? WHERE phone = ?", (now.isoformat(), phone))
            games.keep_going(box)


def player_name(typed: str) -> str:
    """The name as it is stored, which may be empty; or BadInput."""
    name = cleaned(typed)
    if len(name) > LONGEST_NAME:
        raise BadInput(f"That name is too long for the table screen. Use {LONGEST_NAME} letters at most.")
    if look(name) == look(TABLE):
        raise BadInput("That is the table screen’s name. Pick another.")
    return name
