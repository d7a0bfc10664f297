"""One model's attacks on another, with scripted dice."""

from dataclasses import replace

import pytest

from rules.battle.blows import strike
from rules.battle.state import Field
from rules.campaign.combat import to_wound
from rules.catalogue.arming import arms_of
from tests.rules.battle.armies import answered, having, sides
from tests.rules.helpers import NO_LIST, events, knight

pytestmark = pytest.mark.clause("C27", "W22")
PLAIN = knight()
WOUNDING = {"to_hit": [5], "to_wound": [5]}


def facing(striker, target, round=2, warband=""):
    field = Field(sides([striker], [target], warband=warband))
    field.round, field.turn = round, round + 3
    return field


def struck(striker, target=PLAIN, *, round=2, lying="", charging=False, outnumbered=False, **dice):
    field = facing(striker, target, round)
    ours, theirs = field.models
    theirs.knocked_down, theirs.stunned_until = lying == "down", 9 * (lying == "stunned")
    answered(strike(field, ours, theirs, charging=charging, outnumbered=outnumbered), **dice)
    return field


def attacks(*args, **kwargs):
    return events(struck(*args, **kwargs), "attack")


def kinds(field):
    return [event.kind for event in field.events]


def fate(striker, target, roll, **dice):
    """After one unsaved wound, and that injury roll."""
    field = facing(striker, target)
    hits = (5, *[1] * (len(field.models[0].arms.weapons) - 1))
    answered(strike(field, *field.models), to_hit=[hits], to_wound=[5], felling=[roll], **dice)
    return kinds(field)[1]


@pytest.mark.parametrize(("own", "other", "needed"), [(4, 3, 3), (3, 3, 4), (2, 5, 5), (0, 0, 4), (0, 1, 5)])
def test_a_blow_hits_on_the_number_for_the_two_weapon_skills(own, other, needed):
    hits = [attacks(knight(WS=own), knight(WS=other), to_hit=[face])[0].hit for face in (needed - 1, needed)]
    assert [hit.passed for hit in hits] == [False, True]


def test_the_number_to_wound_runs_from_two_to_six_and_then_out_of_reach():
    assert [to_wound(4, toughness) for toughness in range(8)] == [2, 2, 2, 3, 4, 5, 6, 6]
    assert all(to_wound(4, toughness) > 6 for toughness in (8, 9, 10, 11))


def test_no_die_is_rolled_for_a_wound_that_is_out_of_reach():
    (attack,) = attacks(PLAIN, knight(T=7), to_hit=[6])
    assert (attack.wound.roll, attack.save, attack.wounds) == (None, None, 1)


@pytest.mark.parametrize(
    ("has", "round", "wounds_on", "saves_on"),
    [
        (["Sword"], 2, 4, 4),
        (["Dagger"], 2, 4, 3),
        (["Axe"], 2, 4, 5),
        (["Gromril Axe"], 2, 4, 6),
        (["Halberd"], 2, 3, 5),
        (["Double-handed Weapon"], 2, 2, 6),
        (["Flail"], 1, 2, 6),
        (["Flail"], 2, 4, 4),
        (["Morning Star"], 1, 3, 5),
        (["Lance", "Warhorse"], 1, 2, 6),
        (["Lance"], 1, 4, 4),
        (["Sword", "Mighty Blow"], 2, 3, 5),
    ],
)
def test_a_weapon_has_its_strength_and_its_save_modifier(has, round, wounds_on, saves_on):
    (attack,) = attacks(having(*has), having("Gromril Armour"), round=round, **WOUNDING)
    assert (attack.wound.needed, attack.save.needed) == (wounds_on, saves_on)


@pytest.mark.parametrize(
    ("kit", "needed"),
    [
        (["Barding"], 7),
        (["Light Armour"], 6),
        (["Horse"], 6),
        (["Heavy Armour", "Sword", "Shield"], 4),
        (["Heavy Armour", "Halberd", "Shield"], 5),
        (["Warhorse", "Barding"], 5),
        (["Gromril Armour", "Shield", "Warhorse", "Barding"], 2),
    ],
)
def test_armour_a_free_hands_shield_and_a_horse_make_the_save_but_a_one_always_fails(kit, needed):
    assert attacks(PLAIN, having(*kit), **WOUNDING)[0].save.needed == needed


def test_a_save_stops_the_wound_and_a_failed_one_does_not():
    saved, wounded = (struck(PLAIN, having("Heavy Armour"), save=[face], **WOUNDING) for face in (5, 4))
    assert (kinds(saved), kinds(wounded)) == (["attack"], ["attack", "knocked_down"])


def test_resilient_cancels_mighty_blow_for_the_wound_but_not_for_the_save():
    (attack,) = attacks(having("Mighty Blow"), having("Resilient", "Heavy Armour"), **WOUNDING)
    assert (attack.wound.needed, attack.save.needed) == (4, 6)


@pytest.mark.parametrize(("name", "saves_on"), [("Step Aside", 5), ("Regeneration", 4)])
def test_a_special_save_comes_after_armour_whatever_the_strength(name, saves_on):
    saved, hurt = (
        struck(knight(S=9), having(name), special_save=[f], **WOUNDING) for f in (saves_on, saves_on - 1)
    )
    assert (kinds(saved), kinds(hurt)) == (["attack"], ["attack", "knocked_down"])


@pytest.mark.parametrize(
    ("striker", "when", "weapons"),
    [
        (having("Sword", A=0), {}, []),
        (having("Sword", A=3), {}, ["Sword"] * 3),
        (having("Dagger", "Axe", A=2), {}, ["Axe", "Axe", "Dagger"]),
        (having("Dagger", "Spear"), {}, ["Spear"]),
        (having("Dagger", "Halberd"), {}, ["Halberd"]),
        (having("Fighting Claws"), {}, ["Fighting Claws"] * 2),
        (having("Sword", "Scorpion Tail"), {}, ["Sword", "Scorpion Tail"]),
        (having("Sword", "Pistol", "Pistol"), {"round": 1}, ["Sword", "Pistol", "Pistol"]),
        (having("Sword", "Pistol"), {}, ["Sword"]),
        (having("Steel Whip"), {"round": 1}, ["Steel Whip"] * 2),
        (having("Steel Whip"), {}, ["Steel Whip"]),
        (having("Sword", "Combat Master"), {"outnumbered": True}, ["Sword"] * 2),
        (having("Sword", "Combat Master"), {}, ["Sword"]),
        (having("Dagger", "Axe", A=2, conditions=("frenzy",)), {}, ["Axe"] * 4 + ["Dagger"]),
        (having("Axe", "Immune to Psychology", conditions=("frenzy",)), {}, ["Axe"]),
        (having("Dagger", "Axe", "Halberd", conditions=("one_arm",)), {}, ["Axe"]),
        (knight(traits=("carries_nothing",)), {}, ["Tooth and Claw"]),
    ],
)
def test_he_has_his_attacks_and_those_that_his_weapons_skills_and_wounds_give(striker, when, weapons):
    assert [attack.weapon for attack in attacks(striker, **when)] == weapons


def test_a_lost_arm_holds_no_shield_and_draws_no_bow():
    whole, maimed = (
        arms_of(NO_LIST, having("Sword", "Shield", "Bow", conditions=c)) for c in ((), ("one_arm",))
    )
    assert [(arms.save, bool(arms.missile)) for arms in (whole, maimed)] == [(6, True), (7, False)]


def test_one_who_was_robbed_of_his_dagger_fights_with_his_fists():
    (fists,) = facing(knight(type="Champion"), PLAIN, warband="reiklanders").models[0].arms.weapons
    assert (fists.name, fists.strength, fists.save_modifier) == ("Fists", 2, 1)


@pytest.mark.parametrize(
    ("striker", "target", "charging", "needed"),
    [
        (having("Unstoppable Charge"), PLAIN, True, 3),
        (having("Unstoppable Charge"), PLAIN, False, 4),
        (having("Berserker"), PLAIN, True, 3),
        (having("Cathayan Longsword"), PLAIN, False, 3),
        (knight(WS=4), having("Cathayan Longsword"), False, 4),
        (PLAIN, having("Cloud of Flies"), False, 5),
    ],
)
def test_skills_and_items_change_the_roll_to_hit(striker, target, charging, needed):
    assert attacks(striker, target, charging=charging)[0].hit.needed == needed


@pytest.mark.parametrize(
    ("weapon", "charging", "roll"), [("Sword", True, 6), ("Sword", False, 1), ("Axe", True, 1)]
)
def test_an_expert_swordsman_rerolls_a_miss_with_a_sword_as_he_charges(weapon, charging, roll):
    again = {"to_hit_again": [6]} if roll == 6 else {}
    assert attacks(having(weapon, "Expert Swordsman"), charging=charging, **again)[0].hit.roll == roll


@pytest.mark.parametrize(("parry", "stopped"), [(5, True), (4, False)])
def test_a_parry_must_beat_the_best_hit_and_stops_only_that(parry, stopped):
    worse, best = attacks(knight(A=2, WS=4), having("Sword"), to_hit=[(3, 4)], parry=[parry])
    assert (worse.parry, bool(worse.wound), best.parry.passed, bool(best.wound)) == (
        None,
        True,
        stopped,
        not stopped,
    )


@pytest.mark.parametrize(
    ("striker", "face"),
    [(PLAIN, 6), (knight(S=6), 4), (having("Steel Whip"), 4)],
    ids=["six", "strong", "whip"],
)
def test_some_hits_cannot_be_parried(striker, face):
    assert attacks(striker, having("Sword"), to_hit=[face])[0].parry is None


@pytest.mark.parametrize(("kit", "parries"), [(["Sword", "Buckler"], [1, 6]), (["Sword", "Sword"], [1])])
def test_a_buckler_beside_a_sword_rerolls_a_parry_and_a_second_sword_does_not(kit, parries):
    assert attacks(PLAIN, having(*kit), to_hit=[4], parry=parries)[0].parry.roll == parries[-1]


def test_he_parries_once_in_a_round():
    field = facing(PLAIN, having("Sword"))
    for _ in range(2):
        answered(strike(field, *field.models), to_hit=[4])
    assert [bool(attack.parry) for attack in events(field, "attack")] == [True, False]


@pytest.mark.parametrize(
    ("has", "face", "saved", "felled_on"),
    [([], 2, True, 2), ([], 3, False, 2), ([], 5, False, 4), (["Web of Steel"], 4, False, 4)],
)
def test_a_critical_hit_is_two_wounds_and_may_pass_armour_and_worsen_the_injury(has, face, saved, felled_on):
    field = struck(
        having(*has), having("Heavy Armour"), to_hit=[4], to_wound=[6], critical_hit=[face], felling=[(1, 2)]
    )
    attack, fall = field.events
    assert (attack.save.roll is not None, fall.roll) == (saved, felled_on)


def test_there_is_no_critical_hit_where_a_six_was_needed_nor_a_second_in_a_round():
    assert attacks(PLAIN, knight(T=5), to_hit=[4], to_wound=[6])[0].critical == 0
    blows = attacks(knight(A=2), knight(W=5), to_hit=[(4, 4)], to_wound=[6, 6])
    assert [(each.critical, each.wounds) for each in blows] == [(1, 3), (0, 2)]


@pytest.mark.parametrize(
    ("target", "wounded"), [(knight(T=9), True), (having("Immune to Poison", T=9), False)]
)
def test_a_poisoned_six_to_hit_wounds_all_but_the_immune(target, wounded):
    assert attacks(having("Weeping Blades"), target, to_hit=[(6, 1)])[0].wound.passed == wounded


def test_a_monster_slayer_wounds_anything_on_a_four():
    assert attacks(having("Monster Slayer"), knight(T=9), to_hit=[4])[0].wound.needed == 4


@pytest.mark.parametrize(
    ("striker", "target", "fates"),
    [
        ([], [], "ddssoo"),
        (["Mace"], [], "dsssoo"),
        (["Mace"], ["Hard Head"], "ddssoo"),
        (["Strike to Injure"], [], "dssooo"),
        ([], ["Hard to Kill"], "ddssso"),
        ([], ["True Grit"], "dddsso"),
        ([], ["No Pain"], "ddddoo"),
        ([], ["Jump Up"], "jjssoo"),
        ([], ["Jump Up", "No Pain"], "jjddoo"),
    ],
)
def test_the_injury_roll_knocks_down_stuns_or_puts_out(striker, target, fates):
    letters = {"knocked_down": "d", "stunned": "s", "out_of_action": "o", "jumped_up": "j"}
    assert "".join(letters[fate(having(*striker), having(*target), roll)] for roll in range(1, 7)) == fates


def test_a_helmet_turns_stunned_into_knocked_down_on_a_four():
    assert [fate(PLAIN, having("Helmet"), 3, helmet=[face]) for face in (3, 4)] == ["stunned", "knocked_down"]


def test_a_model_falls_only_at_his_last_wound_and_rolls_again_for_each_after_it():
    field = struck(knight(A=4), knight(W=2), to_hit=[(4,) * 4], to_wound=[4] * 4, felling=[1, 3, 1])
    assert kinds(field) == ["attack", "attack", "knocked_down", "attack", "stunned", "attack"]


def test_blows_at_the_knocked_down_hit_unparried_and_an_unsaved_wound_puts_him_out():
    target = having("Sword", "Light Armour", W=3)
    field = struck(knight(A=4), target, lying="down", to_wound=[3, 4, 4], save=[6, 5])
    assert kinds(field) == ["attack"] * 3 + ["out_of_action", "wiped_out"]
    assert {(each.hit, each.parry) for each in events(field, "attack")} == {(None, None)}


def test_a_blow_at_the_stunned_puts_him_out_with_no_roll():
    assert kinds(struck(PLAIN, having("Gromril Armour", T=9), lying="stunned")) == [
        "out_of_action",
        "wiped_out",
    ]


def test_frenzy_ends_when_he_is_knocked_down():
    field = struck(PLAIN, knight(conditions=("frenzy",)), **WOUNDING)
    answered(strike(field, *field.models[::-1]))
    assert kinds(field) == ["attack", "knocked_down", "attack"]


@pytest.mark.parametrize(
    "fearsome", [having("Fearsome"), having("Hideous"), knight(conditions=("horrible_scars",))]
)
@pytest.mark.parametrize(("faces", "needed"), [((3, 4), 4), ((4, 4), 6)])
def test_one_who_fails_a_fear_test_hits_only_on_sixes_for_that_round(fearsome, faces, needed):
    field = struck(PLAIN, fearsome, fear=[faces])
    answered(strike(field, *field.models))
    assert kinds(field) == ["fear_test", "attack", "attack"]
    assert [each.hit.needed for each in events(field, "attack")] == [needed, 4]


@pytest.mark.parametrize(
    "brave",
    [
        *(having(name) for name in ("Fearsome", "Immune to Psychology", "Fearless")),
        *(knight(conditions=(name,)) for name in ("hardened", "frenzy")),
    ],
)
def test_some_never_test_for_fear(brave):
    assert "fear_test" not in kinds(struck(brave, having("Fearsome")))


@pytest.mark.parametrize(("leader_down", "leadership"), [(False, 9), (True, 7)])
def test_he_borrows_the_leadership_of_a_leader_who_is_standing(leader_down, leadership):
    field = Field(sides([PLAIN, knight(leader=True, Ld=9)], [having("Fearsome")]))
    ours, leader, theirs = field.models
    leader.knocked_down = leader_down
    answered(strike(field, ours, theirs))
    assert field.events[0].leadership == leadership


@pytest.mark.parametrize(("hated", "rerolls"), [("Grub", 1), ("Blues", 1), ("wizard", 1), ("Greens", 0)])
def test_hatred_rerolls_misses_in_the_first_round_against_the_hated(hated, rerolls):
    field = facing(PLAIN, having("Gnawdoom", name="Grub"))
    ours = field.models[0]
    ours.does = replace(ours.does, hates=(hated,))
    answered(strike(field, *field.models), to_hit_again=[2] * rerolls)
    answered(strike(field, *field.models), to_hit=[3])
    assert [each.hit.roll for each in events(field, "attack")] == [1 + rerolls, 3]
