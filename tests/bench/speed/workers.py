"""Jousts resolved and stored through Redis and PostgreSQL, with beat running."""

import time
from contextlib import ExitStack

from django.db.models import Count, Max, Min

from league.models import Cause, LogLine
from league.project.celery import app
from matches.models import Fixture, FixtureStatus
from matches.schedule import due
from tests.bench.speed.baselines import ONE_ROW, write_one_row
from tests.bench.speed.figures import Figure
from tests.bench.speed.seasons import analyse, jousts_due
from tests.servers import wait_for


def rate(rows):
    """By the times at which the rows were written, so neither starting nor polling counts."""
    span = rows.aggregate(first=Min("at"), last=Max("at"), rows=Count("pk"))
    return (span["rows"] - 1) / (span["last"] - span["first"]).total_seconds()


def wait_for_all(rows, total, what):
    """It looks seldom, to leave the cores to the workers, and gives up only if they stop."""
    done = 0
    while done < total:
        done = wait_for(lambda before=done: (now := rows.count()) > before and now, what)
        time.sleep(0.5)


def rates(stack, workers, teams, rows):
    """Of the tasks that write one row, and then of jousts, on the same workers."""
    stack.new_database()
    written = LogLine.objects.filter(what=ONE_ROW)
    with ExitStack() as processes:
        for _ in range(workers):
            processes.enter_context(stack.command("worker"))
        wait_for(lambda: len(app.control.ping(limit=workers)) == workers, "the workers")
        # They are queued aside and let in at once, or sending them would slow the baseline.
        for _ in range(rows):
            write_one_row.apply_async(queue="held")
        stack.broker.rename("held", "celery")
        wait_for_all(written, rows, "rows")
        processes.enter_context(stack.command("beat"))
        # Only now, since workers do not wait for beat.
        jousts_due(teams, teams - 1)
        fixtures = Fixture.objects.count()
        played = Fixture.objects.exclude(status=FixtureStatus.UNPLAYED)
        wait_for_all(played, teams // 2, "the first round")
        analyse()
        wait_for_all(played, fixtures, "jousts")
        wait_for(lambda: not due.count_due(), "settlement matches")
    return rate(written), rate(Cause.objects.filter(kind=Cause.Kind.RESULT))


def measure(stack, quick):
    teams, rows, turns = (4, 10, 1) if quick else (32, 4000, 5)

    def middle_turn(workers):
        """Each takes seconds, and a shared machine's speed drifts as fast."""
        found = [rates(stack, workers, teams, rows) for _ in range(turns)]
        return sorted(found, key=lambda turn: turn[1] / turn[0])[turns // 2]

    baseline, one = middle_turn(1)
    yield Figure("one worker", one, "a second", "tasks that write one row", baseline, least=0.1)
    baseline, two = middle_turn(2)
    yield Figure("two workers", two, "a second", "tasks that write one row", baseline, least=0.1)
    yield Figure("two workers", two, "a second", "one worker", one, least=1)
