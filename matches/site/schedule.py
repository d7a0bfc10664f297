"""The rounds of a season, as its page shows them."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch, Q
from django.utils import timezone

from league.models import Season
from matches.models import Fixture, FixtureStatus, Format
from matches.schedule.playoffs import ties_among
from matches.site.brackets import brackets_of

# Seasons whose list of stages would tell nothing.
PLAIN = ([Format.ROUND_ROBIN], [Format.TOURNEY])


def schedule_of(
    season: Season, page_number: str | None, fixtures_a_page: int, wanted: int | None = None
) -> dict[str, Any]:
    """Without a page number, the page that has the `wanted` round, or else the one now being played."""
    fixtures = Fixture.objects.current().filter(round__season=season, round__tourney=None)
    shown = Q(pk__in=fixtures.values("round")) | Q(pk__in=season.rounds.league().exclude(stage=None))
    rounds = season.rounds.filter(shown, withdrawn=False).order_by("number", "starts_at", "key")
    # A forfeit can be entered long before its round.
    begun = Q(status=FixtureStatus.PLAYED) | Q(results__standing=True, due_at__lte=timezone.now())
    latest = fixtures.filter(begun).values_list("round__number", flat=True).last() or 0
    open_periods = list(season.rounds.open_now())
    latest = max([latest, *(period.number for period in open_periods)])
    each_page = max(1, 2 * fixtures_a_page // max(1, season.entries.count()))
    before = rounds.filter(number__lt=latest if wanted is None else wanted).count()
    rounds = rounds.prefetch_related(
        Prefetch("fixtures", Fixture.objects.current().with_sides()), "byes__team"
    )
    page = Paginator(rounds, each_page).get_page(page_number or before // each_page + 1)
    stages = list(season.stages.all())
    ties = ties_among((each for round in page if round.playoff for each in round.fixtures.all()), season.pk)
    return {
        "page": page,
        "open_rounds": (latest, latest + 1) if wanted is None else (wanted,),
        "open_periods": open_periods,
        "stages": [] if [stage.format for stage in stages] in PLAIN else stages,
        "tourneys": season.tourneys.held().with_champions(),
        "ties": [tie for tie in ties if tie.without_winner],
        "brackets": brackets_of(season, stages),
    }
