"""A roster file submitted in one step, as a program sends it. The same file twice is refused."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction

from league.errors import ClashError, LeagueError
from league.ledger.locks import lock_teams
from league.models import Revision, Season, Team, User
from league.rosters.approval import submit_roster
from league.rosters.drafts import draft_from_file, fill_draft
from league.rosters.files import Reading
from league.rosters.revisions.merging import LEFT_OUT, RECRUIT, Comparison, Merged, note_agreement
from league.rosters.revisions.planning import Plan, make_plan
from league.rosters.revisions.sending import pending_revision, plan_of, send_revision, why_not_revise
from rules.engine.commentary import counted


@transaction.atomic
def enter_team(*, season: Season, name: str, reading: Reading, by: User) -> Team:
    # Locked, so that of two at once the second sees the first.
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    for team in season.teams.filter(coach=by):
        # An imported team has no knights, and waits for a roster of its name.
        if team.name.casefold() == name.casefold() and (not team.approved or team.knights.exists()):
            raise ClashError(f"You have entered {team} in {season} already. Its roster's id is {team.pk}.")
    team = draft_from_file(season=season, coach=by, name=name, reading=reading, by=by)
    submit_roster(team=team, by=by)
    return team


@transaction.atomic
def submit_again(*, team: Team, name: str, reading: Reading, by: User) -> None:
    """For a draft, or a roster that was returned."""
    for locked in lock_teams([team.pk]):
        if not locked.with_coach:
            state = "approved: send a revision instead" if locked.approved else "waiting for approval"
            raise ClashError(f"{locked} is {state}.")
    submit_roster(team=fill_draft(team=team, name=name, reading=reading, by=by), by=by)


@dataclass(frozen=True)
class Proposal:
    """What a file would change. `matches` says who each of its models is, and `new` that it was edited."""

    matches: Sequence[str]
    merged: Merged
    plan: Plan
    new: bool


def propose(
    team: Team, reading: Reading, matches: Sequence[str] | None, leaving: Collection[int] | None
) -> Proposal:
    """Without `matches` or `leaving`, it takes what the upload page would suggest."""
    if reason := why_not_revise(team):
        raise LeagueError(reason)
    comparison = Comparison(team, reading)
    matches = comparison.guess if matches is None else matches
    if len(matches) != len(comparison.cards):
        raise LeagueError(
            f"Give one match for each model. The file has {counted(len(comparison.cards), 'model')}."
        )
    if unknown := set(matches) - {RECRUIT, LEFT_OUT, *map(str, comparison.knights)}:
        raise LeagueError(f"{team} has no knight {min(unknown)}.")
    absent = {knight.number or 0: knight for knight in comparison.absent(matches)}
    if leaving is None:
        leaving = [number for number, knight in absent.items() if comparison.dropped(knight)]
    if staying := set(leaving) - set(absent):
        raise LeagueError(f"Knight {min(staying)} cannot leave: he is in the file, or is not with the team.")
    merged = comparison.merge(matches, leaving)
    return Proposal(matches, merged, make_plan(team, merged.changes), bool(comparison.edits))


@transaction.atomic
def revise_from_file(
    *,
    team: Team,
    reading: Reading,
    matches: Sequence[str] | None,
    leaving: Collection[int] | None,
    note: str,
    by: User,
) -> Proposal:
    """A revision is sent unless the plan has no lines."""
    (team,) = lock_teams([team.pk])
    proposal, pending = propose(team, reading, matches, leaving), pending_revision(team)
    merged = proposal.merged
    if not proposal.plan.lines:
        if proposal.new or (pending and pending.file):
            note_agreement(team=team, file=merged.file if proposal.new else None, by=by)
        return proposal
    told = (Revision.Status.WAITING, json.loads(json.dumps(merged.file)), note, proposal.plan.lines)
    if pending and told == (pending.status, pending.file, pending.note, plan_of(pending, team).lines):
        raise ClashError(f"These very changes to {team} are waiting for approval already.")
    send_revision(team=team, changes=merged.changes, file=merged.file, note=note, by=by)
    return proposal
