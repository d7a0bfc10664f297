"""When and how the odds are computed."""

from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest
from django.utils import timezone

from league.models import Season
from league.rosters.approval import set_orders
from matches.forecasts.computing import forecast_step
from matches.forecasts.tasks import StepTimer
from matches.models import Forecast
from rules.engine.lineups import Orders
from tests.factories import SeasonFactory, StepFactory, approved, fixture, resolve_fixture, teams
from tests.forecasts import look, never, sized, work
from tests.formats import weekly


@pytest.fixture
def sides(season):
    StepFactory(season=season)
    sides = [approved(season, name, [{"ws": ws}, {"ws": 1}, {"ws": 2}]) for ws, name in enumerate("ABC", 3)]
    weekly(season)
    with sized(6, 40):
        yield sides


def every(looks):
    """Time is up at every so many looks at the clock."""
    counter = count(1)
    return lambda: next(counter) % looks == 0


def test_many_short_steps_give_the_same_odds_as_one_long_one(season, sides):
    look(season)
    assert work() == 1
    whole = Forecast.objects.get().odds
    Forecast.objects.all().delete()
    look(season)
    assert work(every(5)) > 10
    assert Forecast.objects.get().odds == whole


def test_the_worker_rests_until_somebody_looks_at_missing_or_outdated_odds(
    season, sides, django_assert_num_queries
):
    assert work() == 0
    assert look(season) is None
    assert work() == 1
    odds = look(season)
    assert (odds.fixtures[0].samples, odds.samples, odds.age.outdated) == (6, 40, False)
    set_orders(team=sides[0], game="joust", orders=Orders([(2, "rider")]))
    with django_assert_num_queries(1):
        assert not forecast_step(never)
    assert look(season).age.outdated
    assert work() == 1
    assert not look(season).age.outdated


def test_nothing_is_computed_while_any_season_has_a_fixture_due(season, sides):
    due = fixture(*teams(SeasonFactory(), "XY"))
    assert (look(season), work(), look(season)) == (None, 0, None)
    resolve_fixture(fixture_id=due.pk)
    work()
    assert look(season).fixtures


def test_a_change_alters_only_the_trial_games_of_the_line_ups_that_it_alters(season, sides):
    def sampled():
        look(season)
        # The step ends at its first run of the season, after three fixtures of six games.
        forecast_step(every(19))
        samples = Forecast.objects.get().progress["samples"]
        work()
        return {str(each["scorelines"]) for each in samples.values()}

    before = sampled()
    set_orders(team=sides[0], game="joust", orders=Orders([(2, "rider")]))
    after = sampled()
    assert (len(before), len(after), len(before & after)) == (3, 3, 1)


def test_a_season_that_never_stops_changing_still_gets_odds(season, sides):
    for version in range(15):
        Season.objects.update(version=str(version))
        look(season)
        forecast_step(every(5))
    assert look(season).age.outdated


def test_fixtures_that_the_budget_does_not_reach_go_by_rating(season, sides):
    look(season)
    with patch("time.thread_time", count(step=1000).__next__):
        work()
    odds = look(season)
    assert [row.method for row in odds.fixtures] == ["engine", "rating", "rating"]
    assert any("too large to sample" in note for note in odds.notes)


def test_a_game_whose_engine_fails_is_logged_once_and_goes_by_rating(season, sides, caplog):
    look(season)
    with patch("matches.forecasts.sampling.autopilot", side_effect=ValueError("A fault")):
        work(every(5))
    assert {row.method for row in look(season).fixtures} == {"rating"}
    assert caplog.text.count("ValueError: A fault") == 3


def test_a_second_worker_leaves_a_step_that_is_in_hand_alone(season, sides):
    look(season)
    others = []
    forecast_step(lambda: others.append(forecast_step(never)))
    assert set(others) == {False}
    assert (look(season).samples, work()) == (40, 0)


def test_a_failing_forecast_waits_longer_each_time_and_recovers(season, sides):
    look(season)
    waits, now = [], timezone.now()
    with patch("matches.forecasts.computing.read_snapshot", side_effect=ValueError("A fault")):
        for _ in range(3):
            with patch("django.utils.timezone.now", return_value=now):
                with pytest.raises(ValueError, match="A fault"):
                    work()
                assert (look(season), work()) == (None, 0)
            waits.append(Forecast.objects.get().work_at - now)
            now += waits[-1]
    assert waits == [timedelta(minutes=each) for each in (1, 2, 4)]
    with patch("django.utils.timezone.now", return_value=now):
        work()
    assert look(season).samples == 40


@pytest.mark.parametrize(("pauses", "slept"), [(False, 0), (True, 0.5)])
def test_a_step_beside_the_web_server_sleeps_for_as_long_as_it_works(pauses, slept):
    clock = [100]
    with (
        patch("time.monotonic", lambda: sum(clock)),
        patch("time.sleep", side_effect=clock.append) as sleep,
    ):
        timer = StepTimer(pauses=pauses)
        while not timer.is_up():
            clock.append(0.25)
    assert (sum(clock), sum(call.args[0] for call in sleep.call_args_list)) == (101, slept)
