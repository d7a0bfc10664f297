"""Storing the arms that a coach has chosen."""

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.heraldry.coats import Coat
from league.ledger.locks import lock_teams, publish_changes
from league.models import Team, User


@transaction.atomic
def grant_arms(*, team: Team, coat: Coat | None, by: User) -> None:
    """With None, the team goes back to the arms that its name gives."""
    (team,) = lock_teams([team.pk])
    if coat and coat != team.coat:
        for other in team.season.teams.approved().exclude(pk=team.pk).only("name", "arms", "season"):
            if other.coat == coat:
                raise LeagueError(f"{other} bears those arms already. Change a tincture or a charge.")
    team.arms = coat.code if coat else ""
    team.save(update_fields=["arms"])
    done = "chose its arms" if coat else "went back to the arms of its name"
    audit.note(f"{team} {done}: {team.coat.blazon}", by=by, team=team)
    publish_changes([team])
