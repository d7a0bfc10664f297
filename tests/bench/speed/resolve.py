"""`resolve` on SQLite, from the start of its process to the end, against the first release."""

import os
import shutil
import subprocess
import sys
from statistics import median
from time import perf_counter

from tests.bench.speed.figures import Figure
from tests.bench.speed.stack import ROOT

FIRST_RELEASE = "8ab9780"
UNSET = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


def manage(code, data, *arguments):
    env = {name: value for name, value in os.environ.items() if name not in UNSET} | {
        "TILTYARD_DATA": str(data)
    }
    command = [sys.executable, "manage.py", *map(str, arguments)]
    return subprocess.run(command, cwd=code, env=env, check=True, capture_output=True, text=True).stdout


def seconds_to_resolve(code, season, fixtures):
    data = season.with_suffix(".played")
    shutil.rmtree(data, ignore_errors=True)
    shutil.copytree(season, data)
    start = perf_counter()
    assert manage(code, data, "resolve").startswith(f"Resolved {fixtures} fixture")
    return perf_counter() - start


def measure(stack, quick):
    teams, runs = (2, 1) if quick else (32, 3)
    fixtures, codes = teams * (teams - 1) // 2, {"present": ROOT}
    if not quick:
        codes["release"] = stack.folder / "code"
        codes["release"].mkdir()
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=codes["release"], check=True)
    for name, code in codes.items():
        manage(code, stack.folder / name, "migrate")
        manage(code, stack.folder / name, "demo", "--teams", teams, "--games", "joust", "--seed", 1, "--due")
    turns = [
        [seconds_to_resolve(code, stack.folder / name, fixtures) for name, code in codes.items()]
        for _ in range(runs)
    ]
    present, release = (fixtures / median(turn[at] for turn in turns) for at in (0, -1))
    yield Figure(f"{fixtures} jousts", present, "a second", "the first release", release, least=2)
