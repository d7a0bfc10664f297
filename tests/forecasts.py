"""Forecasts of a size that a test can wait for."""

from unittest.mock import patch

from league.models import Season
from matches.forecasts.computing import forecast_step
from matches.forecasts.serving import season_odds

MOST_STEPS = 2000


def never():
    return False


def sized(games, runs):
    """So many trial games a fixture, and so many runs of the season, however long they take."""
    sizes = {"FEWEST_GAMES": games, "MOST_GAMES": games, "FEWEST_RUNS": runs, "MOST_RUNS": runs}
    return patch.multiple("matches.forecasts.computing", SECONDS_A_TEAM=1000, MOST_SECONDS=1000, **sizes)


def look(season):
    """The latest odds, which asks for new ones if they are outdated."""
    return season_odds(Season.objects.get(pk=season.pk))


def work(time_is_up=never):
    """Until nothing is left to do. Returns the number of steps."""
    return next(done for done in range(MOST_STEPS) if not forecast_step(time_is_up))


def forecast(season, games=10, runs=100):
    look(season)
    with sized(games, runs):
        work()
    season.refresh_from_db()
    return season_odds(season)


def chances(odds, of="title"):
    return {row.team.name: getattr(row, of) for row in odds.teams}
