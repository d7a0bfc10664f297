"""Exploration's aids and places, without a database."""

from itertools import product

import pytest

from rules.campaign.amounts import AMOUNT
from rules.campaign.exploration import KEEP, Aid, Find, Help, explore
from rules.catalogue.entries import Kind
from rules.catalogue.hiring import recruit
from rules.catalogue.lists import Catalogue
from rules.catalogue.places import aids_of, benefits_among, place_of, ruins
from rules.catalogue.rewards import Loot, Looting, Member, Party
from rules.engine.dice import Dice
from rules.engine.driver import roll_through
from rules.errors import IllegalAnswerError
from tests.rules.helpers import knight, run

pytestmark = pytest.mark.clause("W16")
LISTS = Catalogue()
PARTY = Party([Member(1, "Ada", 3, 8, True), Member(2, "Bo", 4, 7, True)], room=2)
ARTEFACTS = ruins().artefacts


def visit(place, warband="reiklanders", taken=()):
    looting = Looting(place, LISTS.find(warband), PARTY, ARTEFACTS, lambda: taken)
    return looting.play(ruins().places[place].gives)


def within(rewards):
    for each in rewards:
        yield each
        for part in (each.double, each.passed, each.failed, each.table, each.one_of, each.all_of):
            yield from within(part)


def test_each_of_the_thirty_sets_is_a_place_and_the_largest_then_the_highest_counts():
    found = {place_of(Find((face,) * dice)).name for dice, face in product(range(2, 7), range(1, 7))}
    assert len(found) == len(ruins().places) == 30
    assert [place_of(Find(dice)).name for dice in ((1, 1, 1, 6, 6), (1, 1, 3, 3))] == ["Tavern", "Corpse"]
    assert place_of(Find((1, 2, 3))) is None


def test_all_that_a_place_names_is_in_the_catalogue():
    army, gives = LISTS.find("undead"), [each for place in ruins().places.values() for each in place.gives]
    known = {tag for each in LISTS.warbands() for tag in (each.key, *each.tags)}
    for reward in within([*gives, *ruins().readings.values()]):
        assert not reward.item or army.item(reward.item).name == reward.item
        assert not reward.skill or army.skill(reward.skill)
        assert not reward.table or reward.table[-1].up_to == 6
        assert {*reward.only, *reward.never} <= known
        assert all(map(AMOUNT.fullmatch, (reward.gold, reward.shards, reward.count, reward.shared_xp)))
    assert all(army.item(name).name == name for name in (*ARTEFACTS, *ruins().readings))


def test_every_warband_comes_to_something_at_every_place():
    for warband, place in product(LISTS.warbands(), ruins().places):
        found = (roll_through(visit(place, warband.key), Dice(seed)) for seed in range(9))
        assert any(loot != Loot() for loot in found), (warband.key, place)


@pytest.mark.parametrize(
    ("place", "warband", "answers", "found"),
    [
        ("Well", "reiklanders", ["#2 Bo", 4], {"shards": 1}),
        ("Well", "reiklanders", ["#1 Ada", 4], {"misses": [(1, 1)]}),
        ("Shop", "skaven", [1], {"gold": 1, "items": ["Lucky Charm"]}),
        ("Straggler", "skaven", [(3, 4)], {"gold": 7}),
        ("Straggler", "possessed", [], {"xp": [1]}),
        ("Straggler", "undead", [], {"recruits": ["Zombie"]}),
        ("Straggler", "witch-hunters", [], {"items": ["Straggler's Directions"]}),
        ("Tavern", "reiklanders", [(4, 4), (1, 2, 3, 4)], {"gold": 10}),
        ("Tavern", "reiklanders", [(4, 5), 2], {"gold": 2}),
        ("Tavern", "sisters-of-sigmar", [(6, 6, 6, 6)], {"gold": 24}),
        ("Prisoners", "undead", [3], {"recruits": ["Zombie"] * 2}),
        ("Prisoners", "possessed", [2, "#2 Bo", "#2 Bo"], {"xp": [2, 2]}),
        ("Armourer", "skaven", [2, "Bucklers", 2], {"items": ["Buckler"] * 2}),
        ("Merchant's House", "skaven", [(2, 3)], {"gold": 25}),
        ("Merchant's House", "skaven", [(3, 3)], {"items": ["Symbol of the Freetraders"]}),
        ("The Pit", "skaven", ["Send a hero", "#2 Bo", 1], {"dead": [2]}),
        ("The Pit", "skaven", ["Send a hero", "#2 Bo", 2, 6], {"shards": 7}),
        (
            "Hidden Treasure",
            "skaven",
            [(1,) * 5, 4, 2, 4, 5, 3, 1, 1, 1],
            {"gold": 25, "shards": 2, "items": ["Heavy Armour"]},
        ),
    ],
)
def test_a_place_asks_for_its_dice_and_gives_what_they_show(place, warband, answers, found):
    assert run(visit(place, warband), *answers) == Loot(**found)


def test_an_artefact_that_is_found_already_is_rolled_again_until_none_is_left():
    assert run(visit("Noble's Villa", taken=ARTEFACTS[:1]), 5, 1, 4).items == ["Bow of Seeking"]
    assert run(visit("Noble's Villa", taken=ARTEFACTS), 5) == Loot()


@pytest.mark.clause("W15")
def test_aids_are_used_once_each_before_the_six_are_kept():
    aids = [Aid("Map", Help.REROLL), Aid("Map", Help.REROLL), Aid("Elf", Help.CHANGE), Aid("Eye", Help.DIE)]
    six = [knight()] * 6
    found = run(
        explore(six, won=False, aids=aids), (1, 2, 3, 4, 5, 6, 6), "Map", 1, 5, "Elf", "5 to 6", KEEP, 2
    )
    assert found.kept == (3, 4, 5, 6, 6, 6)
    with pytest.raises(IllegalAnswerError, match="die to re-roll"):
        run(explore(six[:3], won=False, aids=aids[:2]), (1, 2, 3), "Map", 1, 5, "Map", 5)
    assert run(explore(six[:2], won=False, aids=[Aid("Guide", Help.SPARE_DIE)]), (1, 2, 6), 2).kept == (1, 6)


@pytest.mark.clause("W15")
def test_skills_items_hired_swords_and_places_all_give_aids():
    army = LISTS.find("reiklanders")
    hero = knight(skills=("Wyrdstone Hunter",), equipment=("Master Map",))
    benefits = benefits_among(army, ["Entrance to the Catacombs"] * 2 + ["Rabbit's Foot"])
    aids = aids_of(army, [hero, recruit(army, army.warrior("Elf Ranger"), "Elf")], benefits)
    assert {each.kind for each in benefits} == {Kind.BENEFIT}
    assert [(aid.name, aid.gives) for aid in aids] == [
        ("Entrance to the Catacombs", "reroll"),
        ("Wyrdstone Hunter", "reroll"),
        ("Master Map", "reroll"),
        ("Seeker", "change"),
    ]
