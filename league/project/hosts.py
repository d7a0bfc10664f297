"""This machine's own names and addresses.

To answer to any name would let a stranger's web page point a name of its own here, and read the league.
"""

import socket
import sys
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

# What home networks put after a computer's name. None can be registered on the internet.
LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")
# Linux's request for an interface's address. Its answer is 40 bytes, with the address in four of them.
SIOCGIFADDR, ANSWER_BYTES, ADDRESS = 0x8915, 40, slice(20, 24)


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return [".localhost", "127.0.0.1", "[::1]", name, short, *(f"{short}.{each}" for each in LOCAL_DOMAINS)]


def host_of(url: str) -> list[str]:
    """As `ALLOWED_HOSTS` has it, or nothing if there is no address."""
    host = urlsplit(url).hostname
    if not host:
        return []
    return [f"[{host}]" if ":" in host else host]


def is_this_machine(host: str) -> bool:
    """Asked at each request, since a laptop gets another address on the club's wifi."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == _full_name()
    try:
        with socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET) as probe:
            # The system lets a socket have only an address of its own. Nothing is sent.
            probe.bind((str(address), 0))
    except OSError:
        return False
    return not address.is_multicast


def network_addresses() -> list[str]:
    """The IPv4 addresses at which other devices may reach this machine."""
    found = [ip_address(each) for each in _own_addresses()]
    return [str(each) for each in found if not (each.is_loopback or each.is_link_local)]


def _own_addresses() -> list[str]:
    found: list[str] = []
    with suppress(OSError):
        if sys.platform == "linux":
            # Here the computer's name often stands only for a loopback address.
            import fcntl

            for _, name in socket.if_nameindex():
                with suppress(OSError), socket.socket() as probe:
                    answer = fcntl.ioctl(probe, SIOCGIFADDR, name.encode().ljust(ANSWER_BYTES, b"\0"))
                    found.append(socket.inet_ntoa(answer[ADDRESS]))
        else:
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found


@cache
def _full_name() -> str:
    """It may ask DNS, which no command should wait for as it starts."""
    return socket.getfqdn().lower()
