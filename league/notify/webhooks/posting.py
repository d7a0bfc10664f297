"""One POST, to an address that has been checked, within a time limit.

It uses `http.client`, which follows no redirect, reads no proxy from the environment and logs no address.
"""

import socket
import ssl
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from threading import Timer

from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from league.errors import LeagueError
from league.notify.webhooks.targets import PORTS, Address, Target, allowed_addresses, read_target

TOTAL_SECONDS, CONNECT_SECONDS = 15.0, 5.0
MOST_READ = 4096
LONGEST_RETRY_AFTER = 24 * 60 * 60


@dataclass(frozen=True)
class Reply:
    """The body is not kept: an error page often repeats the address."""

    status: int
    retry_after: float | None = None
    # Seconds until the receiver takes another, if it says that this was the last for now.
    pause: float | None = None


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Reply:
    """Raises LeagueError, with words for the organiser, if there was no reply."""
    deadline = time.monotonic() + TOTAL_SECONDS
    target = read_target(url)
    addresses = allowed_addresses(target)
    try:
        with _connect(addresses, target.port, deadline) as plain, _cut_off(plain, deadline):
            return _exchange(plain, target, body, headers)
    except (OSError, HTTPException, ValueError) as error:
        raise LeagueError(_in_words(error, late=time.monotonic() >= deadline)) from None


def _connect(addresses: Sequence[Address], port: int, deadline: float) -> socket.socket:
    failure: OSError = TimeoutError()
    for address in addresses:
        if (left := deadline - time.monotonic()) <= 0:
            break
        plain = None
        try:
            plain = socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET)
            plain.settimeout(min(left, CONNECT_SECONDS))
            plain.connect((str(address), port))
        except OSError as error:
            failure = error
            if plain:
                plain.close()
        else:
            plain.settimeout(left)
            return plain
    raise failure


@contextmanager
def _cut_off(plain: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's own time-out starts again with each byte, so a trickle would never trip it."""
    # A copy, since TLS takes the original over.
    with plain.dup() as copy:

        def cut() -> None:
            with suppress(OSError):
                copy.shutdown(socket.SHUT_RDWR)

        timer = Timer(deadline - time.monotonic(), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _exchange(plain: socket.socket, target: Target, body: bytes, headers: Mapping[str, str]) -> Reply:
    with closing(HTTPConnection(target.host, target.port)) as connection:
        connection.auto_open, connection.default_port = 0, PORTS["https" if target.secure else "http"]
        connection.sock = plain
        if target.secure:
            name = target.host.rstrip(".")
            connection.sock = ssl.create_default_context().wrap_socket(plain, server_hostname=name)
        connection.request("POST", target.path, body, dict(headers))
        with connection.getresponse() as response:
            # A short reply is read, so that its sender is not cut off in the middle.
            with suppress(OSError, HTTPException, ValueError):
                response.read(MOST_READ)
            said = response.headers
            spent = said.get("X-RateLimit-Remaining") == "0"
            pause = _seconds(said.get("X-RateLimit-Reset-After", "")) if spent else None
            return Reply(response.status, _seconds(said.get("Retry-After", "")), pause)


def _seconds(text: str) -> float | None:
    """Whole seconds or a date, as the standard has it, or a fraction, as some servers send."""
    with suppress(ValueError):
        return min(float(text), LONGEST_RETRY_AFTER) if float(text) >= 0 else None
    with suppress(InvalidHeader, ValueError, OverflowError):
        return min(Retry().parse_retry_after(text), LONGEST_RETRY_AFTER)
    return None


def _in_words(error: Exception, *, late: bool) -> str:
    if late or isinstance(error, TimeoutError):
        return "The receiver did not answer in time."
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            "The receiver's certificate is not trusted: it has expired, is home-made or is for another name."
        )
    if isinstance(error, ssl.SSLError):
        return "No secure connection could be made. The receiver may not speak https."
    if isinstance(error, ConnectionRefusedError):
        return "The connection was refused: nothing is listening at that address."
    if isinstance(error, ConnectionError):
        return "The receiver hung up without an answer."
    if isinstance(error, OSError):
        return "The receiver could not be reached."
    return "The receiver's answer was too long, or was not that of a web server."
