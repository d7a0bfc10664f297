from league.rosters.legality import problems_of
from matches.demo import create_campaign
from tests.maps import holders


def test_the_demos_warbands_are_legal_and_of_different_lists(owner):
    season = create_campaign(coach=owner)
    teams = list(season.teams.approved())
    assert {team.warband for team in teams} == {"reiklanders", "undead", "skaven", "sisters-of-sigmar"}
    assert [team.coach for team in teams if not team.npc] == [owner]
    for team in teams:
        assert (team.exceptions, problems_of(team)) == ([], [])
        assert 0 <= team.gold < 50 or team.scores.exists()
    assert set(holders(season).values()) == {team.name for team in teams}
    assert "The Starfall" in holders(season)
