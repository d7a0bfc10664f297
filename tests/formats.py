"""Short ways to put a season into a format, and to play it."""

from datetime import UTC, date, datetime, time
from unittest.mock import patch

from matches.models import Fixture
from matches.schedule.pairing import calendar
from matches.schedule.scheduling import draw_round_robin
from matches.schedule.stages import add_stage, start_stage
from matches.worker.timed_jobs import run_timed_jobs
from tests.factories import StepFactory, score, teams

# A Monday in winter, when London's clocks show UTC. Nothing on it is due unless a test moves the clock.
FIRST = date(2131, 1, 8)


def clock(day, hour=19, minute=0, month=1):
    return patch("django.utils.timezone.now", return_value=moment(day, hour, minute, month))


def moment(day, hour=19, minute=0, month=1):
    return datetime(FIRST.year, month, day, hour, minute, tzinfo=UTC)


def club(season, names, game="joust", **settings):
    """Coaches' teams, in a season whose one game is played on the table."""
    StepFactory(season=season, game=game)
    vars(season).update({"table_games": [game], **settings})
    season.save()
    return teams(season, names)


def weekly(season, first=FIRST, **more):
    return draw_round_robin(season=season, times=calendar(first, 7, time(19), season.zone), **more)


def plan(season, format, **settings):
    return add_stage(season=season, format=format, by=None, **settings)


def begin(season, format, first=FIRST, **settings):
    stage = plan(season, format, **settings)
    start_stage(stage=stage, first=first, by=None)
    stage.refresh_from_db()
    return stage


def names(fixture):
    return "".join(side.team.name for side in fixture.sides.all())


def pairs(round):
    return [names(fixture) for fixture in round.fixtures.all()]


def between(one, other):
    return Fixture.objects.filter(sides__team=one).filter(sides__team=other).last()


def win(fixture, winner, by, margin=1):
    return score(fixture, *(margin * (name == winner) for name in names(fixture)), by=by)


def play_out(fixtures, by):
    """The team that is first in the alphabet wins each that is unplayed. Then timed jobs run."""
    for fixture in fixtures.filter(status="unplayed"):
        win(fixture, min(names(fixture)), by)
    run_timed_jobs()


def last_round(season):
    return season.rounds.league().last()


def play_round(season, by):
    play_out(last_round(season).fixtures, by)
    return last_round(season)


def mark_reported(fixture, reported=True):
    Fixture.objects.filter(pk=fixture.pk).update(reported=reported)
