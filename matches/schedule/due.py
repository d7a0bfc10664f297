"""Which fixtures a worker may play now.

A team's simulated fixtures are played in order, so the outcome is the same with any number of
workers. So are all the battles on one map, since any two may be for one territory.
Parked and live fixtures, and those for the table, are not in that queue, and hold up nobody.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from math import ceil
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.models import Season
from matches.models import Fixture, FixtureStatus, Side
from matches.models.fixtures import FixtureQuerySet
from rules.registry import GAMES

QUEUE_ORDER = ("due_at", "round__number", "round__key", "slot")
# A sweep reads only the head of each queue, and so costs the same however long the backlog.
SIDES_READ = 256
WAITING = Q(status=FixtureStatus.UNPLAYED, imported=False, parked=False, reported=False, live=False)
# Past this many in a season's queue, fixtures are read and committed several at a time.
BACKLOG, BATCH = 32, 12
# Stands among a battle's teams for the map, which its season's battles share. No team has this id.
MAP = 0


def _due(by: datetime | None) -> FixtureQuerySet:
    """With any settlement matches that have lapsed. Finding those costs more than all the rest."""
    return Fixture.objects.filter(WAITING, due_at__lte=by or timezone.now(), round__open_play=False)


def _current(fixtures: FixtureQuerySet) -> FixtureQuerySet:
    return fixtures.current() if fixtures.filter(round__settles__isnull=False).exists() else fixtures


def _simulated(season: Season, by: datetime | None = None) -> FixtureQuerySet:
    fixtures = _due(by).filter(round__season=season)
    if season.table_games:
        coached = Exists(Side.objects.filter(fixture=OuterRef("pk"), team__npc=False))
        fixtures = fixtures.exclude(Q(round__game__in=season.table_games, left_to_dice=False) & Q(coached))
    return fixtures.order_by(*QUEUE_ORDER)


def queue(season: Season, by: datetime | None = None) -> FixtureQuerySet:
    """The season's simulated fixtures that are due, now or by the time given."""
    return _current(_simulated(season, by))


def _busy_seasons(by: datetime | None = None) -> QuerySet[Season]:
    return Season.objects.filter(pk__in=_current(_due(by)).values("round__season")).order_by("pk")


def count_due(by: datetime | None = None) -> int:
    return sum(queue(season, by).count() for season in _busy_seasons(by))


class Queued(NamedTuple):
    fixture: int
    failures: int
    teams: set[int]


def _queued(season: Season) -> list[Queued]:
    columns = ("pk", "failures", "round__game", "sides__team", "round__settles")
    sides = list(_simulated(season).values_list(*columns)[:SIDES_READ])
    if any(settles for *_, settles in sides):
        sides = list(queue(season).values_list(*columns)[:SIDES_READ])
    queued = []
    for (pk, failures, game), rows in groupby(sides, key=lambda row: row[:3]):
        shared = {MAP} if season.has_map and GAMES[game].post_battle else set()
        queued.append(Queued(pk, failures, shared | {row[3] for row in rows}))
    # The last may have more sides than were read.
    return queued[:-1] if len(sides) == SIDES_READ else queued


def _first_in_line(queued: Iterable[Queued]) -> Iterator[Queued]:
    busy: set[int] = set()
    for each in queued:
        if busy.isdisjoint(each.teams):
            yield each
        busy |= each.teams


def ready_in(season: Season) -> set[int]:
    """The ids of its due fixtures that no earlier one holds up. No two share a team."""
    return {each.fixture for each in _first_in_line(_queued(season))}


def ready_batches(after: Sequence[int] = (), most: int = BATCH) -> list[list[int]]:
    """The ids of all ready fixtures, or of those that waited for some of one season, a list for each task.

    One that has failed goes alone, so that it is the only one to be blamed if it fails again. So does
    a battle on a map: its result may rework a territory's former holders, whose own games must be whole.
    """
    freed = {MAP, *Side.objects.filter(fixture__in=after).values_list("team", flat=True)}
    batches: list[list[int]] = []
    for season in Season.objects.filter(rounds__fixtures=after[0]) if after else _busy_seasons():
        queued = _queued(season)
        together = []
        for each in _first_in_line(queued):
            if after and freed.isdisjoint(each.teams):
                continue
            if each.failures or MAP in each.teams or len(queued) <= BACKLOG:
                batches.append([each.fixture])
            else:
                together.append(each.fixture)
        # Of even sizes, since a remnant of one or two costs nearly as much to read and commit as the rest.
        count, parts = len(together), ceil(len(together) / most)
        batches += [together[count * at // parts : count * (at + 1) // parts] for at in range(parts)]
    return batches
