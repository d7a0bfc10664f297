"""Reading the built-in files, and checking that all which a list names is there."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache
from importlib.resources import files
from typing import Any

from rules.campaign.advances import MAXIMA
from rules.catalogue.entries import Item, Kind, Tables, Warband, Warrior, index, singular
from rules.catalogue.parsing import parse
from rules.errors import CatalogueError, RosterError
from rules.knights import Role, Trait
from rules.profiles import CHARACTERISTICS, HIGHEST, plays_as
from rules.roster_json import MOST_MODELS

FOLDER = files("rules.catalogue")
MOST_AIDS = MOST_TARGETS = 6
LEADER, WIZARD = "leader", "wizard"


def read_file(folder: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads((FOLDER / folder / f"{name}.toml").read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise CatalogueError(f"{name}.toml: {error}") from None


@cache
def _names_in(folder: str) -> tuple[str, ...]:
    names = (each.name for each in (FOLDER / folder).iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


def warband_keys() -> tuple[str, ...]:
    return _names_in("warbands")


@cache
def common_tables() -> Tables:
    """What every warband may use. Its warriors are the hired swords and the named characters."""
    merged = Tables()
    for name in _names_in("tables"):
        tables = parse(Tables, read_file("tables", name), f"{name}.toml")
        for part in fields(Tables):
            entries = getattr(merged, part.name)
            if twice := entries.keys() & getattr(tables, part.name).keys():
                raise CatalogueError(f"{name}.toml defines {min(twice)}, as another table does.")
            entries.update(getattr(tables, part.name))
    return merged


def warband_data(key: str) -> dict[str, Any]:
    return {"key": key, **read_file("warbands", key)}


@cache
def built_in(key: str) -> Warband:
    """Each is read when it is first needed, since all of them take a noticeable time."""
    return read_warband(warband_data(key), f"{key}.toml")


def read_warband(data: Any, place: str) -> Warband:
    warband = parse(Warband, data, place)
    for fault in faults_in_warband(warband):
        raise CatalogueError(f"{place}: {fault}")
    return warband


def faults_in_warband(warband: Warband) -> Iterator[str]:
    common = common_tables()
    if not re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", warband.key):
        yield "its key must be small letters and digits, with hyphens between them."
    if not 1 <= warband.min_models <= warband.max_models <= MOST_MODELS:
        yield f"its fewest and most models must be from 1 to {MOST_MODELS}, and in that order."
    if min(warband.gold, warband.max_heroes) < 0:
        yield "its gold and its most heroes cannot be less than 0."
    if not warband.warriors:
        yield "it has no warriors."
    if any(each.role == Role.HIRED_SWORD for each in warband.warriors.values()):
        yield "a warrior of a list is a hero or a henchman."
    if sum(Trait.LEADS in each.traits for each in warband.warriors.values()) > 1:
        yield "only one of its types can lead."
    yield from _unknown("race", [warband.race], MAXIMA)
    yield from _unknown("rule", warband.warband_rules, warband.rules | common.rules)
    yield from _unknown("hired sword", (*(warband.hires or ()), *warband.never_hires), common.warriors)
    for table in warband.skills.values():
        for skill in table.values():
            yield from _unknown("type", skill.only, [LEADER, WIZARD, *warband.warriors])
    for rule in warband.rules.values():
        yield from _unknown("type", filter(None, (rule.raises, rule.heir)), warband.warriors)
    yield from faults_in_tables(warband)


def faults_in_tables(own: Tables) -> Iterator[str]:
    common = common_tables()
    items = index([*common.items.values(), *own.items.values()])
    skills = [
        skill for tables in (common, own) for table in tables.skills.values() for skill in table.values()
    ]
    spells = [spell for tables in (common, own) for lore in tables.lores.values() for spell in lore.values()]
    known = {each.name for each in (*skills, *spells)}
    for rule in (*own.rules.values(), *own.items.values(), *skills):
        yield from _unknown("value", rule.changes, CHARACTERISTICS)
        if rule.changes and not (isinstance(rule, Item) and rule.kind == Kind.MUTATION):
            yield f"{rule.name} cannot change a profile, since only a mutation can."
        yield from _unknown("skill table", rule.opens, own.skills | common.skills)
        if not all(0 <= count <= MOST_AIDS for count in rule.exploration.values()):
            yield f"{rule.name} can help an exploration from 0 to {MOST_AIDS} times in each way."
        for name, value in rule.battle.given.items():
            if isinstance(value, int) and not -HIGHEST <= value <= HIGHEST:
                yield f"for {rule.name}, {name} must be from -{HIGHEST} to {HIGHEST}."
    for spell in (spell for lore in own.lores.values() for spell in lore.values()):
        if (
            not re.fullmatch("([1-6]|[12]?D[36](\\+[1-6])?)?", spell.hits)
            or not 1 <= spell.targets <= MOST_TARGETS
        ):
            yield f"{spell.name} must have hits such as 1, D3 or D6+2, and from 1 to {MOST_TARGETS} targets."
    for item in own.items.values():
        if item.price < 0 or not re.fullmatch("([1-9]?D[36](x[0-9]{1,2})?)?", item.dice):
            yield f"{item.name} must have a price of 0 or more, and dice such as 2D6 or D6x10."
        if not re.fullmatch("([+-]?[0-9]{1,2})?", item.strength):
            yield f"the strength of {item.name} must be such as “4” or “+1”."
    for name, prices in own.equipment.items():
        yield from (
            f"the list {name} has no such item as {each}." for each in prices if singular(each) not in items
        )
        if min(prices.values(), default=0) < 0:
            yield f"the list {name} has a price of less than 0."
    for warrior in own.warriors.values():
        carried = [*warrior.comes_with, *(item for kit in warrior.kits for item in kit)]
        faults = [
            *_faults_in_figures(warrior),
            *_unknown("race", filter(None, [warrior.race]), MAXIMA),
            *_unknown("rule", warrior.rules, own.rules | common.rules),
            *_unknown("equipment list", warrior.equipment, own.equipment | common.equipment),
            *_unknown("skill table", warrior.skills, own.skills | common.skills),
            *_unknown("lore", filter(None, [warrior.lore]), own.lores | common.lores),
            *_unknown("type", filter(None, [warrior.needs]), own.warriors),
            *_unknown("skill or spell", warrior.knows, known),
            *(f"there is no such item as {each}." for each in carried if singular(each) not in items),
        ]
        yield from (f"for {warrior.name}, {fault}" for fault in faults)


def _faults_in_figures(warrior: Warrior) -> Iterator[str]:
    if len(warrior.profile.split()) != len(CHARACTERISTICS):
        yield f"the profile must be nine values with spaces between them: {' '.join(CHARACTERISTICS)}."
    try:
        for value in warrior.profile.split():
            plays_as(value)
    except RosterError as error:
        yield str(error)
    if (
        min(warrior.cost, warrior.xp, warrior.min, warrior.upkeep, warrior.rating or 0) < 0
        or warrior.group < 1
    ):
        yield "no figure can be less than 0, and a group has at least 1 model."
    if warrior.max is not None and warrior.max < warrior.min:
        yield "the most that may be hired is less than the fewest."


def _unknown(what: str, names: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    known = set(known)
    return (f"there is no such {what} as {name}." for name in names if name not in known)
