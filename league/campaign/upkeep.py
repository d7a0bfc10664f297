"""What an NPC team does for itself after a game (C21), and the rows that a coach's team writes alike."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from league.ledger.snapshots import as_roster, as_submitted, new_knight
from league.models import Advance, Cause, Change, Knight, KnightStatus, LedgerEntry, Team
from league.models.knights import ON_ROSTER
from rules.campaign import advances as plain
from rules.campaign import upkeep
from rules.campaign.commentary import tell_advance
from rules.campaign.income import wyrdstone_price
from rules.catalogue.npcs import ListCustoms
from rules.engine.dice import Dice
from rules.knights import Role

# Opens a cause for these teams, with a line for the log.
Opener = Callable[[Sequence[Team], str], Cause]


@dataclass(frozen=True)
class Act:
    """One thing that a team does, as rows that are not saved yet and have no cause."""

    words: str
    rows: Sequence[Advance | LedgerEntry | Change]
    recruit: Knight | None = None

    def write(self, cause: Cause) -> None:
        if self.recruit:
            self.recruit.number = self.recruit.group = self.recruit.team.knights.count() + 1
            self.recruit.hired_by = cause
            self.recruit.save()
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


def plan_upkeep(
    *,
    team: Team,
    knights: Sequence[Knight],
    treasury: tuple[int, int],
    round: int,
    needed: int,
    fought: Collection[int],
    dice: Dice,
) -> list[Act]:
    """Advance, sell, pay and recruit. `fought` are the roster numbers of those who were in a battle."""
    gold, shards = treasury
    roster, acts = as_roster(team, knights, round), []
    by_number = {knight.number: knight for knight in knights}
    customs = ListCustoms(team.army_list) if team.warband else upkeep.NO_LIST

    if advances := upkeep.take_advances(roster, team.limits, dice, customs):
        gains = "; ".join(f"{by_number[each.number].label} ({tell_advance(each)})" for each in advances)
        acts.append(Act(f"{team} took advances: {gains}", advance_rows(by_number, advances)))
    for advance in advances:
        advanced = (advance.applied_to(k) if k.number == advance.number else k for k in roster.knights)
        roster = replace(roster, knights=tuple(advanced))

    if income := sale_price(knights, shards):
        sold = LedgerEntry(team=team, gold=income, shards=-shards, reason="Sold wyrdstone")
        acts.append(Act(f"{team} sold {shards} wyrdstone for {income} gold", [sold]))

    roster = replace(roster, gold=gold + income)
    for hireling in [knight for knight in roster.knights if knight.upkeep and knight.number in fought]:
        paid = hireling.upkeep <= roster.gold
        words = f"{team} {'paid' if paid else 'could not pay'} {hireling.name}"
        acts.append(Act(words, [upkeep_row(by_number[hireling.number], paid=paid)]))
        if paid:
            roster = replace(roster, gold=roster.gold - hireling.upkeep)
        else:
            roster = replace(roster, knights=tuple(knight for knight in roster.knights if knight != hireling))

    fallen = [as_submitted(knight) for knight in _unreplaced(knights)]
    for recruit in upkeep.recruit(
        roster, fallen, team.limits, needed=needed, next_number=len(knights) + 1, dice=dice, customs=customs
    ):
        knight = new_knight(team, recruit.knight)
        knight.replaces = by_number[recruit.replaces] if recruit.replaces else None
        rows = [LedgerEntry(team=team, gold=-knight.cost, reason=f"Hired {knight}")] if knight.cost else []
        acts.append(Act(f"{team} hired {knight}, for {knight.cost} gold", rows, knight))
    return acts


def _unreplaced(knights: Sequence[Knight]) -> list[Knight]:
    """The dead and the retired, apart from raw recruits, who filled no place of their own."""
    if all(knight.status in ON_ROSTER for knight in knights):
        return []
    replacements = Knight.objects.filter(pk__in=[knight.pk for knight in knights if knight.replaces_id])
    replaced = set(replacements.filter(hired_by__void=False).values_list("replaces", flat=True))
    return [
        knight
        for knight in knights
        if knight.status in (KnightStatus.DEAD, KnightStatus.RETIRED)
        and knight.pk not in replaced
        and (knight.hired_by_id is None or knight.replaces_id is not None)
    ]
