"""One model's attacks on another."""

import pytest

from rules.battle import GAME
from rules.battle.blows import save_needed, strike, to_wound
from rules.battle.state import Field
from tests.rules.helpers import events, knight, roster, run, set_up

pytestmark = pytest.mark.clause("C27")


def struck(striker, target, *dice, round_number=2):
    """The field after one model's attacks, which must use exactly these dice."""
    field = Field(set_up(GAME, roster(striker), roster(target, name="Blues")))
    field.round = round_number
    run(strike(field, *field.models), *dice)
    return field


def kinds(field):
    return [event.kind for event in field.events]


@pytest.mark.parametrize(("own", "other", "needed"), [(4, 3, 3), (3, 3, 4), (2, 5, 5), (0, 0, 4), (0, 1, 5)])
def test_a_blow_hits_on_the_number_for_the_two_weapon_skills(own, other, needed):
    miss = struck(knight(WS=own), knight(WS=other), needed - 1)
    hit = struck(knight(WS=own), knight(WS=other), needed, 1)
    assert [field.events[0].hit.passed for field in (miss, hit)] == [False, True]


def test_the_number_to_wound_runs_from_two_to_six_and_then_out_of_reach():
    assert [to_wound(4, toughness) for toughness in range(8)] == [2, 2, 2, 3, 4, 5, 6, 6]
    assert all(to_wound(4, toughness) > 6 for toughness in (8, 9, 10, 11))


@pytest.mark.parametrize(("strength", "toughness"), [(3, 7), (0, 4)])
def test_no_die_is_rolled_for_a_wound_that_is_out_of_reach(strength, toughness):
    (attack,) = struck(knight(S=strength), knight(T=toughness), 6).events
    assert (attack.wound.roll, attack.save, attack.wounds) == (None, None, 1)


def test_a_save_stops_the_wound_and_a_failed_one_does_not():
    armoured = knight(equipment=("Heavy Armour", "Shield"))
    assert kinds(struck(knight(), armoured, 4, 4, 4)) == ["attack"]
    assert kinds(struck(knight(), armoured, 4, 4, 3, 1)) == ["attack", "knocked_down"]


@pytest.mark.parametrize(
    ("kit", "needed"),
    [
        (("Barding",), 7),
        (("Horse",), 6),
        (("Warhorse", "Barding"), 5),
        (("Gromril Armour", "Shield", "Warhorse", "Barding"), 2),
    ],
)
def test_a_horse_helps_the_save_and_barding_only_with_one_but_a_one_always_fails(kit, needed):
    assert save_needed(knight(equipment=kit), 3) == needed


def test_resilient_cancels_mighty_blow_for_the_wound_but_not_for_the_save():
    target = knight(skills=("Resilient",), equipment=("Heavy Armour",))
    (attack,) = struck(knight(skills=("Mighty Blow",)), target, 4, 4, 6).events
    assert (attack.wound.needed, attack.save.needed) == (4, 6)


@pytest.mark.parametrize(("round_number", "needed"), [(1, 3), (2, 4)])
def test_unstoppable_charge_counts_in_the_first_round_only(round_number, needed):
    field = struck(knight(skills=("Unstoppable Charge",)), knight(), 1, round_number=round_number)
    assert field.events[0].hit.needed == needed


@pytest.mark.parametrize("attacks", [0, 1, 3])
def test_a_model_strikes_once_for_each_attack(attacks):
    assert kinds(struck(knight(A=attacks), knight(), *[1] * attacks)) == ["attack"] * attacks


@pytest.mark.parametrize("wounds", [0, 1])
@pytest.mark.parametrize(
    ("face", "kind"), list(enumerate(["knocked_down"] * 2 + ["stunned"] * 2 + ["out_of_action"] * 2, 1))
)
def test_a_die_says_what_becomes_of_a_model_with_no_wounds_left(wounds, face, kind):
    assert kinds(struck(knight(), knight(W=wounds), 4, 4, face))[1] == kind


def test_a_model_falls_only_at_his_last_wound_and_rolls_again_for_each_after_it():
    field = struck(knight(A=3), knight(W=2), 4, 4, 4, 4, 1, 4, 4, 3)
    assert kinds(field) == ["attack", "attack", "knocked_down", "attack", "stunned"]
    assert [attack.wounds for attack in events(field, "attack")] == [1, 0, 0]


def test_any_hit_puts_a_stunned_model_out_with_no_roll_to_wound_or_save():
    field = struck(knight(A=3), knight(equipment=("Heavy Armour",)), 4, 4, 1, 3, 1, 4)
    assert kinds(field) == ["attack", "stunned", "attack", "attack", "out_of_action", "wiped_out"]


def test_attacks_left_when_the_target_goes_out_are_lost():
    assert len(events(struck(knight(A=4), knight(), 4, 4, 5), "attack")) == 1
