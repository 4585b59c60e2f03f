"""The browsers at the table, and the names that their players have typed."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from companion.box import clock
from companion.box.database import StoreError
from companion.box.store import Box
from companion.box.table import games
from companion.errors import BadInput
from companion.names import cleaned, look

LONGEST_NAME = 20  # fits a headline on the table screen
TABLE = "The table"
"""Stands for a device that has no name."""
JOIN_TOKEN, JOIN_PLACE = "join_token", "join_place"  # the settings that make the join link
SEEN_EVERY = timedelta(minutes=1)  # so that looking at pages seldom writes
FORGOTTEN_AFTER = timedelta(days=30)  # a device with no name


@dataclass(frozen=True)
class Device:
    phone: str
    name: str | None
    address: str
    joined: str
    seen: str


class NameTaken(BadInput):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is at the table already.")
        self.name = name


def get(box: Box, phone: str | None) -> Device | None:
    return next(iter(_select(box, "phone = ?", phone)), None)


def name_of(box: Box, phone: str | None) -> str | None:
    device = get(box, phone)
    return device.name if device else None


def present(box: Box) -> list[Device]:
    """In the order of joining. A device that has long been silent has gone home."""
    return _select(box, "seen > ?", clock.lately())


def names(box: Box) -> dict[str, str]:
    """Of those present, by phone."""
    return {each.phone: each.name for each in present(box) if each.name}


def phone_of(box: Box, name: str) -> str:
    for phone, known in names(box).items():
        if known == name:
            return phone
    raise BadInput("That player is no longer at the table.")


def join(box: Box, phone: str, typed: str, *, returning: bool = False) -> None:
    """Give a device its name, or a new one. The name of somebody who has gone home is free again.

    A `returning` player takes their name from the browser that had it, but none of its hands: anybody could
    have typed that name.
    """
    if not (name := player_name(typed)):
        raise BadInput("Type a name, so that the table knows who you are.")
    with box.transaction() as db:
        for other in _select(box, "name IS NOT NULL AND phone != ?", phone):
            if look(str(other.name)) == look(name):
                if other.seen > clock.lately() and not returning:
                    raise NameTaken(str(other.name))
                leave(box, other.phone)
        db.execute("INSERT OR IGNORE INTO devices VALUES (?, NULL, '', ?, '')", (phone, clock.now()))
        db.execute("UPDATE devices SET name = ?, seen = ? WHERE phone = ?", (name, clock.now(), phone))
        games.seat(box, games.current(box).id, phone)


def leave(box: Box, phone: str) -> None:
    """The device no longer counts, until it opens a page again."""
    with box.transaction() as db:
        db.execute("UPDATE devices SET name = NULL, seen = ? WHERE phone = ?", (clock.lately(), phone))
        games.unseat(box, games.current(box).id, phone)


def note_seen(box: Box, phone: str, address: str) -> None:
    known = get(box, phone)
    if known and known.address == address and known.seen > clock.now(-SEEN_EVERY):
        return
    with suppress(StoreError), box.transaction() as db:  # pages still load on a full disk
        db.execute("DELETE FROM devices WHERE name IS NULL AND seen < ?", (clock.now(-FORGOTTEN_AFTER),))
        db.execute(
            "INSERT INTO devices VALUES (:phone, NULL, :address, :now, :now) "
            "ON CONFLICT(phone) DO UPDATE SET address = :address, seen = :now",
            {"phone": phone, "address": address, "now": clock.now()},
        )
        game = games.current(box).id
        if (known and known.name) or any(each.phone == phone for each in games.players(box, game)):
            games.seat(box, game, phone)


def has_company(box: Box, phone: str) -> bool:
    """Whether any other device, with a name or without, could be told something of this one's hands."""
    with box.reading():
        return games.current(box).company or any(each.phone != phone for each in present(box))


def player_name(typed: str) -> str:
    """The name as it is stored, which may be empty; or BadInput."""
    name = cleaned(typed)
    if len(name) > LONGEST_NAME:
        raise BadInput(f"That name is too long for the table screen. Use {LONGEST_NAME} letters at most.")
    if look(name) == look(TABLE):
        raise BadInput("That is the table screen’s name. Pick another.")
    return name


def _select(box: Box, condition: str, value: str | None) -> list[Device]:
    return [
        Device(*row) for row in box.rows(f"SELECT * FROM devices WHERE {condition} ORDER BY rowid", value)
    ]
