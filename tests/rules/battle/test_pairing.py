"""Who fights whom, among models in the order of their lots."""

import pytest

from rules.battle.pairing import pair_off
from rules.battle.state import Field
from tests.rules.battle.armies import sides
from tests.rules.helpers import knight

pytestmark = pytest.mark.clause("C27")


def fights(*sizes, fallen=()):
    models = Field(sides(*([knight()] * size for size in sizes))).models
    for model in models:
        model.knocked_down = model.id in fallen
    return [{model.id: target.id for model, target in fight.items()} for fight in pair_off(models)]


def test_each_meets_the_first_enemy_who_is_free():
    assert fights(1, 2, 1) == [{"0.1": "1.1", "1.1": "0.1"}, {"1.2": "2.1", "2.1": "1.2"}]


def test_a_third_of_those_left_over_gang_up_and_spread_evenly():
    assert fights(9, 2) == [
        {"0.1": "1.1", "1.1": "0.1", "0.3": "1.1", "0.9": "1.1"},
        {"0.2": "1.2", "1.2": "0.2", "0.6": "1.2"},
    ]


def test_the_fallen_are_set_upon_only_by_those_left_over():
    assert fights(2, 2, fallen=["0.1", "1.1"]) == [{"0.2": "1.2", "1.2": "0.2"}]
    assert fights(2, 2, fallen=["1.1"]) == [{"0.1": "1.2", "1.2": "0.1"}, {"0.2": "1.1", "1.1": "0.2"}]


def test_nobody_fights_while_all_are_down():
    assert fights(1, 1, fallen=["0.1", "1.1"]) == []
