"""Which addresses a webhook may be sent to. No error here repeats the address, which is a secret."""

import socket
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from queue import Empty, SimpleQueue
from threading import Thread

from django.conf import settings
from urllib3.util import parse_url

from league.errors import LeagueError

Address = IPv4Address | IPv6Address

PORTS = {"http": 80, "https": 443}
LOOK_UP_SECONDS = 4
PUBLIC_IPV6, TRANSLATED_IPV4 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
# Python's `is_global` passes some of these, in some versions.
SPECIAL = [
    ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]

NOT_AN_ADDRESS = "That is not a web address. It must begin with https:// or http://, and have no spaces."
PRIVATE = (
    "The address leads to this computer or to a private network. Whoever runs the server can allow that "
    "with TILTYARD_PRIVATE_WEBHOOKS=1."
)


@dataclass(frozen=True)
class Target:
    secure: bool
    host: str = field(repr=False)
    port: int
    path: str = field(repr=False)


def read_target(url: str) -> Target:
    if not url.isprintable() or " " in url or "\\" in url:
        raise LeagueError(NOT_AN_ADDRESS)
    try:
        parts = parse_url(url)
        host = (parts.host or "").strip("[]").encode("idna").decode()
    except ValueError:
        raise LeagueError(NOT_AN_ADDRESS) from None
    if parts.scheme not in PORTS or not host or parts.port == 0:
        raise LeagueError(NOT_AN_ADDRESS)
    if parts.auth is not None:
        raise LeagueError("The address cannot have a name or a password before an @.")
    return Target(parts.scheme == "https", host, parts.port or PORTS[parts.scheme], parts.request_uri)


def allowed_addresses(target: Target) -> list[Address]:
    """Connect to one of these, and never to the name: a second look-up could give another answer."""
    if settings.PRIVATE_WEBHOOKS:
        return _addresses(target)
    if target.host.rstrip(".").rpartition(".")[2] == "localhost":
        raise LeagueError(PRIVATE)
    addresses = _addresses(target)
    if not all(map(is_public, addresses)):
        raise LeagueError(PRIVATE)
    return addresses


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in TRANSLATED_IPV4:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in PUBLIC_IPV6:
            return False
    return address.is_global and not address.is_multicast and not any(address in each for each in SPECIAL)


def _addresses(target: Target) -> list[Address]:
    with suppress(ValueError):
        return [ip_address(target.host)]
    # The old spellings of a number, such as 0x7f.1 and 2130706433.
    with suppress(OSError):
        return [IPv4Address(socket.inet_aton(target.host.rstrip(".")))]
    return _look_up(target)


def _look_up(target: Target) -> list[Address]:
    """In a thread, since the system's resolver takes no time limit."""
    answers: SimpleQueue[list[Address]] = SimpleQueue()

    def ask() -> None:
        try:
            found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
            answers.put(list(dict.fromkeys(ip_address(each[4][0]) for each in found)))
        except (OSError, ValueError):
            answers.put([])

    Thread(target=ask, name="look-up", daemon=True).start()
    with suppress(Empty):
        if addresses := answers.get(timeout=LOOK_UP_SECONDS):
            return addresses
    raise LeagueError(
        "No server of that name was found. Check the address, and that this computer is online."
    )
