"""Settling a tie for the lead, when a leader is lost outside a post-battle sequence (W14)."""

from dataclasses import dataclass

from league.errors import LeagueError
from league.models import Appearance, Cause, Succession, Team
from rules.campaign.leaders import claimants
from rules.catalogue.market.stall import Holder, Stall


def succession_open_to(team: Team, stall: Stall, holder: Holder) -> Succession | None:
    """The latest, if he is level with the hero whom it names, and no game has been played since."""
    tied = {each.number: each for each in claimants(stall.knights, stall.army.first_in_line)}
    if (
        holder.number not in tied
        or tied[holder.number].leader
        or not any(each.leader for each in tied.values())
    ):
        return None
    latest = Succession.objects.standing().filter(knight__team=team).in_order().last()
    if latest is None or latest.follows_id is None:
        return None
    since = Appearance.objects.standing().filter(knight__team=team, cause__position__gt=latest.cause.position)
    return None if since.exists() else latest


@dataclass(frozen=True)
class Lead:
    holder: int

    def write(self, cause: Cause, team: Team, stall: Stall) -> str:
        holder = stall.holder(self.holder)
        if (latest := succession_open_to(team, stall, holder)) is None:
            raise LeagueError(
                "A hero can take the lead only in a tie to follow a lost leader, before the next game."
            )
        cause.write(Succession(knight=team.knights.get(number=holder.number), follows=latest.follows))
        return f"{holder} leads in place of {latest.follows}"
