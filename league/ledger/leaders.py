"""Naming the hero who follows a leader (C18)."""

from league.ledger.histories import knights_as_of
from league.ledger.history_rows import Until
from league.models import Cause, Knight, KnightStatus, Succession
from league.models.knights import ON_ROSTER
from rules.campaign.leaders import heir
from rules.engine.dice import Dice, derive_seed
from rules.knights import Role


def write_succession(*, cause: Cause, leaving: Knight) -> None:
    """For a knight whom the cause takes off the roster. Doing it again puts right an earlier choice.

    The heir is one whom that game leaves standing, and is judged as he went into it.
    """
    if leaving.role_now != Role.HERO and not leaving.leader_now:
        return
    team = leaving.team
    successions = Succession.objects.standing().filter(knight__team=team)
    follower = leaving.status in ON_ROSTER and not leaving.leader_now and cause.position >= team.last_position
    if follower and not successions.filter(cause__position__gte=cause.position).exists():
        return
    before, after = (
        {
            knight.number: knight
            for knight in knights_as_of([team], Until(cause.season_id, before=at))[team.pk]
        }
        for at in (cause.position, cause.position + 1)
    )
    leader = next((knight for knight in before.values() if knight.leader_now), None)
    named = successions.filter(follows__isnull=False, cause__position=cause.position)
    if leader is None or after[leader.number].status in ON_ROSTER:
        return
    left = [
        before.get(number, knight) for number, knight in after.items() if knight.status == KnightStatus.ACTIVE
    ]
    dice = Dice(derive_seed(cause.season.secret, "succession", leader.name, leader.number or 0))
    chosen = heir([knight.in_round(None) for knight in left], dice, team.army_list.first_in_line)
    if chosen and not named.update(knight=after[chosen.number], follows=leader) and leaving == leader:
        Succession.objects.create(cause=cause, knight=after[chosen.number], follows=leader)
