from dataclasses import replace

import pytest

from rules.campaign.amounts import AMOUNT
from rules.campaign.rout import rout_test
from rules.catalogue.hiring import recruit
from rules.catalogue.lists import Catalogue, WarbandList
from rules.catalogue.parsing import parse
from rules.catalogue.scenarios import CHOICE, Award, Scenario, Scenarios
from rules.engine.plain import to_json


@pytest.mark.clause("W18")
def test_the_built_in_scenarios_give_only_what_the_catalogue_knows_and_survive_being_frozen():
    scenarios = Scenarios().all
    assert len(scenarios) == 9 + 7
    awards = [award for scenario in scenarios for award in scenario.awards]
    rewards = [reward for award in awards for reward in award.gives]
    assert [each.item for each in rewards if each.item and not WarbandList().item(each.item)] == []
    assert all(
        AMOUNT.fullmatch(amount) for each in rewards for amount in (each.gold, each.shards, each.count)
    )
    assert [parse(Award, to_json(award), "A report") for award in awards] == awards
    hunt = Scenarios().find("wyrdstone hunt")
    assert (hunt.suits(3), hunt.awards[0].worth) == (True, "1 XP and 1 wyrdstone")


@pytest.mark.clause("W18")
@pytest.mark.parametrize(
    ("name", "ratings", "models", "defender"),
    [
        ("Defend the Find", [90, 120], [7, 9], 0),
        ("Defend the Find", [90, 120], [7, 7], None),
        ("Ambush!", [90, 120, 100], [9, 7, 8], 1),
        ("Ambush!", [120, 120, 100], [7, 9, 8], 1),
        ("Breakthrough", [90, 120], [7, 9], None),
    ],
)
def test_a_scenario_says_who_defends_unless_the_coaches_must(name, ratings, models, defender):
    assert Scenarios().find(name).defender(ratings, models) == defender


@pytest.mark.clause("W19")
def test_a_seasons_change_to_the_table_holds_where_its_scenario_suits():
    for players in (2, 3):
        table = Scenarios().table(players)
        assert [total for total, name in table.items() if name == CHOICE] == [2, 12]
        assert all(Scenarios().find(name).suits(players) for name in table.values() if name)
    duel = Scenario(name="Duel", also=("Old Duel",), text="Win.", max_players=2)
    changed = Scenarios([duel], {"2": "Occupy", "5": "Deleted", "7": "Old Duel", "8": CHOICE})
    assert [changed.table(2)[total] for total in (2, 5, 7, 8)] == ["Occupy", "Wyrdstone Hunt", "Duel", CHOICE]
    assert [changed.table(3)[total] for total in (2, 7)] == ["Occupy", "Street Brawl"]


def models(warband, *types):
    army = Catalogue().find(warband)
    return [replace(recruit(army, army.warrior(type), type), number=at) for at, type in enumerate(types, 1)]


@pytest.mark.clause("W20")
def test_a_stunned_or_fallen_leaders_test_passes_to_the_best_who_may_lead():
    band = models("reiklanders", "Mercenary Captain", "Youngblood", "Champion", "Elf Ranger", "Warrior")

    def tested(out, stunned=()):
        test = rout_test(band, out, stunned)
        return test.due, test.knight and test.knight.type

    assert tested([5]) == (False, "Mercenary Captain")
    assert tested([5, 2]) == (True, "Mercenary Captain")
    assert tested([5, 2], stunned=[1]) == (True, "Champion")
    assert tested([1, 3], stunned=[5]) == (True, "Youngblood")
    assert tested([1, 2, 3, 5]) == (True, None)


@pytest.mark.clause("W2", "W20")
def test_it_takes_two_goblins_to_count_as_one_loss():
    mob = models("orc-mob", "Orc Boss", "Goblin Warrior", "Goblin Warrior", "Goblin Warrior")
    assert [rout_test(mob, out, ()).due for out in ([2], [2, 3], [1])] == [False, True, True]
