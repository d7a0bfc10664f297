"""What a warrior of a list starts with, and what he costs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.catalogue.entries import Kind, Warrior
from rules.catalogue.lists import WarbandList
from rules.engine.plain import JsonObject
from rules.knights import Knight, Role, Trait, name_key
from rules.profiles import CHARACTERISTICS, Profile, plays_as, rolled_values

# W9: what a recruit pays for each point of the group that he joins.
GOLD_FOR_XP = 2


def included(army: WarbandList, warrior: Warrior, equipment: Iterable[str] = ()) -> list[str]:
    """What his fee pays for: his first dagger (W4), his own gear, and the kit most like his equipment."""
    held = Counter(own_names(army, equipment))
    kits = [Counter(own_names(army, kit)) for kit in warrior.kits or [()]]
    kit = max(kits, key=lambda kit: (kit & held).total())
    items = [*own_names(army, warrior.comes_with), *kit.elements()]
    (free,) = own_names(army, [army.warband.free_weapon])
    has_one = free in army.prices_for(warrior) or (
        free in held and Trait.CARRIES_NOTHING not in warrior.traits
    )
    return [free, *items] if has_one and free not in items else items


def own_names(army: WarbandList, items: Iterable[str]) -> list[str]:
    """In the catalogue's spelling, where it knows them."""
    return [item.name if (item := army.item(name)) else name for name in items]


def mutations_of(army: WarbandList, skills: Iterable[str]) -> list[str]:
    """They are kept among his skills, since he can neither lose them nor hand them on."""
    return [item.name for item in map(army.item, skills) if item and item.kind == Kind.MUTATION]


def price_of(army: WarbandList, warrior: Warrior, name: str) -> int:
    """At his list's price, or else the trading post's. One that nobody knows is 0."""
    item = army.item(name)
    return army.prices_for(warrior).get(item.name, item.price) if item else 0


def cost_of(army: WarbandList, warrior: Warrior, equipment: Sequence[str], skills: Iterable[str]) -> int:
    """Each mutation after his first costs double (W3)."""
    bought = Counter(own_names(army, equipment)) - Counter(included(army, warrior, equipment))
    mutations = [price_of(army, warrior, name) for name in mutations_of(army, skills)]
    gear = sum(price_of(army, warrior, name) for name in bought.elements())
    return warrior.cost + gear + sum(mutations) + sum(mutations[1:])


def starting_profile(army: WarbandList, warrior: Warrior, skills: Iterable[str] = ()) -> Profile:
    """With what his mutations do to it."""
    changes: Counter[str] = Counter()
    for item in filter(None, map(army.item, skills)):
        changes.update(item.changes)
    return Profile(*map(plays_as, warrior.values.values())).changed(changes)


def recruit(army: WarbandList, warrior: Warrior, name: str) -> Knight:
    """As he is hired, with nothing bought for him."""
    equipment = included(army, warrior)
    knight = Knight(
        number=0,
        name=name,
        type=warrior.name,
        role=warrior.role,
        profile=starting_profile(army, warrior),
        typed=rolled_values(warrior.values),
        xp=warrior.xp,
        advanced_to=warrior.xp,
        skills=warrior.knows,
        equipment=tuple(equipment),
        cost=warrior.cost,
        leader=Trait.LEADS in warrior.traits,
    )
    return as_his_type(army, knight)


def as_his_type(army: WarbandList, knight: Knight) -> Knight:
    """With his type's name, race and traits, which no roster may choose. An unknown type has no traits."""
    warrior = army.type_of(knight)
    if warrior is None:
        return replace(knight, traits=())
    hireling = warrior.role == Role.HIRED_SWORD
    return replace(
        knight,
        type=warrior.name,
        role=warrior.role if hireling else knight.role,
        race=warrior.race or ("" if hireling or not warrior.gains_xp else army.warband.race),
        traits=army.traits_of(warrior),
        large=Trait.LARGE in warrior.traits,
        upkeep=warrior.upkeep,
        rating=warrior.rating,
        named_character=warrior.named_character,
        falls_as_hero=warrior.named_character,
    )


def priced(army: WarbandList, knight: Knight) -> Knight:
    """As his type, in the catalogue's spelling and at its price.

    A higher cost stands only if he has something that the catalogue cannot price.
    """
    knight = as_his_type(army, knight)
    if (warrior := army.type_of(knight)) is None:
        return knight
    mutations = mutations_of(army, knight.equipment)
    equipment = [name for name in own_names(army, knight.equipment) if name not in mutations]
    skills = [known.name if (known := army.skill(name, warrior)) else name for name in knight.skills]
    cost = cost_of(army, warrior, equipment, skills + mutations)
    if not all(map(army.item, equipment)):
        cost = max(cost, knight.cost)
    return replace(knight, equipment=tuple(equipment), skills=(*skills, *mutations), cost=cost)


def fill_in(army: WarbandList, row: Mapping[str, Any]) -> JsonObject:
    """A knight of our JSON, with what he leaves out taken from his type. `priced` does the rest."""
    given = {name_key(str(key)): value for key, value in row.items() if value not in (None, "")}
    warrior = army.warrior(str(given.get("type", "")), str(given.get("role", "")))
    if warrior is None:
        return dict(row)
    equipment, skills = _names(given.get("equipment", [])), _names(given.get("skills", []))
    if equipment is None or skills is None:
        return dict(row)
    missing = Counter(included(army, warrior, equipment)) - Counter(own_names(army, equipment))
    profile = starting_profile(army, warrior, [*equipment, *skills])
    usual = {
        **dict(zip(CHARACTERISTICS, map(str, profile), strict=True)),
        **rolled_values(warrior.values),
        "role": warrior.role.value,
        "xp": warrior.xp,
        "leader": Trait.LEADS in warrior.traits,
    }
    unlearnt = [name for name in warrior.knows if name_key(name) not in map(name_key, skills)]
    lists = {"equipment": [*missing.elements(), *equipment], "skills": [*unlearnt, *skills]}
    return {name_key(key): value for key, value in usual.items()} | given | lists


def _names(value: Any) -> list[str] | None:
    """None for what is no list of names, which the roster's reader will refuse."""
    items = value.replace(";", ",").split(",") if isinstance(value, str) else value
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        return [item.strip() for item in items if item.strip()]
    return None
