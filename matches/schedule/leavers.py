"""A team that leaves in mid-season, and one that comes back. What it has played stays as it was."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from league.audit import note
from league.errors import LeagueError
from league.models import Cause, Entry, Season, Team, User
from league.models.seasons import OnLeaving
from league.present import touch_tables
from league.stewardship import check_not_replaced
from matches.models import Bye, Fixture, FixtureStatus, Format, Seed, Stage, Withdrawal
from matches.results import lock_sides, void_result, walkover, write_result
from matches.schedule.rounds import alter, call_off, check_not_live, lock_season, seat, unplayed
from matches.schedule.stages import rounds_drawn_from
from rules.engine.commentary import counted


def _entry(season: Season, team: Team) -> Entry:
    entry = season.entries.filter(team=team).first()
    if entry is None:
        raise LeagueError(f"{team} is not in {season}.")
    check_not_replaced(season, team)
    return entry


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
    entry.left, entry.struck = True, season.on_leaving == OnLeaving.STRIKE
    entry.save(update_fields=["left", "struck"])
    fixtures = list(own.filter(round__settles=None))
    for fixture in fixtures:
        _withdraw(fixture, entry, by)
    call_off(own)
    byes = team.byes.filter(round__season=season, round__playoff=False, round__starts_at__gt=timezone.now())
    Withdrawal.objects.bulk_create(Withdrawal(team=team, round_id=bye.round_id) for bye in byes)
    byes.delete()
    outcome = "Its games are struck out" if entry.struck else "Its results stand"
    what = f"{team} left the season. {outcome}, and it gave up {counted(len(fixtures), 'fixture')}."
    note(what, by=by, why=reason, season_id=season.pk, team=team)
    touch_tables(teams)


def _withdraw(fixture: Fixture, entry: Entry, by: User) -> None:
    row = Fixture.objects.filter(pk=fixture.pk)
    sides = lock_sides(fixture.pk)
    if len(sides) > 2:
        alter(row)
        fixture.sides.filter(team=entry.team_id).delete()
    elif entry.struck and not fixture.round.playoff:
        call_off(row)
    else:
        present = Cause.objects.filter(season=entry.season_id, void=False).aggregate(
            n=Max("round", default=0)
        )
        showings = walkover(sides, [side.pk for side in sides if side.pk != entry.team_id])
        result = write_result(
            fixture=fixture, showings=showings, options=fixture.round.options, simulated=False, by=by
        )
        # The latest cause tells which round a season is in, and a forfeit in advance must not move that on.
        Cause.objects.filter(pk=result.cause_id, round__gt=present["n"]).update(round=present["n"])
    Withdrawal.objects.create(
        team_id=entry.team_id, round=fixture.round, fixture=fixture, changes=row.get().changes
    )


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
    for each in withdrawals.filter(round__closed=False).select_related("fixture__round__season"):
        if each.fixture is None:
            Bye.objects.get_or_create(round_id=each.round_id, team=team)
        elif not rounds_drawn_from(each.fixture):
            restored += _restore(each.fixture, each, by)
    withdrawals.delete()
    # Without its seed it is taken for a joiner, and so meets the teams that came while it was away.
    seeds = Seed.objects.filter(
        stage__season=season, stage__format=Format.ROUND_ROBIN, stage__state=Stage.State.RUNNING
    )
    if seeds.exclude(team=team).exists():
        seeds.filter(team=team).delete()
    what = f"{team} came back, and has {counted(restored, 'fixture')} to play again."
    note(what, by=by, why=reason, season_id=season.pk, team=team)
    touch_tables([team, *teams])


def _restore(fixture: Fixture, withdrawal: Withdrawal, by: User) -> bool:
    row, team = Fixture.objects.filter(pk=fixture.pk), withdrawal.team
    if not fixture.sides.filter(team=team).exists():
        if (
            still_open := fixture.status == FixtureStatus.UNPLAYED
            and not fixture.reported
            and not fixture.live
        ):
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
        _withdraw(row.get(), gone, by)
    return gone is None
