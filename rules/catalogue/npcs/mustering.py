"""A new NPC warband, bought from its list, and if need be seasoned to a rating (W23)."""

from collections.abc import Collection
from dataclasses import replace

from rules.campaign.exploration import explore
from rules.campaign.income import wyrdstone_price
from rules.campaign.limits import Limits
from rules.campaign.rating import team_rating
from rules.campaign.upkeep import take_advances
from rules.catalogue.hiring import priced
from rules.catalogue.legality import counted_models, find_problems
from rules.catalogue.lists import WarbandList
from rules.catalogue.names import company_name
from rules.catalogue.npcs.choosing import teacher
from rules.catalogue.npcs.hiring import hire_henchmen, hire_heroes, recruit_for
from rules.catalogue.npcs.shopping import go_shopping, improve_equipment
from rules.catalogue.npcs.warband import NpcWarband
from rules.engine.dice import Dice
from rules.engine.driver import roll_through
from rules.errors import SetupError
from rules.knights import Knight, Role, Roster, seniority

# The share of the starting gold that heroes leave for the henchmen.
FOR_HENCHMEN = 0.4
# A horde begins no larger than this, and spends the rest on equipment.
LARGEST_START, ROUNDS_OF_EQUIPMENT = 13, 2
TRIES = 3
HIGHEST_RATING, MOST_GAMES = 600, 40


def muster_warband(
    army: WarbandList, limits: Limits, dice: Dice, taken: Collection[str] = (), rating: int | None = None
) -> Roster:
    """`taken` has the names of other warbands. It is refused if no legal one can be bought."""
    for attempt in range(TRIES):
        band = _found(army, limits, dice, thrifty=attempt == TRIES - 1)
        if not (problems := find_problems(army, band.knights, limits, new=True)):
            break
    else:
        raise SetupError(f"No legal warband of {army.warband.name} can be bought. {problems[0].message}")
    knights, gold = band.knights, band.gold
    if rating is not None:
        knights, gold = _near(band, rating)
    name = company_name(army.warband, max(knights, key=seniority).name, dice, taken)
    return Roster(name, tuple(knights), army.warband.name, gold, npc=True, warband=army.warband.key)


def _found(army: WarbandList, limits: Limits, dice: Dice, *, thrifty: bool) -> NpcWarband:
    """One that is `thrifty` begins with the fewest and cheapest models that are allowed."""
    band = NpcWarband(army=army, limits=limits, gold=limits.starting_gold, dice=dice, new=True)
    types = army.warband.warriors.values()
    for warrior in types:
        for _ in range(warrior.min):
            band.enlist(recruit_for(band, warrior, 0 if thrifty else band.gold))
    if thrifty and (free := [each for each in types if each.max is None]):
        for _ in range(limits.min_models - counted_models(band.knights)):
            band.enlist(recruit_for(band, min(free, key=lambda each: each.cost), 0))
    spent = sum(knight.cost for knight in band.knights if knight.role == Role.HENCHMAN)
    hire_heroes(band, keep=max(0, int(limits.starting_gold * FOR_HENCHMEN) - spent))
    band.limits = replace(limits, max_models=min(limits.max_models, max(LARGEST_START, limits.min_models)))
    hire_henchmen(band, keep=0)
    band.limits = limits
    for _ in range(ROUNDS_OF_EQUIPMENT):
        improve_equipment(band)
    band.knights = [priced(army, knight) for knight in band.knights]
    band.gold = limits.starting_gold - sum(knight.cost for knight in band.knights)
    return band


def _near(band: NpcWarband, rating: int) -> tuple[list[Knight], int]:
    """A weaker one has lost its last recruits, and a stronger one has fought and come to no harm."""
    knights = band.knights
    stages = [(knights[:size], band.gold) for size in range(len(knights), 0, -1)]
    stages = [each for each in stages if counted_models(each[0]) >= band.limits.min_models]
    for _ in range(MOST_GAMES):
        if team_rating(band.knights) >= rating:
            break
        band = _after_a_battle(band)
        stages.append((band.knights, band.gold))
    return min(stages, key=lambda stage: abs(team_rating(stage[0]) - rating))


def _after_a_battle(before: NpcWarband) -> NpcWarband:
    army, limits, dice = before.army, before.limits, before.dice

    def xp_for(knight: Knight) -> int:
        felled_one = knight.role == Role.HERO and dice.die(2) == 1
        return (2 if felled_one else 1) if knight.gains_xp else 0

    knights = [replace(each, xp=each.xp + xp_for(each)) for each in before.knights]
    _, knights = take_advances(knights, limits, dice, teacher(army, {}))
    heroes = [each for each in knights if each.role == Role.HERO]
    # About what is left once the dead are replaced.
    income = wyrdstone_price(roll_through(explore(heroes, won=False), dice).shards, len(knights)) * 2 // 3
    gold = max(0, before.gold + income - sum(each.upkeep for each in knights))
    band = replace(before, gold=gold, knights=knights, new=False, veterans=sum(dice.roll(2)))
    go_shopping(band, [each.number for each in heroes])
    return band
