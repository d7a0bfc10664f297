"""Giving one slice of time to the season that has waited longest, and storing what came of it.

Nothing is claimed or locked meanwhile. Two workers may do the same slice, and only one stores it.
"""

import logging
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from league.models import Season
from league.project.outages import is_database_fault
from matches.forecasts import passes
from matches.forecasts.passes import Pass, Progress
from matches.forecasts.prospects import Prospect
from matches.forecasts.reading import read_prospect
from matches.forecasts.samples import Sample
from matches.forecasts.slices import OutOfTimeError, Slice
from matches.models import Forecast, Sampling
from matches.schedule import due
from rules.engine.plain import to_json

logger = logging.getLogger(__name__)

# A forecast that fails waits so long, and twice as long each time, up to about an hour.
FIRST_WAIT, MOST_DOUBLINGS = timedelta(minutes=1), 6


def next_season() -> Season | None:
    unfinished = Q(forecast=None) | ~Q(forecast__done_with=F("version"))
    rested = Q(forecast__retry_at=None) | Q(forecast__retry_at__lte=timezone.now())
    longest = F("forecast__worked_at").asc(nulls_first=True)
    return Season.objects.filter(unfinished, rested).order_by(longest, "-pk").first()


def forecast_slice(*, time: Slice) -> bool:
    """Say whether there was anything to do. With nothing, or while a fixture is due, it writes nothing."""
    season = next_season()
    if season is None or due.count_due():
        return False
    forecast, _ = Forecast.objects.defer("odds").get_or_create(season=season)
    try:
        _work(season, forecast, time)
    except Exception as error:
        if is_database_fault(error):
            raise
        logger.exception("The forecast of %s failed", season.slug)
        wait = FIRST_WAIT * 2 ** min(forecast.failures, MOST_DOUBLINGS)
        # What was stored may be the cause, so the next try starts from nothing.
        with transaction.atomic():
            failed = {"failures": forecast.failures + 1, "retry_at": timezone.now() + wait}
            if _store(forecast, {}, prospect=None, progress=None, **failed):
                season.samplings.all().delete()
    return True


def _work(season: Season, forecast: Forecast, time: Slice) -> None:
    progress = forecast.progress and Progress.from_json(forecast.progress)
    # The first pass is always finished, or a season whose results keep coming would never have odds.
    if not progress or (progress.depth and forecast.version != season.version):
        prospect = read_prospect(season)
        _store(forecast, {}, version=season.version, prospect=vars(prospect), progress=to_json(Progress()))
        return
    prospect = Prospect.from_json(forecast.prospect or {})
    work = Pass(season, prospect, progress, time)
    try:
        odds = work.go_on()
    except OutOfTimeError:
        _store(forecast, work.grown, progress=to_json(progress))
        return
    made = {"odds": odds, "made_at": timezone.now(), "made_from": forecast.version, "failures": 0}
    deeper = progress.depth + 1 < len(passes.DEPTHS) and bool(prospect.contests)
    with transaction.atomic():
        if deeper:
            following = Progress(progress.depth + 1, unsampled=progress.unsampled)
            stored = _store(forecast, work.grown, progress=to_json(following), **made)
        else:
            stored = _store(
                forecast, work.grown, prospect=None, progress=None, done_with=forecast.version, **made
            )
        # Only a pass that looked at every matchup knows which samples no line-up has a use for.
        depth = passes.DEPTHS[progress.depth]
        if stored and (not deeper or (depth.trials and len(prospect.matchups) <= depth.fixtures)):
            season.samplings.exclude(digest__in=list(progress.digests.values())).delete()


@transaction.atomic
def _store(forecast: Forecast, grown: Mapping[str, Sample], **values: Any) -> bool:
    """Store nothing, and say so, if another worker has stored a slice since this one began."""
    unchanged = Forecast.objects.filter(pk=forecast.pk, slices=forecast.slices)
    if not unchanged.update(slices=forecast.slices + 1, worked_at=timezone.now(), **values):
        return False
    Sampling.objects.bulk_create(
        (Sampling(season_id=forecast.pk, digest=digest, sample=vars(each)) for digest, each in grown.items()),
        update_conflicts=True,
        unique_fields=("season", "digest"),
        update_fields=("sample",),
    )
    return True
