"""The figures in docs/odds.md: python -m tests.bench.forecast_figures [slices] [calibration]"""

import os
import sys
import tempfile
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from statistics import fmean, median
from time import thread_time
from unittest.mock import patch

import django
from django.core.management import call_command

FAR_OFF = datetime(2131, 1, 8, tzinfo=UTC)
SEASONS, BANDS = 12, 5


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


def slices():
    """Slices are timed by the thread's CPU clock, so that other work on the machine does not show."""
    from league.models import Season
    from matches.forecasts.slices import Slice
    from matches.forecasts.working import forecast_slice
    from matches.models import Forecast

    for name, make, to_the_end in (
        ("1,000 teams, Swiss", lambda: swiss(1000), False),
        ("140 teams, jousts", lambda: demo("largest", 140, seed=1, programme=[("joust", {})]), False),
        ("64 teams, every game", lambda: demo("sixty-four", 64, seed=1), False),
        ("8 teams, every game", lambda: demo("eight", 8, seed=1), True),
    ):
        season, lengths, first = make(), [], None
        while to_the_end or first is None:
            start = thread_time()
            if not forecast_slice(time=Slice(clock=thread_time)):
                break
            lengths.append(thread_time() - start)
            if first is None and Forecast.objects.filter(season=season).exclude(made_at=None).exists():
                first = sum(lengths)
        print(
            f"{name}: {len(lengths)} slices, median {median(lengths):.2f} s, longest {max(lengths):.2f} s, "
            f"first odds after {first:.0f} s, {sum(lengths):.0f} s in all",
            flush=True,
        )
        Forecast.objects.filter(season=season).update(done_with=Season.objects.get(pk=season.pk).version)


def report(name, trials):
    """Each trial is (the chance given, the chance knowing nothing, whether it happened)."""
    brier, blind = (fmean((trial[at] - trial[2]) ** 2 for trial in trials) for at in (0, 1))
    print(f"{name}: {len(trials)} chances, Brier score {brier:.3f}, against {blind:.3f} for even odds")
    bands = defaultdict(list)
    for chance, _, happened in trials:
        bands[min(int(chance * BANDS), BANDS - 1)].append((chance, happened))
    for _, band in sorted(bands.items()):
        said, seen = map(fmean, zip(*band, strict=True))
        print(f"  said {said:.0%}, happened {seen:.0%}, of {len(band)}")


def first_odds(season):
    """The roughest that are ever served."""
    from matches.forecasts.serving import season_odds
    from matches.forecasts.slices import Slice
    from matches.forecasts.working import forecast_slice

    season.refresh_from_db()
    with patch("matches.forecasts.working.next_season", return_value=season):
        while not (odds := season_odds(season)) or odds.age.outdated:
            forecast_slice(time=Slice())
    return odds


def play_rated(season, round):
    """Really play the round. Returns the ids of its winners, and a trial of the rating for each side."""
    from matches.forecasts.ratings import fit_ratings
    from matches.forecasts.reading import read_prospect
    from matches.models import Score
    from matches.worker.resolving import resolve_all_due

    season.refresh_from_db()
    prospect, fixtures = read_prospect(season), set(round.fixtures.values_list("pk", flat=True))
    with patch("django.utils.timezone.now", return_value=round.starts_at):
        list(resolve_all_due())
    scores = Score.objects.filter(result__fixture__round=round, outcome="win")
    winners, trials = dict(scores.values_list("team__slug", "team")), []
    for matchup in (each for each in prospect.matchups if each.fixture in fixtures):
        ratings = fit_ratings(prospect, prospect.contests[matchup.contest], ())
        chances = zip(matchup.sides, ratings.chances(matchup.sides, needs_winner=False), strict=True)
        trials += [(chance.win, 0.5, side in winners) for side, chance in chances]
    return set(winners.values()), trials


def calibration():
    """Before each round of a season, the odds of that round and of the title. Then it is really played."""
    from matches.standings.cache import standings_of

    trials = defaultdict(list)
    for number in range(SEASONS):
        season, titles = demo(f"trial-{number}", 8, seed=number), []
        for round in list(season.rounds.league()):
            odds = first_odds(season)
            titles += [(row.team.slug, row.title) for row in odds.teams if 0 < row.title < 1]
            winners, rated = play_rated(season, round)
            sides = [side for row in odds.fixtures if row.fixture.round == round for side in row.sides]
            trials["Fixtures, by engine"] += [(side.win, 0.5, side.team.pk in winners) for side in sides]
            trials["Fixtures, by rating"] += rated
        season.refresh_from_db()
        champion = standings_of(season).data["standings"][0]["team"]["slug"]
        trials["Titles still open"] += [(chance, 1 / 8, team == champion) for team, chance in titles]
    for name, each in trials.items():
        report(name, each)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"TILTYARD_DATA": folder, "DJANGO_SETTINGS_MODULE": "league.project.settings"}
        django.setup()
        call_command("migrate", verbosity=0)
        parts = {each.__name__: each for each in (slices, calibration)}
        for part in sys.argv[1:] or parts:
            parts[part]()
