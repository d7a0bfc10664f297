"""Fixtures for a team that joins a round robin after its draw. Other formats take it in by themselves."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from league.audit import note
from league.models import Entry, Restart, Season, Team
from league.models.seasons import touch_seasons
from matches.models import Bye, Format, Round, Seed, Side, Stage
from matches.schedule.draws import imported_meetings
from matches.schedule.rounds import create_fixtures, deadline_after, lock_season, seat, unplayed
from rules.engine.commentary import counted


def joiners() -> QuerySet[Entry]:
    """The entries that are not in the draw of their season's running round robin."""
    seeds = Seed.objects.filter(
        stage__season=OuterRef("season"), stage__state=Stage.State.RUNNING, stage__format=Format.ROUND_ROBIN
    )
    running = Stage.objects.filter(state=Stage.State.RUNNING, format=Format.ROUND_ROBIN)
    entries = Entry.objects.filter(season__in=running.values("season"), left=False)
    # A team that has started again takes the old one's fixtures instead.
    entries = entries.exclude(team__in=Restart.objects.approved().values("new"))
    return entries.filter(Exists(seeds), ~Exists(seeds.filter(team=OuterRef("team"))))


@transaction.atomic
def take_in_joiners(*, season: Season) -> int:
    """Give each its fixtures, and return how many teams that was. Repeating it is harmless."""
    teams = lock_season(season)
    waiting = set(joiners().filter(season=season).values_list("team", flat=True))
    new = [team for team in teams if team.pk in waiting]
    for team in new:
        stage = season.stages.get(state=Stage.State.RUNNING)
        seeds = list(stage.seeds.select_related("team"))
        added = _catch_up(stage, team, [seed.team for seed in seeds if seed.team in teams])
        Seed.objects.create(stage=stage, team=team, number=stage.seeds.aggregate(n=Max("number"))["n"] + 1)
        what = f"{team} joined the round robin, and was given {counted(added, 'fixture')}."
        note(what, by=None, season_id=season.pk, team=team)
    if new:
        touch_seasons([season.pk])
    return len(new)


def _catch_up(stage: Stage, team: Team, opponents: Sequence[Team]) -> int:
    """It meets each opponent where that one has a bye, and the rest spread over the rounds to come."""
    now = timezone.now()
    added = 0
    events = unplayed(stage.season).filter(round__stage=stage, round__event=True).not_begun()
    for event in events.filter(due_at__gt=now).exclude(sides__team=team):
        if event.sides.count() < event.round.rules.most_sides(event.round.options):
            seat(event, team)
            added += 1
    paired = list(stage.rounds.filter(event=False))
    if not paired:
        return added
    rounds = [round for round in paired if round.starts_at > now and not round.closed] or paired[-1:]
    heirs = stage.season.restarts.heirs()
    line = [team.pk, *(old for old, new in heirs.items() if new == team.pk)]
    own = Side.objects.filter(fixture__round__in=paired, team__in=line)
    load = Counter(own.values_list("fixture__round", flat=True))
    sides_met = Side.objects.filter(fixture__in=own.values("fixture")).values_list("team", flat=True)
    met = Counter(heirs.get(other, other) for other in sides_met)
    met.update(
        other.pk for pair in imported_meetings(stage, [team, *opponents]) if team in pair for other in pair
    )
    resting = set(Bye.objects.filter(round__in=rounds).values_list("round", "team"))
    owed = [
        (other, (team, other) if (at + leg) % 2 else (other, team))
        for leg in range(1 + stage.double)
        for at, other in enumerate(opponents)
        if met[other.pk] <= leg
    ]
    chosen: dict[int, Round] = {}
    for at, (other, _) in enumerate(owed):
        if free := next((r for r in rounds if (r.pk, other.pk) in resting and not load[r.pk]), None):
            chosen[at] = free
            load[free.pk] += 1
    for at, (_, sides) in enumerate(owed):
        if (round := chosen.get(at)) is None:
            round = min(rounds, key=lambda each: load[each.pk])
            load[round.pk] += 1
        create_fixtures(round, [sides], due_at=round.starts_at, deadline=_deadline(stage, round, now))
        round.byes.filter(team__in=sides).delete()
    return added + len(owed)


def _deadline(stage: Stage, round: Round, now: datetime) -> datetime | None:
    if round.starts_at > now:
        return round.deadline
    return deadline_after(round.starts_at, stage.days_to_play, stage.season)
