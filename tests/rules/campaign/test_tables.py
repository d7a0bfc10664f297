from dataclasses import replace

import pytest

from rules.campaign.combat import armour_save, to_hit
from rules.campaign.fitness import wounds_flaring
from rules.campaign.income import earns_xp, purse, wyrdstone_price
from rules.campaign.limits import Hire, Limits, breaches
from rules.campaign.rating import team_rating
from rules.engine.result import Outcome
from rules.errors import RosterError
from rules.profiles import PLAIN_HUMAN, plays_as
from rules.registry import GAMES
from tests.rules.helpers import knight, roster

JOUST, RINGS = GAMES["joust"], GAMES["rings"]
FULL_GAME = replace(RINGS, full_game=True)


@pytest.mark.clause("C1")
@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0", 0),
        ("10", 10),
        ("2D6", 7),
        ("d6", 3),
        ("3d6", 10),
        ("D3 + 1", 3),
        ("-", 0),
        ('4"', 4),
        ("4,0", 4),
    ],
)
def test_a_rolled_value_plays_as_its_average_rounded_down(typed, value):
    assert plays_as(typed) == value


@pytest.mark.clause("C1")
@pytest.mark.parametrize("typed", ["11", "-1", "4D6", "4.5", "four", "", "1 0", "²"])
def test_a_value_outside_nought_to_ten_is_refused(typed):
    with pytest.raises(RosterError, match="0 to 10"):
        plays_as(typed)


@pytest.mark.clause("C2")
@pytest.mark.parametrize(("own", "other", "needed"), [(4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5), (0, 1, 5)])
def test_the_to_hit_chart_compares_weapon_skill(own, other, needed):
    assert to_hit(own, other) == needed


def save(*kit, blow=3, mounted=False, barded=False):
    return armour_save(knight(equipment=kit), blow, shield=True, mounted=mounted, barded=barded)


@pytest.mark.clause("C3", "C4")
def test_armour_shield_mount_and_barding_each_improve_the_save():
    armours = ("Cloak", "light armor", "Heavy Armour", "ITHILMAR ARMOUR", "Gromril Armour")
    assert [save(armour) for armour in armours] == [7, 6, 5, 5, 4]
    assert save("Light Armour", "Heavy Armour") == 5
    assert (save("Shield"), save(mounted=True), save("Shield", mounted=True, barded=True)) == (6, 6, 4)


@pytest.mark.clause("C3")
def test_strength_worsens_the_save_by_six_at_most():
    assert [save(blow=blow) - 7 for blow in range(1, 12)] == [0, 0, 0, 1, 2, 3, 4, 5, 6, 6, 6]


@pytest.mark.clause("C5")
def test_changes_take_no_value_below_one_and_raise_no_nought():
    profile = PLAIN_HUMAN._replace(BS=0).changed({"T": -5, "WS": 1, "BS": -1})
    assert (profile.T, profile.WS, profile.BS, profile.S) == (1, 4, 0, 3)


class Loaded:
    def __init__(self, *faces):
        self.die = iter(faces).__next__


@pytest.mark.clause("C6", "J2")
def test_an_old_wound_flares_on_a_one_before_a_full_game_only():
    wounded = {"conditions": ("old_battle_wound",)}
    team = roster(knight("A", **wounded), knight("B"), knight("C", **wounded))
    assert [each.name for each in wounds_flaring(FULL_GAME, team, Loaded(2, 1))] == ["C"]
    assert wounds_flaring(JOUST, team, Loaded(1, 1)) == []


@pytest.mark.clause("C15")
@pytest.mark.parametrize(
    ("traits", "rating"),
    [
        ({"xp": 8}, 13),
        ({"xp": 8, "misses": 2}, 13),
        ({"large": True, "xp": 1}, 21),
        ({"equipment": ("Warhorse",)}, 10),
        ({"equipment": ("horse",)}, 8),
        ({"role": "hired_sword", "xp": 2}, 7),
        ({"role": "hired_sword", "xp": 2, "rating": 22}, 24),
        ({"role": "hired_sword", "xp": 9, "rating": 60, "named_character": True}, 60),
    ],
)
def test_a_rating_counts_models_experience_and_mounts(traits, rating):
    assert team_rating([knight(**traits), knight()]) == rating + 5
    assert team_rating([]) == 0


@pytest.mark.clause("C17")
@pytest.mark.parametrize(
    ("shards", "models", "gold"),
    [(0, 5, 0), (1, 3, 45), (1, 4, 40), (5, 12, 80), (7, 15, 100), (11, 20, 100)],
)
def test_wyrdstone_sells_by_the_table(shards, models, gold):
    assert wyrdstone_price(shards, models) == gold


def faults(*rows, **limits):
    return [(breach.row, breach.field) for breach in breaches(rows, Limits(**limits))]


@pytest.mark.clause("C19")
def test_a_breach_names_the_first_row_over_the_limit():
    assert faults(*[Hire("hero", 50)] * 6, Hire("henchman", 20, 9), Hire("hired_sword", 20)) == []
    assert faults(*[Hire("hero")] * 8) == [(6, "role")]
    assert faults(Hire("hero"), Hire("henchman", count=15), Hire("hero")) == [(1, "count")]
    assert faults(Hire("hero", 1), Hire("henchman", 125, 4)) == [(1, "cost")]
    assert faults(Hire("hero"), Hire("hero"), Hire("hired_sword")) == [(None, "count")]
    assert faults(Hire("henchman", 30, 20), max_models=20, starting_gold=600) == []


@pytest.mark.clause("C20")
def test_a_mini_game_pays_half_the_purse():
    assert [purse(FULL_GAME, outcome) for outcome in Outcome] == [20, 10, 0]
    assert [purse(JOUST, outcome) for outcome in Outcome] == [10, 5, 0]
    assert purse(RINGS, Outcome.WIN, win=35) == 17


@pytest.mark.clause("C20")
def test_a_hero_earns_experience_by_surviving_a_full_game_or_winning_a_joust():
    hero = knight()
    assert earns_xp(FULL_GAME, hero, Outcome.LOSS, survived=True)
    assert earns_xp(JOUST, hero, Outcome.WIN, survived=True)
    assert not earns_xp(FULL_GAME, hero, Outcome.WIN, survived=False)
    assert not earns_xp(JOUST, hero, Outcome.DRAW, survived=True)
    assert not earns_xp(RINGS, hero, Outcome.WIN, survived=True)
    assert not earns_xp(JOUST, knight(role="henchman"), Outcome.WIN, survived=True)
