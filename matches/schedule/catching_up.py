"""The calendar of a team that joins a round robin after its draw. It reads, and saves nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import chain, count, tee

from django.db.models import F
from django.utils import timezone

from league.models import Season, Team
from matches.models import Fixture, FixtureStatus, Round, Side, Stage, Withdrawal
from matches.schedule.draws import imported_meetings
from matches.schedule.pairing import shifted
from matches.schedule.rounds import deadline_after, playing, unplayed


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
    season, now = stage.season, timezone.now()
    events = unplayed(season).filter(round__stage=stage, round__event=True, due_at__gt=now).not_begun()
    plan = Joining(
        [
            event
            for event in events.exclude(sides__team=team).select_related("round")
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
    season, now = stage.season, timezone.now()
    sides = Side.objects.filter(
        fixture__round__season=season, fixture__status__in=(FixtureStatus.UNPLAYED, FixtureStatus.PLAYED)
    )
    busy = {(pk, _day(due_at, season)) for pk, due_at in sides.values_list("team", "fixture__due_at")}
    busy |= {(team.pk, _day(event.due_at, season)) for event in events}
    booked: dict[int, Booking] = {}

    def book(at: int, booking: Booking) -> None:
        booked[at] = booking
        busy.update((side.pk, _day(booking.due_at, season)) for side in (team, booking.game.opponent))

    for at, game in enumerate(games):
        if game.slot and (fixture := game.slot.fixture):
            round = game.slot.round
            deadline = fixture.deadline or round.deadline
            if deadline > now if deadline else _day(fixture.due_at, season) >= _day(now, season):
                book(at, Booking(game, round, fixture.due_at, deadline))
    to_come = [(round, round.starts_at) for round in rounds if round.starts_at > now and not round.closed]
    for dates in (iter(to_come), _dates(stage, rounds, now)):
        for at, game in enumerate(games):
            dates, tried = tee(dates)
            for round, due_at in () if at in booked else tried:
                day = _day(due_at, season)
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


def _day(moment: datetime, season: Season) -> date:
    return moment.astimezone(season.zone).date()
