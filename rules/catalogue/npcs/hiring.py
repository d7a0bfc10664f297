"""Whom the bot hires (W9, W10)."""

from collections import Counter
from dataclasses import replace

from rules.campaign.fitness import dependable
from rules.campaign.upkeep import RAW_RECRUIT
from rules.catalogue.arming import arms_of, worth_of
from rules.catalogue.entries import Warrior
from rules.catalogue.hiring import included, mutations_of
from rules.catalogue.legality import counted_models
from rules.catalogue.market.equipment import Buy
from rules.catalogue.market.recruiting import Hire, Join, fee_of, why_not_hire
from rules.catalogue.names import band_name, warrior_name
from rules.catalogue.npcs.choosing import liking
from rules.catalogue.npcs.outfitting import is_marksman, outfit
from rules.catalogue.npcs.warband import NpcWarband
from rules.catalogue.recruiting import lore_for, mutations_for, new_recruit, why_no_place
from rules.knights import Knight, Role, Trait

# What a recruit is given to spend on equipment: a share of his fee, and at least so much.
KIT_SHARE, LEAST_KIT, MARKSMANS_KIT = 0.3, 15, 28
LEADERS_KIT = 20
LARGEST_NEW_GROUP = 4
# It hires no large creature until it has so many models.
ENOUGH_FOR_A_MONSTER = 9
HIRED_SWORDS_SEEN = 4
# A hired sword is taken on only with the gold for so many battles' upkeep.
UPKEEP_IN_HAND = 2


def has_place(band: NpcWarband, warrior: Warrior, count: int = 1) -> bool:
    """The bot also keeps to fewer runts than others, and to no beast that only they could mind."""
    if Trait.HALF_FOR_ROUT in warrior.traits:
        runts = sum(Trait.HALF_FOR_ROUT in knight.traits for knight in band.knights)
        if not warrior.gains_xp or 2 * runts + count > len(band.knights):
            return False
    if band.new:
        return not why_no_place(band.army, band.knights, band.limits, warrior, count)
    return not why_not_hire(band, warrior, count)


def recruit_for(band: NpcWarband, warrior: Warrior, gold: int) -> Knight:
    """Equipped within that gold, if it is more than his fee."""
    army, dice = band.army, band.dice
    offer = band_name if warrior.role == Role.HENCHMAN else warrior_name
    name = offer(army.warband, dice, [*band.names, *(knight.name for knight in band.knights)])
    spells, kit = dice.shuffled(lore_for(army, warrior)), dice.pick(warrior.kits or [()])

    def mutant(*mutations: str) -> Knight:
        return new_recruit(army, warrior, name, spells=spells, mutations=mutations, kit=kit)

    knight = mutant()
    for _ in range(warrior.min_mutations):
        had = mutations_of(army, knight.skills)
        mutants = [mutant(*had, each) for each in mutations_for(army, warrior) if each not in had]
        knight = max(mutants, key=lambda each: _value(band, each), default=knight)
    if warrior.role == Role.HIRED_SWORD:
        return knight
    least = MARKSMANS_KIT if is_marksman(army, warrior, knight) else LEAST_KIT
    allowance = max(least, int(warrior.cost * KIT_SHARE)) + (LEADERS_KIT if knight.leader else 0)
    prices = band.prices_for(warrior)
    armed = outfit(army, warrior, knight, prices, min(allowance, gold - knight.cost), dice)
    bought = Counter(armed.equipment) - Counter(knight.equipment)
    return replace(armed, cost=knight.cost + sum(prices[each] for each in bought.elements()))


def hire_heroes(band: NpcWarband, *, keep: int) -> bool:
    """The best for their gold first, while `keep` is left. It says if gold ran short of a place."""
    types = [each for each in band.army.warband.warriors.values() if each.role == Role.HERO]
    while wanted := [each for each in types if has_place(band, each)]:
        gold = band.gold - keep
        recruits = [recruit_for(band, each, gold) for each in wanted if each.cost <= gold]
        if not (recruits := [each for each in recruits if each.cost <= gold]):
            return True
        if not hire(band, max(recruits, key=lambda each: (each.leader, _value(band, each)))):
            break
    return False


def _value(band: NpcWarband, recruit: Knight) -> float:
    """One who gains no XP will never improve. The fuller the roster, the more each place counts."""
    promise = 1 if recruit.gains_xp else 0.8
    return promise * worth_of(band.army, recruit) * liking(band.dice) / (recruit.cost + len(band.knights))


def hire_henchmen(band: NpcWarband, *, keep: int) -> None:
    """Into its groups where there are veterans enough, and then in new groups, while `keep` gold is left."""
    army, dice = band.army, band.dice
    for group in () if band.new else band.holders:
        kind = army.type_of(group.models[0]) if group.is_group else None
        while kind and has_place(band, kind) and band.place(Join(group.number), keep=keep):
            pass
    types = [each for each in army.warband.warriors.values() if each.role == Role.HENCHMAN]
    while True:
        gold, offers = band.gold - keep, []
        for warrior in types:
            too_soon = Trait.LARGE in warrior.traits and len(band.knights) < ENOUGH_FOR_A_MONSTER
            if warrior.cost <= gold and not too_soon and has_place(band, warrior):
                recruit = recruit_for(band, warrior, gold)
                # Each model of the type that it has already makes another less welcome.
                alike = sum(knight.type == warrior.name for knight in band.knights)
                value = _value(band, recruit) / (1 + alike / 8)
                unarmed = _is_unarmed(band, warrior, recruit)
                if recruit.cost <= gold and not (unarmed and len(band.knights) >= band.limits.min_models):
                    offers.append((value, warrior, recruit))
        if not offers:
            return
        _, warrior, recruit = max(offers, key=lambda offer: offer[0])
        wanted = min(warrior.group, 1 + dice.die(LARGEST_NEW_GROUP - 1), gold // max(1, recruit.cost))
        if not hire(
            band, recruit, next(n for n in range(max(1, wanted), 0, -1) if has_place(band, warrior, n))
        ):
            return


def _is_unarmed(band: NpcWarband, warrior: Warrior, recruit: Knight) -> bool:
    """He was bought nothing, or not the bow that he needs. House rules may ban it all, or give it free."""
    army = band.army
    bought = recruit.cost > warrior.cost or len(recruit.equipment) > len(
        included(army, warrior, recruit.equipment)
    )
    no_bow = is_marksman(army, warrior, recruit) and not arms_of(army, recruit).missile
    return no_bow or (bool(band.prices_for(warrior)) and not bought)


def hire(band: NpcWarband, recruit: Knight, count: int = 1) -> bool:
    """Order so many like him, and then their equipment."""
    army, warrior = band.army, band.army.type_of(recruit)
    if band.new or warrior is None:
        band.enlist(recruit, count)
        return True
    own = included(army, warrior, recruit.equipment)
    kit = 1 + [included(army, warrior, each) for each in warrior.kits or [()]].index(own)
    mutations = [name for name in mutations_of(army, recruit.skills) if name not in warrior.knows]
    bought = (Counter(recruit.equipment) - Counter(own)).elements()
    order = Hire(warrior.name, warrior.role == Role.HIRED_SWORD, recruit.name, count, mutations, kit)
    return band.place(order, *(Buy(name, band.next_number) for name in bought))


def hire_a_sword(band: NpcWarband) -> None:
    """It keeps one at most. A benefit in its stash may pay his fee."""
    if any(knight.role == Role.HIRED_SWORD for knight in band.knights):
        return
    army = band.army
    willing = [
        each
        for each in army.hired_swords()
        if each.upkeep
        and not each.named_character
        and (not fee_of(band, each) or each.cost + UPKEEP_IN_HAND * each.upkeep <= band.gold)
        if not any(rule.by_hand for rule in army.rules_named(each.rules))
    ]
    seen = [recruit_for(band, each, 0) for each in band.dice.shuffled(willing)[:HIRED_SWORDS_SEEN]]
    if seen:
        best = max(seen, key=lambda knight: worth_of(army, knight) / (knight.cost + 3 * knight.upkeep))
        hire(band, best)


def enlist_raw_recruits(band: NpcWarband, needed: int) -> None:
    """C21's last resort: the cheapest henchmen, for nothing, until so many can play.

    Ruling: with no hero it could never earn again, and so it also gets its cheapest.
    """
    heroes = [each for each in band.army.warband.warriors.values() if each.role == Role.HERO]
    heroes = [each for each in heroes if Trait.LEADS not in each.traits and has_place(band, each)]
    if heroes and not any(knight.role == Role.HERO for knight in band.knights):
        band.enlist(replace(recruit_for(band, min(heroes, key=lambda each: each.cost), 0), cost=0))
    types = sorted(
        (each for each in band.army.warband.warriors.values() if each.role == Role.HENCHMAN),
        key=lambda each: (not has_place(band, each), each.max is not None, each.cost),
    )
    while (
        sum(map(dependable, band.knights)) < needed or counted_models(band.knights) < band.limits.min_models
    ):
        warrior = next((each for each in types if has_place(band, each)), types[0] if types else None)
        recruit = recruit_for(band, warrior, 0) if warrior else replace(RAW_RECRUIT, name=RAW_RECRUIT.type)
        band.enlist(replace(recruit, cost=0))
