"""Writing down what an NPC team does for itself (C21)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from league.models import Advance, Cause, Change, Knight, KnightStatus, LedgerEntry, Team
from league.snapshots import as_roster, as_submitted, new_knight
from rules.campaign import advances as plain
from rules.campaign import upkeep
from rules.campaign.commentary import tell_advance
from rules.engine.dice import Dice

# Opens a cause for these teams, with a line for the log.
Opener = Callable[[Sequence[Team], str], Cause]


def write_advances(
    *, cause: Cause, knights: Mapping[int | None, Knight], advances: Iterable[plain.Advance]
) -> None:
    """`knights` is by roster number."""
    Advance.objects.bulk_create(
        Advance(
            cause=cause,
            knight=knights[each.number],
            at_xp=each.at_xp,
            characteristic=each.characteristic,
            skill=each.skill,
            promoted=each.promoted,
        )
        for each in advances
    )


def write_upkeep(*, cause: Cause, knight: Knight, paid: bool) -> None:
    """A hired sword is paid, or leaves (C18)."""
    if paid:
        LedgerEntry.objects.create(
            cause=cause, team_id=knight.team_id, gold=-(knight.upkeep or 0), reason=f"Upkeep of {knight}"
        )
    else:
        Change.objects.create(cause=cause, knight=knight, fate=KnightStatus.LEFT)


def keep_up(
    *,
    team: Team,
    knights: list[Knight],
    round: int,
    needed: int,
    open_cause: Opener,
    dice: Dice,
    after_battle: bool,
) -> bool:
    """Advance, sell, pay and recruit for a locked and refreshed team. True if it needs refreshing again."""
    roster = as_roster(team, knights, round)
    by_number = {knight.number: knight for knight in knights}

    if advances := upkeep.take_advances(roster, team.limits, dice):
        gains = "; ".join(f"{by_number[each.number].label} ({tell_advance(each)})" for each in advances)
        write_advances(
            cause=open_cause([team], f"{team} took advances: {gains}"), knights=by_number, advances=advances
        )
    for advance in advances:
        advanced = (advance.applied_to(k) if k.number == advance.number else k for k in roster.knights)
        roster = replace(roster, knights=tuple(advanced))

    if income := upkeep.sale(roster):
        cause = open_cause([team], f"{team} sold {roster.shards} wyrdstone for {income} gold")
        LedgerEntry.objects.create(
            cause=cause, team=team, gold=income, shards=-roster.shards, reason="Sold wyrdstone"
        )

    roster = replace(roster, gold=roster.gold + income)
    hirelings = [knight for knight in roster.knights if knight.upkeep and after_battle]
    for hireling in hirelings:
        paid = hireling.upkeep <= roster.gold
        cause = open_cause([team], f"{team} {'paid' if paid else 'could not pay'} {hireling.name}")
        write_upkeep(cause=cause, knight=by_number[hireling.number], paid=paid)
        staying = tuple(knight for knight in roster.knights if paid or knight != hireling)
        roster = replace(roster, knights=staying, gold=roster.gold - hireling.upkeep * paid)

    recruits = upkeep.recruit(
        roster,
        [as_submitted(knight) for knight in _unreplaced(knights)],
        team.limits,
        needed=needed,
        next_number=len(knights) + 1,
        dice=dice,
    )
    for recruit in recruits:
        knight = new_knight(team, recruit.knight)
        knight.hired_by = cause = open_cause([team], f"{team} hired {knight}, for {knight.cost} gold")
        knight.replaces = by_number[recruit.replaces] if recruit.replaces else None
        knight.save()
        if knight.cost:
            LedgerEntry.objects.create(cause=cause, team=team, gold=-knight.cost, reason=f"Hired {knight}")
    return bool(advances or income or hirelings or recruits)


def _unreplaced(knights: list[Knight]) -> list[Knight]:
    """The dead and the retired, apart from raw recruits, who filled no place of their own."""
    replaced = {knight.replaces_id for knight in knights if knight.status != KnightStatus.UNHIRED}
    return [
        knight
        for knight in knights
        if knight.status in (KnightStatus.DEAD, KnightStatus.RETIRED)
        and knight.pk not in replaced
        and (knight.hired_by_id is None or knight.replaces_id is not None)
    ]
