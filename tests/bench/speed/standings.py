"""Requests a second for an unchanged table, from granian in two processes on PostgreSQL."""

import re
import subprocess
from statistics import median

from tests.bench.speed.figures import Figure
from tests.bench.speed.seasons import SLUG, STANDINGS, with_results
from tests.installation import get_json
from tests.servers import program

PROCESSES, CONNECTIONS = 2, 16


def rate(url, seconds):
    command = [program("wrk"), "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "60s", url]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert not re.search("Non-2xx|Socket errors", output), output
    # A machine may be too busy to finish any request in a quick run.
    return float(re.search(r"Requests/sec:\s*([\d.]+)", output)[1]) or float("nan")


def measure(stack, quick):
    teams, seconds, turns = (4, 1, 1) if quick else (64, 3, 3)
    stack.new_database()
    with_results(teams, teams - 1)
    with stack.serving(PROCESSES) as site, stack.serving(PROCESSES, BENCH_NO_MIDDLEWARE="1") as naked:
        urls = [site + STANDINGS, f"{site}/bare/{SLUG}/", f"{naked}/bare/{SLUG}/", f"{site}/plain/{SLUG}/"]
        table, *others = map(get_json, urls)
        assert all(other == table for other in others)
        # In turns, so that a busy spell weighs on all alike. The first turn warms the processes up.
        rates = [[rate(url, seconds) for url in urls[:-1]] for _ in range(turns + (not quick))][-turns:]
        # Last and in one go, since the requests that it leaves unanswered would slow whatever came next.
        plain = rate(urls[-1], seconds * turns)
    ours, bare, barest = map(median, zip(*rates, strict=True))
    results = sum(row["played"] for row in table["standings"]) // 2
    figure = f"{teams} teams and {results:,} results", ours, "a second"
    yield Figure(*figure, "a DRF view that computes the table", plain, least=15)
    yield Figure(*figure, "a view of constant bytes", bare, least=0.2)
    yield Figure(*figure, "that view with no middleware", barest, least=0.2)
