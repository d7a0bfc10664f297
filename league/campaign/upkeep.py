"""The rows of what a team does after a game, which a coach's team and an NPC team write alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from league.ledger.snapshots import new_knight
from league.models import Advance, Cause, Change, Kit, Knight, KnightStatus, LedgerEntry, Succession, Team
from league.models.knights import ON_ROSTER
from rules.campaign import advances as plain
from rules.campaign.income import wyrdstone_price
from rules.catalogue.market.stall import Deal
from rules.knights import Role, Trait

# Opens a cause for these teams, with a line for the log.
Opener = Callable[[Sequence[Team], str], Cause]


@dataclass(frozen=True)
class Act:
    """One thing that a team does, as rows that are not saved yet and have no cause.

    `recruits` with no group form one.
    """

    words: str
    rows: Sequence[Advance | LedgerEntry | Change | Kit]
    recruits: Sequence[Knight] = ()

    def write(self, cause: Cause) -> None:
        first = self.recruits[0].team.knights.count() + 1 if self.recruits else 0
        for number, recruit in enumerate(self.recruits, first):
            recruit.number, recruit.group, recruit.hired_by = number, recruit.group or first, cause
            recruit.save()
            if Trait.LEADS in recruit.traits:
                cause.write(Succession(knight=recruit))
        cause.write(*self.rows)


def stall_fields(team: Team, knights: Sequence[Knight]) -> dict[str, Any]:
    """What a `Stall` takes from the team, and from all its knights, the dead and the gone too."""
    hired = [each for each in knights if each.status != KnightStatus.UNHIRED]
    return {
        "name": team.name,
        "army": team.army_list,
        "limits": team.limits,
        "captives": [each.in_round(None) for each in hired if each.status == KnightStatus.CAPTIVE],
        "names": [each.name for each in hired],
        "next_number": max((each.number or 0 for each in knights), default=0) + 1,
        "untried": [each.number for each in hired if not each.games],
        "came_with": {each.number: each.equipment for each in hired},
    }


def deal_as_act(team: Team, deal: Deal, knights: Mapping[int, Knight]) -> Act:
    """`knights` is by roster number."""
    rows: list[LedgerEntry | Change | Kit] = [
        Kit(team=team, knight=knights.get(number), item=item, gained=gained)
        for number, item, gained in deal.kit
    ]
    if deal.gold:
        rows.append(LedgerEntry(team=team, gold=deal.gold, reason=deal.words[:200]))
    if deal.leaves:
        rows.append(Change(knight=knights[deal.leaves], fate=KnightStatus.LEFT))
    recruits = [new_knight(team, replace(each, leader=False)) for each in deal.recruits]
    for recruit in recruits:
        if recruit.group not in knights:
            recruit.group = 0
    return Act(deal.words, rows, recruits)


def advance_rows(knights: Mapping[int | None, Knight], advances: Iterable[plain.Advance]) -> list[Advance]:
    """`knights` is by roster number."""
    return [
        Advance(
            knight=knights[each.number],
            at_xp=each.at_xp,
            characteristic=each.characteristic,
            skill=each.skill,
            promoted=each.promoted,
            tables=list(each.tables),
        )
        for each in advances
    ]


def upkeep_row(knight: Knight, *, paid: bool) -> LedgerEntry | Change:
    """A hired sword is paid, or leaves (C18)."""
    if paid:
        return LedgerEntry(team_id=knight.team_id, gold=-(knight.upkeep or 0), reason=f"Upkeep of {knight}")
    return Change(knight=knight, fate=KnightStatus.LEFT)


def sale_price(knights: Iterable[Knight], shards: int) -> int:
    """C17. A captive is still one of the warband."""
    return wyrdstone_price(
        shards, sum(k.status in ON_ROSTER and k.role_now != Role.HIRED_SWORD for k in knights)
    )
