"""Who leads a team (C18)."""

from collections.abc import Sequence

from league.models import Cause, Injury, Knight, KnightStatus, Succession
from league.models.knights import ON_ROSTER
from league.snapshots import as_submitted
from rules.campaign.leaders import heir
from rules.engine.dice import Dice, derive_seed
from rules.knights import seniority


def leader_of(knights: Sequence[Knight]) -> Knight | None:
    """The first leader, or whoever has followed him. `knights` is a whole team, brought up to date."""
    founders = [knight for knight in knights if knight.hired_by_id is None]
    leader = max(founders, key=lambda knight: seniority(as_submitted(knight)), default=None)
    if leader is None or leader.status in ON_ROSTER:
        return leader
    heirs = dict(Succession.objects.standing().filter(follows__in=knights).values_list("follows", "knight"))
    by_id = {knight.pk: knight for knight in knights}
    while leader.status not in ON_ROSTER and leader.pk in heirs:
        leader = by_id[heirs.pop(leader.pk)]
    if leader.status in ON_ROSTER:
        return leader
    # The line has run out, as when no hero was left to follow.
    living = [knight for knight in knights if knight.status in ON_ROSTER]
    return max(living, key=lambda knight: seniority(knight.in_round(None))[1:], default=None)


def write_succession(*, cause: Cause, leaving: Knight) -> None:
    """If the knight who leaves the roster was its leader, name the next."""
    if not leaving.leader_now and not Succession.objects.filter(cause=cause, knight=leaving).exists():
        return
    fallen = Injury.objects.filter(cause=cause).exclude(fate="").values("knight")
    others = Knight.objects.filter(team=leaving.team_id, status=KnightStatus.ACTIVE).exclude(pk__in=fallen)
    by_number = {knight.number: knight for knight in others if knight != leaving}
    dice = Dice(derive_seed(cause.season.secret, "succession", leaving.name, leaving.number or 0))
    if chosen := heir([knight.in_round(None) for knight in by_number.values()], dice):
        Succession.objects.create(cause=cause, knight=by_number[chosen.number], follows=leaving)
