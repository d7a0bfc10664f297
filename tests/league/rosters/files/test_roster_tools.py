"""The files of BattleScribe, New Recruit and warband builders."""

import json
import re

import pytest

from league.rosters.files import draft_of_upload, read_draft, read_roster_file
from rules.campaign.rating import team_rating
from rules.catalogue.lists import Catalogue
from rules.errors import RosterError
from tests.roster_files import (
    DRAMATIS_PERSONAE,
    HENCHMEN,
    HIRED_SWORDS,
    KETTLES,
    as_battlescribe,
    as_new_recruit,
    model,
    profile,
    roster,
    selection,
    zipped,
)
from tests.rules.test_roster_json import VALUES

ROS = as_battlescribe(KETTLES)
OLD_ROS = re.sub(
    rb"<characteristic ([^>]*)typeId=([^>]*)>([^<]*)<",
    rb'<characteristic \1characteristicTypeId=\2 value="\3"><',
    ROS,
)


def knights(*selections):
    return read_roster_file(as_new_recruit(roster(*selections))).roster.knights


def built(*warriors, **team):
    return read_roster_file(json.dumps({"Name": "Gnawers", "Warriors": warriors, **team}).encode())


def test_a_battlescribe_roster_gives_its_knights_and_its_stash():
    reading = read_roster_file(ROS)
    team, (hob, *spouts) = reading.roster, reading.roster.knights
    assert (team.name, team.kind, team.gold, team.stash) == ("The Tin Kettles", "Tinkers", 35, ("Broom",) * 2)
    assert (hob.name, hob.type, hob.race, hob.xp, hob.cost) == ("Dame Höb", "Captain", "human", 20, 145)
    assert (hob.skills, hob.equipment) == (("Leap",), ("Warhorse", "Shield"))
    assert (hob.profile, [tale.kind for tale in hob.misfortunes]) == (
        (4, 5, 3, 4, 2, 1, 4, 1, 8),
        ["chest_wound"],
    )
    assert [(k.role, k.xp, k.cost, k.equipment) for k in spouts] == [("henchman", 2, 35, ("Spear",))] * 3
    assert reading.passed_over == ("Entries that are not knights: “Warband Rules”.",)
    assert {"gold", "xp", "injuries", "misses"} - reading.stated == {"misses"}


@pytest.mark.parametrize(
    "content",
    [
        as_new_recruit(KETTLES),
        as_battlescribe(KETTLES, "utf-16"),
        ROS.decode().encode("cp1252"),
        OLD_ROS,
        zipped({"any name": ROS, "__MACOSX/._any name": b"\0"}),
        b"```json\n" + as_new_recruit(KETTLES) + b"\n```\n",
    ],
    ids=["New Recruit", "UTF-16", "saved again", "version 2.01", "zipped", "from a chat"],
)
def test_every_form_of_the_tree_reads_the_same(content):
    assert content != ROS
    assert read_roster_file(content, "kettles.csv").roster == read_roster_file(ROS).roster


def test_a_french_roster_is_understood():
    (knight,) = knights(
        model(
            "Tireurs",
            selection("Promue"),
            selection("1+ CT"),
            selection("Compétences", selection("Compétences de Tir", selection("Chasseur"))),
            selection("Équipement", selection("Armure légère"), selection("Épée")),
            selection("Endurci", group="Blessures Graves"),
            role=HENCHMEN,
        )
    )
    assert (knight.role, knight.skills, knight.conditions) == ("hero", ("Chasseur",), ("hardened",))
    assert knight.equipment == ("Light Armour", "Épée")


def test_a_group_counts_its_own_number_or_its_models_but_never_their_mounts():
    wolf = model("Wolf", values="9 3 0 3 3 1 4 1 4", role=None)
    found = knights(
        model("Riders", wolf, role=HENCHMEN, number=2),
        selection(
            "Hounds", model("Hound", values="2d6 4 0 4 3 1 4 1 5", number=3), type="unit", role=HENCHMEN
        ),
    )
    assert [(k.name, k.profile.M, k.equipment) for k in found] == [
        *[("Riders", 4, ("Wolf",))] * 2,
        *[("Hounds", 7, ())] * 3,
    ]


def test_hired_swords_named_characters_and_large_creatures_bring_their_ratings():
    xp = selection("Experience", number=3)
    found = knights(
        model("Pit Fighter", xp, role=HIRED_SWORDS, rating=22),
        model("The Stranger", xp, role=DRAMATIS_PERSONAE, rating=60),
        model("Troll", role=HENCHMEN, rating=20),
    )
    assert [team_rating([knight]) for knight in found] == [25, 60, 20]


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        (roster(model("Captain"), game="Space Wars"), "for “Space Wars”, and not for Mordheim"),
        (roster(selection("Stash")), "no knights"),
        (roster(model("Al"), model("Bo", profiles=None)), r"Knight 2 \(Bo\) has no profile"),
        (roster(model("Al", values="4 3 3 3 ? 1 3 1 7")), r"Knight 1 \(Al\): T is wrong"),
        (roster(model("Al", number="many")), "number of “Al”"),
    ],
)
def test_a_bad_tree_is_refused_with_its_cause(tree, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster_file(zipped({"a.ros": as_battlescribe(tree)}))


def test_a_builder_may_use_other_keys_nest_the_values_and_name_items_in_objects():
    stats = {"weaponskill" if key == "WS" else key.lower(): value for key, value in VALUES.items()}
    gear = ["Net", {"itemName": "Rope"}, {"weapon": "Club", "type": "Melee", "quantity": 2}]
    reading = built({"WarriorType": "Rat", "headCount": 2, "stats": stats, "equipment": gear}, cash=12)
    rat, _ = reading.roster.knights
    assert (rat.name, rat.role, rat.profile._asdict()) == ("Rat", "henchman", VALUES)
    assert (rat.equipment, reading.roster.gold) == (("Net", "Rope", "Club", "Club"), 12)


def test_the_lists_that_a_hero_may_choose_from_are_not_what_he_has():
    options = {"skills": ["Combat", "Speed", "Gnawing"], "equipment": "GnawerHeroes"}
    reading = built({"name": "Snik", "hero": True, **VALUES, **options, "weapons": [{"weapon": "Dagger"}]})
    (snik,) = reading.roster.knights
    assert (snik.skills, snik.equipment, "skills" in reading.stated) == ((), ("Dagger",), False)
    assert "“Gnawing”" in reading.passed_over[0]


def test_a_builder_that_lists_learnt_skills_keeps_them():
    (snik,) = built({"name": "Snik", **VALUES, "skills": ["Leap"], "equipment": "Sword"}).roster.knights
    assert (snik.skills, snik.equipment) == (("Leap",), ("Sword",))


def test_a_catalogues_markers_wrappers_and_misspellings_are_no_equipment():
    axe = selection("Axe", selection("Gromril Weapon"))
    injuries = [selection(name) for name in ("Madness: Frenzy", "Bitter Emnity", "Blind in one eye")]
    marks = [selection(name) for name in ("Leader", "Spell Caster", "Step Aside")]
    profiles = [profile("Gor max", "5 7 6 4 5 4 6 4 9"), profile("Boss", "5 4 3 4 4 1 4 1 7")]
    (boss,) = knights(
        model(
            "Boss (1a)", selection("Starting Equipment (Tinkers)", axe), *marks, *injuries, profiles=profiles
        )
    )
    assert (boss.type, boss.race, boss.leader) == ("Boss", "beastman", True)
    assert (boss.equipment, boss.skills) == (("Gromril Axe",), ("Step Aside",))
    assert (boss.conditions, boss.misfortunes[-1].kind) == (("frenzy", "hatred"), "blinded")


def test_the_parts_of_a_cart_make_one_model():
    parts = [profile("Body", "? ? ? ? 8 4 ? ? ?"), profile("Mule", "6 2 ? 3 3 1 2 1 ?")]
    content = as_new_recruit(roster(model("Cart", profiles=parts))).replace(b'"?"', b'""')
    assert [k.profile for k in read_roster_file(content).roster.knights] == [(6, 2, 0, 3, 8, 4, 2, 1, 0)]


def test_spells_are_skills_once_the_roster_has_a_list():
    spell = selection("1 - Lifestealer", type="model", profiles=[{"typeName": "Magic"}])
    draft = draft_of_upload(as_new_recruit(roster(model("Necromancer", spell))))
    assert "Spells of" in read_draft(draft, Catalogue()).passed_over[0]
    (wizard,) = read_draft(draft, Catalogue(), "undead").roster.knights
    assert wizard.skills == ("Lifestealer",)


def test_a_builder_may_key_its_lists_and_keep_its_dead_and_its_stash_anywhere():
    stats = {{"WS": "weapon", "BS": "ballistic", "A": "actions"}.get(k, k): v for k, v in VALUES.items()}
    hob = {"name": "Hob", "category": "Captain", "skill": stats, "missNextGame": True}
    data = {
        "name": "Kettles",
        "treasury": {"gold": 35, "wyrd": 2},
        "herolist": {"a": hob, "b": hob | {"status": "dead"}},
        "customWarriors": [{"type": "t1", "typeName": "Tinker", "isLargeCreature": True, **VALUES}],
        "deadWarriors": [hob],
    }
    team = read_roster_file(json.dumps(data).encode()).roster
    assert [(k.type, k.misses, k.large) for k in team.knights] == [("Captain", 1, False), ("Tinker", 0, True)]
    assert (team.gold, team.shards, team.knights[0].profile._asdict()) == (35, 2, VALUES)
    assert built({"name": "Al", **VALUES}, treasury=[{"name": "Sword"}]).roster.stash == ("Sword",)
