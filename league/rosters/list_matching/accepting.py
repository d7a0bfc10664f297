"""Matching a team to a list, as one entry that an organiser can undo."""

from league import audit
from league.errors import LeagueError
from league.ledger.amendments import hold_fixed_xp
from league.ledger.causes import open_entry
from league.ledger.rebuilding import rebuilding
from league.models import Amendment, Cause, Team, User
from league.models.users import is_organiser
from league.rosters.list_matching.planning import Types, plan_matching
from league.rosters.revisions.applying import write_plan
from league.rosters.revisions.sending import pending_revision, why_not_revise
from rules.catalogue.entries import Warband
from rules.catalogue.lists import WarbandList

UNSEEN = (
    "Nothing was saved, since the changes are not those that the page showed. Read them, and accept again."
)


def why_not_match(team: Team, user: User) -> str:
    if reason := why_not_revise(team):
        return reason
    if team.warband:
        return f"{team} has a list already."
    if team.season.finished:
        return f"{team.season} has ended. Match {team} once it has gone on to another season."
    if is_organiser(user):
        return ""
    if team.coach_id != user.pk:
        return f"Only its coach or an organiser can match {team}."
    if team.amendments.filter(now__has_key="warband").exists():
        return f"The match of {team} was undone, so only an organiser can match it again."
    return ""


def check_may_match(team: Team, user: User) -> None:
    if reason := why_not_match(team, user):
        raise LeagueError(reason)
    if pending_revision(team):
        # They were made from a roster without the list, and could hand back what it takes away.
        raise LeagueError(f"Changes to {team} are pending. Have them approved, or withdraw them, first.")


def lists_for(team: Team, user: User) -> list[Warband]:
    """An organiser may make an exception, so the lists that the season does not allow come last."""
    catalogue = team.season.catalogue
    allowed = catalogue.allowed()
    others = [each for each in catalogue.warbands() if not catalogue.house_rules.allows(each)]
    return allowed + others if is_organiser(user) else allowed


def list_named(key: str, team: Team, user: User) -> WarbandList:
    army = team.season.catalogue.find(key)
    if army is None:
        raise LeagueError("There is no such list. Choose another.")
    if not army.house_rules.allows(army.warband) and not is_organiser(user):
        raise LeagueError(f"{team.season} does not allow {army.warband.name}.")
    return army


def match_to_list(*, team: Team, warband: str, types: Types, by: User, seen: str | None = None) -> Cause:
    """`seen` is the stamp of the plan that was read. The rules that it breaks become no exceptions."""
    with rebuilding(team.pk) as (team,):
        check_may_match(team, by)
        army = list_named(warband, team, by)
        matching = plan_matching(team, army, types)
        plan = matching.plan
        if seen not in (None, plan.stamp):
            raise LeagueError(UNSEEN)
        cause = open_entry(teams=[team], by=by, reason=f"Matched to the {army.warband.name} list", what="")
        audit.note(f"Matched {team} to a list. {plan.in_words}", by=by, cause=cause)
        write_plan(cause=cause, team=team, plan=plan)
        for number, xp in matching.fixed_xp.items():
            Amendment.objects.filter(cause=cause, knight__number=number).update(fixed_xp=xp)
        hold_fixed_xp([team])
        return cause
