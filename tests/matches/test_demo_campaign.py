from league.rosters.legality import problems_of
from matches.demo import create_campaign


def test_the_demos_warbands_are_legal_and_of_different_lists(owner):
    teams = list(create_campaign(coach=owner).teams.approved())
    assert {team.warband for team in teams} == {"reiklanders", "undead", "skaven", "sisters-of-sigmar"}
    assert [team.coach for team in teams if not team.npc] == [owner]
    for team in teams:
        assert (team.exceptions, problems_of(team)) == ([], [])
        assert 0 <= team.gold < 50
