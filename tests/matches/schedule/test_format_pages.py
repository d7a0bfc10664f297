"""The organiser's pages for stages, rounds, club nights and the end of a season."""

from datetime import timedelta

import pytest
from django.utils.html import escape, strip_tags

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import LogLine, Season
from matches.admin.schedule.rounds import calendar_links
from matches.models import Bye, Fixture, Round
from matches.schedule.scheduling import add_fixture, insert_round
from matches.worker.timed_jobs import run_timed_jobs
from tests.factories import SeasonFactory, approved, fixture, reread
from tests.formats import begin, between, clock, club, last_round, moment, pairs, plan, weekly, win

CALENDAR = {"every_days": 7, "at": "19:00"}
NAME = "Sigmar's Öath & <Sons>"


def propose(desk, season, came):
    ticks = {"step": season.programme.get().pk, "came": [team.pk for team in came]}
    url = desk.post(admin_url(season, "club_night"), ticks).url
    form = desk.get(url).context["form"]
    return url, {field.name: field.value() or "" for field in form}


def test_the_organiser_plans_changes_and_starts_stages(desk, season, organiser, client):
    club(season, "ABCD")
    add = admin_url(season, "add_stage")
    assert "less than or equal to 50" in desk.post(f"{add}?format=swiss", CALENDAR | {"count": 51}).text
    assert desk.get(f"{add}?format=ladder").status_code == 404
    desk.post(f"{add}?format=swiss", CALENDAR | {"count": 3, "days_to_play": 5})
    desk.post(f"{add}?format=knock_out", CALENDAR | {"count": 4, "first": "2131-03-01"})
    swiss, playoffs = season.stages.all()
    desk.post(admin_url(playoffs, "edit"), CALENDAR | {"count": 2, "first": "2131-03-01"})
    assert admin_url(swiss, "start") in desk.get(admin_url(season)).text
    assert "has passed" in desk.post(admin_url(swiss, "start"), {"first": "2020-01-06"}).text
    desk.post(admin_url(swiss, "start"), {"first": "2131-01-08"})
    assert "It waits for 2 unplayed fixtures" in desk.get(admin_url(season)).text
    assert "to be played by Sat 13 Jan 2131, 19:00 GMT" in strip_tags(
        client.get(f"/seasons/{season.slug}/").text
    )
    desk.post(admin_url(swiss, "end"), {"reason": "Short of time"})
    run_timed_jobs()
    assert (str(last_round(season)), last_round(season).starts_at) == ("Final", moment(1, month=3))
    assert LogLine.objects.get(why="Short of time").by == organiser


def test_the_public_page_shows_a_period_of_open_play_that_has_no_games(season, client):
    club(season, "AB")
    begin(season, "open_play", count=2, every_days=14)
    with clock(9):
        page = client.get(f"/seasons/{season.slug}/").text
    assert "Open play, 2 periods of 14 days" in page
    assert "until Mon 22 Jan 2131, 19:00 GMT" in strip_tags(page)
    assert "Coaches arrange their own games" in page


def test_a_club_night_of_five_has_a_three_way_and_nothing_for_those_who_stayed_away(desk, season):
    *came, absent = club(season, "ABCDEF", game="rings")
    url, proposal = propose(desk, season, came)
    assert not Round.objects.exists()
    desk.post(url, proposal)
    night = Round.objects.get()
    assert (str(night), sorted(map(len, pairs(night)))) == ("Club night", [2, 3])
    assert (absent.sides.count(), Bye.objects.count()) == (0, 0)


def test_club_nights_avoid_rematches_and_share_the_byes_of_a_game_for_two(desk, season):
    came = club(season, "ABC")
    for _ in range(3):
        desk.post(*propose(desk, season, came))
    assert sorted("".join(sorted(pairs(night)[0])) for night in Round.objects.all()) == ["AB", "AC", "BC"]
    assert [team.byes.count() for team in came] == [1, 1, 1]


def test_the_organiser_edits_the_pairings_and_a_mistake_is_named(desk, season, organiser):
    a, b, c, d = came = club(season, "ABCD")
    url, proposal = propose(desk, season, came)

    def publish(*places):
        return desk.post(url, proposal | {f"team_{t.pk}": p for t, p in zip(came, places, strict=True)})

    assert "alone at this table" in publish(1, 1, 2, "bye").text
    assert "is for two sides" in publish(1, 1, 1, "bye").text
    assert "at least one fixture" in publish("bye", "bye", "absent", "absent").text
    publish(2, "bye", "absent", 2)
    assert (between(a, d).round, Bye.objects.get().team, c.sides.count()) == (Round.objects.get(), b, 0)


def test_a_teams_name_stays_text_in_a_club_nights_notes(desk, season):
    came = [*club(season, "A"), approved(season, NAME)]
    fixture(*came)
    page = desk.get(propose(desk, season, came)[0]).text
    assert f"Has met {escape(NAME)} 1 time." in page
    assert "<Sons>" not in page


def test_a_club_night_takes_only_teams_of_the_season_and_at_least_two(desk, season):
    (a,) = club(season, "A")
    stranger, url = approved(SeasonFactory(), "X"), admin_url(season, "club_night")
    step = season.programme.get().pk
    assert "Tick from 2" in desk.post(url, {"step": step, "came": [a.pk]}).text
    assert "valid choice" in desk.post(url, {"step": step, "came": [a.pk, stranger.pk]}).text


def test_a_round_between_others_takes_its_place_in_the_order_of_play(season, organiser):
    a, b, *_ = club(season, "ABCD")
    weekly(season)

    def extra(when):
        return insert_round(
            season=season, game="joust", options={}, starts_at=when, meetings=[[a, b]], by=None
        )

    games = [extra(moment(10) + timedelta(hours=hours)).fixtures.get() for hours in (0, 1)]
    causes = [win(game, "A", organiser).cause for game in games]
    assert [(cause.round, cause.slot) for cause in causes] == [(1, 3), (1, 4)]
    assert (str(games[0].round), str(extra(moment(30)))) == ("Extra round", "Round 4")


def test_a_round_and_a_fixture_are_added_by_hand_and_a_stranger_is_refused(desk, season, organiser):
    a, b, c = club(season, "ABC")
    fields = {"step": season.programme.get().pk, "sides": [a.pk, b.pk], "day": "2131-07-02", "at": "19:00"}
    response = desk.post(admin_url(season, "add_round"), fields | {"deadline_day": "2131-07-04"})
    round = Round.objects.get()
    assert (response.url, round.starts_at, round.byes.count()) == (
        admin_url(round),
        moment(2, 18, month=7),
        0,
    )
    desk.post(admin_url(round, "add_fixture"), {"sides": [a.pk, c.pk]})
    assert (pairs(round), between(a, c).deadline) == (["AB", "AC"], moment(4, 18, month=7))
    with pytest.raises(LeagueError, match="X is not in"):
        add_fixture(round=round, sides=[a, approved(SeasonFactory(), "X")], by=organiser)


def test_a_fixture_is_moved_and_called_off_and_a_round_moved_and_ended(desk, season):
    club(season, "ABCD")
    first, second, third = weekly(season)
    game = first.fixtures.first()
    move, call_off = calendar_links(game)
    assert desk.get(move.url).context["form"]["fixture"].value() == game.pk
    desk.post(move.url, {"fixture": game.pk, "day": "2131-01-09", "at": "20:30"})
    assert reread(game).due_at == moment(9, 20, 30)
    desk.post(call_off.url, {"fixture": game.pk, "reason": "Fog"})
    assert [link.text for link in calendar_links(reread(game))] == ["Put it on again"]
    assert "has passed" in desk.post(admin_url(second, "move"), {"day": "2020-01-01", "at": "19:00"}).text
    desk.post(admin_url(second, "move"), {"day": "2131-01-16", "at": "19:00", "later_too": "on"})
    desk.post(admin_url(third, "end"), {"reason": "No hall"})
    assert {(each.due_at, each.status) for each in third.fixtures.all()} == {(moment(23), "void")}


def test_a_team_leaves_and_comes_back_and_the_season_ends_and_rolls_over(desk, season):
    a, b, c = club(season, "ABC")
    weekly(season)
    for page, team in (("leave", c), ("leave", b), ("come_back", b)):
        desk.post(admin_url(season, page), {"team": team.pk, "reason": "Work"})
    assert "Tick this" in desk.post(admin_url(season, "end")).text
    desk.post(admin_url(season, "end"), {"sure": "on"})
    assert not Fixture.objects.filter(status="unplayed").exists()
    url = admin_url(season, "roll_over")
    form = desk.get(url).context["form"]
    assert [form[f"team_{team.pk}"].value() for team in (a, b, c)] == ["carry", "carry", ""]
    assert "Give the new season a name" in desk.post(url, {f"team_{a.pk}": "carry"}).text
    response = desk.post(url, {f"team_{a.pk}": "carry", "name": "Весна"})
    new = Season.objects.get(slug="vesna")
    desk.post(url, {f"team_{b.pk}": "carry", "into": new.pk})
    assert (response.url, list(new.teams.all())) == (admin_url(new), [a, b])


def test_a_season_with_only_a_plan_can_be_deleted(desk, season):
    plan(season, "swiss", count=3)
    desk.post(admin_url(season, "delete"), {"post": "yes"})
    assert not Season.objects.exists()


def test_a_season_that_cannot_be_deleted_says_what_is_in_it(desk, season):
    club(season, "AB")
    assert "It has 2 teams. Delete each" in desk.get(admin_url(season, "delete")).text
    weekly(season)
    page = desk.post(admin_url(season, "delete"), {"post": "yes"}).text
    assert "It has 2 teams and 1 round" in page
    assert "permission" not in page
    assert season.rounds.exists()
