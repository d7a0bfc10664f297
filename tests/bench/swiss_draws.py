"""The figures in docs/formats.md: python -m tests.bench.swiss_draws [small] [large]"""

import os
import sys
import tempfile
from datetime import date
from time import perf_counter

from tests.matches.swiss_events import swiss_event

SMALL = ((6, 5), (7, 5), (7, 7), (8, 7), (10, 9), (11, 11), (12, 11), (16, 15), (20, 19))
EVENTS = 100
TEAMS, ROUNDS = 1000, 4


def small():
    for size, rounds in SMALL:
        start = perf_counter()
        events = [swiss_event(size, rounds, seed) for seed in range(EVENTS)]
        stuck = sum(max(event.met.values()) > 1 or max(event.byes) > 1 for event in events)
        each = (perf_counter() - start) / EVENTS / rounds
        print(f"{size} teams, {rounds} rounds: {stuck} of {EVENTS} had a repeat; {each:.3f} s a draw")


def large():
    """Whole draws, with the table and the rows written, on SQLite."""
    import django
    from django.core.management import call_command

    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"TILTYARD_DATA": folder, "DJANGO_SETTINGS_MODULE": "league.project.settings"}
        django.setup()
        call_command("migrate", verbosity=0)
        from league.models import Season
        from league.rosters import generate_npc_teams
        from matches.chores import do_chores
        from matches.resolving import resolve_all_due
        from matches.stages import add_stage, start_stage

        season = Season.objects.create(name="Large", slug="large", secret="large", max_models=3)
        season.programme.create(game="rings")
        generate_npc_teams(season=season, count=TEAMS)
        stage = add_stage(season=season, format="swiss", count=ROUNDS, by=None)
        start_stage(stage=stage, first=date(2020, 1, 6), by=None)
        for number in range(2, ROUNDS + 1):
            list(resolve_all_due())
            start = perf_counter()
            do_chores()
            print(f"{TEAMS} teams, round {number}: {perf_counter() - start:.2f} s")
        start = perf_counter()
        do_chores()
        print(f"With nothing to do: {1000 * (perf_counter() - start):.1f} ms")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("small", "large"):
        {"small": small, "large": large}[part]()
