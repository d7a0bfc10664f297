"""The CPU that a season's odds cost after a result, in one process on PostgreSQL."""

from contextlib import nullcontext
from datetime import timedelta
from time import process_time

from django.utils import timezone

from matches.demo import create_demo
from matches.forecasts.computing import forecast_step
from matches.forecasts.tasks import StepTimer
from matches.worker.resolving import resolve_all_due
from tests.bench.speed.figures import Figure
from tests.forecasts import look, sized

TARGET_SECONDS = 15


def seconds_to_rest():
    start = process_time()
    while forecast_step(StepTimer(pauses=False).is_up):
        pass
    return process_time() - start


def measure(stack, quick):
    stack.new_database()
    week = timedelta(days=7)
    season = create_demo(slug="odds", teams=2 if quick else 8, first=timezone.now(), interval=week, seed=1)
    list(resolve_all_due())
    unseen = seconds_to_rest()
    assert look(season) is None
    with sized(1, 1) if quick else nullcontext():
        seen = seconds_to_rest()
    assert not look(season).age.outdated
    what = "8 teams after the first round, when somebody looks"
    yield Figure(what, seen, "s", "when nobody does", unseen, most=TARGET_SECONDS, absolute=True)
