from datetime import UTC, date, datetime
from unittest.mock import patch

import pytest
from django.utils.html import strip_tags

from league.errors import LeagueError
from league.models import LogLine
from matches.admin.desk.questions import questions_for_organiser
from matches.models import Fixture, Result
from matches.schedule import deadlines
from matches.schedule.rescheduling import call_off_fixture, move_fixture, move_round
from matches.schedule.scheduling import insert_round
from matches.worker.timed_jobs import run_timed_jobs, work_until_idle
from rules.engine.driver import play
from tests.factories import SeasonFactory, approved, reread, resolve_fixture, teams
from tests.formats import (
    begin,
    between,
    clock,
    club,
    last_round,
    mark_reported,
    moment,
    plan,
    play_round,
    weekly,
)


def overdue_game(season, policy, npcs=""):
    """One fixture on the 8th, to be played by the 11th."""
    sides = club(season, "A" if npcs else "AB", game="rings", at_deadline=policy) + teams(
        season, npcs, npc=True
    )
    times = {"starts_at": moment(8), "deadline": moment(11)}
    return insert_round(
        season=season, game="rings", options={}, meetings=[sides], by=None, **times
    ).fixtures.get()


def outcomes(fixture):
    return {team.name: score.outcome for team, score in reread(fixture).lines}


def test_only_table_fixtures_get_a_deadline_and_it_keeps_its_local_time(season):
    (coached,) = club(season, "A")
    teams(season, "XYZ", npc=True)
    first, *_ = weekly(season, date(2131, 3, 22), days_to_play=6)
    assert first.fixtures.get(sides__team=coached).deadline == datetime(2131, 3, 28, 18, tzinfo=UTC)
    assert first.fixtures.exclude(sides__team=coached).get().deadline is None


def test_a_schedule_drawn_into_the_past_forfeits_nobody_at_once(season):
    club(season, "AB", at_deadline="forfeit")
    with clock(20):
        weekly(season, days_to_play=3)
        assert (run_timed_jobs(), Fixture.objects.get().deadline) == (0, moment(23))


def test_an_overdue_game_left_open_is_put_to_the_organiser(season):
    game = overdue_game(season, "open")
    assert questions_for_organiser() == []
    with clock(11):
        assert (list(work_until_idle()), reread(game).status) == ([], "unplayed")
        (question,) = questions_for_organiser()
    assert "A v B (Round 1) was to be played by Thu 11 Jan 2131, 19:00" in question.text
    assert question.url == f"/admin/matches/fixture/{game.pk}/change/"


def test_many_overdue_games_of_one_round_are_one_question(season):
    club(season, "ABCDEFGHIJ")
    begin(season, "swiss", count=1, days_to_play=1)
    with clock(10):
        (question,) = questions_for_organiser()
    assert "Round 1 has 5 fixtures unplayed" in question.text


def test_at_the_deadline_and_not_before_both_coaches_forfeit_once(season):
    game = overdue_game(season, "forfeit")
    with clock(11, 18, 59):
        assert run_timed_jobs() == 0
    with clock(11):
        assert [run_timed_jobs(), run_timed_jobs(), deadlines.enforce_deadline(fixture_id=game.pk)] == [
            1,
            0,
            False,
        ]
    assert (outcomes(game), Result.objects.count()) == ({"A": "forfeit", "B": "forfeit"}, 1)
    assert LogLine.objects.filter(why="Its deadline passed").count() == 1


def test_an_npc_team_never_forfeits_at_a_deadline(season):
    game = overdue_game(season, "forfeit", npcs="X")
    with clock(11):
        run_timed_jobs()
    assert outcomes(game) == {"A": "forfeit", "X": "win"}


def test_two_npc_teams_play_on_without_the_coach_who_missed_the_deadline(season):
    game = overdue_game(season, "forfeit", npcs="XY")
    with clock(11):
        assert list(work_until_idle()) == [game.pk]
    assert (set(outcomes(game)), reread(game).status) == ({"X", "Y"}, "played")


def test_an_overdue_game_is_simulated_if_the_season_says_so(season):
    game = overdue_game(season, "simulate")
    with clock(10):
        assert list(work_until_idle()) == []
    with clock(11):
        assert list(work_until_idle()) == [game.pk]
    assert reread(game).result.simulated


@pytest.mark.parametrize("policy", ["forfeit", "simulate"])
def test_a_report_that_comes_in_while_the_deadline_waits_for_its_locks_saves_the_game(season, policy):
    game, lock = overdue_game(season, policy), deadlines.lock_sides
    with (
        clock(11),
        patch("matches.schedule.deadlines.lock_sides", lambda pk: mark_reported(game) or lock(pk)),
    ):
        assert (run_timed_jobs(), questions_for_organiser()) == (0, [])
    assert (reread(game).status, reread(game).left_to_dice) == ("unplayed", False)


def test_one_deadline_that_fails_stops_no_other_and_saves_nothing(db):
    broken, sound = (overdue_game(SeasonFactory(), "forfeit") for _ in range(2))
    touch = deadlines.publish_changes
    fails = patch(
        "matches.schedule.deadlines.publish_changes",
        lambda t: 1 / 0 if t[0].season == broken.season else touch(t),
    )
    with clock(11), fails:
        assert run_timed_jobs() == 1
    assert (reread(broken).status, reread(sound).status) == ("unplayed", "double_forfeit")


def test_forfeits_at_the_deadline_end_a_swiss_round_and_the_next_gets_its_own_time(season):
    club(season, "ABCD", at_deadline="forfeit")
    begin(season, "swiss", count=3, days_to_play=7)
    with clock(15, 19, 1):
        run_timed_jobs()
    assert (last_round(season).starts_at, last_round(season).deadline) == (moment(15), moment(22))


def test_a_rescheduled_fixture_escapes_its_old_deadline_and_the_dice(season, organiser, client):
    game = overdue_game(season, "simulate")
    with clock(11):
        run_timed_jobs()
        with pytest.raises(LeagueError, match="must not have passed"):
            move_fixture(fixture=game, starts_at=moment(9), deadline=moment(10), by=organiser)
        move_fixture(fixture=game, starts_at=moment(9), deadline=moment(20), by=organiser)
        assert (list(work_until_idle()), reread(game).on_table) == ([], True)
    assert "to be played by Sat 20 Jan" in strip_tags(client.get(f"/seasons/{season.slug}/").text)


@pytest.mark.parametrize("change", ["call off", "move"])
def test_a_worker_in_mid_match_stores_nothing_if_the_fixture_is_called_off_or_moved(
    season, organiser, change
):
    club(season, "AB", table_games=[])
    game = weekly(season)[0].fixtures.get()

    def interrupted(*match):
        if change == "move":
            move_fixture(fixture=game, starts_at=moment(20), deadline=None, by=organiser)
        else:
            call_off_fixture(fixture=game, by=organiser, reason="Fog")
        return play(*match)

    with clock(8), patch("matches.worker.resolving.play", interrupted):
        assert not resolve_fixture(fixture_id=game.pk)
    assert (Result.objects.count(), reread(game).failures) == (0, 0)


def test_a_fixture_that_was_called_off_can_be_put_on_again_but_a_played_one_cannot_move(season, organiser):
    a, b = club(season, "AB")
    weekly(season)
    game = between(a, b)
    call_off_fixture(fixture=game, by=organiser, reason="Fog")
    with pytest.raises(LeagueError, match="called off already"):
        call_off_fixture(fixture=game, by=organiser, reason="Fog")
    move_fixture(fixture=game, starts_at=moment(20), deadline=None, by=organiser)
    play_round(season, organiser)
    with pytest.raises(LeagueError, match="has been played"):
        move_fixture(fixture=game, starts_at=moment(21), deadline=None, by=organiser)
    assert (reread(game).status, reread(game).due_at) == ("played", moment(20))


def test_later_rounds_move_by_the_local_clock_across_the_change_of_clocks(season, organiser):
    club(season, "ABC")
    approved(season, "D")
    _, second, _ = weekly(season, date(2131, 3, 8), days_to_play=2)
    move_round(round=second, starts_at=moment(22, 20, month=3), deadline=None, later_too=True, by=organiser)
    times = [
        (each.local_time.strftime("%d %H:%M %Z"), each.deadline) for each in Fixture.objects.filter(slot=1)
    ]
    assert times == [
        ("08 19:00 GMT", moment(10, month=3)),
        ("22 20:00 GMT", None),
        ("29 20:00 BST", moment(31, 19, month=3)),
    ]


@pytest.mark.parametrize(("later_too", "second"), [(False, moment(15)), (True, moment(17, 20))])
def test_a_round_that_is_not_drawn_yet_moves_only_if_asked(season, organiser, later_too, second):
    club(season, "ABCD")
    begin(season, "swiss", count=2)
    plan(season, "knock_out", count=2)
    move_round(
        round=last_round(season), starts_at=moment(10, 20), deadline=None, later_too=later_too, by=organiser
    )
    assert play_round(season, organiser).starts_at == second
