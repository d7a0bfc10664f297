"""Working out the odds that somebody has asked for, in steps short enough to hold up no other task.

A forecast plays trial games of the coming fixtures, and then plays out the season many times. Each step
reads the season afresh and stores how far it got, so any worker can take the next.
"""

import logging
import time
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from league.models import Season
from league.project.outages import is_database_fault
from matches.forecasts.odds import Totals, state_odds
from matches.forecasts.projection import Projection
from matches.forecasts.reading import read_snapshot
from matches.forecasts.sampling import Sample, sample_key, trial_games
from matches.forecasts.snapshot import Snapshot
from matches.models import Forecast
from matches.schedule import due
from rules.engine.dice import Dice, derive_seed
from rules.engine.plain import JsonObject

logger = logging.getLogger(__name__)

# The CPU that trial games may take. Fixtures that it does not reach go by rating.
SECONDS_A_TEAM, MOST_SECONDS = 1.4, 45
MOST_SAMPLED, MOST_SIDES = 100, 64
FEWEST_GAMES, MOST_GAMES = 25, 2_000
# A large season is played out fewer times, so that the games in all its runs come to about so many.
FEWEST_RUNS, MOST_RUNS, GAMES_IN_RUNS = 100, 2_000, 1_000_000
# A forecast that fails waits so long, and twice as long each time, up to about an hour.
FIRST_WAIT, MOST_DOUBLINGS = timedelta(minutes=1), 6


def forecast_step(time_is_up: Callable[[], bool]) -> bool:
    """Work for the season that has waited longest, unless a fixture is due. Say whether there was one."""
    now = timezone.now()
    waiting = Forecast.objects.filter(work_at__lte=now).select_related("season").defer("odds")
    forecast = waiting.order_by("work_at").first()
    if forecast is None or due.count_due():
        return False
    # The step counts as failed until it is stored, which also keeps other workers off. What was stored
    # may be the cause of a failure, so the next try starts from nothing.
    row = Forecast.objects.filter(pk=forecast.pk)
    retry_at = now + FIRST_WAIT * 2 ** min(forecast.failures, MOST_DOUBLINGS)
    if row.filter(work_at=forecast.work_at).update(
        work_at=retry_at, failures=forecast.failures + 1, progress={}
    ):
        row.filter(work_at=retry_at).update(
            failures=0, **_work(forecast.season, forecast.progress, time_is_up)
        )
    return True


def _work(season: Season, progress: JsonObject, time_is_up: Callable[[], bool]) -> dict[str, object]:
    """The forecast's new values.

    It goes on after a change to the season, or one whose results keep coming would never have odds.
    """
    snapshot, version = read_snapshot(season), progress.get("version", season.version)
    samples = {key: Sample(**each) for key, each in progress.get("samples", {}).items()}
    totals = Totals(**progress.get("totals", {}))
    if _sample(season, snapshot, samples, time_is_up):
        found = ((fixture.id, samples.get(sample_key(fixture))) for fixture in snapshot.coming)
        projection = Projection(snapshot, {id: sample for id, sample in found if sample and sample.games})
        if totals.points.keys() != {team.slug for team in snapshot.teams}:
            totals = Totals()
        if snapshot.no_title or _play_out(projection, totals, time_is_up):
            odds = state_odds(projection, totals)
            return {"odds": odds, "made_at": timezone.now(), "made_from": version, "work_at": None}
    stored = {key: vars(sample) for key, sample in samples.items()}
    progress = {"version": version, "samples": stored, "totals": vars(totals)}
    return {"progress": progress, "work_at": timezone.now()}


def _sample(
    season: Season, snapshot: Snapshot, samples: dict[str, Sample], time_is_up: Callable[[], bool]
) -> bool:
    """Add to the samples, and say whether they are enough. One without games is of a game that has none."""
    fixtures = [f for f in snapshot.coming if f.simulated and len(f.sides) <= MOST_SIDES][:MOST_SAMPLED]
    budget = min(SECONDS_A_TEAM * len(snapshot.teams), MOST_SECONDS)

    def enough(sample: Sample) -> bool:
        # The fixtures share a third of the budget. The rest is for slow games to reach the fewest.
        had_its_share = sample.seconds >= budget / 3 / len(fixtures)
        return sample.games >= MOST_GAMES or (sample.games >= FEWEST_GAMES and had_its_share)

    for fixture in fixtures:
        key = sample_key(fixture)
        if key in samples and (enough(samples[key]) or not samples[key].games):
            continue
        if key not in samples and sum(each.seconds for each in samples.values()) >= budget:
            break
        sample = samples.setdefault(key, Sample())
        began = time.thread_time() - sample.seconds
        try:
            for parts in trial_games(season, fixture, sample.games):
                sample.add(parts)
                sample.seconds = time.thread_time() - began
                if time_is_up():
                    return False
                if enough(sample):
                    break
        except Exception as error:
            if is_database_fault(error):
                raise
            logger.exception("A game in the forecast of %s failed, and goes by rating", season.slug)
            samples[key] = Sample()
    return True


def _play_out(projection: Projection, totals: Totals, time_is_up: Callable[[], bool]) -> bool:
    """Add runs of the season to the totals, and say whether they are enough."""
    snapshot = projection.snapshot
    games = len(snapshot.played) + len(snapshot.coming) + len(snapshot.undrawn) * len(snapshot.teams) // 2
    runs = min(max(GAMES_IN_RUNS // max(games, 1), FEWEST_RUNS), MOST_RUNS)
    while totals.runs < runs:
        totals.add(projection.run(Dice(derive_seed("forecast", "run", totals.runs))))
        if time_is_up():
            return False
    return True
