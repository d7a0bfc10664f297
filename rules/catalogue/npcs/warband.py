"""An NPC warband while the bot works on it: its stall at the trading post, and the deals that it has made."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.catalogue.entries import Kind, Rule, Warrior
from rules.catalogue.market.equipment import Buy, Sell
from rules.catalogue.market.stall import FIRST_PURCHASE, STASH, VETERANS, Deal, Holder, Order, Stall
from rules.catalogue.recruiting import veteran_xp
from rules.catalogue.trading import selling_price, why_not_for_sale
from rules.engine.dice import Dice
from rules.errors import OrderError
from rules.knights import Knight


@dataclass(kw_only=True)
class NpcWarband(Stall):
    """One that is `new` buys from its own lists, and places no orders (W5).

    Its `territories` help with rare items (W24).
    """

    dice: Dice
    new: bool = False
    territories: Sequence[Rule] = ()
    deals: list[Deal] = field(default_factory=list)

    def dice_for(self, *purpose: str | int) -> Dice:
        return self.dice

    @cached_property
    def _prices(self) -> dict[str, dict[str, int]]:
        return {}

    def prices_for(self, warrior: Warrior) -> dict[str, int]:
        """What he can be given with no roll."""
        if warrior.name not in self._prices:
            army = self.army
            items = [(army.item(name), price) for name, price in army.prices_for(warrior).items()]
            self._prices[warrior.name] = {
                item.name: price if self.new else item.price
                for item, price in items
                if item and item.kind != Kind.MUTATION
                if self.new or not (item.rarity or item.dice or why_not_for_sale(army, item.name))
            }
        return self._prices[warrior.name]

    def place(self, *orders: Order, keep: int = 0) -> bool:
        """As one deal. Nothing is done if one is refused, or they would dip into the gold to `keep`."""
        trial, deals = copy(self), []
        try:
            for order in orders:
                deals.append(order.deal(trial))
                trial._follow(deals[-1])
        except OrderError:
            return False
        if not deals or trial.gold < min(keep, self.gold):
            return False
        # What is bought for a recruit is part of what he joins with.
        first, words = self.next_number, (f"{each.words[0].lower()}{each.words[1:]}" for each in deals[1:])
        whole = Deal(
            "; ".join([deals[0].words, *words]),
            trial.gold - self.gold,
            [handing for each in deals for handing in each.kit if handing[0] < first],
            [knight for knight in trial.knights if knight.number >= first],
            deals[0].leaves,
        )
        vars(self).update(vars(trial))
        self.deals.append(whole)
        return True

    def enlist(self, recruit: Knight, count: int = 1) -> None:
        """With no order, and at his own cost: for a new warband, and for C21's free recruits."""
        words = f"Took on {recruit.name}, for {recruit.cost} gold"
        self.deals.append(Deal(words, -count * recruit.cost, recruits=self.numbered(recruit, count)))
        self._follow(self.deals[-1])

    def sales_for(self, holder: Holder, equipment: Sequence[str]) -> list[Sell]:
        """The orders that leave each of them with no more than that."""
        return [Sell(name, holder.number) for name in (holder.held - Counter(equipment)).elements()]

    def buy(self, holder: Holder, name: str, equipped: Knight, price: int) -> bool:
        """They get the item, and sell whatever `equipped` has given up for it."""
        sales = self.sales_for(holder, equipped.equipment)
        if not self.new:
            return self.place(*sales, Buy(name, holder.number))
        self.gold += len(holder.models) * (sum(selling_price(self.army, each.item) for each in sales) - price)
        self.knights = [
            replace(each, equipment=equipped.equipment) if each.number in holder.hands else each
            for each in self.knights
        ]
        return True

    def _follow(self, deal: Deal) -> None:
        """It changes no list in place, so a copy is a trial."""
        held = {STASH: list(self.stash), **{each.number: list(each.equipment) for each in self.knights}}
        for number, item, gained in deal.kit:
            if gained:
                held[number].append(item)
            else:
                held[number].remove(item)
        touched = {number for number, _, _ in deal.kit}
        self.knights = [
            replace(each, equipment=tuple(held[each.number])) if each.number in touched else each
            for each in self.knights
            if each.number != deal.leaves
        ] + list(deal.recruits)
        self.stash, self.gold = held[STASH], self.gold + deal.gold
        self.next_number += len(deal.recruits)
        self.finds = [each for each in self.finds if each.key not in deal.used]
        if VETERANS in deal.used:
            self.veterans -= sum(veteran_xp(each, self.army.type_of(each)) for each in deal.recruits)
        if any(key.startswith(FIRST_PURCHASE) for key in deal.used):
            self.first_discount = None
