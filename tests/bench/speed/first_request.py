"""The first request for the table after a result, from granian on PostgreSQL."""

from statistics import median
from time import perf_counter
from urllib.request import ProxyHandler, build_opener

from django.db import transaction

from league.ledger.locks import publish_changes
from matches.consequences.rewards import Showing
from matches.locks import lock_sides
from matches.models import Fixture, FixtureStatus
from matches.results.storing import NewResult, write_results
from tests.bench.speed.figures import Figure
from tests.bench.speed.seasons import STANDINGS, with_results


@transaction.atomic
def enter_a_result():
    fixture = Fixture.objects.filter(status=FixtureStatus.UNPLAYED).first()
    winner, loser = teams = lock_sides(fixture.pk)
    showings = [Showing(winner, "win", 9), Showing(loser, "loss", 4)]
    write_results([NewResult(fixture, showings, {}, history=True)])
    publish_changes(teams)


def milliseconds(stack, teams, rounds, results):
    stack.new_database()
    with_results(teams, rounds, to_come=1)
    opener, times, tables = build_opener(ProxyHandler({})), [], set()
    with stack.serving(1) as site:
        for _ in range(results):
            enter_a_result()
            start = perf_counter()
            with opener.open(site + STANDINGS) as response:
                tables.add(response.read())
            times.append(perf_counter() - start)
    assert len(tables) == results, "A result did not show at once."
    return 1000 * median(times)


def measure(stack, quick):
    teams, rounds, results = (4, 2, 2) if quick else (100, 40, 21)
    small, large = (milliseconds(stack, size, rounds, results) for size in (teams, 10 * teams))
    played = teams * rounds // 2
    what = f"{10 * teams:,} teams and {10 * played:,} results"
    yield Figure(what, large, "ms", f"{teams} and {played:,}", small, most=12)
