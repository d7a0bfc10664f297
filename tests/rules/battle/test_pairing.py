"""Who fights whom."""

from collections import Counter
from itertools import product

import pytest

from rules.battle import GAME
from rules.battle.lots import highest_first
from rules.battle.pairing import pair_off
from rules.battle.state import Field
from rules.engine.dice import Dice
from rules.engine.driver import roll_through
from tests.rules.helpers import plain_roster, run, set_up

pytestmark = pytest.mark.clause("C27")


def models(*sizes):
    return Field(set_up(GAME, *(plain_roster(f"Side {n}", size) for n, size in enumerate(sizes)))).models


def targets(fights):
    return {model.id: target.id for fight in fights for model, target in fight.items()}


def test_the_dice_draw_a_model_and_then_his_opponent_from_among_his_enemies():
    assert targets(run(pair_off(models(2, 2)), 1, 2, 1)) == {
        **{"0.1": "1.2", "1.2": "0.1"},
        **{"0.2": "1.1", "1.1": "0.2"},
    }


def test_a_spare_model_joins_a_fight_against_the_enemy_drawn_for_him():
    assert targets(run(pair_off(models(2, 1, 1)), 3, 3, 2)) == {
        **{"1.1": "2.1", "2.1": "1.1"},
        **{"0.1": "2.1", "0.2": "1.1"},
    }


@pytest.mark.parametrize("sizes", [(1, 1), (9, 3), (3, 3, 3), (1, 12, 2, 1), (1,) * 15])
def test_every_model_has_an_enemy_to_strike(sizes):
    for seed in range(20):
        everyone = models(*sizes)
        fights = roll_through(pair_off(everyone), Dice(seed))
        assert Counter(model for fight in fights for model in fight) == Counter(everyone)
        assert all(model.side != target.side for fight in fights for model, target in fight.items())


def test_spare_models_spread_evenly():
    for seed in range(20):
        fights = roll_through(pair_off(models(10, 3)), Dice(seed))
        assert sorted(len(fight) - 1 for fight in fights) == [3, 3, 4]


def test_every_order_of_those_who_tie_is_equally_likely():
    values = {"slow": 1, "a": 3, "b": 3, "c": 3, "quick": 5}
    orders = {
        tuple(run(highest_first("lot", values, values.get), *faces)) for faces in product((1, 2, 3), (1, 2))
    }
    assert len(orders) == 6
    assert {(order[0], order[-1]) for order in orders} == {("quick", "slow")}
