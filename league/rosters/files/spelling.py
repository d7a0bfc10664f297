"""A file's types, items and skills in the words of a warband list, and what a misspelt one may be."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple

from league.rosters.files.drafts import Draft
from league.sheets.cells import tidy
from rules.catalogue.entries import Entry, Kind, index, singular
from rules.catalogue.lists import WarbandList
from rules.knights import LONGEST_NAME
from rules.roster_json import MOST_ITEMS, MOST_STASHED

TYPE, THING = "type", "thing"
ALIKE = 0.7
# A shorter name is part of too many others.
SHORTEST_PART = 4
MOST_SUGGESTED = 3
MOST_LOOKED_UP = 60
BRACE = re.compile(r"(?:an? )?(?:brace|pair)(?: of)? (.+)|(.+?),? \(?(?:brace|pair)\)?", re.IGNORECASE)
# A spell's place in its lore, as in "3 - Bear's Paw".
SPELL_NUMBER = re.compile(r"^[1-6]\W+")


class Misspelling(NamedTuple):
    """Of a `TYPE`, or of a `THING`: an item, a skill or a spell."""

    sort: str
    typed: str


def names_like(typed: str, entries: Iterable[Entry]) -> list[str]:
    """The likest first, and then those of which it is a part or the whole."""
    key, known = singular(typed[:LONGEST_NAME]), index(entries)
    close = get_close_matches(key, known, n=2 * MOST_SUGGESTED, cutoff=ALIKE)
    parts = [
        each for each in known if min(len(key), len(each)) >= SHORTEST_PART and (key in each or each in key)
    ]
    return list(dict.fromkeys(known[each].name for each in close + parts))[:MOST_SUGGESTED]


def types_like(army: WarbandList, typed: str) -> list[str]:
    """The list's own come before any hired sword."""
    hirelings = WarbandList().tables.warriors.values()
    found = names_like(typed, army.warband.warriors.values()) + names_like(typed, hirelings)
    return list(dict.fromkeys(found))[:MOST_SUGGESTED]


def things_like(army: WarbandList, typed: str) -> list[str]:
    tables: list[Mapping[str, Entry]] = [army.tables.items, *army.tables.skills.values()]
    tables += army.tables.lores.values()
    return names_like(typed, (entry for table in tables for entry in table.values()))


def did_you_mean(names: list[str]) -> str:
    return f"Did you mean {' or '.join(names)}?" if names else ""


def items_of(fields: Mapping[str, Any], sort: str) -> list[str] | None:
    """None for what is no list of names that a roster can hold."""
    items = fields.get(sort) or []
    if isinstance(items, list) and len(items) <= (MOST_STASHED if sort == "stash" else MOST_ITEMS):
        return items if all(isinstance(item, str) and len(item) <= LONGEST_NAME for item in items) else None
    return None


def _unbraced(army: WarbandList, name: str) -> list[str]:
    """A brace of pistols is two pistols."""
    brace = BRACE.fullmatch(name)
    if brace and army.item(name) is None and (item := army.item(brace[1] or brace[2])):
        return [item.name] * (2 if "brace" in item.qualities or item.kind == Kind.CLOSE else 1)
    return [name]


def in_lists_words(
    army: WarbandList, fields: Mapping[str, Any], spells: list[str], spellings: Mapping[Misspelling, str]
) -> dict[str, Any]:
    """Those of a knight's or a team's fields that change. A skill that is among the equipment is moved."""
    changed: dict[str, Any] = {}
    if isinstance(typed := fields.get("type"), str):
        changed["type"] = spellings.get(Misspelling(TYPE, typed), typed)
    lists = {sort: items_of(fields, sort) for sort in ("equipment", "skills", "stash")}
    if None in lists.values():
        return changed
    lists["skills"] = [*(lists["skills"] or []), *(SPELL_NUMBER.sub("", spell) for spell in spells)]
    changed |= {sort: [] for sort in lists if sort in fields}
    for sort, names in lists.items():
        for typed in names or []:
            for name in _unbraced(army, spellings.get(Misspelling(THING, typed), typed)):
                changed.setdefault(_sort_of(army, name, sort), []).append(name)
    return changed


def _sort_of(army: WarbandList, name: str, given: str) -> str:
    item, skill = army.item(name), army.skill(name)
    if given == "equipment" and skill and (item is None or item.kind == Kind.MUTATION):
        return "skills"
    return "equipment" if given == "skills" and item and skill is None else given


def _unknown(draft: Draft, army: WarbandList) -> Iterator[Misspelling]:
    for line in draft.lines:
        if line.type and not line.remark and army.warrior(line.type) is None:
            yield Misspelling(TYPE, line.type)
    for fields in (*(line.knight for line in draft.lines), draft.team):
        lists = in_lists_words(army, fields, fields.get("spells", []), {})
        for sort in ("equipment", "skills", "stash"):
            names = lists.get(sort, [])
            yield from (
                Misspelling(THING, each) for each in names if not (army.item(each) or army.skill(each))
            )


def misspellings(draft: Draft, army: WarbandList) -> dict[Misspelling, list[str]]:
    """What each name that the list does not know may be. A type may be any of the list's."""
    offers = {}
    for each in islice(dict.fromkeys(_unknown(draft, army)), MOST_LOOKED_UP):
        if each.sort == TYPE:
            offers[each] = list(dict.fromkeys([*types_like(army, each.typed), *army.warband.warriors]))
        elif names := things_like(army, tidy(each.typed)):
            offers[each] = names
    return offers
