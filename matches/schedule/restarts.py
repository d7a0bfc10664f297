"""Putting a team that has started again in the old one's place. What the old one played stays its own."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.audit import note
from league.ledger.locks import publish_changes
from league.models import Restart
from matches.models import Fixture, FixtureStatus, Seed, Side, Stage
from matches.results.conquests import leave_map
from matches.schedule.rounds import alter, call_off, lock_season, unplayed
from rules.engine.commentary import counted


def _to_play() -> QuerySet[Side]:
    """A game that is reported or live was the old team's, and a settlement match is about its own feud."""
    return Side.objects.filter(
        fixture__status=FixtureStatus.UNPLAYED,
        fixture__reported=False,
        fixture__live=False,
        fixture__round__open_play=False,
        fixture__round__settles=None,
    )


def restarts_to_finish() -> QuerySet[Restart]:
    """Those just approved, and those whose old team has a fixture again because a result was voided."""
    again = _to_play().filter(team=OuterRef("old"), fixture__round__season=OuterRef("season"))
    voided = Q(Exists(again), done=True, season__finished=False)
    return Restart.objects.filter(Q(pk__in=Restart.objects.approved()) | voided).select_related("season")


@transaction.atomic
def finish_restart(*, restart: Restart) -> bool:
    """Tell whether this call did anything. Repeating it is harmless."""
    season = restart.season
    teams = lock_season(season)
    if not (fresh := restarts_to_finish().select_related("old", "new").filter(pk=restart.pk).first()):
        return False
    old, new = fresh.old, fresh.new
    # A draw made by hand since the approval has both teams in it, and the new one must not play twice.
    rounds = season.rounds.filter(Q(fixtures__sides__team=new) | Q(byes__team=new))
    drawn = set() if fresh.done else set(rounds.values_list("pk", flat=True))
    taken = 0
    for side in _to_play().filter(team=old, fixture__round__season=season).select_related("fixture"):
        row = Fixture.objects.filter(pk=side.fixture_id)
        alter(row)
        if side.fixture.round_id not in drawn and not row.filter(sides__team=new).exists():
            taken += Side.objects.filter(pk=side.pk).update(team=new)
        elif side.fixture.sides.count() > 2:
            side.delete()
        else:
            call_off(row)
    what = f"{new} took {counted(taken, 'unplayed fixture')} of {old}"
    if not fresh.done:
        _take_place(fresh)
        what += f", and its place, {'with' if fresh.keeps_points else 'without'} its points"
    note(what, by=fresh.by, season_id=season.pk, teams=[old, new])
    publish_changes([old, *teams])
    return True


def _take_place(restart: Restart) -> None:
    season, old, new = restart.season, restart.old, restart.new
    call_off(unplayed(season).filter(sides__team=old).exclude(round__settles=None))
    byes = old.byes.filter(round__season=season, round__starts_at__gt=timezone.now())
    byes.exclude(round__byes__team=new).exclude(round__fixtures__sides__team=new).update(team=new)
    byes.delete()
    seeds = Seed.objects.filter(stage__season=season, stage__state=Stage.State.RUNNING)
    if not seeds.filter(team=new).exists():
        seeds.filter(team=old).update(team=new)
    season.entries.filter(team=old).update(left=True)
    season.entries.filter(team=new).update(faction=season.entries.get(team=old).faction)
    leave_map(season, old, restart.by, heir=new if restart.keeps_points else None)
    restart.done = True
    restart.save(update_fields=["done"])
