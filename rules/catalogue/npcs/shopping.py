"""The bot at the trading post (W7 to W11)."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import reduce
from operator import and_

from rules.catalogue.arming import worth_of
from rules.catalogue.entries import Item, Kind
from rules.catalogue.legality import Code, Problem, counted_models, why_not_carry
from rules.catalogue.market.equipment import Move, Sell
from rules.catalogue.market.recruiting import Dismiss
from rules.catalogue.market.stall import STASH, Rolled
from rules.catalogue.npcs.choosing import helps_after_battle
from rules.catalogue.npcs.hiring import hire_a_sword, hire_henchmen, hire_heroes
from rules.catalogue.npcs.outfitting import best_buy, given
from rules.catalogue.npcs.warband import NpcWarband
from rules.catalogue.trading import search, wares
from rules.engine.driver import roll_through
from rules.knights import Knight, Role

# With fewer models than this it hires henchmen before anything else.
TOO_FEW, FEWEST_HEROES = 9, 3
RARE_ITEMS_SEEN = 8


def go_shopping(band: NpcWarband, seekers: Collection[int] = ()) -> None:
    """`seekers` are the roster numbers of the heroes who may look for a rare item."""
    first_recruit = band.next_number
    for name in band.stash:
        if (item := band.army.item(name)) and item.kind != Kind.BENEFIT:
            _hand_out(band, name, item)
        elif item and item.pays_for == Role.HIRED_SWORD:
            hire_a_sword(band)
    upkeep = sum(knight.upkeep for knight in band.knights)
    saving = hire_heroes(band, keep=upkeep)
    few = counted_models(band.knights) < max(
        band.limits.min_models, min(TOO_FEW, band.limits.max_models * 3 // 5)
    )
    # Only heroes find wyrdstone, so a warband that is short of them must save even while it is small.
    if saving and (not few or sum(knight.role == Role.HERO for knight in band.knights) < FEWEST_HEROES):
        return
    # It hires with two thirds of its gold, and equips with the rest.
    hire_henchmen(band, keep=0 if few else upkeep + band.gold // 3)
    if not few:
        if band.dice.die(2) == 1:
            hire_a_sword(band)
        upkeep = sum(knight.upkeep for knight in band.knights)
        improve_equipment(band, seekers, keep=upkeep, equipped=range(first_recruit, band.next_number))


def _hand_out(band: NpcWarband, name: str, item: Item) -> None:
    """To the hero whom it helps most, or else it is sold, if it fetches anything."""
    army, offers = band.army, []
    for hero in (each for each in band.knights if each.role == Role.HERO):
        if equipped := given(army, hero, item):
            useful = helps_after_battle(item) and item.name not in hero.equipment
            offers.append((worth_of(army, equipped) - worth_of(army, hero) + useful, hero, equipped))
    if (
        offers
        and (best := max(offers, key=lambda offer: offer[0]))[0] > 0
        and item.name not in best[1].equipment
    ):
        holder = band.holder(best[1].number)
        band.place(*band.sales_for(holder, best[2].equipment), Move(name, STASH, holder.number))
    elif item.price > 1:
        band.place(Sell(name))


def improve_equipment(
    band: NpcWarband, seekers: Collection[int] = (), *, keep: int = 0, equipped: Collection[int] = ()
) -> None:
    """One thing for each hero, and then for each group, unless one of them is `equipped` already."""
    army = band.army
    for holder in sorted(
        band.dice.shuffled(band.holders[1:]), key=lambda each: each.models[0].role != Role.HERO
    ):
        knight, gold = holder.models[0], (band.gold - keep) // len(holder.models)
        warrior = army.type_of(knight)
        if gold <= 0 or warrior is None or holder.is_hired_sword or holder.models[-1].number in equipped:
            continue
        prices = band.prices_for(warrior)
        if knight.number in seekers and _seek(band, knight, gold):
            continue
        if bought := best_buy(army, knight, prices, gold, band.dice):
            band.buy(holder, *bought, prices[bought[0]])


def _seek(band: NpcWarband, hero: Knight, gold: int) -> bool:
    """Whether he found and bought a rare item."""
    army = band.army
    rare = [each for each in wares(army) if each.rarity and each.simulated and each.price <= gold]
    usable = [each for each in band.dice.shuffled(rare) if not why_not_carry(army, hero, each, new=False)]
    wanted = best_buy(
        army, hero, {each.name: each.price for each in usable[:RARE_ITEMS_SEEN]}, gold, band.dice
    )
    if wanted is None:
        return False
    price = roll_through(search(army, hero, band.territories), band.dice, lambda choice: wanted[0]).price
    if price is None or price > gold:
        return False
    band.finds = [Rolled(f"search {hero.number}", price, wanted[0])]
    return band.buy(band.holder(hero.number), *wanted, price)


def mend(
    band: NpcWarband,
    problems_among: Callable[[Sequence[Knight]], Sequence[Problem]],
    staying: Collection[int],
) -> None:
    """Put right what a correction or a new leader has broken. Those who are `staying` are not dismissed."""
    for problem in problems_among(band.knights):
        number = problem.knight.number if problem.knight else STASH
        group = next((each for each in band.holders[1:] if number in each.hands), None)
        if group and problem.code in (Code.GROUP_EQUIPMENT, Code.ITEM_NOT_ALLOWED):
            shared = reduce(and_, map(Counter, group.hands.values()))
            band.place(
                *band.sales_for(group, [name for name in shared.elements() if name != problem.subject])
            )
    crowded = (Code.TOO_MANY_MODELS, Code.TOO_MANY_HEROES, Code.TYPE_COUNT, Code.GROUP_SIZE, Code.HIRED_SWORD)

    def excess(knights: Sequence[Knight]) -> list[str]:
        return [problem.message for problem in problems_among(knights) if problem.code in crowded]

    # The latest to join go first, if that helps.
    for knight in sorted(band.knights, key=lambda knight: (knight.role == Role.HERO, -knight.number)):
        if not (before := excess(band.knights)):
            return
        others = [each for each in band.knights if each != knight]
        last = band.holder(knight.number).models[-1] == knight
        if last and knight.number not in staying and not knight.leader and excess(others) != before:
            band.place(Dismiss(knight.number))
