"""Fixtures for a team that joins a round robin after its draw. Other formats take it in by themselves."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import chain, count, tee

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, QuerySet
from django.utils import timezone
from django.utils.timezone import localdate

from league.audit import note
from league.ledger.locks import publish_changes
from league.models import Entry, Restart, Season, Team
from matches.locks import lock_sides
from matches.models import Bye, Fixture, FixtureStatus, Format, Round, Seed, Side, Stage, Withdrawal
from matches.results.voiding import void_fixture
from matches.schedule.draws import imported_meetings
from matches.schedule.pairing import shifted
from matches.schedule.rounds import (
    alter,
    create_fixtures,
    deadline_after,
    for_table,
    lock_season,
    playing,
    seat,
    unplayed,
)
from matches.schedule.walkovers import withdraw
from rules.engine.commentary import counted


@dataclass(frozen=True)
class Game:
    """`slot` is the leaver's fixture that it takes, if it takes one."""

    opponent: Team
    named_first: bool
    slot: Withdrawal | None = None


@dataclass(frozen=True)
class Booking:
    game: Game
    round: Round
    due_at: datetime
    deadline: datetime | None


@dataclass
class Joining:
    """It takes the place of `leaver`. Each of `walkovers` is another leaver, whom the rest have all met."""

    events: list[Fixture]
    leaver: Team | None = None
    bookings: list[Booking] = field(default_factory=list)
    walkovers: list[Team] = field(default_factory=list)


def plan_joining(stage: Stage, team: Team) -> Joining:
    """The calendar that it would get. Nothing is saved."""
    season, now = stage.season, timezone.now()
    events = unplayed(season).filter(round__stage=stage, round__event=True, due_at__gt=now).not_begun()
    events = events.exclude(round__in=events.filter(sides__team=team).values("round"))
    # Of an event's heats, it joins the smallest.
    heats = sorted(events.select_related("round"), key=lambda heat: -heat.sides.count())
    plan = Joining(
        [
            event
            for event in {heat.round_id: heat for heat in heats}.values()
            if event.sides.count() < event.round.rules.most_sides(event.round.options)
        ]
    )
    rounds = list(stage.rounds.filter(event=False))
    if not rounds:
        return plan
    seeded = [seed.team for seed in stage.seeds.exclude(team=team).select_related("team")]
    present = set(playing(season))
    opponents = [other for other in seeded if other in present]
    met = _met(stage, team, opponents)
    replaced = set(
        Withdrawal.objects.filter(round__stage=stage).exclude(taken_by=None).values_list("team", flat=True)
    )
    slots = [] if met else _empty_slots(stage, opponents, replaced)
    if slots and slots[0].slot:
        plan.leaver = slots[0].slot.team
    met.update(game.opponent.pk for game in slots)
    legs = range(2 if stage.double else 1)
    owed = [
        Game(other, named_first=bool((at + leg) % 2))
        for leg in legs
        for at, other in enumerate(opponents)
        if met[other.pk] <= leg
    ]
    plan.bookings = _book(stage, rounds, team, slots + owed, plan.events)
    gone = season.entries.filter(left=True, struck=False, team__in=seeded).select_related("team")
    plan.walkovers = [
        entry.team
        for entry in gone.exclude(team__in=[*replaced, *season.restarts.heirs()]).order_by("id")
        for leg in legs
        if entry.team != plan.leaver and met[entry.team_id] <= leg
    ]
    return plan


def _met(stage: Stage, team: Team, opponents: Sequence[Team]) -> Counter[int]:
    """By team id, the fixtures that it has with each already, as one that comes back does."""
    heirs = stage.season.restarts.heirs()
    line = [team.pk, *(old for old, new in heirs.items() if new == team.pk)]
    own = Side.objects.filter(fixture__round__stage=stage, fixture__round__event=False, team__in=line)
    sides = Side.objects.filter(fixture__in=own.values("fixture")).values_list("team", flat=True)
    met = Counter(heirs.get(other, other) for other in sides)
    met.update(
        other.pk for pair in imported_meetings(stage, [team, *opponents]) if team in pair for other in pair
    )
    return met


def _empty_slots(stage: Stage, opponents: Sequence[Team], replaced: set[int]) -> list[Game]:
    """Those of the leaver that gave up most."""
    given_up = Withdrawal.objects.filter(
        round__stage=stage,
        round__event=False,
        round__closed=False,
        fixture__changes=F("changes"),
        fixture__sides__team=F("team"),
    ).exclude(team__in=replaced)
    slots = defaultdict(list)
    for slot in given_up.select_related("team", "round", "fixture").prefetch_related("fixture__sides__team"):
        sides = [side.team for side in slot.fixture.sides.all()] if slot.fixture else []
        for other in set(sides).intersection(opponents):
            slots[slot.team].append(Game(other, named_first=sides[0] != other, slot=slot))
    return max(slots.values(), key=len, default=[])


def _book(
    stage: Stage, rounds: Sequence[Round], team: Team, games: Sequence[Game], events: Sequence[Fixture]
) -> list[Booking]:
    """Nobody plays twice in a day. A game has its slot's time, or else a round's, or else the first free."""
    season, zone, now = stage.season, stage.season.zone, timezone.now()
    sides = Side.objects.filter(
        fixture__round__season=season, fixture__status__in=(FixtureStatus.UNPLAYED, FixtureStatus.PLAYED)
    )
    busy = {(pk, localdate(due_at, zone)) for pk, due_at in sides.values_list("team", "fixture__due_at")}
    busy |= {(team.pk, localdate(event.due_at, zone)) for event in events}
    booked: dict[int, Booking] = {}

    def book(at: int, booking: Booking) -> None:
        booked[at] = booking
        busy.update((side.pk, localdate(booking.due_at, zone)) for side in (team, booking.game.opponent))

    for at, game in enumerate(games):
        if game.slot and (fixture := game.slot.fixture):
            round = game.slot.round
            deadline = fixture.deadline or round.deadline
            if deadline > now if deadline else localdate(fixture.due_at, zone) >= localdate(now, zone):
                book(at, Booking(game, round, fixture.due_at, deadline))
    to_come = [(round, round.starts_at) for round in rounds if round.starts_at > now and not round.closed]
    for dates in (iter(to_come), _dates(stage, rounds, now)):
        for at, game in enumerate(games):
            dates, tried = tee(dates)
            for round, due_at in () if at in booked else tried:
                day = localdate(due_at, zone)
                if (team.pk, day) not in busy and (game.opponent.pk, day) not in busy:
                    booking = Booking(game, game.slot.round if game.slot else round, due_at, round.deadline)
                    if due_at != round.starts_at:
                        booking = replace(
                            booking, deadline=deadline_after(due_at, stage.days_to_play, season)
                        )
                    book(at, booking)
                    break
    return sorted(booked.values(), key=lambda booking: booking.due_at)


def _dates(stage: Stage, rounds: Sequence[Round], now: datetime) -> Iterator[tuple[Round, datetime]]:
    """Each round's time and the day half-way to the next, and so on after the last round."""
    zone, gap, last = stage.season.zone, max(1, stage.every_days), rounds[-1]
    drawn = ((round, round.starts_at) for round in rounds if not round.closed)
    later = ((last, shifted(last.starts_at, timedelta(days=gap * number), zone)) for number in count(1))
    for round, starts_at in chain(drawn, later):
        for moment in (starts_at, shifted(starts_at, timedelta(days=gap // 2), zone)):
            if moment > now:
                yield round, moment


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
        plan = plan_joining(stage, team)
        _catch_up(stage, team, plan)
        Seed.objects.create(stage=stage, team=team, number=stage.seeds.aggregate(n=Max("number"))["n"] + 1)
        place = f" in place of {plan.leaver}" if plan.leaver else ""
        added = counted(len(plan.events) + len(plan.bookings), "fixture")
        note(f"{team} joined the round robin{place}, and was given {added}.", by=None, team=team)
    if new:
        publish_changes(teams)
    return len(new)


def _catch_up(stage: Stage, team: Team, plan: Joining) -> None:
    for event in plan.events:
        seat(event, team)
    for bye in Withdrawal.objects.filter(team=plan.leaver, round__stage=stage, fixture=None):
        Bye.objects.create(round_id=bye.round_id, team=team)
    for booking in plan.bookings:
        game, round = booking.game, booking.round
        sides = (team, game.opponent) if game.named_first else (game.opponent, team)
        if game.slot and game.slot.fixture:
            _take_slot(game.slot, game.slot.fixture, team, booking)
        else:
            create_fixtures(round, [sides], due_at=booking.due_at, deadline=booking.deadline)
        round.byes.filter(team__in=sides).delete()
    for leaver in plan.walkovers:
        first = stage.rounds.filter(event=False)[0]
        (fixture,) = create_fixtures(first, [(team, leaver)], due_at=first.starts_at, deadline=None)
        withdraw(fixture, stage.season.entries.get(team=leaver), None)


def _take_slot(slot: Withdrawal, fixture: Fixture, team: Team, booking: Booking) -> None:
    if fixture.status != FixtureStatus.VOID:
        void_fixture(fixture, lock_sides(fixture.pk), None, f"{team} took the place of {slot.team}")
    fixture.sides.filter(team=slot.team).update(team=team)
    deadline = booking.deadline if for_table(slot.round, (team, booking.game.opponent)) else None
    row = Fixture.objects.filter(pk=fixture.pk)
    alter(row, status=FixtureStatus.UNPLAYED, due_at=booking.due_at, deadline=deadline)
    slot.taken_by = team
    slot.save(update_fields=["taken_by"])
