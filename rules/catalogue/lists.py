"""Looking things up: a season's catalogue, and one warband's list within it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from rules.arms import Effects, combined
from rules.campaign.limits import Limits
from rules.catalogue.entries import Item, Kind, Rule, Skill, Spell, Tables, Warband, Warrior, index, singular
from rules.catalogue.house_rules import HouseRules
from rules.catalogue.loading import built_in, common_tables, warband_keys
from rules.knights import Knight, Role, Trait
from rules.roster_json import MOST_MODELS

T = TypeVar("T")
NO_WARBAND = Warband(key="", name="")


def _stronger(strength: str, bonus: int) -> str:
    """A weapon's Strength, which stays a figure or a change as it was."""
    if not bonus:
        return strength
    total = int(strength or 0) + bonus
    return str(total) if strength.isdecimal() else f"{total:+d}"


@dataclass(frozen=True)
class WarbandList:
    """A warband with the common tables, at a season's prices. Its own entries win over common ones.

    Without a warband it still knows the common items and skills, for a roster that was typed freely.
    One that `has_fought` pays the trading post's prices for what is on its lists (W7).
    """

    warband: Warband = NO_WARBAND
    house_rules: HouseRules = field(default_factory=HouseRules)
    has_fought: bool = False

    @cached_property
    def tables(self) -> Tables:
        common, own = common_tables(), self.warband
        return Tables(**{name: entries | getattr(own, name) for name, entries in vars(common).items()})

    @cached_property
    def _warriors(self) -> dict[str, Warrior]:
        return self._hirelings | index(self.warband.warriors.values())

    @cached_property
    def _hirelings(self) -> dict[str, Warrior]:
        return index(common_tables().warriors.values())

    @cached_property
    def _items(self) -> dict[str, Item]:
        return index(self.tables.items.values())

    @cached_property
    def _skills(self) -> dict[str, Rule]:
        mutations = (item for item in self.tables.items.values() if item.kind == Kind.MUTATION)
        tables: list[Mapping[str, Rule]] = [*self.tables.lores.values(), *self.tables.skills.values()]
        return index([*mutations, *(each for table in tables for each in table.values())])

    def warrior(self, name: str, role: str = "") -> Warrior | None:
        """A type, hired sword or named character. The role tells a type from a hired sword of its name."""
        key = singular(name)
        found = (role == Role.HIRED_SWORD and self._hirelings.get(key)) or self._warriors.get(key)
        return replace(found, cost=fee) if found and (fee := self._fee(found)) != found.cost else found

    def _fee(self, warrior: Warrior) -> int:
        return (
            self.house_rules.price(warrior, warrior.cost)
            if warrior.role == Role.HIRED_SWORD
            else warrior.cost
        )

    def type_of(self, knight: Knight) -> Warrior | None:
        return self.warrior(knight.type, knight.role)

    @cached_property
    def leader(self) -> Warrior | None:
        return next((each for each in self.warband.warriors.values() if Trait.LEADS in each.traits), None)

    def may_hire(self, hireling: Warrior) -> bool:
        """W10."""
        warband = self.warband
        if self.house_rules.bans(hireling) or hireling.name in warband.never_hires:
            return False
        if warband.hires is not None and (hireling.name in warband.hires or not hireling.named_character):
            return hireling.name in warband.hires
        return warband.is_among(hireling.only, hireling.never)

    def hired_swords(self) -> list[Warrior]:
        """Those who would serve it, with the named characters."""
        willing = filter(self.may_hire, common_tables().warriors.values())
        return [replace(each, cost=self._fee(each)) for each in willing]

    @cached_property
    def _found(self) -> dict[object, Any]:
        """What has been looked up, since an NPC warband asks for the same things many times."""
        return {}

    def _once(self, key: object, look_up: Callable[[], T]) -> T:
        if key not in self._found:
            self._found[key] = look_up()
        return cast(T, self._found[key])

    def item(self, name: str) -> Item | None:
        """At the trading post's price. A material and a weapon, as in "Gromril Axe", make one item."""
        return self._once(name, lambda: self._priced_item(name))

    def _priced_item(self, name: str) -> Item | None:
        if item := self._items.get(singular(name)):
            price, rarity = self.house_rules.price(item, item.price), self.house_rules.rarity(item)
            return replace(item, price=price, rarity=rarity)
        material, weapon = self.parts_of(name)
        if material is None or weapon is None:
            return None
        return replace(
            weapon,
            name=f"{material.name.split()[0]} {weapon.name}",
            also=(),
            price=weapon.price * material.price,
            rarity=max(material.rarity or 0, weapon.rarity or 0) or None,
            strength=_stronger(weapon.strength, int(material.strength or 0)),
            save_modifier=weapon.save_modifier + material.save_modifier,
            qualities=tuple(dict.fromkeys(weapon.qualities + material.qualities)),
            battle=Effects(**combined([weapon.battle, material.battle])),
            text=f"{weapon.text} {material.text}".strip(),
        )

    def parts_of(self, name: str) -> tuple[Item | None, Item | None]:
        """The material and the close combat weapon of such an item, or None twice."""
        first, _, rest = name.partition(" ")
        material, weapon = (self._items.get(singular(each)) for each in (f"{first} Weapon", rest))
        if material and weapon and (material.kind, weapon.kind) == (Kind.MATERIAL, Kind.CLOSE):
            return self.item(material.name), self.item(weapon.name)
        return None, None

    def bans(self, item: Item) -> bool:
        return any(each and self.house_rules.bans(each) for each in (item, *self.parts_of(item.name)))

    def may_buy(self, item: Item) -> bool:
        """Whether the trading post sells it to this warband."""
        willing = item.for_sale and self.warband.is_among(item.only, item.never)
        return willing and item.kind != Kind.MUTATION and not self.bans(item)

    def trading_post(self) -> list[Item]:
        items = filter(None, map(self.item, self.tables.items))
        return list(filter(self.may_buy, items))

    def prices_for(self, warrior: Warrior) -> Mapping[str, int]:
        """His equipment lists (W5), by each item's own name. Mutations are among them."""
        return self._once(warrior.equipment, lambda: self._read_prices(warrior.equipment))

    def _read_prices(self, lists: tuple[str, ...]) -> Mapping[str, int]:
        prices: dict[str, int] = {}
        materials: dict[str, int] = {}
        for list_name in lists:
            for name, usual in self.tables.equipment[list_name].items():
                item = self._items[singular(name)]
                if not self.bans(item):
                    found = materials if item.kind == Kind.MATERIAL else prices
                    at_post = self.has_fought and self.may_buy(item)
                    found[item.name] = self.house_rules.price(item, item.price if at_post else usual)
        weapons = {
            name: price for name, price in prices.items() if self._items[singular(name)].kind == Kind.CLOSE
        }
        for material, times in materials.items():
            prices |= {f"{material.split()[0]} {name}": times * price for name, price in weapons.items()}
        return prices

    def skill(self, name: str, warrior: Warrior | None = None) -> Rule | None:
        """A skill, a spell or a mutation. Of two with one name, it is the one that the warrior may have."""
        own = (
            self._once((warrior.skills, warrior.lore), lambda: index(self.skills_for(warrior)))
            if warrior
            else {}
        )
        return own.get(singular(name)) or self._skills.get(singular(name))

    def skills_for(self, warrior: Warrior) -> list[Skill | Spell]:
        """All of his tables and of his lore."""
        skills = [skill for table in warrior.skills for skill in self.tables.skills[table].values()]
        return [*skills, *self.tables.lores.get(warrior.lore, {}).values()]

    def starting_spells(self, warrior: Warrior) -> int:
        """W13."""
        return max((rule.spells for rule in self.rules_named(warrior.rules)), default=1)

    def rules_named(self, names: Iterable[str]) -> list[Rule]:
        return [self.tables.rules[name] for name in names]

    @property
    def warband_rules(self) -> list[Rule]:
        return self.rules_named(self.warband.warband_rules)

    @property
    def first_in_line(self) -> list[str]:
        """The types that follow a dead leader ahead of any other hero."""
        return [rule.heir for rule in self.warband_rules if rule.heir]

    def rules_of(self, knight: Knight) -> list[Rule]:
        """His type's rules, and those of his skills and items that the catalogue knows."""
        warrior = self.type_of(knight)
        held = [*(self.skill(name, warrior) for name in knight.skills), *map(self.item, knight.equipment)]
        return [*self.rules_named(warrior.rules if warrior else ()), *filter(None, held)]

    def rules_of_all(self, knights: Iterable[Knight]) -> list[Rule]:
        return [*self.warband_rules, *(rule for knight in knights for rule in self.rules_of(knight))]

    def traits_of(self, warrior: Warrior) -> tuple[str, ...]:
        """With those that his rules, or his own warband's, give him."""
        traits = list(warrior.traits)
        shared = () if warrior.role == Role.HIRED_SWORD else self.warband.warband_rules
        for rule in self.rules_named([*warrior.rules, *shared]):
            traits += rule.traits
        return tuple(dict.fromkeys(trait.value for trait in traits))

    def limits(self, season: Limits) -> Limits:
        """W1. Ruling: where a season changes one of the usual limits, every list's moves by as much."""
        own, usual = self.warband, Limits()
        most = min(max(1, own.max_models + season.max_models - usual.max_models), MOST_MODELS)
        return Limits(
            starting_gold=max(0, own.gold + season.starting_gold - usual.starting_gold),
            min_models=min(max(1, own.min_models + season.min_models - usual.min_models), most),
            max_models=most,
            max_heroes=max(0, own.max_heroes + season.max_heroes - usual.max_heroes),
        )


@dataclass(frozen=True)
class Catalogue:
    """The built-in lists and a club's `own`, by key, under a season's house rules."""

    own: Mapping[str, Warband] = field(default_factory=dict)
    house_rules: HouseRules = field(default_factory=HouseRules)

    @cached_property
    def _lists(self) -> dict[str, WarbandList]:
        """By key. Each builds its indexes once."""
        return {}

    def warbands(self) -> list[Warband]:
        """All of them, allowed or not, by grade and name."""
        every = [*map(built_in, warband_keys()), *self.own.values()]
        return sorted(every, key=lambda warband: (warband.grade, warband.name))

    def allowed(self) -> list[Warband]:
        return list(filter(self.house_rules.allows, self.warbands()))

    def find(self, name: str) -> WarbandList | None:
        """By its key, or else by any of its names. A built-in list wins over a club's of the same name."""
        if name in self.own or name in warband_keys():
            return self._lists.setdefault(
                name, WarbandList(self.own.get(name) or built_in(name), self.house_rules)
            )
        if not name:
            return None
        warbands = self.warbands()[::-1]
        by_key = {singular(warband.key): warband for warband in warbands}
        warband = (by_key | index(warbands)).get(singular(name))
        return WarbandList(warband, self.house_rules) if warband else None
