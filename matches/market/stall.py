"""The trading post as one team meets it now."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from league.errors import LeagueError
from league.models import Knight, KnightStatus, Team
from league.models.knights import ON_ROSTER
from matches.models import Step
from matches.post_battle.scene import Scene
from matches.post_battle.sequence import rolls_used, veterans_left
from matches.post_battle.territories import Discount, discount_of
from rules.campaign.amounts import roll_amount
from rules.catalogue.entries import Item, singular
from rules.catalogue.legality import why_not_carry
from rules.catalogue.lists import WarbandList
from rules.catalogue.places import benefits_among
from rules.engine.commentary import group_name
from rules.engine.dice import Dice, derive_seed
from rules.engine.driver import roll_through
from rules.knights import Role

STASH = 0


@dataclass(frozen=True)
class Rolled:
    """What a roll has made available: one item or character at a price, or so much gold off a purchase."""

    key: str
    gold: int
    name: str = ""


@dataclass(frozen=True)
class Holder:
    """The stash, a hero, a hired sword, or the models of a henchman group, who are equipped together."""

    team: Team
    models: list[Knight]

    @property
    def number(self) -> int:
        return (self.models[0].number or 0) if self.models else STASH

    def __str__(self) -> str:
        return group_name(self.models[0].name, len(self.models)) if self.models else "the stash"

    @property
    def hands(self) -> list[Knight | None]:
        return [*self.models] or [None]

    def held_by(self, hand: Knight | None) -> list[str]:
        items: list[str] = hand.equipment_now if hand else self.team.stash_now
        return items

    @property
    def held(self) -> Counter[str]:
        """What any one of them has."""
        most: Counter[str] = Counter()
        for hand in self.hands:
            most |= Counter(self.held_by(hand))
        return most

    def spelling(self, item: str) -> str:
        """As it is held, whatever the case or the plural."""
        held = self.held
        return (
            item if item in held else next((name for name in held if singular(name) == singular(item)), item)
        )

    def lacking(self, item: str) -> list[Knight | None]:
        """Those who are given it: any who have fewer than the others, or else all."""
        return [hand for hand in self.hands if self.held_by(hand).count(item) < self.held[item]] or self.hands

    def having(self, item: str) -> list[Knight | None]:
        """Likewise, those who give it up."""
        if not (most := self.held[item]):
            raise LeagueError(f"There is no {item[:80]} with {self}.")
        return [hand for hand in self.hands if self.held_by(hand).count(item) == most]

    @property
    def is_hired_sword(self) -> bool:
        return bool(self.models) and self.models[0].role_now == Role.HIRED_SWORD


@dataclass
class Stall:
    """Between games it has no rolls. `used` gathers the keys of those that an order draws on."""

    team: Team
    finds: list[Rolled] = field(default_factory=list)
    discounts: list[Rolled] = field(default_factory=list)
    veterans: int = 0
    used: list[str] = field(default_factory=list)
    first_discount: Discount | None = None

    @classmethod
    def after(cls, scene: Scene, side: int) -> "Stall":
        """Ruling: one find of a pistol is enough for a brace."""
        stall, used = cls(scene.teams[side], veterans=veterans_left(scene, side)), rolls_used(scene, side)
        for step in scene.steps_of(side, Step.Kind.SEARCH):
            if isinstance(step.basis, dict) and step.basis["price"] is not None:
                item = stall.army.item(step.basis["name"])
                left = (2 if item and "brace" in item.qualities else 1) - used[step.key]
                stall.finds += [Rolled(step.key, step.basis["price"], step.basis["name"])] * left
        stall.first_discount = discount_of(scene, side, used)
        haggled = (step for step in scene.steps_of(side, Step.Kind.HAGGLE) if step.basis)
        stall.discounts = [Rolled(step.key, step.basis) for step in haggled if not used[step.key]]
        return stall

    @cached_property
    def army(self) -> WarbandList:
        return self.team.army_list

    @cached_property
    def knights(self) -> list[Knight]:
        """With the dead and the gone."""
        return list(self.team.knights.hired())

    @cached_property
    def roster(self) -> list[Knight]:
        return [knight for knight in self.knights if knight.status in ON_ROSTER]

    @cached_property
    def holders(self) -> list[Holder]:
        groups: dict[object, list[Knight]] = {}
        for knight in self.knights:
            if knight.status == KnightStatus.ACTIVE:
                # Even if a correction has left them with different XP, since they must stay equipped alike.
                group = knight.group if knight.role_now == Role.HENCHMAN else None
                groups.setdefault(("group", group) if group else knight.number, []).append(knight)
        return [Holder(self.team, []), *(Holder(self.team, models) for models in groups.values())]

    def holder(self, number: int) -> Holder:
        """By the roster number of any of its models."""
        for holder in self.holders:
            if number in ([knight.number for knight in holder.models] or [STASH]):
                return holder
        raise LeagueError(f"Number {number} is not with {self.team} now.")

    def dice(self, *purpose: str | int) -> Dice:
        """They fall the same until the team has played again, so taking an order back gains nothing."""
        games = sum(knight.games for knight in self.knights)
        return Dice(derive_seed(self.team.season.secret, "market", self.team.slug, games, *purpose))

    def price(self, item: Item) -> int:
        """Of a common item. The server rolls any dice in it."""
        return item.price + (
            roll_through(roll_amount(item.dice, "price"), self.dice(item.name))[0] if item.dice else 0
        )

    def why_not_carry(self, holder: Holder, item: Item | None) -> str:
        if holder.is_hired_sword:
            return f"{holder} is a hired sword, and keeps his own equipment."
        if item is None or not holder.models:
            return ""
        reason = why_not_carry(self.army, holder.models[0].in_round(None), item, new=False)
        return f"{holder}: {reason}" if reason else ""

    def voucher(self, role: str) -> str:
        """The benefit in the stash that pays the fee of a recruit of that role, if there is one."""
        return next(
            (each.name for each in benefits_among(self.army, self.team.stash_now) if each.pays_for == role),
            "",
        )
