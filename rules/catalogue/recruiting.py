"""Whom a warband may hire, and on what terms, whether a coach or a bot is choosing (W9, W10, W13)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.advances import advances_owed
from rules.campaign.limits import Limits
from rules.catalogue import hiring
from rules.catalogue.entries import Kind, Warrior
from rules.catalogue.learning import SPELLS_ON_A_DIE
from rules.catalogue.legality import counted_models, most_models
from rules.catalogue.lists import WarbandList
from rules.engine.commentary import counted
from rules.knights import Knight, Role, Trait
from rules.roster_json import MOST_MODELS


def why_no_place(
    army: WarbandList, roster: Sequence[Knight], limits: Limits, warrior: Warrior, count: int = 1
) -> str:
    name = warrior.name
    if warrior.role == Role.HIRED_SWORD:
        if not army.may_hire(warrior):
            return (
                f"No {name} serves this warband{' in this season' if army.house_rules.bans(warrior) else ''}."
            )
        hired = any(knight.role == Role.HIRED_SWORD and army.type_of(knight) == warrior for knight in roster)
        return f"A warband hires only one {name}." if hired else ""
    types = Counter(each.name for each in map(army.type_of, roster) if each and each.role != Role.HIRED_SWORD)
    if warrior.max is not None and types[name] + count > warrior.max:
        return f"It may have {warrior.counted(warrior.max)}."
    if warrior.needs and not types[warrior.needs]:
        return f"It must first have one {warrior.needs}."
    most = most_models(army, roster, limits)
    if Trait.OUTSIDE_LIMIT not in warrior.traits and counted_models(roster) + count > most:
        return f"It may have {counted(most, 'model')}."
    if warrior.role == Role.HERO and sum(k.role == Role.HERO for k in roster) >= limits.max_heroes:
        return f"It may have {limits.max_heroes} heroes."
    return ""


def why_no_room(
    army: WarbandList, roster: Sequence[Knight], limits: Limits, recruit: Knight, count: int
) -> str:
    """For any team, with a list or without. A limit that it is over stops only those who count against it."""
    after = [*roster, *[recruit] * count]
    if len(after) > MOST_MODELS:
        return f"A roster holds {MOST_MODELS} models at most."
    most = most_models(army, after, limits) if army.warband.key else limits.max_models
    if counted_models([recruit]) and (models := counted_models(after)) > most:
        return f"This makes {models} models, and the limit is {most}."
    heroes = sum(knight.role == Role.HERO for knight in after)
    if recruit.role == Role.HERO and heroes > limits.max_heroes:
        return f"This makes {heroes} heroes, and the limit is {limits.max_heroes}."
    return ""


def why_not_join(group: Sequence[Knight], warrior: Warrior | None) -> str:
    if advances_owed(group[0]):
        return f"{group[0].name} must take their advance first."
    most = warrior.group if warrior else Warrior.group
    return f"A group has {counted(most, 'model')} at most." if len(group) >= most else ""


def veteran_xp(model: Knight, warrior: Warrior | None) -> int:
    """What one who joins his group needs from the roll for veterans."""
    return max(0, model.xp - (warrior.xp if warrior else 0))


def mutations_for(army: WarbandList, warrior: Warrior) -> dict[str, int]:
    """With their prices."""
    prices = army.prices_for(warrior).items()
    return {name: price for name, price in prices if (item := army.item(name)) and item.kind == Kind.MUTATION}


def lore_for(army: WarbandList, warrior: Warrior) -> list[str]:
    return list(army.tables.lores.get(warrior.lore, ()))[:SPELLS_ON_A_DIE]


def new_recruit(
    army: WarbandList,
    warrior: Warrior,
    name: str,
    *,
    spells: Sequence[str],
    mutations: Sequence[str] = (),
    kit: Sequence[str] = (),
) -> Knight:
    """He has as many of the `spells`, from the first, as a new wizard of his type starts with."""
    wanted = army.starting_spells(warrior) - len(set(lore_for(army, warrior)) & set(warrior.knows))
    rolled = [spell for spell in dict.fromkeys(spells) if spell not in warrior.knows][: max(0, wanted)]
    skills = (*warrior.knows, *rolled, *mutations)
    equipment = tuple(hiring.included(army, warrior, kit))
    return replace(
        hiring.recruit(army, warrior, name),
        skills=skills,
        equipment=equipment,
        profile=hiring.starting_profile(army, warrior, skills),
        cost=hiring.cost_of(army, warrior, equipment, skills),
    )
