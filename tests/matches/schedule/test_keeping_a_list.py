"""A team's list, traits and exceptions, as the team moves on."""

import pytest

from league.rosters.approval import approve_roster
from league.rosters.handover import start_again
from league.rosters.legality import problems_of
from matches.schedule.rollover import end_season, roll_over
from matches.schedule.unapproving import undo_approval
from tests.battles import column, now
from tests.listed_teams import listed_team

pytestmark = pytest.mark.clause("W6")


@pytest.fixture
def undead(season, owner):
    return listed_team(season, "undead", "Vampire", ("Zombie", 6), coach=owner)


def held(team):
    return now(team).warband, team.exceptions, column(team, "traits"), problems_of(team)


def test_they_outlast_an_undone_approval_and_the_season(undead, season, organiser):
    before = held(undead)
    assert before[1] == ["group_size 2"]
    undo_approval(team=undead, by=organiser, reason="Too soon")
    approve_roster(team=now(undead), by=organiser)
    assert held(undead) == before
    end_season(season=season, by=organiser)
    roll_over(season=season, teams=[undead], name="Next", by=organiser)
    assert held(undead) == before


def test_a_new_start_has_the_list_and_none_of_the_old_warriors_exceptions(undead, season, organiser):
    again = start_again(team=undead, keeps_points=False, by=organiser)
    end_season(season=season, by=organiser)
    fresh = roll_over(season=season, teams=[], fresh=[undead], name="Next", by=organiser).teams.get()
    assert [(team.warband, team.exceptions) for team in (again, fresh)] == [("undead", [])] * 2
