import os
import platform
import signal
import sys
from argparse import ArgumentParser
from importlib import import_module

import pytest

from tests.bench.speed.stack import Stack

# Each is a module whose `measure` yields figures. They import models, so they wait until Django is set up.
NAMES = (
    "standings",
    "first_request",
    "growth",
    "resolve",
    "workers",
    "history",
    "pages",
    "taps",
    "odds",
    "engines",
    "swiss",
)


def main():
    parser = ArgumentParser(prog="scripts/bench", description="Print each figure beside its baseline.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; all if none is given")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, which show only that it runs")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"There is no figure “{min(unknown)}”. Choose from {', '.join(NAMES)}.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with Stack() as stack:
        if options.names != ["engines"]:
            stack.start_servers()
        for name in options.names or NAMES:
            module = import_module(f"tests.bench.speed.{name}")
            print(f"\n{name}: {module.__doc__.splitlines()[0]}", flush=True)
            for figure in module.measure(stack, options.quick):
                print(figure.line(judged=not options.quick), flush=True)


if __name__ == "__main__":
    try:
        main()
    except (pytest.skip.Exception, pytest.fail.Exception) as error:
        sys.exit(str(error))
