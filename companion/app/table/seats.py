"""Devices and their players: arriving, taking a name, and leaving."""

from typing import Any

from companion.app.table import secrecy
from companion.app.table.shared_table import Table
from companion.app.table.visit import Visit
from companion.box import Box, claims
from companion.box.death_valley.sheets import Sheet
from companion.box.table import devices, held
from companion.box.table.on_table import coach_allowed
from companion.box.ten_days.hands import Hand

RECENT = 3  # claims on a game's first page


def arrive(table: Table, phone: str, address: str | None, *, only_if_known: bool) -> None:
    """Call it before a device is shown anything. With an `address`, its player is here."""
    if only_if_known and not devices.get(table.box, phone):
        return
    table.lapse()
    if address is not None:
        devices.note_seen(table.box, phone, address)
    secrecy.hide_from(table.box, phone)


def take(box: Box, phone: str, name: str, *, returning: bool = False) -> str | None:
    """Gives the name as it is spelt at the table, if another player has it."""
    try:
        devices.join(box, phone, name, returning=returning)
    except devices.NameTaken as taken:
        return taken.name
    return None


def give_up(box: Box, phone: str, name: str | None = None) -> None:
    """This phone's seat, or that of the player with this `name`, who has gone without saying so."""
    devices.leave(box, phone if name is None else devices.phone_of(box, name))


def first_page(visit: Visit) -> dict[str, Any]:
    return {
        "recent": claims.latest(visit.box, Hand, visit.phone, RECENT),
        "new": _new_to(visit, Hand),
        "others": any(each.phone != visit.phone for each in devices.present(visit.table.box)),
        "coaching": coach_allowed(visit.table.box),
    }


def new_to_death_valley(visit: Visit) -> bool:
    return _new_to(visit, Sheet)


def _new_to(visit: Visit, kind: type[claims.S]) -> bool:
    """Samples and hints have served once a phone has had cards of that game read, its own or a sample's."""
    return not any(
        claims.latest(box, kind, visit.phone, 1) for box in (visit.table.box, visit.table.sample_box)
    )


def seat(visit: Visit) -> dict[str, Any]:
    box, phone = visit.table.box, visit.phone
    with visit.one_moment():
        return {
            "name": devices.name_of(box, phone),
            "others": [name for each, name in devices.names(box).items() if each != phone],
            "on_table": visit.table.on_table(),
            "unshared": secrecy.unshared(box, phone),
            "refused": [each for each in held.refused(box, phone) if each.shared],
            "longest_name": devices.LONGEST_NAME,
        }
