"""A catalogue as the API and the commands give it: what its house rules allow, at their prices."""

from collections.abc import Iterable, Sequence

from rules.campaign.advances import MAXIMA
from rules.campaign.limits import Limits
from rules.catalogue.entries import Item, Rule, Tables, Warband, Warrior
from rules.catalogue.lists import Catalogue, WarbandList
from rules.catalogue.loading import common_tables
from rules.catalogue.places import ruins
from rules.catalogue.scenarios import Scenario, Scenarios
from rules.engine.plain import JsonObject, to_json
from rules.profiles import plays_as, rolled_values

USUAL_LIMITS, USUAL_SCENARIOS = Limits(), Scenarios()
RULE_KEYS = ("name", "text", "by_hand", "simulated")
ITEM_KEYS = (
    *(*RULE_KEYS, "also", "kind", "price", "dice", "rarity", "for_sale", "only", "never"),
    *("strength", "range", "save_modifier", "qualities", "save", "save_bonus"),
)
WARRIOR_KEYS = ("role", "cost", "upkeep", "xp", "gains_xp", "lore", "comes_with", "knows")
AWARD_KEYS = ("name", "earner", "most", "once_each", "lost_if_out", "xp", "worth")


def catalogue_json(
    catalogue: Catalogue,
    limits: Limits = USUAL_LIMITS,
    scenarios: Scenarios = USUAL_SCENARIOS,
    warbands: Sequence[Warband] | None = None,
) -> JsonObject:
    """`limits` and `scenarios` are the season's. `warbands` take the place of all that are allowed."""
    common = WarbandList(house_rules=catalogue.house_rules)
    chosen = catalogue.allowed() if warbands is None else warbands
    armies = [WarbandList(warband, catalogue.house_rules) for warband in chosen]
    every = [common, *armies]
    return {
        "warbands": [warband_json(army, limits) for army in armies],
        "items": [item for army in every for item in items_json(army)],
        "skills": [skill for army in every for skill in skills_json(army)],
        "spells": [spell for army in every for spell in spells_json(army)],
        "hired_swords": hired_swords_json(common, armies),
        "maxima": {race: profile._asdict() for race, profile in MAXIMA.items()},
        "places": [_picked(place, ("name", "text", "dice", "face")) for place in ruins().places.values()],
        "scenarios": list(map(scenario_json, scenarios.all)),
        "scenario_table": [
            {"roll": total, "for_two": name or None, "for_more": scenarios.table(3)[total] or None}
            for total, name in scenarios.table(2).items()
        ],
    }


def scenario_json(scenario: Scenario) -> JsonObject:
    return {
        **_picked(scenario, ("name", "text", "min_players", "max_players", "attacker", "rout_tests")),
        "awards": [_picked(award, AWARD_KEYS) for award in scenario.awards],
    }


def warband_json(army: WarbandList, limits: Limits = USUAL_LIMITS) -> JsonObject:
    """`changed_items` are its own versions of common items, so that those have one entry in `items`."""
    warband, own_limits = army.warband, army.limits(limits)
    lists = dict.fromkeys(name for warrior in warband.warriors.values() for name in warrior.equipment)
    return {
        **_picked(warband, ("key", "name", "also", "grade", "tags", "free_weapon")),
        "gold": own_limits.starting_gold,
        **_picked(own_limits, ("min_models", "max_models", "max_heroes")),
        "rules": _rules(army.warband_rules),
        "warriors": [
            {
                "type": warrior.name,
                **_picked(warrior, ("min", "max", "group", "needs", "min_mutations")),
                **_warrior(army, warrior, warband.race if warrior.gains_xp else ""),
            }
            for warrior in warband.warriors.values()
        ],
        "equipment_lists": {name: _equipment_list(army, name) for name in lists},
        "changed_items": _items(army, (name for name in warband.items if name in common_tables().items)),
        "hired_swords": [hireling.name for hireling in army.hired_swords()],
    }


def items_json(army: WarbandList) -> list[JsonObject]:
    """Those that only its warband has, or without a warband the common ones. So too the next two."""
    if army.warband.key:
        return _items(army, (name for name in army.warband.items if name not in common_tables().items))
    return _items(army, common_tables().items)


def skills_json(army: WarbandList) -> list[JsonObject]:
    return [
        {**_picked(skill, (*RULE_KEYS, "only", "needs")), "table": table, "warband": army.warband.key or None}
        for table, skills in _own_tables(army).skills.items()
        for skill in skills.values()
    ]


def spells_json(army: WarbandList) -> list[JsonObject]:
    key = army.warband.key or None
    return [
        {**_picked(spell, (*RULE_KEYS, "difficulty")), "lore": lore, "roll": roll, "warband": key}
        for lore, spells in _own_tables(army).lores.items()
        for roll, spell in enumerate(spells.values(), 1)
    ]


def hired_swords_json(common: WarbandList, armies: Sequence[WarbandList]) -> list[JsonObject]:
    """With the named characters. Each has the keys of those `armies` that he would serve."""
    house_rules = common.house_rules
    return [
        {
            **_picked(hireling, ("name", "named_character", "grade", "rating", "kits")),
            **_warrior(common, hireling, ""),
            "cost": house_rules.price(hireling, hireling.cost),
            "warbands": [army.warband.key for army in armies if army.may_hire(hireling)],
        }
        for hireling in common_tables().warriors.values()
        if not house_rules.bans(hireling)
    ]


def _picked(entry: object, keys: Iterable[str]) -> JsonObject:
    return {key: to_json(getattr(entry, key)) for key in keys}


def _own_tables(army: WarbandList) -> Tables:
    return army.warband if army.warband.key else common_tables()


def _rules(rules: Iterable[Rule]) -> list[JsonObject]:
    return [_picked(rule, RULE_KEYS) for rule in rules]


def _allowed(army: WarbandList, name: str) -> Item | None:
    item = army.item(name)
    return item if item and not army.bans(item) else None


def _items(army: WarbandList, names: Iterable[str]) -> list[JsonObject]:
    items = filter(None, (_allowed(army, name) for name in names))
    return [{**_picked(item, ITEM_KEYS), "warband": army.warband.key or None} for item in items]


def _equipment_list(army: WarbandList, list_name: str) -> list[JsonObject]:
    return [
        {"name": item.name, "kind": item.kind.value, "price": army.house_rules.price(item, usual)}
        for name, usual in army.tables.equipment[list_name].items()
        if (item := _allowed(army, name))
    ]


def _warrior(army: WarbandList, warrior: Warrior, usual_race: str) -> JsonObject:
    """A value is a number, or a roll such as "2D6", as in a roster."""
    return {
        **_picked(warrior, WARRIOR_KEYS),
        **{name: plays_as(value) for name, value in warrior.values.items()},
        **rolled_values(warrior.values),
        "race": warrior.race or usual_race,
        "traits": list(army.traits_of(warrior)),
        "rules": _rules(army.rules_named(warrior.rules)),
        "skill_tables": list(warrior.skills),
        "equipment_lists": list(warrior.equipment),
    }
