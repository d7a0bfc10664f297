"""The rows of what a team does after a game, which a coach's team and an NPC team write alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from league.models import Advance, Cause, Change, Kit, Knight, KnightStatus, LedgerEntry, Succession, Team
from league.models.knights import ON_ROSTER
from rules.campaign import advances as plain
from rules.campaign.income import wyrdstone_price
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
