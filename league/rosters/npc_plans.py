"""What an NPC team does for itself after a game (C21, W23), as a plan that a correction can make again."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from league.campaign.upkeep import Act, advance_rows, deal_as_act, sale_price, stall_fields, upkeep_row
from league.ledger.snapshots import as_roster, as_submitted, new_knight
from league.models import Advance, Knight, KnightStatus, LedgerEntry, Team
from league.models.knights import ON_ROSTER
from league.models.territories import Benefit
from league.rosters.legality import problems_among
from rules.campaign import upkeep
from rules.campaign.commentary import tell_advance
from rules.campaign.exploration import searchers
from rules.catalogue.npcs.choosing import teacher
from rules.catalogue.npcs.hiring import enlist_raw_recruits
from rules.catalogue.npcs.shopping import go_shopping, mend
from rules.catalogue.npcs.warband import NpcWarband
from rules.engine.dice import Dice, derive_seed
from rules.knights import Roster, Trait


@dataclass(frozen=True)
class AfterBattle:
    """The roster numbers of those who `fought` in the battle just ended and of those who `fell`."""

    fought: Collection[int] = ()
    fell: Collection[int] = ()
    territories: Sequence[Benefit] = ()


@dataclass(frozen=True)
class Means:
    """What the team has. Those `staying` have played since, and so cannot be dismissed."""

    knights: Sequence[Knight]
    gold: int
    shards: int
    stash: Sequence[str]
    staying: Collection[int] = ()


def digest_of(means: Means, battle: AfterBattle) -> str:
    """Of all that play has given a plan to go by. Names, prices and house rules are no part of it."""
    knights = [
        (
            (k.number, k.status, k.role_now, k.leader_now, k.xp_now, k.advanced_to, k.misses, k.profile_now),
            [sorted(each) for each in (k.skills_now, k.equipment_now, k.conditions)],
        )
        for k in sorted(means.knights, key=lambda knight: knight.number or 0)
        if k.status != KnightStatus.UNHIRED
    ]
    benefits = [(each.rare_rolls, each.discount) for each in battle.territories]
    had = (means.gold, means.shards, sorted(means.stash), sorted(battle.fought), sorted(battle.fell))
    return derive_seed("plan", json.dumps([knights, benefits, had]))


def plan_upkeep(
    *, team: Team, means: Means, battle: AfterBattle, round: int, needed: int, dice: Dice
) -> list[Act]:
    """Advance, sell and pay, and then recruit until `needed` can play."""
    roster, acts = as_roster(team, means.knights, round), []
    by_number = {knight.number: knight for knight in means.knights}

    teach = teacher(team.army_list, _tables_picked(means.knights)) if team.warband else upkeep.by_chance
    advances, knights = upkeep.take_advances(roster.knights, team.limits, dice, teach)
    if advances:
        gains = "; ".join(f"{by_number[each.number].label} ({tell_advance(each)})" for each in advances)
        acts.append(Act(f"{team} took advances: {gains}", advance_rows(by_number, advances)))

    if income := sale_price(means.knights, means.shards):
        sold = LedgerEntry(team=team, gold=income, shards=-means.shards, reason="Sold wyrdstone")
        acts.append(Act(f"{team} sold {means.shards} wyrdstone for {income} gold", [sold]))

    gold = means.gold + income
    for hireling in [knight for knight in knights if knight.upkeep and knight.number in battle.fought]:
        paid = hireling.upkeep <= gold or hireling.number in means.staying
        words = f"{team} {'paid' if paid else 'could not pay'} {hireling.name}"
        acts.append(Act(words, [upkeep_row(by_number[hireling.number], paid=paid)]))
        if paid:
            gold -= hireling.upkeep
        else:
            knights.remove(hireling)

    roster = replace(roster, knights=tuple(knights), gold=gold)
    if team.warband:
        return [*acts, *_shop(team, roster, means, battle, needed, dice)]
    return [*acts, *_replace_the_dead(team, roster, means.knights, needed, dice)]


def _tables_picked(knights: Sequence[Knight]) -> dict[int, Sequence[str]]:
    promoted = [knight for knight in knights if knight.role != knight.role_now]
    rows = Advance.objects.standing().filter(knight__in=promoted).exclude(tables=[]).in_order().reverse()
    return {number or 0: tables for number, tables in rows.values_list("knight__number", "tables")}


def _shop(
    team: Team, roster: Roster, means: Means, battle: AfterBattle, needed: int, dice: Dice
) -> Iterator[Act]:
    """By a coach's own orders at the trading post."""
    by_number = {knight.number or 0: knight for knight in means.knights}
    fought = [by_number[number] for number in battle.fought if number in by_number]
    band = NpcWarband(
        **stall_fields(team, means.knights),
        gold=roster.gold,
        knights=list(roster.knights),
        stash=list(means.stash),
        led_last_game=not fought or any(Trait.LEADS in each.traits for each in fought),
        veterans=sum(dice.roll(2)) if fought else 0,
        first_discount=sum(each.discount for each in battle.territories),
        territories=battle.territories,
        dice=dice,
    )
    mend(band, partial(problems_among, team), means.staying)
    go_shopping(band, [hero.number for hero in searchers(roster.knights, battle.fought, battle.fell)])
    enlist_raw_recruits(band, needed)
    for deal in band.deals:
        yield replace(deal_as_act(team, deal, by_number), words=f"{team}: {deal.words}")


def _replace_the_dead(
    team: Team, roster: Roster, knights: Sequence[Knight], needed: int, dice: Dice
) -> Iterator[Act]:
    """For a team with no list."""
    by_number, fallen = {k.number: k for k in knights}, [as_submitted(each) for each in _unreplaced(knights)]
    for recruit in upkeep.recruit(
        roster, fallen, team.limits, needed=needed, next_number=len(knights) + 1, dice=dice
    ):
        knight = new_knight(team, recruit.knight)
        knight.group, knight.replaces = 0, by_number[recruit.replaces] if recruit.replaces else None
        rows = [LedgerEntry(team=team, gold=-knight.cost, reason=f"Hired {knight}")] if knight.cost else []
        yield Act(f"{team} hired {knight}, for {knight.cost} gold", rows, [knight])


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
