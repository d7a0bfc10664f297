"""Rounds and stages that are drawn while several processes work on one season."""

import json
from contextlib import closing

import pytest

from tests.installation import Installation
from tests.servers import wait_for

SEASON = """
from datetime import date
from league.models import Season
from league.rosters.approval import generate_npc_teams
from matches.schedule.stages import add_stage, start_stage
season = Season.objects.create(name="Cup", slug="cup", secret="cup", tiebreakers=["rating"], max_models=3)
season.programme.create(game="joust", options={"war": True})
generate_npc_teams(season=season, count=7)
swiss = add_stage(season=season, format="swiss", count=3, by=None)
add_stage(season=season, format="knock_out", count=5, by=None)
start_stage(stage=swiss, first=date(2020, 1, 6), by=None)
"""
PLAY_ONE_ROUND = "from matches.worker.resolving import resolve_all_due; list(resolve_all_due())"
DRAWN = (
    "SELECT r.number, r.key, f.slot, f.status, s.position, t.name FROM matches_side s"
    " JOIN league_team t ON t.id = s.team_id JOIN matches_fixture f ON f.id = s.fixture_id"
    " JOIN matches_round r ON r.id = f.round_id"
)


def outcome(installation):
    return sorted(installation.rows(DRAWN)), json.loads(installation.run("standings", "cup", "--json"))


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("alone")).migrated()
    installation.python(SEASON)
    installation.run("resolve")
    assert installation.count("matches_stage WHERE state = 'over'") == 2
    return outcome(installation)


def test_two_workers_that_reach_a_draw_together_draw_the_season_that_one_would(on_postgres, alone):
    racing = on_postgres
    racing.python(SEASON)
    racing.python(PLAY_ONE_ROUND)
    with closing(racing.connect()) as blocker:
        blocker.execute("SELECT id FROM league_team FOR UPDATE")
        workers = [racing.start("resolve") for _ in range(2)]
        waiting = "pg_stat_activity WHERE wait_event_type = 'Lock'"
        wait_for(lambda: racing.count(waiting) == 2, "both to reach the lock")
    wait_for(lambda: [worker.poll() for worker in workers] == [0, 0], "both to finish")
    assert "Traceback" not in racing.output
    assert outcome(racing) == alone
