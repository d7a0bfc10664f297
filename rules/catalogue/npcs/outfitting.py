"""What the bot buys for one warrior."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rules.arms import Quality
from rules.catalogue.arming import worth_of
from rules.catalogue.entries import SHOOTING, Item, Kind, Warrior
from rules.catalogue.hiring import included
from rules.catalogue.legality import MOST_WEAPONS, weapons_among, why_not_carry
from rules.catalogue.lists import WarbandList
from rules.catalogue.npcs.choosing import liking
from rules.engine.dice import Dice
from rules.knights import Knight, Role

# It is added to each price when items are compared, or the cheapest would always win.
FUSS = 20
# Nothing is bought that adds less to his worth for each gold crown.
LEAST_GAIN = 0.0008
# For a henchman and for a hero: what an item must add for its price, as a share of what he gives for his.
BESIDE_A_RECRUIT = (0.6, 0.35)
# In inches.
LONGEST_SIDEARM = 12


def given(army: WarbandList, knight: Knight, item: Item) -> Knight | None:
    """With the item, and without any of its kind that it makes useless. None if he may not have it."""
    warrior = army.type_of(knight)
    if warrior is None or why_not_carry(army, knight, item, new=False):
        return None
    bought = Counter(knight.equipment) - Counter(included(army, warrior, knight.equipment))
    knight = replace(knight, equipment=(*knight.equipment, item.name))
    for name in bought.elements():
        old = army.item(name)
        if old and old.simulated and (old.kind == item.kind or {old.kind, item.kind} <= {*SHOOTING}):
            at = knight.equipment.index(name)
            without = replace(knight, equipment=knight.equipment[:at] + knight.equipment[at + 1 :])
            if worth_of(army, without) >= worth_of(army, knight):
                knight = without
    return knight if max(weapons_among(army, knight.equipment).values()) <= MOST_WEAPONS else None


def best_buy(
    army: WarbandList,
    knight: Knight,
    prices: Mapping[str, int],
    gold: int,
    dice: Dice,
    least: float = LEAST_GAIN,
) -> tuple[str, Knight] | None:
    """The item within that gold which he likes best for its price, and he as it leaves him."""
    now, gains = worth_of(army, knight), {}
    # He stays true to a weapon that takes both hands.
    two_handed = any(
        Quality.TWO_HANDED in item.qualities for item in filter(None, map(army.item, knight.equipment))
    )
    for name, price in prices.items():
        item = army.item(name)
        if (
            price > gold
            or item is None
            or not item.simulated
            or item.by_hand
            or name == army.warband.free_weapon
        ):
            continue
        if not two_handed or item.kind != Kind.CLOSE or Quality.TWO_HANDED in item.qualities:
            gain = worth_of(army, replace(knight, equipment=(*knight.equipment, name))) - now
            if gain > least * price:
                gains[name] = gain * liking(dice) / (price + FUSS), item
    for name, (_, item) in sorted(gains.items(), key=lambda each: -each[1][0]):
        if equipped := given(army, knight, item):
            return name, equipped
    return None


def _items_of(army: WarbandList, warrior: Warrior | None) -> list[Item]:
    return list(filter(None, map(army.item, army.prices_for(warrior)))) if warrior else []


def is_marksman(army: WarbandList, warrior: Warrior, knight: Knight) -> bool:
    """He shoots better than he fights, or has missile weapons on his list that the leader has not."""
    own = {item.name for item in _items_of(army, warrior) if item.kind in SHOOTING}
    special = own - {item.name for item in _items_of(army, army.leader or warrior)}
    return bool(own) and knight.profile.BS > 2 and (bool(special) or knight.profile.BS > knight.profile.WS)


def _first_choice(army: WarbandList, warrior: Warrior, knight: Knight, dice: Dice) -> list[Item]:
    """What he is known for: a marksman's bow, a swordsman's sword, or sometimes a weapon for both hands."""
    items = _items_of(army, warrior)
    if is_marksman(army, warrior, knight):
        return [item for item in items if item.range > LONGEST_SIDEARM]
    families = {family for rule in army.rules_named(warrior.rules) for family in rule.battle.only_with}
    if own := [item for item in items if item.family in families]:
        return own
    return [item for item in items if Quality.TWO_HANDED in item.qualities] if dice.die(3) == 1 else []


def outfit(
    army: WarbandList, warrior: Warrior, knight: Knight, prices: Mapping[str, int], gold: int, dice: Dice
) -> Knight:
    """A recruit with what that gold buys him. Only one in three of those who are no marksmen wants a bow."""
    first = {
        each.name: prices[each.name]
        for each in _first_choice(army, warrior, knight, dice)
        if each.name in prices
    }
    if dice.die(3) > 1:
        bows = {item.name for item in _items_of(army, warrior) if item.range > LONGEST_SIDEARM}
        prices = {name: price for name, price in prices.items() if name in first or name not in bows}
    # Gold that is not spent on him would hire more like him.
    least = BESIDE_A_RECRUIT[knight.role == Role.HERO] * worth_of(army, knight) / max(1, warrior.cost)
    while bought := best_buy(army, knight, first, gold, dice) or best_buy(
        army, knight, prices, gold, dice, least
    ):
        gold, knight, first = gold - prices[bought[0]], bought[1], {}
    return knight
