"""A revision's way to the organiser and back: sent, returned, withdrawn or approved."""

from dataclasses import asdict, replace
from typing import Any

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.ledger.causes import open_entry
from league.ledger.locks import lock_teams
from league.ledger.rebuilding import rebuilding
from league.models import Cause, Revision, Team, User
from league.notify.notices import tell_of_revision
from league.rosters.legality import make_exceptions
from league.rosters.revisions.applying import REASON, write_plan
from league.rosters.revisions.cards import Changes
from league.rosters.revisions.planning import Plan, make_plan
from league.words import worded


def pending_revision(team: Team) -> Revision | None:
    return Revision.objects.pending().filter(team=team).first()


def plan_of(revision: Revision, team: Team) -> Plan:
    return make_plan(team, Changes(**revision.changes))


def why_not_revise(team: Team) -> str:
    if not team.approved:
        return f"{team} has not been approved yet."
    if not team.knights.exists():
        return (
            f"{team} has no roster yet. Enter a {worded('team')} of the same name, "
            "and that becomes its roster."
        )
    return ""


@transaction.atomic
def send_revision(
    *, team: Team, changes: Changes, by: User, note: str = "", file: dict[str, Any] | None = None
) -> Revision:
    """It takes the place of any that is pending. `file` is what the file said, if it came from one."""
    (team,) = lock_teams([team.pk])
    if reason := why_not_revise(team):
        raise LeagueError(reason)
    changes = replace(changes, from_file=bool(file), last_number=team.knights.count())
    plan = make_plan(team, changes)
    if plan.obstacles:
        raise LeagueError(" ".join(plan.obstacles))
    if not plan.lines:
        raise LeagueError(" ".join(["This changes nothing.", *plan.misfits]))
    Revision.objects.pending().filter(team=team).update(status=Revision.Status.WITHDRAWN)
    audit.note(f"Submitted changes to {team}. {plan.in_words}", by=by, why=note, team=team)
    return Revision.objects.create(team=team, changes=asdict(changes), file=file or {}, note=note, by=by)


def _still_pending(revision: Revision) -> Revision:
    """The team is locked."""
    if found := Revision.objects.pending().filter(pk=revision.pk).first():
        return found
    raise LeagueError("These changes have been settled or replaced since you opened them.")


@transaction.atomic
def return_revision(*, revision: Revision, reason: str, by: User) -> None:
    (team,) = lock_teams([revision.team_id])
    revision = _still_pending(revision)
    if not reason.strip():
        raise LeagueError("Tell the coach why the changes are returned.")
    revision.status, revision.returned_because = Revision.Status.RETURNED, reason
    revision.save()
    audit.note(f"Returned the changes to {team}", by=by, why=reason, team=team)
    tell_of_revision(revision, "returned", reason)


@transaction.atomic
def withdraw_revision(*, revision: Revision, by: User) -> None:
    (team,) = lock_teams([revision.team_id])
    revision = _still_pending(revision)
    revision.status = Revision.Status.WITHDRAWN
    revision.save()
    audit.note(f"Withdrew the changes to {team}", by=by, team=team)


def approve_revision(
    *, revision: Revision, by: User, seen: str | None = None, regardless: bool = False
) -> Cause:
    """Apply it to the team as it is now. `seen` is the stamp of the plan that the organiser read.

    A file waits for an outstanding game, since only then can what the two share be counted once.
    `regardless` says that the file does not show that game.
    """
    with rebuilding(revision.team_id) as (team,):
        revision = _still_pending(revision)
        plan = plan_of(revision, team)
        if seen not in (None, plan.stamp):
            raise LeagueError(f"{team} has changed since you opened this page. Read it again.")
        if plan.obstacles:
            raise LeagueError(" ".join(plan.obstacles))
        if plan.outstanding and not regardless:
            raise LeagueError(
                f"{plan.outstanding} Approve this afterwards, or tick that the file shows no such game."
            )
        if not plan.lines:
            raise LeagueError(worded("None of these changes fits the team any longer. Return them."))
        left_out = " ".join([" Left out:", *plan.misfits]) if plan.misfits else ""
        cause = open_entry(teams=[team], by=by, reason=REASON, what="")
        audit.note(
            f"Approved changes to {team}. {plan.in_words}{left_out}", by=by, why=revision.note, cause=cause
        )
        make_exceptions(team, plan.problems, by)
        write_plan(cause=cause, team=team, plan=plan)
        revision.status, revision.cause = Revision.Status.APPROVED, cause
        revision.save()
        tell_of_revision(revision, "approved", left_out.strip())
        return cause
