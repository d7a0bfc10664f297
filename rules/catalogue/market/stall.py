"""The trading post as one warband meets it now."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from rules.campaign.amounts import roll_amount
from rules.campaign.limits import Limits
from rules.catalogue.entries import Item, singular
from rules.catalogue.legality import why_not_carry
from rules.catalogue.lists import WarbandList
from rules.catalogue.places import benefits_among
from rules.engine.commentary import group_name
from rules.engine.dice import Dice
from rules.engine.driver import roll_through
from rules.errors import OrderError
from rules.knights import Knight, Role

STASH = 0
# The keys of the roll for veterans, and of a sequence's first purchase, whose full price follows.
VETERANS, FIRST_PURCHASE = "veterans", "first purchase "

# A roster number or `STASH`, an item, and whether it is gained or given up.
Handing = tuple[int, str, bool]


@dataclass(frozen=True)
class Deal:
    """What an order comes to. `used` has the keys of the rolls that it draws on."""

    words: str
    gold: int = 0
    kit: Sequence[Handing] = ()
    recruits: Sequence[Knight] = ()
    leaves: int | None = None
    used: Sequence[str] = ()


class Order(Protocol):
    def deal(self, stall: "Stall") -> Deal:
        """It changes nothing, and raises `OrderError` if the order is refused."""


@dataclass(frozen=True)
class Rolled:
    """What a roll has made available: one item or character at a price, or so much gold off a purchase."""

    key: str
    gold: int
    name: str = ""


def discounted(full: int, discount: int) -> int:
    return max(min(1, full), full - discount)


@dataclass(frozen=True)
class Holder:
    """The stash, a hero, a hired sword, or the models of a henchman group, who are equipped together.

    `hands` has what each of them holds, by roster number.
    """

    models: Sequence[Knight]
    hands: dict[int, Sequence[str]]

    @property
    def number(self) -> int:
        return next(iter(self.hands))

    def __str__(self) -> str:
        return group_name(self.models[0].name, len(self.models)) if self.models else "the stash"

    @property
    def held(self) -> Counter[str]:
        """What any one of them has."""
        most: Counter[str] = Counter()
        for items in self.hands.values():
            most |= Counter(items)
        return most

    def spelling(self, item: str) -> str:
        """As it is held, whatever the case or the plural."""
        held = self.held
        return (
            item if item in held else next((name for name in held if singular(name) == singular(item)), item)
        )

    def lacking(self, item: str) -> list[int]:
        """Those who are given it: any who have fewer than the others, or else all."""
        most = self.held[item]
        return [hand for hand, items in self.hands.items() if items.count(item) < most] or [*self.hands]

    def having(self, item: str) -> list[int]:
        """Likewise, those who give it up."""
        if not (most := self.held[item]):
            raise OrderError(f"There is no {item[:80]} with {self}.")
        return [hand for hand, items in self.hands.items() if items.count(item) == most]

    @property
    def is_hired_sword(self) -> bool:
        return bool(self.models) and self.models[0].role == Role.HIRED_SWORD

    @property
    def is_group(self) -> bool:
        return bool(self.models) and self.models[0].role == Role.HENCHMAN


@dataclass(kw_only=True)
class Stall(ABC):
    """Between games it has no rolls."""

    name: str = "The warband"
    army: WarbandList
    limits: Limits
    gold: int
    knights: list[Knight] = field(default_factory=list)
    captives: Sequence[Knight] = ()
    stash: list[str] = field(default_factory=list)
    # Those that it has ever used, for the dead too, and the roster number of its next recruit.
    names: Sequence[str] = ()
    next_number: int = 1
    # By roster number: those who have yet to fight, and what each had when he joined.
    untried: Collection[int] = ()
    came_with: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # Whether one of its leader's own type played in its last game.
    led_last_game: bool = False
    finds: list[Rolled] = field(default_factory=list)
    discounts: list[Rolled] = field(default_factory=list)
    veterans: int = 0
    # What territories take off a sequence's first purchase. Even one of nothing marks that purchase.
    first_discount: int | None = None

    @abstractmethod
    def dice_for(self, *purpose: str | int) -> Dice:
        """The server's, for a price, a name or a spell."""

    @property
    def roster(self) -> list[Knight]:
        return [*self.knights, *self.captives]

    @property
    def holders(self) -> list[Holder]:
        groups: dict[object, list[Knight]] = {}
        for knight in self.knights:
            # Even if a correction has left them with different XP, since they must stay equipped alike.
            group = knight.group if knight.role == Role.HENCHMAN else None
            groups.setdefault(("group", group) if group else knight.number, []).append(knight)
        return [
            Holder([], {STASH: self.stash}),
            *(Holder(models, {each.number: each.equipment for each in models}) for models in groups.values()),
        ]

    def holder(self, number: int) -> Holder:
        """By the roster number of any of its models."""
        for holder in self.holders:
            if number in holder.hands:
                return holder
        raise OrderError(f"Number {number} is not with {self.name} now.")

    def numbered(self, recruit: Knight, count: int) -> list[Knight]:
        """So many like him, as they would join the roster."""
        first = self.next_number
        return [replace(recruit, number=first + at, group=recruit.group or first) for at in range(count)]

    def price(self, item: Item) -> int:
        """Of a common item. The server rolls any dice in it."""
        if not item.dice:
            return item.price
        return item.price + roll_through(roll_amount(item.dice, "price"), self.dice_for(item.name))[0]

    def check_gold(self, price: int) -> None:
        if price > max(self.gold, 0):
            raise OrderError(f"{self.name} has only {self.gold} gold.")

    def why_not_carry(self, holder: Holder, item: Item | None) -> str:
        if holder.is_hired_sword:
            return f"{holder} is a hired sword, and keeps his own equipment."
        if item is None or not holder.models:
            return ""
        reason = why_not_carry(self.army, holder.models[0], item, new=False)
        return f"{holder}: {reason}" if reason else ""

    def voucher(self, role: str) -> str:
        """The benefit that pays the fee of a recruit of that role, if any, as the stash spells it."""
        for name in self.stash:
            if any(each.pays_for == role for each in benefits_among(self.army, [name])):
                return name
        return ""
