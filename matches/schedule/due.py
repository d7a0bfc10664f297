"""Which fixtures a worker may play now.

A team's simulated fixtures are played in order, so the outcome is the same with any number of
workers. Parked and live fixtures, and those for the table, are not in that queue, and hold up nobody.
"""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.composing import Ids, composed_once
from league.models import Season
from matches.models import Fixture, FixtureStatus, Side

QUEUE_ORDER = ("due_at", "round__number", "round__key", "slot")
# A sweep reads only the head of each queue, and so costs the same however long the backlog.
SIDES_READ = 2000
WAITING = Q(status=FixtureStatus.UNPLAYED, imported=False, parked=False, reported=False, live=False)


def _due(by: datetime | None) -> QuerySet[Fixture]:
    return Fixture.objects.current().filter(WAITING, due_at__lte=by or timezone.now())


def queue(season: Season, by: datetime | None = None) -> QuerySet[Fixture]:
    """The season's simulated fixtures that are due, now or by the time given."""
    fixtures = _due(by).filter(round__season=season)
    if season.table_games:
        coached = Exists(Side.objects.filter(fixture=OuterRef("pk"), team__npc=False))
        fixtures = fixtures.exclude(Q(round__game__in=season.table_games, left_to_dice=False) & Q(coached))
    return fixtures.order_by(*QUEUE_ORDER)


def _busy_seasons(by: datetime | None = None) -> QuerySet[Season]:
    return Season.objects.filter(pk__in=_due(by).values("round__season")).order_by("pk")


def count_due(by: datetime | None = None) -> int:
    return sum(queue(season, by).count() for season in _busy_seasons(by))


def ready_fixtures() -> list[int]:
    """The ids of due fixtures that no earlier one holds up."""
    ready = []
    for season in _busy_seasons():
        busy: set[int] = set()
        sides = queue(season).values_list("pk", "sides__team")[:SIDES_READ]
        for fixture_id, rows in groupby(sides, key=lambda row: row[0]):
            teams = {team for _, team in rows}
            if busy.isdisjoint(teams):
                ready.append(fixture_id)
            busy |= teams
    return ready


def first_for(season: Season, team_ids: Iterable[int]) -> int | None:
    """The id of the earliest queued fixture of any of the teams."""
    team_ids = list(team_ids)
    head = _head(team_ids, season.pk)
    if not head or head[0].due_at > timezone.now():
        return None
    # The queue's query is slow to compose, and of these it can leave out only two kinds.
    if head[0].round__settles or head[0].round__game in season.table_games:
        return queue(season).filter(sides__team__in=team_ids).values_list("pk", flat=True).first()
    return int(head[0].pk)


@composed_once
def _head(teams: Ids, season_id: int) -> QuerySet[Any]:
    waiting = Fixture.objects.filter(WAITING, round__season=season_id, round__open_play=False)
    theirs = waiting.filter(sides__team__in=teams).order_by(*QUEUE_ORDER)
    return theirs.values_list("pk", "due_at", "round__settles", "round__game", named=True)[:1]


@composed_once
def _sides(fixtures: Ids) -> QuerySet[Side]:
    sides = Side.objects.filter(fixture__in=fixtures).select_related("fixture__round__season")
    return sides.only("team", "fixture__round__season__table_games")


def next_after(fixture_id: int) -> list[int]:
    """What each side of a fixture plays next, if that is due. It may still wait for its other side."""
    firsts = (first_for(side.fixture.season, [side.team_id]) for side in _sides([fixture_id]))
    return sorted({first for first in firsts if first is not None})
