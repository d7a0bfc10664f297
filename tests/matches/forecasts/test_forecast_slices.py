"""When and how the odds are computed."""

from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest
from django.utils import timezone

from league.models import Season
from league.rosters.approval import set_orders
from matches.forecasts.serving import season_odds
from matches.forecasts.slices import Slice
from matches.forecasts.working import forecast_slice
from matches.models import Forecast, Sampling
from rules.engine.lineups import Orders
from tests.factories import SeasonFactory, StepFactory, approved, fixture, resolve_fixture, teams
from tests.forecasts import depths, endless, work
from tests.formats import weekly


@pytest.fixture
def sides(season):
    StepFactory(season=season)
    sides = [approved(season, name, [{"ws": ws}, {"ws": 1}, {"ws": 2}]) for ws, name in enumerate("ABC", 3)]
    weekly(season)
    with depths((3, 20), (6, 40)):
        yield sides


def ticks(limit):
    """A slice that ends after so many looks at its clock."""
    return lambda: Slice(limit, clock=count().__next__)


def latest(season):
    return season_odds(Season.objects.get(pk=season.pk))


def test_many_short_slices_give_the_same_odds_as_a_few_long_ones(season, sides):
    few, whole = work(), Forecast.objects.get().odds
    Forecast.objects.all().delete()
    Sampling.objects.all().delete()
    assert work(ticks(150)) > few + 2
    assert Forecast.objects.get().odds == whole


def test_rough_odds_come_first_and_then_the_worker_rests(season, sides, django_assert_num_queries):
    seen = []
    while forecast_slice(time=endless()):
        odds = latest(season)
        seen.append(odds and (odds.fixtures[0].samples, odds.samples))
    assert seen == [None, (3, 20), (6, 40)]
    with django_assert_num_queries(1):
        assert not forecast_slice(time=endless())


def test_nothing_is_computed_while_any_season_has_a_fixture_due(season, sides):
    due = fixture(*teams(SeasonFactory(), "XY"))
    assert (work(), Forecast.objects.count()) == (0, 0)
    resolve_fixture(fixture_id=due.pk)
    work()
    assert latest(season).fixtures


def test_a_change_outdates_the_odds_and_only_the_line_ups_that_it_alters_are_sampled_again(season, sides):
    work()
    before = set(Sampling.objects.values_list("pk", flat=True))
    set_orders(team=sides[0], game="joust", orders=Orders([(2, "rider")]))
    assert latest(season).age.outdated
    work()
    after = set(Sampling.objects.values_list("pk", flat=True))
    assert (len(before), len(after), len(before & after)) == (3, 3, 1)
    assert not latest(season).age.outdated


def test_a_season_that_never_stops_changing_still_gets_odds(season, sides):
    for version in range(30):
        Season.objects.update(version=str(version))
        forecast_slice(time=ticks(150)())
    assert latest(season).age.outdated


def test_a_game_too_long_for_any_slice_goes_by_rating(season, sides):
    work(ticks(5))
    odds = latest(season)
    assert {row.method for row in odds.fixtures} == {"rating"}
    assert any("too large to sample" in note for note in odds.notes)


def test_a_game_whose_engine_fails_is_logged_and_goes_by_rating(season, sides, caplog):
    with patch("matches.forecasts.sparring.autopilot", side_effect=ValueError("A fault")):
        work()
    assert {row.method for row in latest(season).fixtures} == {"rating"}
    assert caplog.text.count("ValueError: A fault") == 3


def test_of_two_workers_on_one_slice_only_the_first_to_finish_stores_it(season, sides):
    forecast_slice(time=endless())
    looks = count()

    def overtaken():
        if next(looks) == 1:
            work()
        return 0

    forecast_slice(time=Slice(clock=overtaken))
    assert (latest(season).samples, work()) == (40, 0)


def test_a_failing_forecast_waits_longer_each_time_and_recovers(season, sides, caplog):
    waits, now = [], timezone.now()
    with patch("matches.forecasts.working.read_prospect", side_effect=ValueError("A fault")):
        for _ in range(3):
            with patch("django.utils.timezone.now", return_value=now):
                assert work() == 1
            waits.append(Forecast.objects.get().retry_at - now)
            now += waits[-1]
    assert waits == [timedelta(minutes=each) for each in (1, 2, 4)]
    assert "A fault" in caplog.text
    with patch("django.utils.timezone.now", return_value=now):
        work()
    assert latest(season).samples == 40
