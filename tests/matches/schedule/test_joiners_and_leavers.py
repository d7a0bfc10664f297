from collections import Counter
from itertools import combinations, permutations

import pytest

from league.errors import LeagueError
from league.ledger.causes import latest_round
from matches.models import Bye, Fixture, Result
from matches.schedule.leavers import leave_season, return_to_season
from matches.schedule.rescheduling import move_fixture, move_round
from matches.worker.timed_jobs import run_timed_jobs
from tests.factories import SeasonFactory, StepFactory, approved, fixture, table
from tests.formats import (
    begin,
    between,
    clock,
    club,
    last_round,
    mark_reported,
    moment,
    names,
    pairs,
    play_round,
    weekly,
    win,
)


@pytest.fixture
def leave(season, organiser):
    return lambda team: leave_season(season=season, team=team, by=organiser, reason="Moved away")


@pytest.fixture
def come_back(season, organiser):
    return lambda team: return_to_season(season=season, team=team, by=organiser, reason="Moved back")


def meetings():
    return sorted(tuple(sorted(names(each))) for each in Fixture.objects.filter(round__event=False))


def schedule():
    fixtures = [(sorted(names(each)), each.status, each.deadline) for each in Fixture.objects.all()]
    return fixtures, set(Bye.objects.values_list("round", "team"))


def test_a_late_joiner_takes_the_places_of_the_byes(season):
    club(season, "ABCDE")
    rounds = weekly(season, days_to_play=3)
    approved(season, "L")
    assert [run_timed_jobs(), run_timed_jobs()] == [1, 0]
    assert meetings() == list(combinations("ABCDEL", 2))
    assert all(sorted("".join(pairs(each))) == list("ABCDEL") for each in rounds)
    assert not Bye.objects.exists()
    assert all(each.deadline == each.round.deadline for each in Fixture.objects.all())


def test_a_joiner_in_mid_season_catches_up_between_the_rounds_and_after_them(season):
    club(season, "ABCD")
    weekly(season, double=True)
    late = approved(season, "L")
    with clock(16):
        run_timed_jobs()
    assert sorted(tuple(names(each)) for each in Fixture.objects.all()) == list(permutations("ABCDL", 2))
    days = sorted(side.fixture.due_at.strftime("%m-%d") for side in late.sides.all())
    assert days == ["01-18", "01-25", "02-01", "02-08", "02-15", "02-19", "02-22", "02-26"]


def test_two_joiners_meet_each_other_and_join_the_events_to_come(season):
    club(season, "AB", game="rings")
    StepFactory(season=season, game="rings", all_teams=True)
    _, event = weekly(season)
    approved(season, "L")
    approved(season, "M")
    run_timed_jobs()
    assert (meetings(), sorted(pairs(event)[0])) == (list(combinations("ABLM", 2)), list("ABLM"))


def test_an_event_with_more_teams_than_its_game_takes_has_heats_and_a_joiner_enters_one(season, monkeypatch):
    monkeypatch.setattr("rules.field.game.MOST_SIDES", 4)
    club(season, "ABCDE")
    StepFactory(season=season, game="quintain", all_teams=True)
    _, event, *_ = weekly(season)
    assert [len(heat) for heat in pairs(event)] == [3, 2]
    approved(season, "L")
    run_timed_jobs()
    assert [len(heat) for heat in pairs(event)] == [3, 3]


def test_a_joiner_in_the_last_round_gets_time_to_play(season):
    club(season, "AB", at_deadline="open")
    weekly(season, days_to_play=3)
    late = approved(season, "L")
    with clock(20):
        run_timed_jobs()
    assert sorted(side.fixture.deadline for side in late.sides.all()) == [moment(25), moment(28)]


def test_a_joiner_is_in_the_next_swiss_round_and_a_leaver_is_not(season, organiser, leave):
    *_, d = club(season, "ABCD")
    begin(season, "swiss", count=2)
    approved(season, "L")
    leave(d)
    assert sorted("".join(pairs(play_round(season, organiser)))) == list("ABCL")


def test_d_loses_to_a_and_leaves_so_b_and_c_win_by_forfeit(season, organiser, leave):
    a, _, _, d = club(season, "ABCD", on_leaving="forfeit")
    weekly(season)
    win(between(a, d), "A", organiser)
    leave(d)
    assert {name: row["points"] for name, row in table(season).items()} == {"A": 3, "B": 3, "C": 3, "D": 0}
    assert Counter(d.sides.values_list("fixture__status", flat=True)) == {"played": 1, "forfeit": 2}


def test_d_loses_to_a_and_leaves_so_it_is_struck_out_and_the_history_stays(season, organiser, leave, client):
    a, _, _, d = club(season, "ABCD", on_leaving="strike")
    weekly(season)
    result = win(between(a, d), "A", organiser)
    leave(d)
    assert Counter(d.sides.values_list("fixture__status", flat=True)) == {"played": 1, "void": 2}
    assert (Result.objects.get(standing=True), d.entries.get().struck) == (result, True)
    assert client.get(f"/seasons/{season.slug}/").text.count("Called off") == 2


def test_forfeits_in_advance_do_not_move_the_season_on_to_their_rounds(season, leave):
    sides = club(season, "ABCD")
    weekly(season)
    leave(sides[-1])
    assert latest_round(sides) == 0


@pytest.mark.parametrize("policy", ["forfeit", "strike"])
def test_coming_back_restores_fixtures_deadlines_events_and_byes(season, leave, come_back, policy):
    a, *_ = club(season, "ABC", game="rings", on_leaving=policy)
    StepFactory(season=season, game="rings", all_teams=True)
    _, event, *_ = weekly(season, days_to_play=3)
    before = schedule()
    leave(a)
    assert (sorted(pairs(event)[0]), a.byes.count()) == (["B", "C"], 0)
    come_back(a)
    run_timed_jobs()
    assert schedule() == before
    assert (a.entries.get().left, a.entries.get().struck, table(season)["B"]["points"]) == (False, False, 0)


def test_a_team_that_comes_back_meets_who_joined_and_not_who_left(season, leave, come_back):
    a, b, *_ = club(season, "ABCD", on_leaving="strike")
    weekly(season)
    leave(a)
    leave(b)
    late = approved(season, "L")
    run_timed_jobs()
    come_back(a)
    run_timed_jobs()
    assert (between(a, late).status, between(a, b).status, between(b, late)) == ("unplayed", "void", None)
    come_back(b)
    run_timed_jobs()
    assert meetings() == list(combinations("ABCDL", 2))
    assert set(Fixture.objects.values_list("status", flat=True)) == {"unplayed"}


def test_a_forfeit_that_a_later_draw_relied_on_stands_after_the_return(season, organiser, leave, come_back):
    a, *_ = club(season, "ABCD")
    begin(season, "swiss", count=3)
    leave(a)
    play_round(season, organiser)
    come_back(a)
    assert a.sides.get().fixture.status == "forfeit"
    play_round(season, organiser)
    assert "A" in "".join(pairs(last_round(season)))


def test_leaving_is_refused_twice_over_a_report_and_for_a_stranger(season, organiser, leave, come_back):
    a, b = club(season, "AB", on_leaving="strike")
    game = weekly(season)[0].fixtures.get()
    mark_reported(game)
    for attempt, message in (
        (lambda: leave(a), "waiting for an answer"),
        (lambda: come_back(a), "has not left"),
        (lambda: leave(approved(SeasonFactory(), "X")), "X is not in"),
    ):
        with pytest.raises(LeagueError, match=message):
            attempt()
    mark_reported(game, False)
    leave(a)
    for attempt, message in (
        (lambda: leave(a), "left already"),
        (lambda: fixture(a, b), "A is not in"),
        (lambda: move_fixture(fixture=game, starts_at=moment(9), deadline=None, by=organiser), "A has left"),
    ):
        with pytest.raises(LeagueError, match=message):
            attempt()


def test_a_fixture_that_comes_back_has_moved_with_its_round(season, organiser, leave, come_back):
    a, b, *_ = club(season, "ABCD")
    weekly(season, days_to_play=2)
    leave(a)
    move_round(round=between(a, b).round, starts_at=moment(25), deadline=moment(27), by=organiser)
    come_back(a)
    game = between(a, b)
    assert (game.status, game.due_at, game.deadline) == ("unplayed", moment(25), moment(27))
