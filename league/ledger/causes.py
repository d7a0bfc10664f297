"""Opening and voiding causes."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db.models import Max, Min, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from league import audit
from league.errors import LeagueError
from league.ledger.totals import changing
from league.models import (
    Cause,
    LogLine,
    Team,
    User,
)

AFTER_EVERY_FIXTURE = 1_000_000


def next_position(teams: Iterable[Team]) -> int:
    """A position after all that has befallen any of the locked teams. It owes nothing to ids or clocks.

    It is even, which leaves the next number for what comes straight after a game.
    """
    rows = Team.objects.filter(pk__in=[team.pk for team in teams])
    position = max(rows.values_list("last_position", flat=True)) + 2
    rows.update(last_position=position)
    return position


def open_cause(
    *,
    kind: str,
    teams: Iterable[Team],
    season_id: int,
    round: int,
    slot: int,
    note: str,
    by: User | None = None,
    what: str | None = None,
    why: str = "",
    follows: Cause | None = None,
    position: int | None = None,
) -> Cause:
    """It happens now, unless it is given a `position` in the past.

    `what` and `why` are for the audit log. With an empty `what`, the caller writes the line.
    """
    teams = list(teams)
    cause = Cause.objects.create(
        kind=kind,
        season_id=season_id,
        round=round,
        slot=slot,
        position=next_position(teams) if position is None else position,
        note=note[:200],
        by=by,
        follows=follows,
    )
    Cause.teams.through.objects.bulk_create(Cause.teams.through(cause=cause, team=team) for team in teams)
    if what is None:
        what = f"{note}: {', '.join(team.name for team in teams)}"
    if what:
        audit.note(what, by=by, why=why, cause=cause)
    return cause


def mark_void(*, cause_id: int, by: User | None, reason: str, superseded: bool = False) -> None:
    """The caller holds the cause's teams locked, and refreshes them. Voiding twice changes nothing."""
    if Cause.objects.filter(pk=cause_id, void=False).update(
        void=True, superseded=superseded, voided_by=by, voided_at=timezone.now(), voided_because=reason[:200]
    ):
        cause = Cause.objects.get(pk=cause_id)
        done = LogLine.objects.filter(cause=cause).last()
        audit.note(f"Undone: {done or cause}", by=by, why=reason, cause=cause)


def latest_round(teams: Sequence[Team]) -> int:
    """The last round in which anything befell the teams, in the newest of their seasons."""
    season_id = max(team.season_id for team in teams)
    causes = Cause.objects.filter(teams__in=teams, season_id=season_id, void=False)
    return causes.aggregate(round=Max("round"))["round"] or 0


def played_since(team: Team, round: int) -> QuerySet[Cause]:
    """The causes of the later rounds' games that the team has played since its last game of that round."""
    kinds = (Cause.Kind.RESULT, Cause.Kind.STEP)
    games = team.causes.filter(season=team.season_id, void=False, kind__in=kinds)
    own = games.filter(round=round, kind=Cause.Kind.RESULT).aggregate(last=Max("position", default=0))
    return games.filter(round__gt=round, position__gt=own["last"])


def open_entry(
    *, teams: Sequence[Team], by: User | None, reason: str, what: str, round: int | None = None
) -> Cause:
    """A cause for what a person enters. It happens now, or else in that round of the first team's."""
    for team in teams:
        if not team.approved:
            raise LeagueError(f"{team} has not been approved yet.")
    position = None
    if round is None:
        round = latest_round(teams)
    elif following := played_since(teams[0], round).aggregate(first=Min("position"))["first"]:
        position = following - 1
    return open_cause(
        kind=Cause.Kind.ENTRY,
        teams=teams,
        season_id=max(team.season_id for team in teams),
        round=round,
        slot=AFTER_EVERY_FIXTURE,
        position=position,
        note=reason,
        by=by,
        what=what,
        why="" if reason == what else reason,
    )


def rework_after(cause: Cause, teams: Sequence[Team], *, by: User, reason: str) -> None:
    """Let the locked teams' later games follow what was written or voided under the cause."""
    import_string(settings.REWORK)(teams, since=cause.position, by=by, reason=reason)


def undo_entry(*, cause: Cause, by: User, reason: str) -> None:
    if cause.kind != Cause.Kind.ENTRY:
        raise LeagueError("This is part of a game, and cannot be undone by itself. Amend or void its result.")
    with changing(*cause.teams.values_list("pk", flat=True)) as teams:
        mark_void(cause_id=cause.pk, by=by, reason=reason)
        rework_after(cause, teams, by=by, reason=reason)
