"""Fixtures for a team that joins a round robin after its draw. Other formats take it in by themselves."""

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet

from league.audit import note
from league.ledger.totals import publish_changes
from league.models import Entry, Restart, Season, Team
from matches.locks import lock_sides
from matches.models import Bye, Fixture, FixtureStatus, Format, Seed, Stage, Withdrawal
from matches.results.voiding import void_fixture
from matches.schedule.catching_up import Booking, Joining, plan_joining
from matches.schedule.rounds import alter, create_fixtures, for_table, lock_season, seat
from matches.schedule.walkovers import withdraw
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
