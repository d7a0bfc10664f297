"""Shooting and casting as the warbands close."""

import pytest

from tests.rules.battle.armies import fought, having, sides
from tests.rules.helpers import events, knight

pytestmark = pytest.mark.clause("W21", "W22")
IDLER = knight(A=0)


def approach(shooter, target=IDLER, **dice):
    """The events of each of its turns, which between two of M 4 are at 28, 20 and 12 inches."""
    turns = []
    for event in fought(sides([shooter], [target]), **dice).state.events:
        if event.kind in ("round_begun", "battle_ended"):
            return turns
        if event.kind == "approach_turn":
            turns.append([])
        elif turns:
            turns[-1].append(event)
    return turns


@pytest.mark.parametrize(
    ("one", "other", "gaps"),
    [
        (knight(), knight(), [28, 20, 12]),
        (knight(M=3), knight(M=3), [28, 22, 16, 10]),
        (knight(M=6), knight(M=5), [28, 17]),
        (having("Sprint"), knight(), [28, 18]),
        (having("May Not Run"), knight(), [28, 22, 16, 10]),
        (knight(M=0), knight(M=0), [28, 25, 21, 18, 15, 11]),
    ],
)
def test_the_approach_is_longer_for_slower_warbands(one, other, gaps):
    assert [turn.gap for turn in events(fought(sides([one], [other])), "approach_turn")] == gaps


@pytest.mark.parametrize(
    ("has", "needed"),
    [
        (["Sword"], [[], [], []]),
        (["Bow"], [[], [5], [3]]),
        (["Crossbow"], [[5], [5], [3]]),
        (["Short Bow"], [[], [], [4]]),
        (["Throwing Knives"], [[], [], [3]]),
        (["Handgun"], [[], [5], []]),
        (["Repeater Crossbow"], [[], [5], [4, 4]]),
        (["Pistol"], [[], [], []]),
        (["Pistol", "Pistolier"], [[], [], [4]]),
        (["Handgun", "Hunter"], [[], [5], [3]]),
        (["Bow", "Eagle Eyes"], [[5], [5], [3]]),
        (["Bow", "Trick Shooter"], [[], [4], [3]]),
        (["Bow", "Quick Shot"], [[], [5, 5], [3, 3]]),
        (["Sling", "Quick Shot"], [[], [], [4]]),
        (["Throwing Knives", "Knife-Fighter"], [[], [], [3, 3, 3]]),
    ],
)
def test_range_cover_reloading_and_skills_give_the_shots_of_each_turn(has, needed):
    assert [[shot.hit.needed for shot in turn] for turn in approach(having(*has, BS=4))] == needed


@pytest.mark.parametrize(("has", "needed"), [("Large Target", 3), ("Elven Cloak", 5)])
def test_some_are_easier_or_harder_to_shoot(has, needed):
    assert approach(having("Bow"), having(has, A=0))[-1][0].hit.needed == needed


def test_a_shield_stops_shots_though_his_hands_are_full_and_neither_blow_nor_resilience_counts():
    target = having("Halberd", "Shield", "Resilient", A=0)
    (shot,) = approach(having("Bow", "Mighty Blow"), target, to_hit=[6], to_wound=[4], save=[6])[1]
    assert (shot.wound.needed, shot.save.needed, shot.wounds) == (4, 6, 1)


def test_a_dodge_escapes_a_shot():
    (shot,) = approach(having("Bow"), having("Dodge", A=0), to_hit=[6], to_wound=[4], special_save=[5])[1]
    assert (shot.ward.passed, shot.wounds) == (True, 1)


def test_a_blunderbuss_is_fired_once_at_the_last_and_cannot_miss():
    *early, (shot,) = approach(having("Blunderbuss", BS=0))
    assert (early, shot.hit, shot.wound.roll) == ([[], []], None, 1)


def test_one_who_is_shot_down_loses_his_next_turn_of_shooting():
    turns = approach(having("Crossbow"), having("Crossbow", A=0), to_hit=[6], to_wound=[4])
    assert [[(each.kind, each.knight) for each in turn if each.knight == "1.1"] for turn in turns] == [
        [("knocked_down", "1.1")],
        [("got_up", "1.1")],
        [("attack", "1.1")],
    ]


def test_a_battle_can_be_won_before_the_melee():
    match = fought(sides([having("Crossbow")], [IDLER]), to_hit=[6], to_wound=[4], felling=[5])
    assert (match.result.length, match.result.scores) == (0, (1, 0))


def test_a_spell_that_is_cast_makes_its_hits_with_no_roll_to_hit_and_no_critical():
    target = having("Gromril Armour", W=5, A=0)
    *_, (cast, *hits) = approach(having("Zzap!"), target, casting=[(4, 5)], hits=[2], to_wound=[6, 3])
    assert (cast.spell, cast.needed, cast.passed) == ("Zzap!", 9, True)
    assert [(hit.hit, hit.wound.needed, hit.save.roll, hit.wounds) for hit in hits] == [
        (None, 3, None, 4),
        (None, 3, None, 3),
    ]


@pytest.mark.parametrize(
    ("has", "needed"),
    [
        (["Warpfire"], [8]),
        (["Warpfire", "Warpfire"], [7]),
        (["Warpfire", "Sorcery"], [7]),
        (["Warpfire", "Light Armour"], []),
        (["Warpfire", "Light Armour", "Warrior Wizard"], [8]),
        (["Soulfire", "Light Armour"], [9]),
        (["Luck of Shemtek"], []),
    ],
)
def test_a_wizard_casts_a_spell_that_does_harm_unless_he_is_in_armour(has, needed):
    assert [each.needed for turn in approach(having(*has)) for each in turn] == needed


@pytest.mark.parametrize(
    ("faces", "kinds"), [((3, 4), ["stupidity_test", "attack"]), ((4, 4), ["stupidity_test"])]
)
def test_one_who_fails_a_stupidity_test_does_not_shoot(faces, kinds):
    turns = approach(having("Crossbow", conditions=("stupidity",)), stupidity=[faces])
    assert [each.kind for each in turns[0]] == kinds
