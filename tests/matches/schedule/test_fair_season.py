"""Joiners, leavers and mixed games leave every team the same chance of the title."""

from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils.html import strip_tags

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Entry, Season, Team
from league.rosters.approval import approve_roster, generate_npc_teams, submit_roster
from matches.forecasts.projection import Projection
from matches.forecasts.reading import read_snapshot
from matches.models import Bye, Fixture, Round, Side, Stage
from matches.schedule.leavers import leave_season, return_to_season
from matches.schedule.playoffs import champions
from matches.schedule.rollover import end_season, reopen_season, roll_over
from matches.schedule.rounds import in_words
from matches.schedule.unapproving import undo_approval
from matches.worker.timed_jobs import run_timed_jobs, work_until_idle
from rules.engine.dice import Dice
from tests.browsing import Tab
from tests.factories import StepFactory, approved, draft, score, table
from tests.formats import (
    begin,
    between,
    clock,
    club,
    last_round,
    names,
    plan,
    play_out,
    play_round,
    weekly,
    win,
)
from tests.tables import meeting, new_round


@pytest.fixture
def leave(season, organiser):
    return lambda team: leave_season(season=season, team=team, by=organiser, reason="Moved away")


def column(season, key):
    return {name: row[key] for name, row in table(season).items()}


def calendar():
    fixtures = sorted((f.round_id, names(f), f.status, f.due_at, f.deadline) for f in Fixture.objects.all())
    rounds = list(Round.objects.values_list("pk", "closed", "deadline"))
    return fixtures, rounds, set(Bye.objects.values_list("round", "team")), list(Stage.objects.values())


def most_in_a_day():
    games = Side.objects.filter(fixture__status="unplayed").values_list("team", "fixture__due_at__date")
    return max(Counter(games).values())


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["forfeit", "strike"])
@pytest.mark.parametrize(("teams", "double"), [("ABCDEF", False), ("ABCDF", False), ("ABCF", True)])
def test_a_joiner_takes_a_leavers_slots_and_all_end_with_as_many_games(
    season, organiser, leave, policy, teams, double
):
    *_, leaver = club(season, teams, on_leaving=policy)
    weekly(season, double=double)
    played = Fixture.objects.filter(sides__team=leaver).first()
    play_out(played.round.fixtures, organiser)
    slots = set(Fixture.objects.filter(sides__team=leaver, status="unplayed").values_list("pk", "due_at"))
    leave(leaver)
    late = approved(season, "L")
    run_timed_jobs()
    assert slots < set(late.sides.values_list("fixture", "fixture__due_at"))
    assert (Fixture.objects.filter(status__in=("forfeit", "void")).count(), most_in_a_day()) == (0, 1)
    extra = [each.not_counting for each in read_snapshot(season).coming if each.not_counting]
    assert extra == [[names(played).replace("F", "").lower()]] * (policy == "forfeit")
    play_out(Fixture.objects.all(), organiser)
    games = column(season, "played")
    assert games.pop("F") == (policy == "forfeit")
    assert set(games.values()) == {(len(teams) - 1) * (1 + double)}
    call_command("verify", stdout=StringIO())


@pytest.mark.slow
def test_a_joiner_has_a_walkover_against_a_leaver_whose_place_is_still_empty(season, organiser, leave):
    *_, e, f = club(season, "ABCDEF")
    weekly(season)
    leave(e)
    leave(f)
    approved(season, "L")
    run_timed_jobs()
    assert {column(season, "points")[name] for name in "ABCDL"} == {3}
    approved(season, "M")
    run_timed_jobs()
    play_out(Fixture.objects.all(), organiser)
    assert {column(season, "played")[name] for name in "ABCDLM"} == {5}


@pytest.mark.slow
def test_a_simulated_season_is_played_out_with_a_joiner_that_was_once_taken_back(
    season, organiser, leave, client
):
    StepFactory(season=season)
    *stayers, leaver = generate_npc_teams(season=season, count=4)
    weekly(season)
    with clock(9):
        list(work_until_idle())
        leave(leaver)
        (late,) = generate_npc_teams(season=season, count=1)
        run_timed_jobs()
        undo_approval(team=late, by=organiser, reason="Not yet")
        late = approve_roster(team=late, by=organiser)
        run_timed_jobs()
    with clock(1, month=3):
        list(work_until_idle())
    assert [column(season, "played")[team.name] for team in (*stayers, late)] == [3] * 4
    pages = [client.get(f"/fixtures/{side.fixture_id}/").text for side in late.sides.all()]
    assert sum("does not count for" in page for page in pages) == 1
    call_command("verify", stdout=StringIO())


def test_a_slot_whose_day_has_passed_gets_a_new_one(season, leave):
    *_, d = club(season, "ABCD")
    weekly(season, days_to_play=2)
    leave(d)
    late = approved(season, "L")
    with clock(16) as now:
        run_timed_jobs()
    assert [side.fixture.deadline > now() for side in late.sides.all()] == [True] * 3
    assert most_in_a_day() == 1


@pytest.mark.slow
def test_a_leaver_that_was_replaced_comes_back_to_a_full_round_robin(season, organiser, leave):
    a, *_, d = club(season, "ABCD")
    weekly(season)
    win(between(a, d), "A", organiser)
    leave(d)
    approved(season, "L")
    run_timed_jobs()
    return_to_season(season=season, team=d, by=organiser, reason="Back")
    run_timed_jobs()
    play_out(Fixture.objects.all(), organiser)
    assert column(season, "played") == dict.fromkeys("ABCDL", 4)


@pytest.mark.slow
@pytest.mark.parametrize(("policy", "leavers"), [("forfeit", 0), ("forfeit", 2), ("strike", 1)])
def test_approval_shows_the_calendar_that_it_makes_and_can_be_undone(
    season, desk, owner, organiser, leave, policy, leavers
):
    teams = club(season, "ABCDE", game="rings", on_leaving=policy)
    StepFactory(season=season, game="rings", all_teams=True)
    late = draft(season, "L", coach=owner)
    late.knights.filter(pk=late.knights.order_by("pk").last().pk).update(role="henchman", count=2)
    submit_roster(team=late)
    first, *_ = weekly(season, days_to_play=3)
    play_out(first.fixtures, organiser)
    for team in teams[:leavers]:
        leave(team)
    before = calendar(), table(season), list(late.knights.order_by("pk").values())
    page = Tab(desk, admin_url(late))
    shown = page.text
    assert page.save(_approve="")
    run_timed_jobs()
    for fixture in Fixture.objects.filter(sides__team=late, status="unplayed", round__event=False):
        assert f"{in_words(fixture.due_at, season)}: against {names(fixture).replace('L', '')}" in shown
    assert shown.count(": against ") == late.sides.filter(fixture__status="unplayed").count()
    assert "Undo the approval" in desk.get(admin_url(late)).text
    assert Tab(desk, admin_url(late, "unapprove")).save(reason="Too late")
    assert (run_timed_jobs(), Team.objects.get(pk=late.pk).status) == (0, "submitted")
    assert (calendar(), table(season), list(late.knights.order_by("pk").values())) == before
    call_command("verify", stdout=StringIO())

    late = approve_roster(team=late, by=organiser)
    run_timed_jobs()
    win(between(late, teams[-1]), "L", organiser)
    with pytest.raises(LeagueError, match="has a history now"):
        undo_approval(team=late, by=organiser, reason="Too late")


def test_approval_says_when_no_fixture_is_left_and_waits_if_the_calendar_has_changed(
    season, desk, owner, organiser
):
    club(season, "AB")
    submit_roster(team=(late := draft(season, "L", coach=owner)))
    weekly(season)
    stale = Tab(desk, admin_url(late))
    play_round(season, organiser)
    assert not stale.save(_approve="")
    assert "It gets no fixtures" in stale.text
    listed = desk.post("/admin/league/team/", {"action": "approve", "_selected_action": late.pk}, follow=True)
    assert "Approve L from its own page" in listed.text


@pytest.fixture
def final(season, organiser):
    """A and B, at the top of a finished Swiss table."""
    teams = club(season, "ABCD", on_leaving="strike")
    begin(season, "swiss", count=3)
    plan(season, "knock_out", count=2)
    for _ in range(3):
        play_round(season, organiser)
    return teams[:2]


@pytest.mark.slow
def test_leaving_in_the_play_offs_leaves_the_table_as_it_was(season, final, leave):
    before = column(season, "points"), column(season, "rank")
    leave(final[0])
    assert (column(season, "points"), column(season, "rank")) == before
    assert champions(season) == [final[1]]
    leave(final[1])
    assert champions(season) == []


@pytest.mark.slow
def test_a_final_that_was_won_in_play_stays_won(season, organiser, final, leave):
    win(last_round(season).fixtures.get(), "B", organiser)
    leave(final[1])
    assert champions(season) == [final[1]]


@pytest.mark.slow
def test_an_ended_season_names_the_best_team_that_stayed_on_all_its_pages(season, organiser, desk, leave):
    a, *_ = club(season, "ABC")
    weekly(season)
    play_out(Fixture.objects.all(), organiser)
    leave(a)
    assert "Champion" not in desk.get(f"/seasons/{season.slug}/").text
    end_season(season=season, by=organiser)
    for page in ("", "chronicle/", "leaders/", "odds/", "rules/", "embed/"):
        assert "Champion: B" in strip_tags(desk.get(f"/seasons/{season.slug}/{page}").text), page
    assert "The champion is B." in desk.get(admin_url(season)).text
    (outcome,) = desk.get("/honours/").context["decided"]
    assert [each.team.name for each in outcome.champions + outcome.runners_up] == ["B", "C"]
    assert Projection(read_snapshot(season), {}).run(Dice("1")).champions == ["b"]


def test_a_rout_at_the_joust_outweighs_a_narrow_win_at_quidditch(season, organiser, client):
    a, b, c, d = club(season, "ABCD", tiebreakers=["difference"])
    jousts, matches = new_round(season, 1, "joust"), new_round(season, 2, "quidditch")
    score(meeting(jousts, a, c), 2, 1, by=organiser)
    score(meeting(jousts, b, d), 12, 0, by=organiser)
    score(meeting(matches, a, d), 200, 170, by=organiser)
    score(meeting(matches, b, c), 190, 180, by=organiser)
    assert list(table(season))[:2] == ["B", "A"]
    assert table(season)["B"]["scores_by_game"] == {"joust": [12, 0], "quidditch": [190, 180]}
    page = client.get(f"/seasons/{season.slug}/").text
    assert ("12–0, Quidditch 190–180" in page, "202–180" in page) == (True, False)


@pytest.mark.parametrize(("format", "count"), [("round_robin", 0), ("swiss", 3), ("open_play", 2)])
def test_reopening_puts_back_all_that_the_ending_took(season, organiser, desk, format, count):
    teams = club(season, "ABC")
    begin(season, format, count=count, days_to_play=3)
    plan(season, "knock_out", count=2)
    before = calendar()
    end_season(season=season, by=organiser)
    new = roll_over(season=season, teams=teams[:2], name="Spring", by=organiser)
    new.stages.all().delete()
    assert Tab(desk, admin_url(season, "reopen")).save(reason="Too soon")
    assert (calendar(), Season.objects.get(pk=season.pk).finished) == (before, False)
    assert (season.teams.count(), table(new)) == (3, {})
    with pytest.raises(LeagueError, match="has not ended"):
        reopen_season(season=season, by=organiser)
    end_season(season=season, by=organiser)


def test_a_season_stays_ended_once_its_teams_have_fixtures_in_the_next(season, organiser):
    teams = club(season, "AB")
    end_season(season=season, by=organiser)
    weekly(roll_over(season=season, teams=teams, name="Spring", by=organiser))
    with pytest.raises(LeagueError, match="A has begun in Spring"):
        reopen_season(season=season, by=organiser)


def test_a_team_starts_fresh_under_its_own_name_and_the_old_one_never_enters(season, organiser, owner, desk):
    (kept,), old = club(season, "A"), approved(season, "B", coach=owner)
    (npc,) = generate_npc_teams(season=season, count=1)
    end_season(season=season, by=organiser)
    page, stale = (Tab(desk, admin_url(season, "roll_over")) for _ in range(2))
    choices = {f"team_{old.pk}": "fresh", f"team_{npc.pk}": "fresh"}
    assert page.save(name="Spring", **choices)
    new = Season.objects.get(name="Spring")
    fresh = new.teams.get(name="B")
    assert (fresh.coach, fresh.status, fresh.knights.count()) == (owner, "draft", 0)
    assert column(new, "left") == {"A": False, npc.name: False}
    assert list(Entry.objects.filter(season=new, team__in=(kept, old, npc)).values_list("team")) == [
        (kept.pk,)
    ]
    assert not stale.save(into=new.pk, **choices)
    assert new.teams.count() == 3


def test_a_team_that_leaves_before_it_has_any_result_has_no_row(season, leave):
    a, _ = club(season, "AB")
    leave(a)
    assert list(table(season)) == ["B"]
