"""Single blows and shots against the odds of the tables. Every fall of the dice is tried."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.battle.approach import volley
from rules.battle.blows import strike
from rules.battle.state import Field
from tests.rules.battle.armies import having, sides
from tests.rules.helpers import knight

pytestmark = pytest.mark.clause("W22")


def on(needed):
    return Fraction(7 - needed, 6)


def chances(striker, target, act, round):
    """Of each way in which it leaves the target."""
    setup, found, paths = sides([striker], [target]), Counter(), [((), Fraction(1))]
    while paths:
        (answers, chance), field = paths.pop(), Field(setup)
        field.round, field.turn = round, 4
        theirs, procedure = field.models[1], act(field)
        try:
            for answer in (None, *answers):
                prompt = procedure.send(answer)
        except StopIteration:
            found[
                "out"
                if theirs.out
                else "stunned"
                if theirs.stunned_until
                else "down"
                if theirs.knocked_down
                else ""
            ] += chance
        else:
            falls = product(range(1, 7), repeat=prompt.count)
            paths += [((*answers, faces), chance / 6**prompt.count) for faces in falls]
    return found


def blow(striker, target):
    return chances(striker, target, lambda field: strike(field, *field.models), round=2)


def out_after_a_hit(wound, unsaved):
    """For one Wound. A critical hit has two injury rolls, at +2 on a 5 or 6. Only a 1 or 2 is saved."""
    one, two, master = on(5), 1 - (1 - on(5)) ** 2, 1 - (1 - on(3)) ** 2
    return (wound - on(6)) * unsaved * one + on(6) * (unsaved * two + two + master) / 3


@pytest.mark.parametrize(
    ("striker", "target", "expected"),
    [
        (having("Sword"), knight(), on(4) * out_after_a_hit(on(4), 1)),
        (having("Dagger"), knight(), on(4) * out_after_a_hit(on(4), 1 - on(6))),
        (having("Halberd", WS=4), having("Heavy Armour"), on(3) * out_after_a_hit(on(3), 1 - on(6))),
        (
            having("Double-handed Weapon"),
            having("Gromril Armour", T=4),
            on(4) * out_after_a_hit(on(3), 1 - on(6)),
        ),
        (having("Axe"), knight(T=5), on(4) * on(6) * on(5)),
        # A 4 to hit is parried on a 5 or 6, a 5 on a 6, and a 6 never.
        (having("Axe"), having("Sword"), on(6) * (3 - on(5) - on(6)) * out_after_a_hit(on(4), 1)),
        (having("Sword"), having("Step Aside"), on(4) * (1 - on(5)) * out_after_a_hit(on(4), 1)),
        # One of Ld 7 passes a fear test 21 times in 36.
        (having("Sword"), having("Fearsome"), (21 * on(4) + 15 * on(6)) / 36 * out_after_a_hit(on(4), 1)),
    ],
)
def test_a_blow_puts_its_target_out_as_often_as_the_tables_say(striker, target, expected):
    assert blow(striker, target)["out"] == expected


def test_a_mace_stuns_on_three_faces_of_the_injury_roll_and_a_helmet_halves_that():
    bare, helmeted = (blow(having("Mace"), having(*kit, T=5)) for kit in ([], ["Helmet"]))
    assert [bare["stunned"], helmeted["stunned"]] == [on(4) * on(6) / 2, on(4) * on(6) / 4]


@pytest.mark.parametrize(
    ("weapon", "gap", "last", "expected"),
    [
        ("Bow", 20, False, on(6) * out_after_a_hit(on(4), 1 - on(5))),
        ("Crossbow", 12, True, on(4) * out_after_a_hit(on(3), 1 - on(6))),
        ("Handgun", 12, False, on(5) * out_after_a_hit(on(3), 1)),
    ],
)
def test_a_shot_puts_its_target_out_as_often_as_the_tables_say(weapon, gap, last, expected):
    shot = chances(
        having(weapon), having("Heavy Armour"), lambda field: volley(field, gap, last=last), round=0
    )
    assert shot["out"] == expected
