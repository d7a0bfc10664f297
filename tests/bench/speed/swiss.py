"""The slowest draw of a Swiss stage, with the table read and the round saved, on PostgreSQL."""

from time import perf_counter

from matches.models import Fixture, FixtureStatus, Format
from matches.schedule.stages import add_stage, start_stage
from matches.worker.timed_jobs import run_timed_jobs
from tests.bench.speed.figures import Figure
from tests.bench.speed.seasons import LONG_AGO, invent_results, names_only


def slowest_draw(stack, teams, rounds):
    stack.new_database()
    season = names_only(teams)
    stage = add_stage(season=season, format=Format.SWISS, count=rounds, by=None)
    unplayed = Fixture.objects.filter(status=FixtureStatus.UNPLAYED)
    times = []
    for number in range(rounds):
        start = perf_counter()
        if number:
            run_timed_jobs()
        else:
            start_stage(stage=stage, first=LONG_AGO.date(), by=None)
        times.append(perf_counter() - start)
        assert unplayed.count() == teams // 2
        invent_results(season, unplayed)
    return max(times)


def measure(stack, quick):
    teams, rounds = (4, 2) if quick else (100, 10)
    small, large = (slowest_draw(stack, size, rounds) for size in (teams, 10 * teams))
    what = f"{10 * teams:,} teams over {rounds} rounds"
    yield Figure(what, large, "s", f"{teams} teams", small, most=10, absolute=True)
