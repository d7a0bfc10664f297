"""An NPC warband while the bot works on it: its roster and its gold, and the deals that it has made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.campaign.limits import Limits
from rules.catalogue.entries import Kind, Rule, Warrior
from rules.catalogue.lists import WarbandList
from rules.catalogue.trading import selling_price, why_not_for_sale
from rules.engine.commentary import group_name, listed
from rules.engine.dice import Dice
from rules.knights import Knight, Role

STASH = 0


@dataclass(frozen=True)
class Deal:
    """`kit` is a roster number or `STASH`, an item, and whether it is gained or given up."""

    words: str
    gold: int = 0
    kit: Sequence[tuple[int, str, bool]] = ()
    recruits: Sequence[Knight] = ()
    leaves: int | None = None


@dataclass
class NpcWarband:
    """One that is `new` buys from its own lists (W5). Recruits are numbered from `first_recruit`.

    Its `territories` help with rare items, and take a `discount` off its first purchase (W24).
    """

    army: WarbandList
    limits: Limits
    dice: Dice
    gold: int
    knights: list[Knight] = field(default_factory=list)
    first_recruit: int = 1
    new: bool = False
    territories: Sequence[Rule] = ()
    discount: int = 0
    # Those that it has used before, for the dead too.
    names: Sequence[str] = ()
    deals: list[Deal] = field(default_factory=list)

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

    @property
    def groups(self) -> list[list[Knight]]:
        """Those who are equipped together: each henchman group, and everybody else alone."""
        groups: dict[object, list[Knight]] = {}
        for knight in self.knights:
            key = ("group", knight.group) if knight.role == Role.HENCHMAN and knight.group else knight.number
            groups.setdefault(key, []).append(knight)
        return list(groups.values())

    def enlist(self, recruit: Knight, count: int = 1, voucher: str = "") -> None:
        """Each costs what the recruit does, or the stash's `voucher`. They join his group, or form one."""
        first = max([self.first_recruit, *(knight.number + 1 for knight in self.knights)])
        models = [replace(recruit, number=first + at, group=recruit.group or first) for at in range(count)]
        self.knights += models
        gold, kit = (0, [(STASH, voucher, False)]) if voucher else (count * recruit.cost, [])
        self._strike(Deal(f"hired {group_name(recruit.name, count)}, for {gold} gold", -gold, kit, models))

    def dismiss(self, knight: Knight) -> None:
        self.knights.remove(knight)
        self._strike(Deal(f"dismissed {knight.name}", leaves=knight.number))

    def equip(
        self, group: Sequence[Knight], equipment: Sequence[str], price: int = 0, *, stashed: bool = False
    ) -> None:
        """Each is left with that equipment. He pays the price for what is new, and sells what he gives up."""
        kit: list[tuple[int, str, bool]] = []
        for knight in group:
            had, has = Counter(knight.equipment), Counter(equipment)
            kit += [(knight.number, name, False) for name in (had - has).elements()]
            kit += [(knight.number, name, True) for name in (has - had).elements()]
            self.knights[self.knights.index(knight)] = replace(knight, equipment=tuple(equipment))
        got, sold = ([name for _, name, gained in kit if gained == side] for side in (True, False))
        who, paid = group_name(group[0].name, len(group)), price * len(got)
        if paid:
            paid, self.discount = max(1, paid - self.discount), 0
        fetched = sum(selling_price(self.army, name) for name in sold)
        words = []
        if got:
            words.append(
                f"gave {got[0]} to {who}" if stashed else f"bought {got[0]} for {who}, at {paid} gold"
            )
        if sold:
            words.append(f"sold {listed(list(dict.fromkeys(sold)))} from {who}, for {fetched} gold")
        if stashed:
            kit += [(STASH, name, False) for name in got]
        self._strike(Deal(", and ".join(words), fetched - paid, kit))

    def sell_stashed(self, name: str) -> None:
        gold = selling_price(self.army, name)
        self._strike(Deal(f"sold {name}, for {gold} gold", gold, [(STASH, name, False)]))

    def _strike(self, deal: Deal) -> None:
        self.gold += deal.gold
        self.deals.append(deal)
