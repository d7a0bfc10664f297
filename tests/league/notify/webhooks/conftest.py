import socket

import pytest

from league.models import Event
from league.notify.feed import announce
from tests.receiver import receiving


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """The only resolver that these tests have: names and their addresses. `asked` lists the look-ups."""

    class Names(dict):
        asked = []

    names = Names()

    def look_up(host, port, **_):
        names.asked.append(host)
        if host not in names:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [(0, socket.SOCK_STREAM, 0, "", (address, port)) for address in names[host]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


@pytest.fixture
def no_connections(monkeypatch):
    # pytest.fail is no Exception, so the sender cannot swallow it.
    for name in ("connect", "connect_ex"):
        monkeypatch.setattr(socket.socket, name, lambda _, to: pytest.fail(f"Tried to connect to {to}"))


@pytest.fixture
def receiver(db, settings):
    settings.PRIVATE_WEBHOOKS = True
    with receiving() as receiver:
        yield receiver


@pytest.fixture
def news(season):
    def tell(*texts):
        announce([Event(type="result.recorded", season=season, text=text, path="/") for text in texts])

    return tell
