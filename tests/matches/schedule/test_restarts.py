from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Feud, LogLine, Restart
from league.rosters.approval import approve_roster, delete_team, submit_roster
from league.rosters.handover import start_again
from matches.models import Fixture, FixtureStatus
from matches.schedule.joiners import joiners
from matches.schedule.leavers import leave_season, return_to_season
from matches.schedule.playoffs import champion
from matches.schedule.scheduling import draw_round_robin
from matches.schedule.stages import add_stage, start_stage
from matches.standings.points import give_bonus
from matches.worker.timed_jobs import run_timed_jobs
from tests.admin_forms import roster_form
from tests.battles import corrected, report, side
from tests.factories import KnightFactory, StepFactory, approved, feud_between, score, table, teams


def draw(season):
    draw_round_robin(season=season, times=(timezone.now() + timedelta(days=day) for day in count(1)))


@pytest.fixture
def old(season, owner):
    season.table_games = ["joust"]
    season.save()
    StepFactory(season=season)
    teams(season, "BCD")
    return approved(season, "A", coach=owner)


def to_play(team):
    return Fixture.objects.filter(sides__team=team, status=FixtureStatus.UNPLAYED)


def win(team, by):
    fixture = to_play(team).first()
    score(fixture, *(9 if each.team == team else 1 for each in fixture.sides.all()), by=by)
    return fixture


def rebuild(team, by, *, keeps_points=True):
    new = start_again(team=team, keeps_points=keeps_points, by=by)
    KnightFactory.create_batch(3, team=new)
    submit_roster(team=new)
    return approve_roster(team=new, by=by)


def reborn(team, by, **choice):
    new = rebuild(team, by, **choice)
    run_timed_jobs()
    return new


def figures(season):
    return {name: (row["played"], row["points"]) for name, row in table(season).items() if name[0] == "A"}


@pytest.mark.parametrize(
    ("keeps_points", "expected"), [(True, {"A Reborn": (2, 8)}), (False, {"A": (1, 5), "A Reborn": (1, 3)})]
)
def test_the_new_team_takes_the_unplayed_fixtures_and_nothing_counts_twice(
    season, old, organiser, keeps_points, expected
):
    draw(season)
    played = win(old, organiser)
    give_bonus(season=season, team=old, points=2, reason="Painted", by=organiser)
    new = rebuild(old, organiser, keeps_points=keeps_points)
    assert not joiners().exists()
    assert (run_timed_jobs(), run_timed_jobs()) == (1, 0)
    assert (to_play(new).count(), Fixture.objects.count(), new.coach) == (2, 6, old.coach)
    assert [each.fixture for each in old.sides.all()] == [played]
    win(new, organiser)
    assert figures(season) == expected
    assert sum(row["played"] for row in table(season).values()) == 4
    assert LogLine.objects.get(what__contains="took 2 unplayed").by == organiser


def test_points_pass_down_a_line_of_new_starts_until_one_gives_them_up(season, old, organiser):
    draw(season)
    win(old, organiser)
    second = reborn(old, organiser)
    win(second, organiser)
    third = reborn(second, organiser)
    assert figures(season) == {third.name: (2, 6)}
    fourth = reborn(third, organiser, keeps_points=False)
    assert figures(season) == {third.name: (2, 6), fourth.name: (0, 0)}


def test_the_old_team_keeps_its_dead_and_its_feud(season, old, organiser):
    season.table_games = []
    season.save()
    feud_between(season.teams.get(name="B"), old)
    new = reborn(old, organiser)
    assert old.knights.filter(status="dead").count() == 1
    assert (Feud.objects.of(old).open().count(), Feud.objects.of(new).count()) == (1, 0)
    assert figures(season) == {"A Reborn": (1, 0)}


def test_a_reported_game_stays_with_the_old_team_until_it_is_voided(season, old, organiser, owner):
    draw(season)
    fixture = to_play(old).first()
    report(fixture, side(score=5, fielded=[1]), side(score=1, fielded=[1]), by=owner)
    new = reborn(old, organiser)
    assert list(to_play(old)) == [fixture]
    corrected(fixture, by=organiser)
    run_timed_jobs()
    assert (to_play(old).count(), to_play(new).count()) == (0, 3)


def test_a_draw_made_just_after_the_approval_gives_the_coach_one_game_with_each_rival(season, old, organiser):
    new = rebuild(old, organiser)
    draw(season)
    run_timed_jobs()
    met = [each.team.name for game in to_play(new) for each in game.sides.exclude(team=new)]
    assert (sorted(met), to_play(old).count()) == (["B", "C", "D"], 0)


def test_leaving_and_coming_back_brings_no_second_game_with_an_old_opponent(season, old, organiser):
    draw(season)
    beaten = win(old, organiser).sides.exclude(team=old).get().team
    for team in (reborn(old, organiser), beaten):
        leave_season(season=season, team=team, by=organiser, reason="Away")
        return_to_season(season=season, team=team, by=organiser, reason="Back")
        run_timed_jobs()
    assert Fixture.objects.count() == 6


def test_the_new_team_plays_the_final_that_the_old_one_reached(season, old, organiser):
    stage = add_stage(season=season, format="knock_out", count=4, by=None)
    start_stage(stage=stage, first=timezone.localdate(), by=None)
    win(old, organiser)
    new = reborn(old, organiser)
    score(Fixture.objects.get(status=FixtureStatus.UNPLAYED), 9, 1, by=organiser)
    run_timed_jobs()
    win(new, organiser)
    assert champion(season) == new


def test_a_team_starts_again_once_and_deleting_the_draft_calls_it_off(season, old, organiser, signed_in):
    desk, url = signed_in(organiser), admin_url(old, "start_again")
    assert "required" in desk.post(url, {}).text
    assert (
        "takes the unplayed fixtures of A and its points"
        in desk.post(url, {"keeps_points": "keep"}, follow=True).text
    )
    assert "Delete that draft first" in desk.post(url, {"keeps_points": "drop"}).text
    with pytest.raises(LeagueError, match="is starting again"):
        leave_season(season=season, team=old, by=organiser, reason="Gone")
    delete_team(team=Restart.objects.get().new)
    reborn(old, organiser)
    with pytest.raises(LeagueError, match="has taken the place"):
        return_to_season(season=season, team=old, by=organiser, reason="Back")
    npc = approved(season, "N", npc=True)
    assert "is an NPC team" in desk.post(admin_url(npc, "start_again"), {"keeps_points": "keep"}).text


def test_the_coach_submits_the_new_roster_although_the_season_is_closed(
    season, old, organiser, owner, signed_in
):
    draw(season)
    new, coach = start_again(team=old, keeps_points=False, by=organiser), signed_in(owner)
    assert admin_url(new) in coach.get("/admin/").text
    coach.post(admin_url(new), roster_form(season, button="_submit"))
    new.refresh_from_db()
    assert (new.status, new.season.open_for_rosters) == ("submitted", False)
