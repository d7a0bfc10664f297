"""The benchmark command runs. What it measures is never judged here."""

import subprocess
import sys

from tests.bench.speed.__main__ import NAMES
from tests.bench.speed.figures import Figure
from tests.bench.speed.stack import ROOT
from tests.servers import program


def test_a_quick_run_prints_every_figure_beside_its_baseline():
    program("wrk")
    program("redis-server", "valkey-server")
    command = [sys.executable, "-m", "tests.bench.speed", "--quick"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    parts = done.stdout.split("\n\n")[1:]
    assert [part.partition(":")[0] for part in parts] == list(NAMES)
    assert [part.count("; ratio ") for part in parts] == [3, 1, 4, 1, 3, 2, 6, 1, 1, 4, 1]


def test_a_target_bounds_the_ratio_unless_it_is_absolute():
    def verdict(**target):
        return Figure("large", 30, "ms", "small", 10, **target).line(judged=True).partition("; target ")[2]

    assert verdict(most=12) == "at most 12: met"
    assert verdict(least=12) == "at least 12: MISSED"
    assert verdict(most=12, absolute=True) == "at most 12 ms: MISSED"
