"""The API as a program meets it, on a real server."""

import os
import re
import subprocess
import sys
from pathlib import Path

import urllib3

from tests.installation import Installation, get_json
from tests.servers import PATIENCE_SECONDS, running, wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "first-bot.md"
ON_LOOPBACK = {**os.environ, "no_proxy": "*"}
RENAME = """
from league.models import Team
from league.rosters.approval import update_team
team = Team.objects.first()
team.name = "Renamed"
update_team(team=team, fields=["name"])
"""


def test_the_client_in_the_manual_follows_the_standings(installation, tmp_path):
    code, _ = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.S)
    site = installation.serve()
    installation.run("demo", "--teams", 2, "--games", "rings", "--due")
    url = f"{site}/api/v1/seasons/demo/standings/"
    wait_for(lambda: get_json(url)["standings"][0]["played"], "the only fixture")
    command, log = [sys.executable, "-c", code, site], tmp_path / "printed"

    def table():
        rows = get_json(url)["standings"]
        return " ".join(f"{row['rank']} {row['team']['name']} {row['points']}" for row in rows).split()

    def printed():
        return [each.split() for each in log.read_text().split("\n\n")[:-1]]

    with log.open("w") as out, running([*command, "demo"], stdout=out, stderr=out, env=ON_LOOPBACK):
        first = table()
        wait_for(printed, "the first table")
        installation.python(RENAME)
        wait_for(lambda: len(printed()) > 1, "the second table")
    assert printed() == [first, table()]
    assert "Renamed" in printed()[1]
    refused = subprocess.run(
        [*command, "none"], capture_output=True, text=True, env=ON_LOOPBACK, timeout=PATIENCE_SECONDS
    )
    assert (refused.returncode, refused.stderr) == (1, "There is no season with that slug.\n")


def test_behind_a_trusted_proxy_each_client_has_its_own_limit(tmp_path):
    with Installation(
        tmp_path / "data", TILTYARD_PROXIES="127.0.0.1", TILTYARD_READ_LIMIT="1"
    ).migrated() as installed:
        url = f"{installed.serve()}/api/v1/seasons/"
        replies = [
            urllib3.request("GET", url, headers={"X-Forwarded-For": hops}, retries=False)
            for hops in ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")
        ]
    assert [each.status for each in replies] == [200, 200, 429]
