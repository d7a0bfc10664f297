"""Settling a tie for the lead, when a leader is lost outside a post-battle sequence (W14)."""

from dataclasses import dataclass

from league.errors import LeagueError
from league.models import Appearance, Cause, Succession
from matches.market.stall import Holder, Stall
from rules.campaign.leaders import claimants


def succession_open_to(stall: Stall, holder: Holder) -> Succession | None:
    """The latest, if he is level with the hero whom it names, and no game has been played since."""
    active = [each.in_round(None) for others in stall.holders for each in others.models]
    tied = {each.number: each for each in claimants(active, stall.army.first_in_line)}
    if (
        holder.number not in tied
        or tied[holder.number].leader
        or not any(each.leader for each in tied.values())
    ):
        return None
    latest = Succession.objects.standing().filter(knight__team=stall.team).in_order().last()
    if latest is None or latest.follows_id is None:
        return None
    since = Appearance.objects.standing().filter(
        knight__team=stall.team, cause__position__gt=latest.cause.position
    )
    return None if since.exists() else latest


@dataclass(frozen=True)
class Lead:
    holder: int

    def write(self, cause: Cause, stall: Stall) -> str:
        holder = stall.holder(self.holder)
        if (latest := succession_open_to(stall, holder)) is None:
            raise LeagueError(
                "A hero can take the lead only in a tie to follow a lost leader, before the next game."
            )
        cause.write(Succession(knight=holder.models[0], follows=latest.follows))
        return f"{holder} leads in place of {latest.follows}"
