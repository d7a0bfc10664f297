"""A team that leaves in mid-season, and one that comes back. What it has played stays as it was."""

from django.db import transaction
from django.utils import timezone

from league.audit import note
from league.errors import LeagueError
from league.ledger.locks import publish_changes
from league.models import Entry, Season, Team, User
from league.models.seasons import OnLeaving
from league.rosters.handover import check_not_replaced
from matches.models import Bye, Fixture, FixtureStatus, Format, Seed, Stage, Withdrawal
from matches.results.conquests import leave_map, return_to_map
from matches.results.voiding import void_result
from matches.schedule.rounds import alter, call_off, check_not_live, lock_season, seat, unplayed
from matches.schedule.stages import rounds_drawn_from
from matches.schedule.walkovers import withdraw
from rules.engine.commentary import counted


def _entry(season: Season, team: Team) -> Entry:
    entry = season.entries.filter(team=team).first()
    if entry is None:
        raise LeagueError(f"{team} is not in {season}.")
    check_not_replaced(season, team)
    return entry


def strikes_out(season: Season) -> bool:
    """A table that is finished, or that has seeded play-offs, is never rewritten."""
    if season.on_leaving != OnLeaving.STRIKE or season.rounds.league().filter(playoff=True).exists():
        return False
    to_draw = season.stages.exclude(format__in=(Format.KNOCK_OUT, Format.TOURNEY)).filter(
        state=Stage.State.RUNNING
    )
    begun = season.stages.exclude(state=Stage.State.PLANNED).exists()
    return not begun or to_draw.exists() or unplayed(season).filter(round__in=season.rounds.league()).exists()


@transaction.atomic
def leave_season(*, season: Season, team: Team, by: User, reason: str) -> None:
    """By the season's policy, its unplayed fixtures are forfeited, or called off and its games struck out."""
    teams = lock_season(season)
    entry = _entry(season, team)
    if entry.left:
        raise LeagueError(f"{team} has left already.")
    own = unplayed(season).filter(sides__team=team)
    if reported := own.filter(reported=True).first():
        raise LeagueError(f"The report of {reported} is waiting for an answer. Settle that first.")
    check_not_live(own)
    entry.left, entry.struck = True, strikes_out(season)
    entry.save(update_fields=["left", "struck"])
    fixtures = list(own.filter(round__settles=None))
    for fixture in fixtures:
        withdraw(fixture, entry, by)
    call_off(own)
    leave_map(season, team, by)
    byes = team.byes.filter(round__season=season, round__playoff=False, round__starts_at__gt=timezone.now())
    Withdrawal.objects.bulk_create(Withdrawal(team=team, round_id=bye.round_id) for bye in byes)
    byes.delete()
    outcome = "Its games are struck out" if entry.struck else "Its results stand"
    what = f"{team} left the season. {outcome}, and it gave up {counted(len(fixtures), 'fixture')}."
    note(what, by=by, why=reason, season_id=season.pk, team=team)
    publish_changes(teams)


@transaction.atomic
def return_to_season(*, season: Season, team: Team, by: User, reason: str) -> None:
    """Undo its leaving. A fixture stays given up if its round was ended, or a later draw relied on it."""
    teams = lock_season(season)
    entry = _entry(season, team)
    if not entry.left:
        raise LeagueError(f"{team} has not left.")
    entry.left = entry.struck = False
    entry.save(update_fields=["left", "struck"])
    withdrawals = Withdrawal.objects.filter(team=team, round__season=season)
    restored = 0
    for each in withdrawals.filter(round__closed=False, taken_by=None).select_related(
        "fixture__round__season"
    ):
        if each.fixture is None:
            Bye.objects.get_or_create(round_id=each.round_id, team=team)
        elif not rounds_drawn_from(each.fixture) and _restore(each.fixture, each, by):
            restored += 1
    withdrawals.delete()
    return_to_map(season, team, by)
    # Without its seed it is taken for a joiner, and so meets the teams that came while it was away.
    seeds = Seed.objects.filter(
        stage__season=season, stage__format=Format.ROUND_ROBIN, stage__state=Stage.State.RUNNING
    )
    if seeds.exclude(team=team).exists():
        seeds.filter(team=team).delete()
    what = f"{team} came back, and has {counted(restored, 'fixture')} to play again."
    note(what, by=by, why=reason, season_id=season.pk, team=team)
    publish_changes([team, *teams])


def _restore(fixture: Fixture, withdrawal: Withdrawal, by: User) -> bool:
    row, team = Fixture.objects.filter(pk=fixture.pk), withdrawal.team
    if not fixture.sides.filter(team=team).exists():
        still_open = fixture.status == FixtureStatus.UNPLAYED and not fixture.reported and not fixture.live
        if still_open:
            seat(fixture, team)
        return still_open
    if fixture.changes != withdrawal.changes:
        return False
    deadline = fixture.deadline if fixture.deadline and fixture.deadline > timezone.now() else None
    if fixture.status != FixtureStatus.VOID:
        void_result(fixture=fixture, by=by, reason=f"{team} came back")
    alter(row, status=FixtureStatus.UNPLAYED, deadline=deadline)
    gone = fixture.season.entries.filter(left=True, team__sides__fixture=fixture).first()
    if gone:
        withdraw(row.get(), gone, by)
    return gone is None
