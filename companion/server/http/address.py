"""Which of the laptop's addresses a phone can reach. Interfaces are listed; nothing is sent."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

from companion.errors import BadInput

EVERY_INTERFACE = ("0.0.0.0", "::")
LOOPBACK = "127.0.0.1"
LOCAL_NAMES = ("localhost", LOOPBACK, "::1")
# What Bonjour and home routers put after a computer's name. No website can have a name that ends so.
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box")
IN_THE_WAY = (
    "a guest network, a VPN or the laptop's firewall is in the way. "
    "On Windows, make the Wi-Fi a Private network, not a Public one. "
    "On a Mac, an iPhone or an iPad, allow Local Network under Privacy & Security."
)

# How Linux, macOS and Windows name the interfaces of containers, virtual machines and VPNs.
VIRTUAL = re.compile(
    "^(br-|bridge|cni|lxc|lxd|ppp|tap|tun|utun|veth|wg|zt)|docker|hyper-v|podman|tailscale|vbox|virbr|virtual"
    "|vmnet|vpn|anyconnect|vmware|wintun|wireguard|zerotier|nordlynx|proton|mullvad|warp|ipsec|tunnel"
)
# And how they name Wi-Fi and Ethernet. These come before any unknown name, since new VPNs keep appearing.
WIRED_OR_WIFI = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|wlan|802\.11|ethernet|gbe")

# Likeliest first: home routers hand out the first two, and Docker takes the third.
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def lan_addresses() -> list[str]:
    """This laptop's IPv4 addresses, the one likeliest to be the home network first."""
    return ranked(_interfaces())


def virtual_addresses() -> list[str]:
    return [address for name, address in _interfaces() if VIRTUAL.search(name.lower())]


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """The addresses of (interface name, address) pairs that another device could use, best first."""
    found = [(name.lower(), IPv4Address(address)) for name, address in interfaces]
    usable = [(name, address) for name, address in found if not address.is_loopback]
    usable.sort(key=lambda pair: (pair[1].is_link_local, _kind_rank(pair[0]), _network_rank(pair[1])))
    return list(dict.fromkeys(str(address) for _, address in usable))


def own_names() -> list[str]:
    """The names that this laptop may go by on a home network. No name server is asked."""
    full = socket.gethostname().lower()
    short = full.partition(".")[0]
    names = [full, short, *(f"{short}.{domain}" for domain in HOME_DOMAINS)]
    return list(dict.fromkeys(filter(is_name, names)))


def checked_host(typed: str, option: str) -> str:
    host = typed.lower().strip("[]").removesuffix(".")
    if not (is_address(host) or is_name(host)):
        raise BadInput(f"{option} takes a name or an address such as 192.168.1.5, without http:// or a port.")
    return host


def is_name(host: str) -> bool:
    return len(host) < 254 and re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*", host) is not None


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host in LOCAL_NAMES or (is_address(host) and ip_address(host).is_loopback)


def origin(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def _interfaces() -> list[tuple[str, str]]:
    adapters = ifaddr.get_adapters()
    return [(each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]


def _kind_rank(name: str) -> int:
    return 2 if VIRTUAL.search(name) else 0 if WIRED_OR_WIFI.search(name) else 1


def _network_rank(address: IPv4Address) -> int:
    return next((i for i, network in enumerate(HOME_NETWORKS) if address in network), len(HOME_NETWORKS))
