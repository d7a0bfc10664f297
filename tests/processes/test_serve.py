"""`serve` with its embedded worker, as a real process."""

import json
import re
import stat
from urllib.error import HTTPError

import pytest

from tests.installation import get_json
from tests.servers import wait_for


def test_serve_plays_what_another_process_scheduled_and_stops_cleanly(installation):
    address = installation.serve()
    installation.run("demo", "--teams", 3, "--games", "joust", "--due")
    wait_for(lambda: installation.count("matches_result") == 3, "the season to end")
    table = json.loads(installation.run("standings", "demo", "--json"))
    assert get_json(f"{address}/api/v1/seasons/demo/standings/") == table
    installation.server.terminate()
    assert installation.server.wait(30) == 0
    assert "Traceback" not in installation.output


def test_the_demo_has_rounds_played_logins_that_last_and_no_debug_pages(installation):
    address = installation.serve("--demo")
    logins = re.findall(r"username: (\w+) +password: (\w{12})", installation.output)
    assert [name for name, _ in logins] == ["organiser", "coach"]
    assert address in installation.output
    assert all(
        row["played"] >= 3 for row in get_json(f"{address}/api/v1/seasons/demo/standings/")["standings"]
    )
    with pytest.raises(HTTPError) as missing:
        get_json(f"{address}/nowhere/")
    assert b"No such page" in missing.value.read()
    key = installation.folder / "secret-key"
    secret = key.read_text()
    installation.serve("--demo")
    assert re.findall(r"username: (\w+) +password: (\w{12})", installation.output) == logins * 2
    assert (key.read_text(), stat.S_IMODE(key.stat().st_mode), installation.count("league_season")) == (
        secret,
        0o600,
        4,
    )
