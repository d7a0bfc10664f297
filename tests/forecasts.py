"""Forecasts of a size that a test can wait for."""

from unittest.mock import patch

from matches.forecasts.passes import Depth, Effort
from matches.forecasts.serving import season_odds
from matches.forecasts.slices import Slice
from matches.forecasts.working import forecast_slice

MOST_SLICES = 2000


def endless():
    return Slice(clock=lambda: 0)


def depths(*sizes):
    """Each is (games a matchup, runs of the season)."""
    efforts = ([Effort(each, each, 0) for each in size] for size in sizes)
    return patch(
        "matches.forecasts.passes.DEPTHS", [Depth(100, games, games, runs) for games, runs in efforts]
    )


def work(time=endless):
    """Until nothing is left to do. Returns the number of slices."""
    return next(done for done in range(MOST_SLICES) if not forecast_slice(time=time()))


def forecast(season, games=10, runs=100):
    with depths((games, runs)):
        work()
    season.refresh_from_db()
    return season_odds(season)


def chances(odds, of="title"):
    return {row.team.name: getattr(row, of) for row in odds.teams}
