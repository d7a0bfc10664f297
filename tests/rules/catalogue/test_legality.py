import pytest

from rules.campaign.limits import Limits
from rules.catalogue.house_rules import Common, HouseRules
from rules.knights import Role
from rules.profiles import Profile
from tests.rules.catalogue.buying import army_of, codes, hire, problems

REIKLAND, UNDEAD, SKAVEN, CULT = map(army_of, ("reiklanders", "undead", "skaven", "possessed"))


def reikland(*rows, army=REIKLAND, new=True):
    return codes(army, hire(army, "Mercenary Captain"), hire(army, "Warrior", count=2), *rows, new=new)


@pytest.mark.clause("W1")
def test_a_list_has_its_own_gold_and_size():
    rats = [hire(SKAVEN, "Assassin Adept"), *[hire(SKAVEN, "Verminkin", count=5)] * 3]
    assert codes(SKAVEN, *rats) == []
    assert codes(SKAVEN, *rats, hire(SKAVEN, "Giant Rat", count=5)) == ["too_many_models"]
    assert codes(SKAVEN, rats[0]) == ["too_few_models"]
    assert army_of("marienburgers").limits(Limits()).starting_gold == 600
    assert army_of("marienburgers").limits(Limits(starting_gold=550)).starting_gold == 650
    assert reikland(*[hire(REIKLAND, "Warrior", "Heavy Armour", count=3)] * 2) == ["over_budget"]


@pytest.mark.clause("W1")
def test_each_type_has_its_fewest_and_most():
    (problem,) = problems(UNDEAD, hire(UNDEAD, "Vampire"), *[hire(UNDEAD, "Dreg")] * 4)
    assert (problem.code, problem.message) == ("type_count", "It may have 3 Dregs, and has 4.")
    assert codes(UNDEAD, hire(UNDEAD, "Zombie", count=3)) == ["type_count"]
    assert codes(UNDEAD, hire(UNDEAD, "Zombie", count=3), new=False) == []
    assert reikland(hire(UNDEAD, "Vampire", cost=10, leader=False)) == ["unknown_type"]


@pytest.mark.clause("W3")
def test_each_mutation_after_the_first_costs_double():
    (mutant,) = hire(CULT, "Mutant", skills=["Great Claw", "Cloven Hoofs"])
    assert (mutant.cost, mutant.profile.M) == (25 + 50 + 2 * 40, 5)
    cult = hire(CULT, "Magister"), hire(CULT, "Brethren")
    assert (codes(CULT, *cult, [mutant]), codes(CULT, *cult, hire(CULT, "Mutant"))) == ([], ["mutations"])
    assert hire(REIKLAND, "Marksman")[0].profile.BS == 4
    assert hire(army_of("middenheimers"), "Champion")[0].profile.S == 4


@pytest.mark.clause("W4", "W5")
@pytest.mark.parametrize(
    ("type", "items", "cost", "expected"),
    [
        ("Champion", [], 35, []),
        ("Champion", ["Dagger"], 37, []),
        ("Champion", ["Club"], 38, []),
        ("Champion", ["Sword", "axe"], 50, []),
        ("Champion", ["Sword", "Axe", "Dagger"], 52, ["too_many_weapons"]),
        ("Champion", ["Pistol", "Pistol", "Crossbow"], 90, []),
        ("Champion", ["Bow", "Pistol", "Crossbow"], 85, ["too_many_weapons"]),
        ("Champion", ["Sling"], 37, ["item_not_allowed"]),
        ("Champion", ["Lucky Charm"], 45, ["item_not_allowed"]),
        ("Champion", ["Broom"], 35, ["unknown_item"]),
        ("Marksman", ["Hunting Rifle"], 225, []),
    ],
)
def test_a_new_warrior_buys_from_his_list_at_its_prices(type, items, cost, expected):
    row = hire(REIKLAND, type, *items)
    assert (row[0].cost, reikland(row)) == (cost, expected)


@pytest.mark.clause("W4")
def test_a_warband_that_has_played_may_carry_more():
    def later(type, *items, army=REIKLAND, **more):
        return reikland(hire(army, type, *items, **more), army=army, new=False)

    assert later("Champion", "Lucky Charm", "Gromril Sword", "Gromril Armour") == []
    assert later("Warrior", "Lucky Charm") == later("Champion", "Sling") == ["item_not_allowed"]
    assert later("Champion", "Flail", skills=["Weapons Training"]) == []
    lenient = army_of("reiklanders", HouseRules(common=(Common.HENCHMEN_CARRY_ALL,)))
    assert later("Warrior", "Lucky Charm", army=lenient) == []
    zombies = hire(UNDEAD, "Zombie", "Lucky Charm", count=3)
    assert codes(UNDEAD, zombies, new=False) == ["item_not_allowed"]


@pytest.mark.clause("W4")
def test_a_group_has_five_models_at_most_and_all_alike():
    assert reikland(hire(REIKLAND, "Warrior", count=6)) == ["group_size"]
    assert reikland(hire(REIKLAND, "Warrior", "Axe") + hire(REIKLAND, "Warrior")) == ["group_equipment"]


@pytest.mark.clause("W10")
def test_a_hired_sword_serves_some_warbands_once_and_with_his_own_gear():
    ogre = hire(REIKLAND, "Ogre Bodyguard")
    assert (ogre[0].cost, ogre[0].upkeep, ogre[0].rating, reikland(ogre)) == (80, 30, 25, [])
    assert reikland(ogre, ogre) == ["hired_sword"]
    assert reikland(hire(REIKLAND, "Ogre Bodyguard", "Bow")) == ["item_not_allowed"]
    rats = hire(SKAVEN, "Assassin Adept"), hire(SKAVEN, "Verminkin", count=2)
    assert codes(SKAVEN, *rats, hire(SKAVEN, "Elf Ranger")) == ["hired_sword"]


def test_a_skill_is_of_his_own_tables_and_a_new_warrior_has_only_what_he_starts_with():
    assert reikland(hire(REIKLAND, "Champion", skills=["Mighty Blow"]), new=False) == []
    assert reikland(hire(REIKLAND, "Champion", skills=["Dodge"]), new=False) == ["skill_not_allowed"]
    assert reikland(hire(REIKLAND, "Warrior", skills=["Dodge"], role=Role.HERO), new=False) == []
    strong = hire(
        REIKLAND, "Champion", skills=["Mighty Blow"], xp=9, profile=Profile(4, 4, 3, 5, 3, 1, 3, 1, 7)
    )
    (problem,) = [each for each in problems(REIKLAND, strong) if each.knight]
    assert problem.message == "Champion: a new Champion does not have 9 XP, S 5 and Mighty Blow."


def test_house_rules_ban_and_reprice():
    rules = HouseRules(
        grades=("1b",), banned=("crossbows", "Warlock"), prices={"Sword": 7}, common=(Common.CHEAP_ARMOUR,)
    )
    army = army_of("reiklanders", rules)
    assert hire(army, "Champion", "Sword", "Heavy Armour", "Shield")[0].cost == 35 + 7 + 25 + 5
    found = reikland(hire(army, "Champion", "Crossbow"), hire(army, "Warlock"), army=army)
    assert found == ["warband_not_allowed", "hired_sword", "item_not_allowed"]


@pytest.mark.clause("W13")
def test_a_wizard_starts_with_as_many_spells_as_his_type_has():
    spells = list(REIKLAND.tables.lores["Lesser Magic"])
    assert reikland(hire(REIKLAND, "Warlock", skills=spells[:2])) == []
    assert reikland(hire(REIKLAND, "Warlock", skills=spells[:3])) == ["not_new"]


@pytest.mark.clause("W4")
def test_a_first_dagger_is_free_though_his_list_has_none():
    hunters = army_of("witch-hunters")
    rows = hire(hunters, "Witch Hunter Captain"), hire(hunters, "Flagellant", "Dagger", count=2)
    assert (rows[1][0].cost, codes(hunters, *rows)) == (40, [])
