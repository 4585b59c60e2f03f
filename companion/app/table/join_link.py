"""The join link is kept in the box, so it outlives a restart and another process can renew it."""

import json
import secrets
from contextlib import suppress
from typing import Any

from companion.box import Box, StoreError
from companion.box.table.devices import JOIN_PLACE, JOIN_TOKEN

TOKEN_BYTES = 12  # beyond guessing, and the QR code stays coarse enough to scan across a table


def token(box: Box) -> str:
    return box.setting(JOIN_TOKEN) or renew(box)


def renew(box: Box) -> str:
    """A new token, which shuts out every device that has only the old one."""
    box.set_setting(JOIN_TOKEN, new := secrets.token_hex(TOKEN_BYTES))
    return new


def announce(box: Box, place: list[Any]) -> None:
    """Note where a server listens, and see that there is a token."""
    with box.transaction():
        token(box)
    with suppress(StoreError):  # only `last_place` needs it, so a full disk need not stop the server
        box.set_setting(JOIN_PLACE, json.dumps(place))


def last_place(box: Box) -> list[Any] | None:
    place = box.setting(JOIN_PLACE)
    return list(json.loads(place)) if place else None
