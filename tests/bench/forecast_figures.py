"""The figures in docs/figures.md: python -m tests.bench.forecast_figures [sizes] [engines] [ratings]"""

import os
import sys
import tempfile
from collections import defaultdict
from contextlib import nullcontext
from datetime import UTC, date, datetime, timedelta
from statistics import fmean, stdev
from time import process_time
from unittest.mock import patch

import django
from django.core.management import call_command

FAR_OFF = datetime(2131, 1, 8, tzinfo=UTC)
# The ratings were fitted to seasons with seeds from 100 to 154, so none of these may use them.
ENGINE_SEEDS, RATING_SEEDS, BANDS = range(12), range(40), 5


def demo(slug, teams, **more):
    from matches.demo import create_demo

    return create_demo(slug=slug, teams=teams, first=FAR_OFF, interval=timedelta(days=1), **more)


def swiss(teams):
    from league.models import Season
    from league.rosters.approval import generate_npc_teams
    from matches.schedule.stages import add_stage, start_stage

    season = Season.objects.create(name="Swiss", slug="swiss", secret="bench")
    season.programme.create(game="joust")
    generate_npc_teams(season=season, count=teams)
    stage = add_stage(season=season, format="swiss", count=10, by=None)
    add_stage(season=season, format="knock_out", count=16, by=None)
    start_stage(stage=stage, first=date(2131, 1, 8), by=None)
    return season


def latest_odds(season):
    """Returns them with the CPU seconds of each step."""
    from matches.forecasts.computing import forecast_step
    from matches.forecasts.tasks import STEP_SECONDS
    from tests.forecasts import look

    def step():
        """By the CPU's clock, so that other work on the machine does not show."""
        start, looks = process_time(), []

        def is_up():
            looks.append(process_time())
            return looks[-1] - looks[0] >= STEP_SECONDS

        return forecast_step(is_up) and process_time() - start

    look(season)
    steps = list(iter(step, False))
    return look(season), steps


def sizes():
    for name, make in (
        ("8 teams, the demo's games", lambda: demo("eight", 8, seed=1)),
        ("8 teams, hexball", lambda: demo("hexball", 8, seed=1, programme=[("hexball", {})])),
        ("64 teams, the demo's games", lambda: demo("sixty-four", 64, seed=1)),
        ("140 teams, jousts", lambda: demo("largest", 140, seed=1, programme=[("joust", {})])),
        ("1,000 teams, Swiss", lambda: swiss(1000)),
    ):
        odds, steps = latest_odds(make())
        sampled = sum(row.method == "engine" for row in odds.fixtures)
        print(
            f"{name}: {sum(steps):.1f} s, longest step {max(steps):.1f} s, "
            f"{sampled} fixtures sampled, {odds.samples} runs",
            flush=True,
        )


def report(name, seasons):
    """Each season has trials: (the chance given, the chance knowing nothing, whether it happened)."""
    trials = [trial for season in seasons for trial in season]
    brier, blind = (fmean((trial[at] - trial[2]) ** 2 for trial in trials) for at in (0, 1))
    # The games of one season share their teams, so it is the seasons that are independent.
    gains = [fmean((even - seen) ** 2 - (said - seen) ** 2 for said, even, seen in each) for each in seasons]
    print(
        f"{name}: {len(trials)} chances, Brier score {brier:.4f}, against {blind:.4f} for even odds; "
        f"standard error of the gain {stdev(gains) / len(gains) ** 0.5:.4f}"
    )
    bands = defaultdict(list)
    for chance, _, happened in trials:
        bands[min(int(chance * BANDS), BANDS - 1)].append((chance, happened))
    for _, band in sorted(bands.items()):
        said, seen = map(fmean, zip(*band, strict=True))
        print(f"  said {said:.0%}, happened {seen:.0%}, of {len(band)}", flush=True)


def play(round):
    """Really play the round. Returns the slugs of its winners."""
    from matches.models import Score
    from matches.worker.resolving import resolve_all_due

    with patch("django.utils.timezone.now", return_value=round.starts_at):
        list(resolve_all_due())
    scores = Score.objects.filter(result__fixture__round=round, outcome="win")
    return set(scores.values_list("team__slug", flat=True))


def each_season(seeds, **more):
    """Each is taken back when the next is asked for, so that all have the same slugs."""
    from django.db import transaction

    for seed in seeds:
        with transaction.atomic():
            yield demo("trial", 8, seed=seed, **more)
            transaction.set_rollback(True)


def engines():
    """Before each round of a season, the odds of that round and of the title. Then it is really played."""
    from matches.standings.cache import standings_of

    wins, titles = [], []
    for season in each_season(ENGINE_SEEDS):
        trials, open_titles = [], []
        for round in list(season.rounds.league()):
            (odds, _), winners = latest_odds(season), play(round)
            open_titles += [(row.team.slug, row.title) for row in odds.teams if 0 < row.title < 1]
            sides = [side for row in odds.fixtures if row.fixture.round == round for side in row.sides]
            trials += [(side.win, 0.5, side.team.slug in winners) for side in sides]
        season.refresh_from_db()
        champion = standings_of(season).data["standings"][0]["team"]["slug"]
        wins.append(trials)
        titles.append([(chance, 1 / 8, team == champion) for team, chance in open_titles])
    report("Fixtures, by engine", wins)
    report("Titles still open", titles)


def rated_round(season, round):
    """A trial for each side, with the chance that it would be given if the round were on the table."""
    from matches.forecasts.projection import Projection
    from matches.forecasts.reading import read_snapshot

    season.refresh_from_db()
    snapshot, fixtures = read_snapshot(season), set(round.fixtures.values_list("pk", flat=True))
    projection, winners = Projection(snapshot, {}), play(round)
    return [
        (chance.win, 0.5, side in winners)
        for fixture in snapshot.coming
        if fixture.id in fixtures
        for side, chance in zip(fixture.sides, projection.chances(fixture), strict=True)
    ]


def ratings():
    from matches.demo import PROGRAMME

    everything = []
    for name, programme, generated in (
        ("The demo", PROGRAMME, False),
        ("Battles, generated teams", [("battle", {})], True),
        ("The demo's games, generated teams", PROGRAMME, True),
    ):
        with patch("matches.demo.sample_rosters", list) if generated else nullcontext():
            seasons = [
                [trial for round in list(season.rounds.league()) for trial in rated_round(season, round)]
                for season in each_season(RATING_SEEDS, programme=programme)
            ]
        report(name, seasons)
        everything += seasons
    report("All of them", everything)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"TILTYARD_DATA": folder, "DJANGO_SETTINGS_MODULE": "league.project.settings"}
        django.setup()
        call_command("migrate", verbosity=0)
        parts = {each.__name__: each for each in (sizes, engines, ratings)}
        for part in sys.argv[1:] or parts:
            parts[part]()
