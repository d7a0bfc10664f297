"""A catalogue's heroes and henchmen, and notes of all that could not be made of it."""

import re
from collections.abc import Mapping

from league.rosters.catalogue.battlescribe.entries import Entry, Node, nodes_by_id, under
from league.rosters.catalogue.battlescribe.tables import MISSING, NOT_READ, TablesRead
from rules.campaign.advances import MAXIMA
from rules.catalogue.entries import Warband, Warrior, index, singular
from rules.catalogue.loading import built_in, common_tables
from rules.engine.commentary import counted, listed
from rules.engine.plain import JsonObject
from rules.errors import RosterError
from rules.knights import Role, Trait
from rules.profiles import CHARACTERISTICS, plays_as

ROLES = {"hero": Role.HERO, "hench": Role.HENCHMAN, "hired": Role.HIRED_SWORD, "dramatis": Role.HIRED_SWORD}
WHOLE_WARBAND = ("roster", "force")
GRADE = re.compile(r"(?<=\S)\s*\((?:[0-9][a-c]?|core)\)$", re.IGNORECASE)
MAXIMUM = re.compile(r" max(?:imum)?\b", re.IGNORECASE)
EQUIPMENT = re.compile("equipment|weapon|armou?r|mutation|blessing", re.IGNORECASE)
# What a catalogue offers for keeping a roster through a campaign, which Tiltyard does by itself.
BOOKKEEPING = re.compile(
    "experience|characteristic|injur|promoted|trading post|^leader$|spell caster|prayer user", re.IGNORECASE
)
# What a catalogue has no place for.
BORROWED = ("gold", "min_models", "max_models", "max_heroes", "race", "names", "hires", "never_hires")
SINGULARS = (("ves", "f"), ("men", "man"), ("ches", "ch"), ("sses", "ss"), ("(?<![siuo])s", ""))

NO_FEE = "These have no fee, and are left out"
NO_PROFILE = "These have no profile that can be read, and are left out"
MANY_PROFILES = "These have several profiles, of which the first is taken"
CONDITIONAL = "How many of these may be hired depends on the rest of the warband, which is not checked"
TWICE = "These come twice, and the first is taken"


def read_catalogue(
    tree: Node, shared: Mapping[str, Node], built_in_keys: Mapping[str, str]
) -> tuple[JsonObject | None, list[str]]:
    """The contents of its list, if it has one, and the notes. `shared` has what all the given files hold."""
    root = Entry(tree, {**shared, **nodes_by_id([tree])})
    roles = [(entry, _role(entry)) for entry in root.choices()]
    notes = []
    if hired := sum(role == Role.HIRED_SWORD for _, role in roles):
        notes.append(f"It has {counted(hired, 'hired sword')}, and those are not imported.")
    name = GRADE.sub("", root.name)
    key = built_in_keys.get(singular(name), "")
    tables = TablesRead(key)
    warriors = _warriors([(e, role) for e, role in roles if role in (Role.HERO, Role.HENCHMAN)], tables, key)
    if not warriors:
        notes.append("It has no heroes or henchmen, and so serves only the catalogues that link to it.")
        return None, notes + _remarks(tables)
    for entry, role in roles:
        if role is None and not entry.missing and (entry.gold() or _profiles(entry)):
            tables.remark(NOT_READ, entry.name)
    links = under(tree, "catalogueLinks")
    if absent := [Entry(each, {}).name for each in links if each.get("targetId") not in shared]:
        notes.append(f"It links to {listed(absent)}, which was not given. Import them together to read more.")
    contents: JsonObject = {"name": name}
    if key:
        contents |= {each: tables.original[each] for each in BORROWED if each in tables.original}
        contents["tags"] = list(dict.fromkeys([*built_in(key).tags, key]))
        notes.append(
            "A catalogue does not give a warband's gold, size, races or hired swords, "
            f"so they are those of the built-in {built_in(key).name}."
        )
    else:
        notes.append(
            f"A catalogue does not give a warband's gold, size or kind, so it has {Warband.gold} gold and "
            f"{Warband.min_models} to {Warband.max_models} models. Check those, and its races, on its page."
        )
    if rules := tables.rules_of(root):
        contents["warband_rules"] = rules
    return contents | {"warriors": warriors} | dict(tables.contents), notes + _remarks(tables)


def _remarks(tables: TablesRead) -> list[str]:
    return [f"{words}: {listed(names)}." for words, names in tables.remarks.items()]


def _role(entry: Entry) -> Role | None:
    categories = sorted(entry.entries("categoryLinks"), key=lambda each: each.node.get("primary") != "true")
    names = [each.name.lower() for each in categories]
    if role := next((role for name in names for word, role in ROLES.items() if name.startswith(word)), None):
        return role
    # A category's name may be only in the game system's file.
    known = singular(GRADE.sub("", entry.name)) in map(singular, common_tables().warriors)
    return Role.HIRED_SWORD if known else None


def _warriors(entries: list[tuple[Entry, Role]], tables: TablesRead, key: str) -> dict[str, JsonObject]:
    """The leader first, then the heroes, then the henchmen."""
    originals = index(built_in(key).warriors.values()) if key else {}
    tracks_xp = any(_choice(entry, "experience") for entry, _ in entries)
    heroes = [entry for entry, role in entries if role == Role.HERO]
    called_leader = [e for e in heroes if "leader" in [each.name.lower() for each in e.choices() + e.rules()]]
    required = [entry for entry in heroes if any(entry.limits("min", *WHOLE_WARBAND, "parent"))]
    leader = next(iter(called_leader + required), None)
    warriors: dict[str, JsonObject] = {}
    for entry, role in sorted(entries, key=lambda pair: (pair[0] is not leader, pair[1] != Role.HERO)):
        name = _one(entry.name)
        if name in warriors:
            tables.remark(TWICE, entry.name)
        elif figures := _figures(entry, role, tables):
            warrior = figures | _options(entry, role, tables)
            traits = {
                Trait.LEADS: entry is leader,
                Trait.NO_EXPERIENCE: tracks_xp and not _choice(entry, "experience"),
                Trait.LARGE: "Large Target" in warrior["rules"],
                Trait.CARRIES_NOTHING: not any(EQUIPMENT.search(each.name) for each in _choices(entry)),
            }
            warrior["traits"] = [trait.value for trait, held in traits.items() if held]
            warrior["race"] = _race(entry, originals.get(singular(name)))
            warrior["plural"] = entry.name if entry.name != name else ""
            warriors[name] = {field: value for field, value in warrior.items() if value not in (None, "", [])}
    return warriors


def _one(name: str) -> str:
    """One of "Dire Wolves" is a "Dire Wolf", and one of "Hounds of War" a "Hound of War"."""
    noun, of, rest = name.partition(" of ")
    for plural, ending in SINGULARS:
        if re.search(f"(?<=..){plural}$", noun):
            return re.sub(f"{plural}$", ending, noun) + of + rest
    return name


def _model(entry: Entry) -> Entry | None:
    """A henchman group holds an entry for its models, which may have the fee, the limits or the profile."""
    models = (e for e in entry.choices() if e.kind == "model" or singular(e.name) == singular(entry.name))
    return next(models, None) if entry.kind != "model" else None


def _choices(entry: Entry) -> list[Entry]:
    model = _model(entry)
    return [each for each in entry.choices() if not model or each.node is not model.node] + (
        model.choices() if model else []
    )


def _choice(entry: Entry, name: str) -> Entry | None:
    return next((each for each in _choices(entry) if each.name.lower() == name), None)


def _profiles(entry: Entry) -> list[list[str]]:
    model, names = _model(entry), [name.lower() for name in CHARACTERISTICS]
    profiles = entry.profiles() + (model.profiles() if model else [])
    tables = [each.values for each in profiles if not MAXIMUM.search(each.name)]
    return [
        [values[name].replace(" ", "").upper() or "-" for name in names]
        for values in tables
        if values.keys() >= set(names)
    ]


def _figures(entry: Entry, role: Role, tables: TablesRead) -> JsonObject | None:
    model, profiles = _model(entry), _profiles(entry)
    fee = (entry.gold() or 0) + ((model and model.gold()) or 0)
    if not fee:
        tables.remark(MISSING if entry.missing else NO_FEE, entry.name)
        return None
    if not profiles or not all(map(_is_value, profiles[0])):
        tables.remark(NO_PROFILE, entry.name)
        return None
    if any(each != profiles[0] for each in profiles):
        tables.remark(MANY_PROFILES, entry.name)
    counts = [(entry, (*WHOLE_WARBAND, "parent")), *([(model, WHOLE_WARBAND)] if model else [])]
    if any(each.changes_to(limit) for each, scopes in counts for limit in each.constraints("max", *scopes)):
        tables.remark(CONDITIONAL, entry.name)
    fewest = max((limit for each, scopes in counts for limit in each.limits("min", *scopes)), default=0)
    most = min((limit for each, scopes in counts for limit in each.limits("max", *scopes)), default=None)
    group = min(model.limits("max", "parent"), default=0) if model else 0
    experience = _choice(entry, "experience")
    xp = max(experience.limits("min", "parent"), default=0) if experience else 0
    return {
        "role": role.value,
        "cost": fee,
        "xp": xp or None,
        "min": fewest or None,
        "max": most,
        "group": group if group not in (0, Warrior.group) else None,
        "profile": " ".join(profiles[0]),
    }


def _is_value(typed: str) -> bool:
    try:
        plays_as(typed)
    except RosterError:
        return False
    return True


def _options(entry: Entry, role: Role, tables: TablesRead) -> JsonObject:
    """His equipment lists, skill tables, lore and rules."""
    lists, skills, lore = [], [], None
    for choice in _choices(entry):
        if BOOKKEEPING.search(choice.name):
            continue
        if "skil" in choice.name.lower():
            skills += list(tables.skill_tables(choice)) if role == Role.HERO else []
        elif EQUIPMENT.search(choice.name):
            lists += [name] if (name := tables.equipment_list(choice, _one(entry.name))) else []
        elif found := tables.lore(choice):
            lore = found
        else:
            tables.remark(MISSING if choice.missing else NOT_READ, f"{choice.name} of the {entry.name}")
    return {
        "rules": tables.rules_of(entry),
        "equipment": list(dict.fromkeys(lists)),
        "skills": list(dict.fromkeys(skills)),
        "lore": lore,
    }


def _race(entry: Entry, original: Warrior | None) -> str:
    """A catalogue may name his maxima in a rule or a profile, such as "Human max"."""
    if original:
        return original.race
    named = (MAXIMUM.split(each.name.lower()) for each in entry.rules() + entry.profiles())
    return next((parts[0] for parts in named if parts[1:] and parts[0] in MAXIMA), "")
