"""A roster in JSON: our own, or a warband builder's, which says the same in other words."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from league.rosters.files.drafts import Draft, Line
from league.rosters.files.words import (
    KNIGHT_WORDS,
    LISTS,
    ROSTER,
    TEAM_WORDS,
    field_of,
    key_of,
    plain,
    role_of,
)
from league.sheets import whole_number
from league.sheets.cells import tidy
from league.words import worded
from rules.errors import RosterError
from rules.knights import Role
from rules.profiles import CHARACTERISTICS
from rules.roster_json import MOST_STASHED

KNIGHTS_UNDER = ("knights", "warriors", "units", "fighters", "models", "members")
# More of the team, beside its main lists. "deadWarriors" and "availableUnits" are not.
MORE_KNIGHTS = re.compile(rf"(?:custom|other|extra|special|additional)(?:{'|'.join(KNIGHTS_UNDER)})|squads?")
VALUES_UNDER = ("stats", "statline", "profile", "characteristics", "attributes")
# Only among the nine values do these mean one of them.
SHORT_VALUES = {"weapon": "WS", "ballistic": "BS", "actions": "A"}
ITEM_NAMES = ("weapon", "armour", "armor", "item", "equipment", "skill", "injury", "rule", "title", "label")
SKILL_TABLES = frozenset({"combat", "shooting", "academic", "strength", "speed", "special"})
EQUIPMENT_LIST = re.compile(r"[^,;]*(?:heroes|henchmen|list)", re.IGNORECASE)
# The keys that `_read_builders_extras` reads whole.
EXTRAS = ("totalcost", "typename", "hiredsword", "ishiredsword")
MOST_KEYS = 200


def read_json_roster(data: Any) -> Draft:
    if isinstance(data, list) and data:
        data = {"warriors": data}
    if not isinstance(data, dict):
        raise RosterError("The roster must be an object, in braces.")
    if not _knight_lists(data):
        # Some builders wrap it all, as in {"warband": {...}}.
        data = next((each for each in data.values() if isinstance(each, dict) and _knight_lists(each)), data)
    lists = _knight_lists(data)
    if not lists:
        raise RosterError(
            f"The JSON has no list of {worded('knights')}, under “knights”, “warriors” or “units”."
        )
    ours = [key_of(key) for key in lists] == ["knights"]
    draft = Draft("Tiltyard roster" if ours else "warband builder's roster", ours=ours)
    unused: list[str] = []
    draft.team = _team({key: value for key, value in data.items() if key not in lists}, unused, ours)
    draft.note_names(worded("Keys of the team that are not used"), unused)
    unused = []
    tables: list[str] = []
    for key, row in _rows(lists):
        place = draft.next_place
        if not isinstance(row, dict):
            raise RosterError(f"{place} must be an object, in braces.")
        knight = _knight(row if ours else _without_options(row, draft.team, tables), place, unused, ours)
        draft.add(Line(place, knight if knight.get("role") else knight | role_of(_list_name(key))))
    draft.note_names(worded("Keys of the knights that are not used"), unused)
    draft.note_names(worded("Lists that a knight may choose skills or equipment from"), tables)
    if tables and not any(line.knight.get("skills") for line in draft.lines):
        for line in draft.lines:
            line.knight.pop("skills", None)
    return draft


def _list_name(key: str) -> str:
    return key_of(key).removesuffix("list")


def _as_list(value: Any) -> list[Any] | None:
    """A list may be an object too, with a key for each of its objects."""
    if isinstance(value, dict) and value and all(isinstance(each, dict) for each in value.values()):
        return list(value.values())
    return value if isinstance(value, list) else None


def _knight_lists(data: dict[str, Any]) -> dict[str, list[Any]]:
    """One list of them all, or one for each role."""
    lists = {key: rows for key, value in data.items() if (rows := _as_list(value)) is not None}
    keys = list(lists)[:MOST_KEYS]
    whole = [key for name in KNIGHTS_UNDER for key in keys if _list_name(key) == name]
    parts = [
        key
        for key in keys
        if (role_of(_list_name(key)) or MORE_KNIGHTS.fullmatch(_list_name(key)))
        and any(isinstance(row, dict) for row in lists[key])
    ]
    return {key: lists[key] for key in whole[:1] + parts}


def _rows(lists: dict[str, list[Any]]) -> Iterator[tuple[str, Any]]:
    """Each knight, with the key of his list. A squad may be no more than a list of its own models."""
    for key, rows in lists.items():
        for row in rows:
            if _list_name(key).startswith("squad") and isinstance(row, dict) and _knight_lists(row):
                yield from _rows(_knight_lists(row))
            else:
                yield key, row


def _take(found: dict[str, Any], field: str, key: str, value: Any) -> bool:
    """Lists add up. Of two keys for one field, the one that is spelled as ours wins."""
    value = plain(field, tidy(value) if isinstance(value, str) else value)
    if field in LISTS:
        earlier = found.get(field, [])
        items = _items(value)
        found[field] = earlier + items if isinstance(earlier, list) else items
    elif found.get(field) in (None, "") or key_of(key) == key_of(field):
        found[field] = value
    else:
        return False
    return True


def _team(data: dict[str, Any], unused: list[str], ours: bool) -> dict[str, Any]:
    team: dict[str, Any] = {}
    for key, value in _team_pairs(data):
        field = {"name": "name", "team": "name", "type": "kind"}.get(field_of(key), field_of(key))
        if field == "warband" and not ours:
            # A builder's own word for a warband need be no list of ours.
            field = "kind" if any(key_of(other) == "name" for other in data) else "name"
        elif field in ("gold", "shards") and isinstance(value, list):
            field = "stash"
        if (field != "name" and field not in TEAM_WORDS) or not _take(team, field, key, value):
            unused += [key] if value else []
    return team


def _team_pairs(data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in _pairs(data, "The roster"):
        if field_of(key) == "gold" and isinstance(value, dict):
            # Such as {"treasury": {"gold": 35, "shards": 2}}.
            yield from _pairs(value, "The treasury")
        else:
            yield key, value


def _field_of_key(key: str) -> str:
    """ "itemlist" holds his items, but "equipmentList" names what he may buy from."""
    return "equipment" if key_of(key) == "itemlist" else field_of(key)


def _value_of(key: str) -> str:
    return SHORT_VALUES.get(key_of(key)) or field_of(key)


def _is_profile(key: str, value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return key_of(key) in VALUES_UNDER or ROSTER.enough(
        [_value_of(each) for each in islice(value, MOST_KEYS)]
    )


def _knight(row: dict[str, Any], place: str, unused: list[str], ours: bool) -> dict[str, Any]:
    knight: dict[str, Any] = {}
    others = {}
    for key, value in _pairs(row, place):
        if _is_profile(key, value):
            for inner, figure in _pairs(value, place):
                if (field := _value_of(inner)) not in KNIGHT_WORDS or not _take(knight, field, inner, figure):
                    unused.append(inner)
        elif key_of(key) in VALUES_UNDER and isinstance(value, list) and len(value) == len(CHARACTERISTICS):
            for field, figure in zip(CHARACTERISTICS, value, strict=True):
                _take(knight, field, field, figure)
        elif (field := _field_of_key(key)) not in KNIGHT_WORDS or not _take(knight, field, key, value):
            others[key_of(key)] = value
            unused += [key] if value and (ours or key_of(key) not in EXTRAS) else []
    if not ours:
        _read_builders_extras(knight, others)
    return knight


def _read_builders_extras(knight: dict[str, Any], others: dict[str, Any]) -> None:
    if others.get("totalcost"):
        # A model's price with his equipment, where `cost` is without.
        knight["cost"] = plain("cost", others["totalcost"])
    if isinstance(name := others.get("typename"), str) and name:
        # Beside it, `type` is the builder's own id.
        knight["type"] = tidy(name)
    if isinstance(role := knight.get("role"), str) and not role_of(role) and not knight.get("type"):
        # A `category` may be a type as well as a role.
        knight["type"] = knight.pop("role")
    rules = _items(others.get("rules")) + _items(others.get("specialrules"))
    if "leader" in (key_of(str(rule)) for rule in rules):
        knight["leader"] = True
    if others.get("hiredsword") is True or others.get("ishiredsword") is True:
        knight["role"] = Role.HIRED_SWORD
    if role_of(knight.get("role")).get("role") != Role.HIRED_SWORD:
        knight.pop("rating", None)


def _without_options(row: dict[str, Any], team: dict[str, Any], tables: list[str]) -> dict[str, Any]:
    """A builder's `skills` may be the tables open to a hero, and its `equipment` the list he buys from."""
    keys = {key_of(key): key for key in list(row)[:MOST_KEYS]}
    skills, equipment = (row.get(keys.get(name, "")) for name in ("skills", "equipment"))
    row = dict(row)
    names = [each for each in _items(plain("skills", skills)) if isinstance(each, str)]
    has_tables = any(key_of(name).removesuffix("skills") in SKILL_TABLES for name in names)
    from_list = isinstance(equipment, str) and bool(
        EQUIPMENT_LIST.fullmatch(equipment) or (has_tables and "weapons" in keys)
    )
    if from_list:
        tables.append(row.pop(keys["equipment"]))
    if names:
        kinds = {key_of(str(kind)) for kind in (team.get("kind", ""), row.get("warband", ""))} - {""}
        open_to_him = [
            name
            for name in names
            if (from_list and has_tables) or key_of(name).removesuffix("skills") in SKILL_TABLES | kinds
        ]
        if open_to_him:
            tables += open_to_him
            row[keys["skills"]] = [name for name in names if name not in open_to_him]
    return row


def _pairs(data: dict[str, Any], place: str) -> list[tuple[str, Any]]:
    if len(data) > MOST_KEYS:
        raise RosterError(f"{place} has more than {MOST_KEYS} keys.")
    return list(data.items())


def _items(value: Any) -> list[Any]:
    """Names, of strings or of objects. What is neither stays, for `read_roster` to refuse."""
    items = []
    for item in value[: MOST_STASHED + 1] if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            items += _named(item)
        elif item not in (None, "", False):
            items.append(tidy(item) if isinstance(item, str) else item)
    return items[: MOST_STASHED + 1]


def _named(item: dict[str, Any]) -> list[Any]:
    fields = {key_of(key): value for key, value in list(item.items())[:MOST_KEYS]}
    ending = (key for key in fields if key.endswith("name"))
    for key in ("name", *ITEM_NAMES, *ending, "type"):
        if isinstance(name := fields.get(key), str) and name:
            given = (whole_number(str(fields.get(word))) for word in ("quantity", "qty", "count", "amount"))
            count = next((each for each in given if each is not None), 1)
            return [tidy(name)] * min(count, MOST_STASHED + 1)
    # Such as {"weapons": [...], "armour": [...]}.
    within = [each for value in fields.values() if isinstance(value, list | dict) for each in _items(value)]
    return within if within or not any(fields.values()) else [item]
