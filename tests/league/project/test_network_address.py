from io import StringIO
from unittest.mock import patch

import pytest

from league.project import hosts
from matches.management.commands.serve import Command


def announced(host, addresses):
    out = StringIO()
    with patch.object(hosts, "_own_addresses", return_value=addresses):
        Command(stdout=out).announce(host, 8000, demo=False)
    return out.getvalue()


@pytest.mark.django_db
def test_serve_gives_the_first_organiser_an_address_that_phones_can_open(settings):
    settings.PUBLIC_URL = ""
    addresses = ["127.0.0.1", "169.254.3.4", "192.168.1.20", "172.17.0.1"]
    said = announced("0.0.0.0", addresses)
    assert said.startswith("Tiltyard is at http://192.168.1.20:8000/\n")
    assert said.index("http://192.168.1.20:8000/join/") < said.index("http://127.0.0.1:8000/join/")
    assert ("172.17.0.1" in said, "169.254" in said) == (True, False)
    assert "192.168" not in announced("127.0.0.1", addresses)
    assert "  http://127.0.0.1:8000/join/" in announced("0.0.0.0", ["127.0.0.1"])


def test_the_addresses_that_are_found_are_this_machines():
    found = hosts._own_addresses()
    assert found
    assert all(map(hosts.is_this_machine, found))
