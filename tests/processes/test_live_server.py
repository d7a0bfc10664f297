"""Live matches on real servers: killed in mid-match, answered twice at once, and played by a bot."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import urllib3

from tests.live_club import found_in
from tests.servers import PATIENCE_SECONDS, wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "first-bot.md"


def call(site, token, route, body=None):
    return urllib3.request(
        "GET" if body is None else "POST",
        f"{site}/api/v1/matches/{route}",
        json=body,
        headers={"Authorization": f"Bearer {token}"},
        timeout=PATIENCE_SECONDS,
        retries=False,
    )


def begin(installation, site, game):
    fixture, *tokens = found_in(installation, game)
    id = call(site, tokens[0], "new/", {"fixture": int(fixture)}).json()["id"]
    assert call(site, tokens[1], f"{id}/ready/", {}).json()["state"] == "playing"
    return id, tokens


@pytest.mark.parametrize("place", ["installation", "on_postgres"])
def test_answers_at_once_leave_one_and_a_killed_server_goes_on(request, place):
    installation = request.getfixturevalue(place)
    sites = [installation.serve(), installation.serve()]
    id, (red, _) = begin(installation, sites[0], "rings")

    for ring in range(1, 6):
        before = call(sites[ring % 2], red, f"{id}/").json()
        if ring == 3:
            installation.server.kill()
            sites[1] = installation.serve()
            after = call(sites[1], red, f"{id}/").json()
            assert (after["events"], after["prompts"]) == (before["events"], before["prompts"])
        answer = {"prompt": before["prompts"][0]["id"], "answer": "roll"}
        with ThreadPoolExecutor(4) as pool:
            sent = [pool.submit(call, site, red, f"{id}/answer/", answer) for site in sites * 2]
        assert sorted(each.result().status for each in sent) == [200, 409, 409, 409]
        events = call(sites[0], red, f"{id}/").json()["events"]
        assert sum(event["kind"] == "ring" for event in events) == ring

    installation.python(
        "from matches.models import LiveMatch as Match; from django.db.models import F; "
        "from league.models import Season; Season.objects.update(turn_minutes=0); "
        "Match.objects.update(due_at=F('moved_at'))"
    )
    wait_for(lambda: call(sites[0], red, f"{id}/").json()["state"] == "finished", "the bot to finish it")
    assert installation.count("matches_result") == 1
    assert "Traceback" not in installation.output


def test_the_bot_in_the_manual_plays_a_joust(installation):
    _, code = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.S)
    site = installation.serve()
    id, (red, blue) = begin(installation, site, "joust")
    call(site, blue, f"{id}/hand-over/", {"handed": ["match"]})
    played = subprocess.run(
        [sys.executable, "-c", code, site, red, str(id)],
        capture_output=True,
        text=True,
        env={**os.environ, "no_proxy": "*"},
        timeout=PATIENCE_SECONDS,
    )
    match = call(site, red, f"{id}/").json()
    assert match["state"] == "finished", played.stderr
    assert played.stdout.splitlines() == [*(line["text"] for line in match["lines"]), match["verdict"]]
