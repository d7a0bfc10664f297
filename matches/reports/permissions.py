"""For which sides of a fixture somebody speaks."""

from collections.abc import Sequence

from league.errors import LeagueError
from league.models import Team, User
from league.models.users import is_organiser


def spoken_for(teams: Sequence[Team], by: User, for_team: Team | None) -> list[Team]:
    """The sides that the user coaches, or else the one in whose coach's place an organiser acts."""
    if for_team is None:
        return [team for team in teams if team.coach_id == by.pk]
    if not is_organiser(by):
        raise LeagueError("Only an organiser can act for another coach.")
    if for_team not in teams or for_team.npc:
        raise LeagueError(f"{for_team} is an NPC team, or is not a side of this fixture.")
    return [for_team]


def on_behalf(for_team: Team | None) -> str:
    """The reason that the log gives."""
    return f"Acting for {for_team}" if for_team else ""
