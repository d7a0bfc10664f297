"""Undoing the approval of a team that has not played. The season is left as if it had never joined."""

from itertools import groupby

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from league.audit import note
from league.errors import LeagueError
from league.ledger.rebuilding import rebuilding
from league.models import Cause, Change, Knight, Restart, RosterStatus, Team, User
from league.models.seasons import new_token, outdate_standings
from matches.locks import lock_sides
from matches.models import Bonus, Bye, Fixture, FixtureStatus, Result, Seed, Withdrawal
from matches.results.voiding import void_fixture
from matches.schedule.rounds import alter, lock_season
from matches.schedule.walkovers import withdraw


def why_not_unapprove(team: Team) -> str:
    """Walkovers do not count as play."""
    if not team.approved:
        return f"{team} is not approved."
    begun = Q(results__kind=FixtureStatus.PLAYED) | Q(reports__isnull=False) | Q(imported=True)
    history = (
        Fixture.objects.filter(begun | Q(round__playoff=True), sides__team=team),
        team.seats.all(),
        team.causes.exclude(kind__in=(Cause.Kind.FOUNDING, Cause.Kind.RESULT)),
        Cause.objects.filter(follows__teams=team),
        Bonus.objects.filter(entry__team=team),
        Restart.objects.filter(Q(old=team) | Q(new=team)),
        team.entries.filter(~Q(season=team.season_id) | Q(left=True) | Q(season__finished=True)),
    )
    if any(rows.exists() for rows in history):
        return f"{team} has a history now, so its approval cannot be undone. It can leave the season instead."
    return ""


@transaction.atomic
def undo_approval(*, team: Team, by: User, reason: str) -> None:
    """Its roster waits for approval again, and a leaver whose place it took gives up those fixtures again."""
    lock_season(team.season)
    team = Team.objects.select_related("season").get(pk=team.pk)
    if refusal := why_not_unapprove(team):
        raise LeagueError(refusal)
    _take_out_of_calendar(team, by, reason)
    with rebuilding(team.pk) as (team,):
        founding = list(team.causes.all())
        team.ledger.all().delete()
        Change.objects.filter(cause__in=founding).delete()
        Cause.objects.filter(pk__in=[cause.pk for cause in founding]).delete()
        team.revisions.all().delete()
        team.orders.all().delete()
        team.entries.all().delete()
        _one_row_a_group(team)
        team.slug = new_token()
        team.status = RosterStatus.SUBMITTED if team.coach_id else RosterStatus.DRAFT
        team.save(update_fields=["slug", "status"])
        note(f"Undid the approval of {team}", by=by, why=reason, team=team)
    outdate_standings([team.season_id])


def _take_out_of_calendar(team: Team, by: User, reason: str) -> None:
    own = Fixture.objects.filter(pk__in=list(team.sides.values_list("fixture", flat=True)))
    for fixture in own.filter(results__standing=True):
        void_fixture(fixture, lock_sides(fixture.pk), by, reason)
    alter(own)
    _delete(Result.objects.filter(scores__team=team))
    for slot in Withdrawal.objects.filter(taken_by=team).select_related("round__season"):
        row, round = own.filter(pk__in=[slot.fixture_id]), slot.round
        team.sides.filter(fixture__in=row).update(team=slot.team_id)
        alter(row, status=FixtureStatus.UNPLAYED, due_at=round.starts_at, deadline=round.deadline)
        Withdrawal.objects.filter(fixture__in=row).delete()
        withdraw(row.get(), team.season.entries.get(team=slot.team_id), by)
    crowds = own.annotate(size=Count("sides")).filter(size__gt=2)
    team.sides.filter(fixture__in=list(crowds)).delete()
    for fixture in own.filter(sides__team=team).select_related("round"):
        round, opponent = fixture.round, fixture.sides.exclude(team=team).get().team
        _delete(fixture.results.all())
        fixture.delete()
        staying = team.season.entries.filter(team=opponent, left=False).exists()
        if round.stage_id and staying and not round.fixtures.filter(sides__team=opponent).exists():
            Bye.objects.get_or_create(round=round, team=opponent)
    team.byes.all().delete()
    Seed.objects.filter(team=team).delete()


def _delete(walkovers: QuerySet[Result]) -> None:
    causes = list(walkovers.values_list("cause", flat=True))
    Result.objects.filter(cause__in=causes).delete()
    Cause.objects.filter(pk__in=causes).delete()


def _one_row_a_group(team: Team) -> None:
    """As the roster was submitted."""
    for _, models in groupby(
        list(team.knights.order_by("number")), lambda knight: (knight.group, knight.name)
    ):
        first, *rest = models
        Knight.objects.filter(pk__in=[knight.pk for knight in rest]).delete()
        Knight.objects.filter(pk=first.pk).update(number=None, group=0, count=1 + len(rest))
