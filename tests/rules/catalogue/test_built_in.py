"""All that is built in loads, and can be bought."""

from collections import Counter

import pytest

from rules.catalogue.entries import Kind, singular
from rules.catalogue.hiring import recruit
from rules.catalogue.lists import Catalogue, WarbandList
from rules.catalogue.loading import common_tables, faults_in_tables, read_warband, warband_data, warband_keys
from rules.catalogue.names import name_styles
from rules.errors import CatalogueError
from rules.knights import Role
from tests.rules.catalogue.buying import army_of, hire, numbered, problems


def test_the_catalogue_is_as_large_as_promised():
    common, grades = common_tables(), Counter(warband.grade for warband in Catalogue().warbands())
    assert list(faults_in_tables(common)) == []
    assert (grades["1a"], grades.total() >= 49) == (15, True)
    assert sum(item.for_sale and item.kind != Kind.MUTATION for item in common.items.values()) >= 140
    assert sum(not each.named_character for each in common.warriors.values()) >= 40
    assert {"combat", "shooting", "academic", "strength", "speed"} <= set(common.skills)


@pytest.mark.clause("W1")
@pytest.mark.parametrize("key", warband_keys())
def test_a_legal_warband_can_be_bought_from_every_list(key):
    army = army_of(key)
    warband, rows = army.warband, []
    needed = [each for each in warband.warriors.values() if each.min]
    others = sorted((each for each in warband.warriors.values() if not each.min), key=lambda each: each.cost)
    for warrior in needed + [each for each in others if not each.needs]:
        gear = [army.item(name) for name in army.prices_for(warrior)]
        mutations = [item.name for item in gear if item.kind == Kind.MUTATION][: warrior.min_mutations]
        weapon = [item.name for item in gear if item.kind == Kind.CLOSE and not warrior.comes_with][1:2]
        row = hire(army, warrior.name, *weapon, skills=mutations)
        for _ in range(max(1, warrior.min)):
            found = {problem.code for problem in problems(army, *rows, row)}
            if warrior.min or not found & {"over_budget", "too_many_heroes", "too_many_models"}:
                rows.append(row)
    assert problems(army, *rows) == []
    assert len(numbered(*rows)) >= warband.min_models
    assert warband.names in name_styles()


@pytest.mark.parametrize("key", warband_keys())
def test_each_type_is_found_by_its_name_and_only_his_own_rules_keep_him_from_his_list(key):
    army = army_of(key)
    for warrior in army.warband.warriors.values():
        assert army.warrior(warrior.counted(2).removeprefix("2 ").upper()) == warrior
        for name in army.prices_for(warrior):
            found = problems(army, hire(army, warrior.name, name))
            refusals = [each.message for each in found if "item" in each.code]
            assert all("wears no armour" in each or "no missile weapon" in each for each in refusals)


def test_every_hired_sword_serves_somebody_and_comes_as_he_should():
    serving = {each.name: army for army in map(army_of, warband_keys()) for each in army.hired_swords()}
    assert set(serving) == set(common_tables().warriors)
    for name, army in serving.items():
        knight = recruit(army, army.warrior(name, Role.HIRED_SWORD), name)
        assert [each.message for each in problems(army, [knight]) if each.knight] == []


def test_what_is_kept_for_some_warbands_names_warbands_that_exist():
    warbands = Catalogue().warbands()
    known = {tag for warband in warbands for tag in (warband.key, *warband.tags)}
    tables = [common_tables(), *warbands]
    entries = [each for table in tables for each in (*table.items.values(), *table.warriors.values())]
    assert {tag for each in entries for tag in (*each.only, *each.never)} - known == set()


def test_names_are_matched_singular_or_plural_in_any_case():
    pairs = (
        "Dire Wolves/dire wolf",
        "Zombies/ZOMBIE",
        "Marksmen/marksman",
        "Braves/Brave",
        "Orc Boyz/orc boy",
    )
    for pair in (*pairs, "Throwing Knives/throwing-knife", "Bosses/Boss", "light armor/Light Armour"):
        assert singular(pair.partition("/")[0]) == singular(pair.partition("/")[2])
    assert Catalogue().find("the undead").warband.key == "undead"
    assert Catalogue().find("Martians") is None


def test_a_material_multiplies_the_price_of_a_weapon():
    army = WarbandList()
    assert [army.item(name).price for name in ("gromril sword", "Ithilmar Sword")] == [40, 30]
    assert army.item("Gromril Bow") is None
    dwarfs = army_of("dwarf-treasure-hunters")
    assert dwarfs.prices_for(dwarfs.leader)["Gromril Sword"] == 30


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cost": "cheap"}, "Vampire, cost must be a whole number"),
        ({"cots": 3}, "unknown key, “cots”. Is it “cost”?"),
        ({"profile": "4 4"}, "for Vampire, the profile must be nine values"),
        ({"traits": ["flies"]}, "traits must be one of leads"),
        ({"equipment": ["Orcs"]}, "there is no such equipment list as Orcs"),
        ({"max": 0}, "less than the fewest"),
    ],
)
def test_a_mistake_in_a_list_is_named(change, words):
    data = warband_data("undead")
    data["warriors"]["Vampire"] |= change
    with pytest.raises(CatalogueError) as refusal:
        read_warband(data, "ours.toml")
    assert str(refusal.value).startswith("ours.toml")
    assert words in str(refusal.value)
