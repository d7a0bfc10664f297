"""What a joust costs to find, play and store as its season grows, in one process on PostgreSQL."""

import tracemalloc
from itertools import count
from statistics import mean
from time import perf_counter

from matches.models import Fixture, FixtureStatus
from matches.schedule import due
from matches.worker.resolving import resolve_fixtures
from tests.bench.speed.figures import Figure
from tests.bench.speed.seasons import analyse, jousts_due

# Tracing slows a task, so one in so many is traced, and is not timed.
TRACED_EVERY = 7
ANALYSED_EVERY = 20


def cost(stack, teams, rounds):
    """The mean milliseconds, and the mean peak of kilobytes allocated, over a whole season."""
    stack.new_database()
    jousts_due(teams, rounds)
    batches, times, peaks = due.ready_batches(), [], []
    for number in count():
        if not batches:
            break
        if number % ANALYSED_EVERY == 2:
            analyse()
        if traced := number % TRACED_EVERY == 1:
            tracemalloc.start()
        start = perf_counter()
        stored = resolve_fixtures(batches.pop(0))
        batches += due.ready_batches(after=stored) if stored else []
        seconds, peak = perf_counter() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        (peaks if traced else times).extend((peak if traced else seconds) / len(stored) for _ in stored)
    assert not Fixture.objects.current().filter(status=FixtureStatus.UNPLAYED).exists()
    return 1000 * mean(times), mean(peaks) / 1000


def measure(stack, quick):
    teams, rounds = (2, 2) if quick else (16, 10)
    # The first fixtures of a process also pay for its imports and caches.
    cost(stack, teams, 2)
    time, memory = cost(stack, teams, rounds)
    small = f"{teams} teams over {rounds}"
    for size in ((10 * teams, rounds), (teams, 10 * rounds)):
        large_time, large_memory = cost(stack, *size)
        large = "{} teams over {} rounds".format(*size)
        yield Figure(f"time, {large}", large_time, "ms", small, time, most=1.5)
        yield Figure(f"memory, {large}", large_memory, "kB", small, memory, most=1.5)
