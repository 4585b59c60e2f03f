"""How a device joins the table: the links, and the token in them."""

from dataclasses import dataclass

from companion.app.table import join_link
from companion.box import Box
from companion.server.http import address

WALK_THROUGH = "/https"


@dataclass(frozen=True)
class Invitation:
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
        join_link.announce(box, [hosts, port, https, advice])
        return Invitation(box, tuple(hosts), port, https, advice)

    @staticmethod
    def latest(box: Box) -> "Invitation | None":
        """That of the server which was started last on this box."""
        if (place := join_link.last_place(box)) is None:
            return None
        hosts, port, https, advice = place
        return Invitation(box, tuple(hosts), port, https, advice)

    @property
    def token(self) -> str:
        return join_link.token(self.box)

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
