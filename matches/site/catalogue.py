"""The catalogue as its pages show it: entries under headings, each with its figures in words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from rules.catalogue.cards import signed
from rules.catalogue.entries import WEAPONS, Item, Kind, Rule, Skill, Spell, Warrior
from rules.catalogue.lists import Catalogue, WarbandList
from rules.catalogue.loading import LEADER, built_in, common_tables, read_file, warband_keys
from rules.catalogue.places import ruins
from rules.catalogue.reminders import quality_reminders, reminders
from rules.knights import Trait

KINDS = {
    Kind.CLOSE: "Close combat weapons",
    Kind.MISSILE: "Missile weapons",
    Kind.BLACKPOWDER: "Blackpowder weapons",
    Kind.MATERIAL: "Materials for weapons",
    Kind.ARMOUR: "Armour",
    Kind.MOUNT: "Mounts",
    Kind.MISC: "Miscellaneous equipment",
}
TRAITS = {
    Trait.LEADS: "leader",
    Trait.NEVER_LEADS: "never leads",
    Trait.NO_EXPERIENCE: "gains no XP",
    Trait.NEVER_HERO: "never becomes a hero",
    Trait.LARGE: "large",
    Trait.CARRIES_NOTHING: "carries nothing",
    Trait.NO_ARMOUR: "wears no armour",
    Trait.NO_MISSILES: "uses no missile weapons",
    Trait.HALF_FOR_ROUT: "half a model for a rout",
    Trait.NONE_FOR_ROUT: "not counted for a rout",
    Trait.OUTSIDE_LIMIT: "not counted among the most models",
}
SETS = {2: "Doubles", 3: "Triples", 4: "Four of a kind", 5: "Five of a kind", 6: "Six of a kind"}
USUAL_TABLES = ("combat", "shooting", "academic", "strength", "speed")


class Line(NamedTuple):
    """A place is no part of any battle, and so is not `for_battle`."""

    rule: Rule
    facts: str = ""
    for_battle: bool = True

    @property
    def simulation(self) -> str:
        """What a simulated battle leaves out (W22)."""
        rule = self.rule
        if self.for_battle and not rule.simulated:
            return "Not simulated"
        figures_only = isinstance(rule, Item) and rule.text and not (rule.battle.given or rule.changes)
        return "Simulated by its figures alone" if self.for_battle and figures_only else ""


class Shelf(NamedTuple):
    """A lore is `numbered`, since its order is that of the D6."""

    title: str
    lines: list[Line]
    numbered: bool = False


class Type(NamedTuple):
    """`lines` are his rules, and what he comes with."""

    warrior: Warrior
    facts: str
    lines: list[Line]
    serves: str = ""


def _joined(*facts: object) -> str:
    return " · ".join(str(fact) for fact in facts if fact)


def _warbands_named(tags: Iterable[str]) -> str:
    """Each is a built-in warband's key, or a tag that several have."""
    return ", ".join(
        built_in(tag).name if tag in warband_keys() else f"{tag.replace('-', ' ')} warbands" for tag in tags
    )


def price_in_words(item: Item, price: int) -> str:
    return f"{price} × the weapon's price" if item.kind == Kind.MATERIAL else f"{price} gold"


def _profile(item: Item) -> str:
    strength = item.strength.replace("-", "−")
    if item.kind in WEAPONS and not strength.isdecimal():
        strength = f"as user {strength}".strip()
    return _joined(
        item.range and f"range {item.range}″",
        strength and f"S {strength}",
        item.save_modifier and f"enemy's save {signed(item.save_modifier)}",
        item.save and f"save {item.save}+",
        item.save_bonus and f"improves a save by {item.save_bonus}",
        ", ".join(item.qualities),
    )


def _item_line(item: Item) -> Line:
    price = f"{item.price} + {item.dice} gold" if item.dice else price_in_words(item, item.price)
    if item.kind == Kind.MUTATION:
        return Line(item, price)
    rarity = f"rare {item.rarity}" if item.rarity else "common"
    facts = _joined(
        _joined(price, rarity) if item.for_sale else "not at the trading post",
        _profile(item),
        item.only and f"only for {_warbands_named(item.only)}",
        item.never and f"not for {_warbands_named(item.never)}",
    )
    return Line(item, facts)


def _allowed_items(army: WarbandList, names: Iterable[str]) -> list[Item]:
    return [item for item in map(army.item, names) if item and not army.bans(item)]


def _skill_shelf(title: str, skills: Mapping[str, Skill]) -> Shelf:
    lines = []
    for skill in skills.values():
        only = ", ".join("the leader" if each == LEADER else each for each in skill.only)
        lines.append(
            Line(skill, _joined(only and f"only for {only}", skill.needs and f"needs {skill.needs}"))
        )
    return Shelf(title, lines)


def _lore_shelf(title: str, spells: Mapping[str, Spell]) -> Shelf:
    lines = [Line(spell, "" if spell.difficulty else "always works") for spell in spells.values()]
    return Shelf(title, lines, numbered=True)


def _armies(catalogue: Catalogue) -> list[WarbandList]:
    return [WarbandList(warband, catalogue.house_rules) for warband in catalogue.allowed()]


def _own_items(catalogue: Catalogue) -> Iterator[tuple[str, list[Item]]]:
    for army in _armies(catalogue):
        yield army.warband.name, _allowed_items(army, army.warband.items)


def trading_post(catalogue: Catalogue) -> Iterator[Shelf]:
    common = _allowed_items(WarbandList(house_rules=catalogue.house_rules), sorted(common_tables().items))
    for kind, title in KINDS.items():
        yield Shelf(title, [_item_line(item) for item in common if item.kind == kind and item.for_sale])
    meanings = quality_reminders(reminders()["qualities"])
    yield Shelf("What the qualities mean", [Line(each, for_battle=False) for each in meanings])
    for name, items in _own_items(catalogue):
        sold = [item for item in items if item.kind in KINDS and item.for_sale]
        yield Shelf(f"Only for {name}", list(map(_item_line, sold)))


def mutations(catalogue: Catalogue) -> Iterator[Shelf]:
    common = WarbandList(house_rules=catalogue.house_rules)
    lists = [(name, _allowed_items(common, prices)) for name, prices in common_tables().equipment.items()]
    for title, items in (*lists, *_own_items(catalogue)):
        yield Shelf(title, [_item_line(item) for item in items if item.kind == Kind.MUTATION])


def skills(catalogue: Catalogue) -> Iterator[Shelf]:
    common = common_tables().skills
    for table in dict.fromkeys([*USUAL_TABLES, *sorted(common)]):
        yield _skill_shelf(table.capitalize(), common[table])
    for warband in catalogue.allowed():
        yield from (_skill_shelf(f"{warband.name}: {table}", own) for table, own in warband.skills.items())


def spells(catalogue: Catalogue) -> Iterator[Shelf]:
    yield from (_lore_shelf(name, lore) for name, lore in sorted(common_tables().lores.items()))
    for warband in catalogue.allowed():
        yield from (_lore_shelf(f"{warband.name}: {name}", lore) for name, lore in warband.lores.items())


def places(catalogue: Catalogue) -> Iterator[Shelf]:
    for dice, title in SETS.items():
        found = sorted(
            (each for each in ruins().places.values() if each.dice == dice), key=attrgetter("face")
        )
        lines = [
            Line(Rule(name=each.name, text=each.text), " ".join(str(each.face) * dice), for_battle=False)
            for each in found
        ]
        yield Shelf(title, lines)


def finds(catalogue: Catalogue) -> Iterator[Shelf]:
    """What only places and scenarios give."""
    army, artefacts = WarbandList(house_rules=catalogue.house_rules), ruins().artefacts
    items = [item for item in map(army.item, read_file("tables", "finds")["items"]) if item]
    lines = {
        item.name: Line(item, _joined(item.price and f"sells for {item.price // 2} gold", _profile(item)))
        for item in items
    }
    benefits = [lines.pop(item.name) for item in items if item.kind == Kind.BENEFIT]
    yield Shelf("Benefits, which are kept in the stash", benefits)
    yield Shelf("Magical artefacts", [lines.pop(name) for name in artefacts], numbered=True)
    yield Shelf("Other finds", list(lines.values()))


def own_shelves(army: WarbandList) -> Iterator[Shelf]:
    """What a warband has beside the common tables, and the lores of its wizards."""
    warband = army.warband
    yield Shelf("Its own items", list(map(_item_line, _allowed_items(army, warband.items))))
    yield from (_skill_shelf(f"Skills: {table}", own) for table, own in warband.skills.items())
    used = (warrior.lore for warrior in warband.warriors.values() if warrior.lore)
    yield from (_lore_shelf(name, army.tables.lores[name]) for name in dict.fromkeys([*used, *warband.lores]))


def equipment_lists(army: WarbandList) -> dict[str, list[tuple[str, str]]]:
    """Each item's name and its price to a new warband (W5)."""
    used = dict.fromkeys(name for warrior in army.warband.warriors.values() for name in warrior.equipment)
    return {
        list_name: [
            (item.name, price_in_words(item, army.house_rules.price(item, usual)))
            for name, usual in army.tables.equipment[list_name].items()
            for item in _allowed_items(army, [name])
        ]
        for list_name in used
    }


def _how_many(warrior: Warrior) -> str:
    if warrior.max is None:
        return f"at least {warrior.min}" if warrior.min else "any number"
    return f"exactly {warrior.max}" if warrior.min == warrior.max else f"{warrior.min} to {warrior.max}"


def _type(army: WarbandList, warrior: Warrior, *facts: object) -> Type:
    carried = dict.fromkeys([*warrior.comes_with, *(name for kit in warrior.kits for name in kit)])
    known = filter(None, (army.skill(name, warrior) for name in warrior.knows))
    lines = [Line(rule) for rule in (*army.rules_named(warrior.rules), *known)]
    lines += [Line(item, _profile(item)) for item in filter(None, map(army.item, carried))]
    words = _joined(
        *facts,
        warrior.upkeep and f"upkeep {warrior.upkeep} gold",
        warrior.xp and f"starts with {warrior.xp} XP",
        warrior.race,
        *(TRAITS.get(trait) for trait in warrior.traits),
        warrior.needs and f"only with the type {warrior.needs}",
        warrior.min_mutations and f"mutations: at least {warrior.min_mutations}",
    )
    return Type(warrior, words, lines)


def warrior_types(army: WarbandList) -> list[Type]:
    return [_type(army, each, each.role, _how_many(each)) for each in army.warband.warriors.values()]


def hirelings(catalogue: Catalogue, *, named_characters: bool) -> list[Type]:
    house_rules, armies = catalogue.house_rules, _armies(catalogue)
    common = WarbandList(house_rules=house_rules)
    found = []
    for _, warrior in sorted(common_tables().warriors.items()):
        if warrior.named_character == named_characters and not house_rules.bans(warrior):
            priced = replace(warrior, cost=house_rules.price(warrior, warrior.cost))
            entry = _type(common, priced, warrior.rating and f"rating {warrior.rating}")
            served = ", ".join(army.warband.name for army in armies if army.may_hire(warrior))
            found.append(entry._replace(serves=served or "none of these warbands"))
    return found
