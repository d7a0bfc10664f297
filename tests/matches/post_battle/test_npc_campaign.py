from datetime import timedelta

import pytest
from django.utils import timezone

from league.ledger.snapshots import as_roster
from league.models import Advance, Injury, Knight, LedgerEntry
from league.rosters.approval import generate_npc_teams
from matches.models import Fixture
from matches.worker.resolving import resolve_all_due
from rules.engine.lineups import field_side
from rules.registry import GAMES
from tests.rounds import add_round


@pytest.mark.slow
@pytest.mark.clause("C21", "C27")
def test_twenty_rounds_of_npc_battles_end_with_every_team_able_to_play(season):
    teams = generate_npc_teams(season=season, count=4)
    for number in range(20):
        a, b, c, d = teams = [teams[0], *teams[2:], teams[1]]
        game = "hexball" if number == 19 else "battle"
        meetings = [[a, b, c, d]] if number % 5 == 2 else [[a, b], [c, d]]
        starts_at = timezone.now() - timedelta(days=20 - number)
        add_round(season=season, game=game, options={}, starts_at=starts_at, meetings=meetings)
    list(resolve_all_due())
    assert set(Fixture.objects.current().values_list("status", flat=True)) == {"played"}
    for team in season.teams.all():
        roster = as_roster(team, team.knights.all())
        assert all(
            field_side(GAMES[key], roster, GAMES[key].read_options({}), 2) for key in ("battle", "hexball")
        )
        assert (team.gold >= 0, team.shards, team.conflicts) == (True, 0, [])
        assert team.knights.get(leader_now=True).status == "active"
    assert Injury.objects.filter(fate="dead").count() > 10
    assert Knight.objects.exclude(replaces=None).count() > 10
    assert Advance.objects.count() > 20
    assert LedgerEntry.objects.filter(reason="Sold wyrdstone").count() > 20
