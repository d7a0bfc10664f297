"""The bot that buys, trains and equips an NPC warband."""

from dataclasses import replace

import pytest

from rules.campaign.limits import Limits
from rules.campaign.rating import team_rating
from rules.campaign.upkeep import take_advances
from rules.catalogue.arming import arms_of
from rules.catalogue.house_rules import HouseRules
from rules.catalogue.legality import find_problems
from rules.catalogue.lists import Catalogue
from rules.catalogue.loading import warband_keys
from rules.catalogue.market.equipment import Buy
from rules.catalogue.market.recruiting import Hire, Join
from rules.catalogue.market.stall import Rolled
from rules.catalogue.names import name_styles
from rules.catalogue.npcs.choosing import teacher
from rules.catalogue.npcs.hiring import enlist_raw_recruits
from rules.catalogue.npcs.mustering import muster_warband
from rules.catalogue.npcs.shopping import go_shopping, mend
from rules.catalogue.npcs.warband import NpcWarband
from rules.catalogue.recruiting import new_recruit
from rules.engine.dice import Dice
from rules.errors import SetupError
from tests.rules.battle.armies import starting_warband
from tests.rules.helpers import CATALOGUE

pytestmark = pytest.mark.clause("W23")
REIKLAND = CATALOGUE.find("reiklanders")


def problems(army, knights, *, new):
    return [each.message for each in find_problems(army, knights, army.limits(Limits()), new=new)]


def band_of(knights, gold=0, **more):
    given = {"knights": list(knights), "next_number": len(knights) + 1, "gold": gold, **more}
    return NpcWarband(army=REIKLAND, limits=Limits(), dice=Dice(1), **given)


@pytest.mark.parametrize("key", warband_keys())
def test_every_list_gives_a_legal_warband_that_is_armed_and_named_and_has_spent_its_gold(key):
    army, roster = CATALOGUE.find(key), starting_warband(key)
    assert problems(army, roster.knights, new=True) == []
    assert (
        roster.gold == army.warband.gold - sum(each.cost for each in roster.knights) <= army.warband.gold / 5
    )
    assert "Fists" not in {arms_of(army, each).weapons[0].name for each in roster.knights}
    assert roster.leader.name.split()[0] in name_styles()[army.warband.names]["given"]


def test_marksmen_shoot_and_swordsmen_have_swords():
    models = [each for seed in range(4) for each in starting_warband("marienburgers", seed).knights]
    assert {bool(arms_of(REIKLAND, each).missile) for each in models if each.type == "Marksman"} == {True}
    assert {"Sword" in each.equipment for each in models if each.type == "Swordsman"} == {True}


def test_it_keeps_the_house_rules_and_says_why_no_warband_can_be_bought():
    army = Catalogue(house_rules=HouseRules(banned=("Sling", "Club"))).find("skaven")
    roster = muster_warband(army, Limits(starting_gold=200), Dice(1))
    assert not {"Sling", "Club"} & {item for each in roster.knights for item in each.equipment}
    assert 170 < sum(each.cost for each in roster.knights) <= 200
    with pytest.raises(SetupError, match=r"No legal warband of Skaven can be bought\. It costs 90 gold"):
        muster_warband(army, Limits(starting_gold=70), Dice(1))


@pytest.mark.parametrize(
    ("key", "rating"), [("undead", 70), ("skaven", 160), ("dwarf-treasure-hunters", 250)]
)
def test_a_warband_is_made_near_a_rating(key, rating):
    knights = starting_warband(key, rating=rating).knights
    assert team_rating(knights) == pytest.approx(rating, abs=15)
    assert problems(CATALOGUE.find(key), knights, new=False) == []


def test_a_crossbowman_learns_to_shoot_and_a_halberdier_to_fight():
    captain = new_recruit(REIKLAND, REIKLAND.leader, "Kuno", spells=())
    shooting = set(REIKLAND.tables.skills["shooting"])

    def first_skills(weapon):
        hero = replace(captain, equipment=(weapon,), xp=90)
        taken = (
            take_advances([hero], Limits(), Dice(seed), teacher(REIKLAND, {}))[1][0] for seed in range(3)
        )
        return {skill for each in taken for skill in each.skills[:2]}

    assert "Quick Shot" in first_skills("Crossbow")
    assert not first_skills("Halberd") & shooting


def test_what_is_in_the_stash_goes_to_a_hero_whom_it_helps_or_is_sold():
    band = band_of([replace(new_recruit(REIKLAND, REIKLAND.leader, "Kuno", spells=()), number=1)], gold=-100)
    band.stash = ["Gromril Armour", "Elf Bow", "Straggler's Tale"]
    go_shopping(band)
    assert [deal.words for deal in band.deals] == [
        "Moved Gromril Armour from the stash to Kuno",
        "Sold Elf Bow from the stash, for 17 gold",
    ]


def test_it_mends_a_roster_that_a_correction_has_broken_and_spares_those_who_must_stay():
    knights = list(starting_warband("reiklanders").knights)
    model = next(each for each in knights if sum(other.group == each.group for other in knights) in (2, 3, 4))
    odd = replace(model, number=len(knights) + 1, equipment=("Dagger",))
    extras = [
        replace(odd, number=number, group=number, type="Warrior") for number in range(odd.number + 1, 18)
    ]
    band = band_of([*knights, odd, *extras])
    mend(band, lambda knights: find_problems(REIKLAND, knights, Limits(), new=False), staying=[17])
    assert problems(REIKLAND, band.knights, new=False) == []
    assert [deal.leaves for deal in band.deals if deal.leaves] == [16, 15]


def test_a_favour_that_is_owed_pays_a_hired_swords_fee():
    band = band_of(starting_warband("reiklanders").knights)
    band.stash = ["Favour Owed"]
    go_shopping(band)
    (deal,) = band.deals
    assert (deal.gold, deal.kit, deal.recruits[0].role) == (0, [(0, "Favour Owed", False)], "hired_sword")


def test_it_hires_henchmen_even_if_their_equipment_is_all_banned_or_free():
    names = [name for warrior in REIKLAND.warband.warriors.values() for name in REIKLAND.prices_for(warrior)]
    for rules in (HouseRules(banned=tuple(names)), HouseRules(prices=dict.fromkeys(names, 0))):
        army = Catalogue(house_rules=rules).find("reiklanders")
        assert len(muster_warband(army, Limits(), Dice(1)).knights) > 10


def test_with_no_hero_left_it_gets_its_cheapest_for_nothing():
    band = band_of([])
    for _ in range(2):
        enlist_raw_recruits(band, 3)
    assert ([each.type for each in band.knights], band.gold) == (["Youngblood", "Warrior", "Warrior"], 0)


def test_orders_are_placed_all_or_none_and_a_recruit_joins_with_what_was_bought_for_him():
    band = band_of(starting_warband("reiklanders").knights[:3], gold=65)
    orders = Hire("Warrior", name="Spears", count=2), Buy("Spear", 4)
    assert (band.place(*orders), band.gold, len(band.knights), band.deals) == (False, 65, 3, [])
    band.gold = 75
    assert (band.place(*orders, keep=6), band.place(*orders, keep=5), band.gold) == (False, True, 5)
    (deal,) = band.deals
    assert (deal.gold, deal.kit, [each.equipment for each in deal.recruits]) == (
        -70,
        [],
        [("Dagger", "Spear")] * 2,
    )


def test_as_for_a_coach_the_veterans_a_find_and_a_discount_are_each_used_once():
    captain = replace(new_recruit(REIKLAND, REIKLAND.leader, "Kuno", spells=()), number=1)
    warrior = new_recruit(REIKLAND, REIKLAND.warrior("Warrior"), "Guards", spells=())
    veteran = replace(warrior, number=2, group=2, xp=3, advanced_to=3)
    band = band_of(
        [captain, veteran], 500, veterans=5, first_discount=4, finds=[Rolled("search", 12, "Lucky Charm")]
    )
    orders = Join(2), Buy("Lucky Charm", 1), Buy("Sword", 1)
    assert [band.place(order) for order in orders for _ in range(2)] == [True, False, True, False, True, True]
    assert [deal.gold for deal in band.deals] == [-31, -8, -10, -10]


def test_a_favour_is_used_however_it_was_typed_into_the_stash():
    band = band_of(starting_warband("reiklanders").knights, stash=["favour owed"])
    go_shopping(band)
    assert (band.stash, band.gold, band.knights[-1].role) == ([], 0, "hired_sword")
