"""Buying, selling and moving equipment, for a whole henchman group at once (W4, W7, W8)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.catalogue.entries import Item
from rules.catalogue.hiring import own_names
from rules.catalogue.market.stall import FIRST_PURCHASE, STASH, Deal, Handing, Holder, Stall, discounted
from rules.catalogue.trading import selling_price, why_not_for_sale
from rules.engine.commentary import group_name
from rules.errors import OrderError
from rules.roster_json import MOST_ITEMS


def quote(stall: Stall, item: Item, count: int) -> tuple[int, list[str]]:
    """What so many cost, and the keys of the rolls that they would use up."""
    rolls = [each for each in stall.finds if each.name == item.name][:count] if item.rarity else []
    if item.rarity and len(rolls) < count:
        found = f"Only {len(rolls)} of the {count} needed is found" if rolls else "A hero must find it first"
        raise OrderError(f"{item.name} is rare. {found}.")
    prices = [each.gold for each in rolls] or [stall.price(item)] * count
    if stall.discounts and prices[0] > 1:
        prices[0] = discounted(prices[0], stall.discounts[0].gold)
        rolls.append(stall.discounts[0])
    full, used = sum(prices), [each.key for each in rolls]
    if stall.first_discount is not None:
        return discounted(full, stall.first_discount), [*used, f"{FIRST_PURCHASE}{full}"]
    return full, used


def _hand_out(stall: Stall, holder: Holder, name: str, hands: Sequence[int]) -> list[Handing]:
    if reason := stall.why_not_carry(holder, stall.army.item(name)):
        raise OrderError(reason)
    if any(len(holder.hands[hand]) >= MOST_ITEMS for hand in hands if hand != STASH):
        raise OrderError(f"Nobody carries more than {MOST_ITEMS} items.")
    return [(hand, name, True) for hand in hands]


def _take_from(stall: Stall, holder: Holder, name: str) -> list[Handing]:
    if holder.is_hired_sword:
        raise OrderError(stall.why_not_carry(holder, None))
    army, hands = stall.army, holder.having(name)
    for knight in holder.models:
        # Ruling: or one whose gear fetches more than his fee could be hired and dismissed without end.
        warrior = army.type_of(knight) if knight.number in hands and knight.number in stall.untried else None
        if warrior and knight.equipment.count(name) <= own_names(army, warrior.comes_with).count(name):
            raise OrderError(f"{knight.name} came with {name}, and keeps it until he has fought.")
    return [(hand, name, False) for hand in hands]


@dataclass(frozen=True)
class Buy:
    """A holder is a roster number, or `STASH`."""

    item: str
    holder: int = STASH

    def deal(self, stall: Stall) -> Deal:
        item, holder = stall.army.item(self.item), stall.holder(self.holder)
        if (reason := why_not_for_sale(stall.army, self.item)) or item is None:
            raise OrderError(reason)
        kit = _hand_out(stall, holder, item.name, holder.lacking(item.name))
        gold, used = quote(stall, item, len(kit))
        stall.check_gold(gold)
        return Deal(
            f"Bought {group_name(item.name, len(kit))} for {holder}, at {gold} gold", -gold, kit, used=used
        )


@dataclass(frozen=True)
class Sell:
    item: str
    holder: int = STASH

    def deal(self, stall: Stall) -> Deal:
        holder = stall.holder(self.holder)
        name = holder.spelling(self.item)
        kit = _take_from(stall, holder, name)
        gold, what = len(kit) * selling_price(stall.army, name), f"{group_name(name, len(kit))} from {holder}"
        return Deal(f"Sold {what}, for {gold} gold" if gold else f"Discarded {what}", gold, kit)


@dataclass(frozen=True)
class Move:
    """The stash makes up what a group needs, and takes what is over."""

    item: str
    holder: int = STASH
    to: int = STASH

    def deal(self, stall: Stall) -> Deal:
        giver, taker = stall.holder(self.holder), stall.holder(self.to)
        name = giver.spelling(self.item)
        if giver == taker:
            raise OrderError(f"It is with {giver} already.")
        freed = _take_from(stall, giver, name) if giver.models else []
        hands = taker.lacking(name) if taker.models else []
        if len(hands) > (spare := len(freed) + stall.stash.count(name)):
            raise OrderError(f"{taker} would need {len(hands)} of {name[:80]}, and there are {spare}.")
        over = len(freed) - len(hands)
        kit = [*freed, *[(STASH, name, over > 0)] * abs(over), *_hand_out(stall, taker, name, hands)]
        return Deal(f"Moved {name} from {giver} to {taker}", kit=kit)
