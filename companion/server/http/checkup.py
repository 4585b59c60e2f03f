"""Whether phones could reach a server on this laptop. The port is bound for a moment, and let go."""

from ipaddress import ip_address

from companion.app.laptop.checkup import Diagnosis, Health
from companion.errors import BadInput
from companion.server.http import address, listen


def check_port(host: str, port: int | None) -> Diagnosis:
    host = address.checked_host(host, "--host")
    wanted = listen.DEFAULT_PORT if port is None else port
    try:
        listener = listen.Listener(host, port)
    except BadInput as error:
        cause, _, advice = str(error).rpartition(". ")
        return Diagnosis(Health.FAULT, f"{cause}.", advice)
    free = listener.port
    listener.stop()
    if wanted not in (free, 0):
        advice = f"`companion serve` will take port {free}. If the companion is running already, all is well."
        return Diagnosis(Health.WARNING, f"Port {wanted} is in use.", advice)
    return Diagnosis(Health.OK, f"Port {free} is free.")


def check_address(host: str) -> Diagnosis:
    """Being on no network is no fault, since the page still works on the laptop itself."""
    if address.is_loopback(host):
        return Diagnosis(Health.WARNING, f"Phones cannot reach {host}.", "Leave out --host.")
    found = address.lan_addresses()
    if host not in address.EVERY_INTERFACE:
        if address.is_address(host) and ip_address(host).version == 4 and host not in found:
            advice = f"Leave out --host{''.join(f', or give {each}' for each in found)}."
            return Diagnosis(Health.FAULT, f"{host} is not an address of this laptop.", advice)
        found = [host]
    join = "Join the Wi-Fi that the phones are on, or a phone's hotspot."
    if not found:
        return Diagnosis(Health.WARNING, "This laptop is on no network, so phones cannot join.", join)
    first, *others = found
    if address.is_address(first) and ip_address(first).is_link_local:
        return Diagnosis(Health.WARNING, f"No router gave this laptop its address, {first}.", join)
    if first in address.virtual_addresses():
        return Diagnosis(Health.WARNING, f"The address {first} belongs to a VPN or a virtual machine.", join)
    also = f" The laptop also has {', '.join(others)}; `serve --name` puts one in the code." * bool(others)
    return Diagnosis(
        Health.OK,
        f"The QR code will name {first}.{also}",
        f"If a phone cannot open it, {address.IN_THE_WAY}",
    )
