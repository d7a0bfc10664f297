"""Handing a team over to another coach, and letting a warband start again."""

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.ledger.locks import adding_to, lock_teams
from league.models import Restart, Season, Team, User
from league.rosters.approval import OWN_LIMITS
from league.words import worded
from rules.knights import LONGEST_NAME


def hand_over_team(*, team: Team, coach: User | None, by: User, reason: str = "") -> None:
    """With no coach, the organisers act for it. The draft with which it is starting again goes too."""
    drafts = Restart.objects.live().filter(old=team, done=False).values_list("new", flat=True)
    with adding_to(team.pk, *drafts) as teams:
        if coach and not coach.is_active:
            raise LeagueError(f"The account of {coach} is closed.")
        if any(each == team and each.coach == coach and not each.npc for each in teams):
            raise LeagueError(f"{coach} coaches {team} already." if coach else f"{team} has no coach.")
        for each in teams:
            was = each.coach or ("the server" if each.npc else "the organisers")
            # A draft that is given to a coach may be submitted, as one that came by invitation may.
            each.coach, each.npc, each.invited = coach, False, each.invited or coach is not None
            each.save(update_fields=["coach", "npc", "invited"])
            if coach:
                each.invitations.filter(acceptances=None).update(revoked=True)
            what = f"Handed {each} over from {was} to {coach or 'the organisers'}"
            audit.note(what, by=by, why=reason, team=each)


def check_not_replaced(season: Season, team: Team) -> None:
    """Leaving, coming back or a second new start would give one coach two places, or none."""
    if restart := season.restarts.live().filter(old=team).select_related("new").first():
        if restart.done or restart.new.approved:
            raise LeagueError(f"{restart.new} has taken the place of {team}.")
        raise LeagueError(f"{team} is starting again as {restart.new}. Delete that draft first.")


@transaction.atomic
def start_again(*, team: Team, keeps_points: bool, by: User, reason: str = "") -> Team:
    """Give its coach an empty draft, which takes the team's place in the season once it is approved."""
    (team,) = lock_teams([team.pk])
    season = team.season
    if season.finished:
        raise LeagueError(f"{season} has ended.")
    if team.npc:
        raise LeagueError(f"{team} is an NPC {worded('team')}, and recruits for itself.")
    check_not_replaced(season, team)
    if not season.entries.filter(team=team, left=False).exists():
        raise LeagueError(f"{team} is not playing in {season}. Approve it, or bring it back, first.")
    suffix = " Reborn"
    # A veteran's limits were raised for the roster that it came with, and not for a new one.
    kept = ("season", "coach", "kind", "warband", "station", *(() if team.veteran else OWN_LIMITS))
    draft = Team.objects.create(
        name=team.name[: LONGEST_NAME - len(suffix)] + suffix,
        **{name: getattr(team, name) for name in kept},
    )
    # Any row that is there is of a draft which went to another season.
    season.restarts.filter(old=team).delete()
    Restart.objects.create(season=season, old=team, new=draft, keeps_points=keeps_points, by=by)
    points = "with" if keeps_points else "without"
    audit.note(f"Let {team} start again, {points} its points", by=by, why=reason, team=team)
    return draft
