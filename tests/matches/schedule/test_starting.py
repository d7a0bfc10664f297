from datetime import date, time, timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import LogLine, Season
from league.rosters.approval import submit_roster
from matches.models import Fixture, FixtureStatus
from matches.schedule.playoffs import champion
from matches.schedule.presets import PRESETS
from matches.schedule.preview import preview_calendar
from matches.schedule.starting import create_season, start_season
from matches.worker.timed_jobs import work_until_idle
from rules.registry import GAMES
from tests.admin_forms import said
from tests.factories import approved, draft

NEW = "/admin/league/season/new/"
ANSWERS = {
    "preset": "mordheim",
    "name": "Winter & <Ashes>",
    "places": 6,
    "begins": "day",
    "first": "2099-03-24",
    "every_days": 7,
    "at": "19:00",
    "time_zone": "Europe/London",
}


def made(preset="mordheim", places=4, **more):
    season = create_season(
        preset=preset, name="Spring", places=places, time_zone="Europe/London", by=None, **more
    )
    season.secret = "a fixed secret"
    season.save()
    return season


def press_start(desk, season, **more):
    page = desk.get(admin_url(season, "start")).context
    shown = {name: value or "" for name, value in page["form"].initial.items()}
    return {**shown, "seen": page["seen"], "step": "start", **more}


def test_the_calendar_keeps_local_time_across_the_change_of_clocks_and_saves_nothing(desk):
    page = desk.post(NEW, ANSWERS).text
    assert "Tue 24 Mar 2099, 19:00 GMT" in page
    assert "Tue 31 Mar 2099, 19:00 BST" in page
    assert "<Ashes>" not in page
    assert ("NPC warbands" in page, "NPC teams" in page) == (True, False)
    assert "NPC teams" in desk.post(NEW, ANSWERS | {"preset": "jousting"}).text
    assert 'value="Winter &amp; &lt;Ashes&gt;"' in desk.post(NEW, ANSWERS | {"step": "edit"}).text
    assert not Season.objects.exists()


@pytest.mark.clause("C24")
def test_a_double_click_makes_one_mordheim_season_that_waits_for_coaches(desk, organiser):
    for _ in range(2):
        page = desk.post(NEW, ANSWERS | {"step": "save", "csrfmiddlewaretoken": "one page"}, follow=True)
    season = Season.objects.get()
    assert (season.lasting_harm, season.feuds_to_war, season.at_deadline) == (False, False, "open")
    assert (season.open_for_rosters, season.teams.count(), season.rounds.count()) == (True, 0, 0)
    assert f"/admin/league/invitation/add/?season={season.pk}" in page.text
    assert LogLine.objects.get().by == organiser


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"places": 1}, "greater than or equal to 2"),
        ({"first": ""}, "Give the date"),
        ({"first": "2020-01-01"}, "has passed"),
        ({"time_zone": "Mordheim/Pit"}, "valid choice"),
        ({"preset": "chess"}, "valid choice"),
        ({"name": " "}, "required"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(desk, answers, cause):
    assert cause in desk.post(NEW, ANSWERS | answers | {"step": "save"}).text
    assert not Season.objects.exists()


def test_a_coach_can_neither_make_nor_start_a_season(owner, signed_in):
    coach, season = signed_in(owner), made()
    assert coach.post(NEW, ANSWERS | {"step": "save"}).status_code == 403
    assert coach.post(admin_url(season, "start")).status_code == 403


@pytest.mark.parametrize("at", ["00:00", "23:59"])
def test_a_season_begun_now_has_its_first_round_and_no_other_due_at_once(desk, at):
    desk.post(NEW, ANSWERS | {"preset": "jousting", "begins": "now", "at": at, "step": "start"})
    list(work_until_idle())
    played = Fixture.objects.filter(status=FixtureStatus.PLAYED)
    assert list(played.values_list("round__number", flat=True)) == [1, 1, 1]


def test_starting_fills_only_the_empty_places_and_does_so_once(desk, owner):
    season = made()
    team = approved(season, "Reds", coach=owner)
    sent = press_start(desk, season)
    page = desk.post(admin_url(season, "start"), sent, follow=True).text
    assert ("shows what comes next" in page, "Draw the schedule" in page) == (True, False)
    assert "has started already" in said(desk.post(admin_url(season, "start"), sent))
    assert (season.teams.count(), season.teams.filter(npc=True).count()) == (4, 3)
    first = team.sides.order_by("fixture__due_at").first().fixture
    assert first.on_table
    assert first.due_at <= timezone.now() < first.deadline


def test_more_coaches_than_places_all_play(desk):
    season = made(places=2)
    for name in "ABC":
        approved(season, name)
    assert "or equal to 3" in desk.post(admin_url(season, "start"), press_start(desk, season, places=2)).text
    desk.post(admin_url(season, "start"), press_start(desk, season))
    assert (season.teams.count(), season.rounds.count()) == (3, 6)


def test_a_season_starts_only_as_it_was_shown_and_leaves_no_roster_out_unasked(desk, owner):
    season = made()
    url, stale = admin_url(season, "start"), press_start(desk, season)
    assert "have changed" in desk.post(url, stale | {"places": 8}).text
    submit_roster(team=draft(season, "Late", coach=owner))
    assert "have changed" in desk.post(url, stale).text
    assert "tick to start without" in desk.post(url, press_start(desk, season)).text
    assert not season.teams.approved().exists()
    desk.post(url, press_start(desk, season, without="on"))
    assert season.teams.approved().count() == 4


def test_a_planned_day_that_has_passed_becomes_now(desk):
    season = made(first=date(2020, 1, 1))
    desk.post(admin_url(season, "start"), press_start(desk, season))
    assert season.rounds.filter(starts_at__lte=timezone.now()).count() == 1


def test_a_start_that_fails_leaves_no_npc_team_behind(db):
    season = made()
    season.programme.all().delete()
    with pytest.raises(LeagueError, match="at least one game"):
        start_season(season=season, places=4, first=None, by=None)
    assert not season.teams.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "places"), [*((key, 3) for key in PRESETS), ("jousting", 6), ("jousting", 13), ("festival", 2)]
)
def test_a_preset_plays_to_its_end_by_the_calendar_that_was_shown(db, preset, places):
    first = timezone.localdate() + timedelta(days=3)
    season = made(preset, places, first=first, at=time(20))
    stages, steps = list(season.stages.all()), list(season.programme.all())
    shown = preview_calendar(stages=stages, steps=steps, teams=places, first=first, zone=season.zone)
    start_season(season=season, places=places, first=first, by=None)
    for moment in [*(each.starts_at for each in shown), shown[-1].starts_at + timedelta(days=7, hours=1)]:
        with patch("django.utils.timezone.now", return_value=moment):
            list(work_until_idle())
    held = [(str(each), each.title, each.starts_at) for each in season.rounds.exclude(stage=None)]
    assert held == [(each.name, each.game, each.starts_at) for each in shown]
    assert {stage.state for stage in season.stages.all()} == {"over"}
    assert not Fixture.objects.exclude(status=FixtureStatus.PLAYED).exists()
    assert bool(champion(season)) == (preset == "jousting")
    main_games = {key for key, game in GAMES.items() if not game.small}
    assert ({each.game for each in season.rounds.all()} == main_games) == (preset == "festival")


def test_a_season_made_by_mistake_can_be_deleted(desk):
    desk.post(admin_url(made(), "delete"), {"post": "yes"})
    assert not Season.objects.exists()
