"""A player's phone in another browser view, such as iOS's code scanner and then Safari. They share no cookie.

The seat follows on two proofs together: a key that only the player's own page was given, and the phone's
network address. A key that is passed on opens nothing, and nor does an address alone.
"""

import hmac
from ipaddress import ip_address

from companion.app.table import join_link
from companion.box import Box
from companion.box.table import devices
from companion.box.table.devices import Device


def seat_key(box: Box, phone: str, address: str | None) -> str | None:
    """For a player who is the only one at their address. It ends with the join link."""
    player = _only_player_at(box, address)
    return _key(box, phone) if player and player.phone == phone else None


def returning(box: Box, browser: str, key: str, address: str | None) -> Device | None:
    """The player that `key` stands for, if this is its address. A `browser` that has a name keeps it."""
    player = _only_player_at(box, address) if key and not devices.name_of(box, browser) else None
    if player and hmac.compare_digest(key.encode(errors="replace"), _key(box, player.phone).encode()):
        return player
    return None


def likely_name(box: Box, address: str | None) -> str | None:
    """To offer a browser that has no key."""
    player = _only_player_at(box, address)
    return player.name if player else None


def _key(box: Box, phone: str) -> str:
    return hmac.new(phone.encode(), join_link.token(box).encode(), "sha256").hexdigest()[:32]


def _only_player_at(box: Box, address: str | None) -> Device | None:
    # Behind a proxy on the laptop, every phone comes from loopback.
    if not address or ip_address(address.removeprefix("::ffff:")).is_loopback:
        return None
    players = [each for each in devices.present(box) if each.name and each.address == address]
    return players[0] if len(players) == 1 else None
