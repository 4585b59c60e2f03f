"""How a device joins the table: the links, and the token in them."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass

from companion.box import Box, StoreError
from companion.box.table.devices import JOIN_PLACE, JOIN_TOKEN
from companion.server.http import address

TOKEN_BYTES = 12  # beyond guessing, and the QR code stays coarse enough to scan across a table
WALK_THROUGH = "/https"


@dataclass(frozen=True)
class Invitation:
    """The token is kept in the box, so it outlives a restart and another process can renew it."""

    box: Box
    hosts: tuple[str, ...]
    """The one for the QR code first."""
    port: int
    https: bool
    advice: str

    @staticmethod
    def to(box: Box, host: str, port: int, https: bool = False, name: str | None = None) -> "Invitation":
        """For a server that listens on `host`, and that phones reach as `name`, if given."""
        hosts = address.lan_addresses() if host in address.EVERY_INTERFACE else [host]
        if address.is_loopback(host):
            advice = "Only this laptop can open this link. Start without --host to let phones join."
        elif not hosts:
            advice = "This laptop is on no network, so phones cannot join. Join a Wi-Fi and start again."
        else:
            advice = f"Scan with a phone on the same Wi-Fi. If nothing opens, {address.IN_THE_WAY}"
        hosts = list(dict.fromkeys(([name] if name else []) + (hosts or [address.LOOPBACK])))
        place = json.dumps([hosts, port, https, advice])
        with box.transaction():
            if box.setting(JOIN_TOKEN) is None:
                renew(box)
        with suppress(StoreError):  # only `latest` needs it, so a full disk need not stop the server
            box.set_setting(JOIN_PLACE, place)
        return Invitation(box, tuple(hosts), port, https, advice)

    @staticmethod
    def latest(box: Box) -> "Invitation | None":
        """That of the server which was started last on this box."""
        if not box.path.exists() or (place := box.setting(JOIN_PLACE)) is None:
            return None
        hosts, port, https, advice = json.loads(place)
        return Invitation(box, tuple(hosts), port, https, advice)

    @property
    def token(self) -> str:
        return self.box.setting(JOIN_TOKEN) or renew(self.box)

    @property
    def links(self) -> tuple[str, ...]:
        scheme, token = "https" if self.https else "http", self.token
        return tuple(f"{address.origin(scheme, host, self.port)}/?token={token}" for host in self.hosts)

    @property
    def scanned(self) -> str:
        """What the QR code holds. With HTTPS that is the page about the warning, which must come first.

        That page is plain HTTP, so the token follows a `#`, where browsers do not send it.
        """
        if not self.https:
            return self.links[0]
        return f"{address.origin('http', self.hosts[0], self.port)}{WALK_THROUGH}#{self.token}"

    @property
    def names(self) -> list[str]:
        """Every name and address that the server is known to be reached by."""
        return [*(host.lower() for host in self.hosts), *address.LOCAL_NAMES, *address.own_names()]


def renew(box: Box) -> str:
    """A new token, which shuts out every device that has only the old one."""
    box.set_setting(JOIN_TOKEN, token := secrets.token_hex(TOKEN_BYTES))
    return token
