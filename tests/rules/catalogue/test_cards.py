from dataclasses import replace

import pytest

from rules.campaign.injuries import CHART, CONDITIONS
from rules.campaign.rout import rout_of
from rules.catalogue.as_json import catalogue_json
from rules.catalogue.cards import card_of
from rules.catalogue.hiring import recruit
from rules.catalogue.lists import Catalogue, WarbandList
from rules.catalogue.reminders import reminders
from rules.knights import Knight
from rules.profiles import PLAIN_HUMAN


def hired(warband, type, **changes):
    army = Catalogue().find(warband)
    return replace(recruit(army, army.warrior(type), type), **changes)


def card(warband, type, **changes):
    return card_of(Catalogue().find(warband), hired(warband, type, **changes))


def plain_card(*equipment, **more):
    return card_of(WarbandList(), Knight(1, "Hob", PLAIN_HUMAN, equipment=equipment, **more))


@pytest.mark.clause("C3", "C4")
@pytest.mark.parametrize(
    ("weapon", "skills", "shown"),
    [
        ("Dagger", (), ("–", "3", "+1")),
        ("Axe", ("Mighty Blow",), ("–", "4", "−2")),
        ("Flail", (), ("–", "5, then 3", "−2, then 0")),
        ("Pistol", ("Mighty Blow",), ("6″", "4", "−2")),
        ("Throwing Knives", ("Mighty Blow",), ("6″", "3", "0")),
        ("Gromril Halberd", (), ("–", "4", "−2")),
        ("Obsidian Halberd", (), ("–", "5", "−2")),
        ("Ball and Chain", (), ("–", "5", "no save")),
        ("Bolas", (), ("16″", "–", "–")),
    ],
)
def test_a_weapon_has_its_range_strength_and_save_modifier_worked_out(weapon, skills, shown):
    his = plain_card(weapon, skills=skills)
    (profile,) = his.weapons
    assert his.mighty_blow == bool(skills)
    assert (profile.range, profile.strength, profile.save_modifier) == shown


@pytest.mark.clause("C3")
@pytest.mark.parametrize(
    ("equipment", "saves"),
    [
        (["Helmet", "Buckler"], (None, None)),
        (["Shield", "Shields"], (6, 6)),
        (["Light Armour", "Gromril Armor", "Shield"], (3, 3)),
        (["Heavy Armour", "Shield", "Warhorse", "Horse", "Barding"], (2, 4)),
        (["Light Armour", "Barding"], (6, 6)),
        (["Toughened Leathers", "Shield"], (6, 6)),
        (["Horse"], (6, None)),
    ],
)
def test_the_armour_save_counts_what_he_wears_and_rides(equipment, saves):
    shown = plain_card(*equipment)
    assert (shown.save, shown.save_on_foot) == saves


@pytest.mark.clause("C3")
def test_a_types_hide_and_a_skill_count_in_the_save():
    assert card("lizardmen", "Saurus Brave", equipment=("Light Armour", "Shield")).save == 3
    assert card("orc-mob", "Orc Boss", equipment=("Light Armour",), skills=("Well 'Ard",)).save == 5


@pytest.mark.clause("W6")
def test_what_he_has_is_sorted_and_what_no_list_knows_is_kept_as_typed():
    spell = next(iter(WarbandList().tables.lores["Chaos Rituals"]))
    skills, equipment = (spell, "dodge", "Tentacle", "Frenzy", "Juggling"), ("Sword", "Swords", "Teapot")
    shown = card("possessed", "Magister", skills=skills, equipment=equipment)
    names = [[each.name for each in part] for part in (shown.spells, shown.skills, shown.mutations)]
    assert names == [[spell], ["Dodge", "Frenzy"], ["Tentacle"]]
    assert ([each.name for each in shown.weapons], shown.unknown) == (["Sword × 2"], ["Teapot", "Juggling"])
    assert [each.name for each in shown.reminders] == ["Parry", spell, "Dodge", "Tentacle", "Frenzy"]


def test_a_hero_without_a_list_is_not_taken_for_the_hired_sword_of_his_type():
    assert plain_card(type="Ogre Bodyguard").rules == []


@pytest.mark.clause("C12", "W2")
def test_xp_boxes_mark_the_advances_of_his_role_and_a_zombie_has_none():
    vampire, ghoul = card("undead", "Vampire"), card("undead", "Ghoul")
    assert (len(vampire.boxes), sum(box.earned for box in vampire.boxes), vampire.next_advance) == (
        90,
        20,
        24,
    )
    assert [box.xp for box in ghoul.boxes if box.advance] == [2, 5, 9, 14]
    assert card("undead", "Zombie").boxes == []


def test_every_quality_and_every_lasting_injury_has_a_reminder():
    qualities = {each for item in catalogue_json(Catalogue())["items"] for each in item["qualities"]}
    assert qualities == set(reminders()["qualities"])
    assert {*CONDITIONS, *(row.harm.result for row in CHART if row.harm.changes)} <= set(
        reminders()["injuries"]
    )


@pytest.mark.clause("W20")
def test_a_warband_tests_for_rout_at_a_quarter_of_those_who_fight_and_never_on_a_hired_swords_ld():
    captain, youngblood = hired("reiklanders", "Captain"), hired("reiklanders", "Youngblood")
    band = [hired("reiklanders", "Warlock"), captain, *[youngblood] * 7]
    rout = rout_of(band)
    assert (rout.models, rout.threshold, rout.leader, rout.next_ld) == (9, 3, captain, 6)
    band[1] = replace(captain, misses=1)
    assert (rout_of(band).threshold, rout_of(band).leader) == (2, youngblood)
    assert rout_of([]) is None


@pytest.mark.clause("W2", "W20")
def test_some_models_count_as_half_for_a_rout_or_not_at_all():
    goblin = hired("orc-mob", "Goblin Warrior")
    ignored = replace(goblin, type="Pet", traits=("none_for_rout",))
    rout = rout_of([*[hired("orc-mob", "Orc Boy")] * 5, *[goblin] * 10, *[ignored] * 2])
    assert (rout.models, rout.threshold, rout.halves, rout.ignored) == (15, 4, ["Goblin Warrior"], ["Pet"])
