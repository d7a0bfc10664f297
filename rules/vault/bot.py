"""Trying or passing, by the exact odds of a duel with each rival."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.field.bots import share_of_win
from rules.vault.play import MOST_FAILURES, OBSTACLES, TRY_OR_PASS, Yard, score_of, spring, to_clear


class Vaulter(NamedTuple):
    spring: int
    highest: int
    failures: int


@lru_cache(maxsize=100_000)
def _chances(me: Vaulter, rival: Vaulter, obstacle: int, first: bool) -> tuple[float, float]:
    """Mine of winning if I try and if I pass, with the best play by both from then on."""
    clears = to_clear(me.spring, obstacle).chance
    over = _after_my_turn(me._replace(highest=obstacle), rival, obstacle, first)
    fallen = _on_my_turn(me._replace(failures=me.failures + 1), rival, obstacle, first)
    return clears * over + (1 - clears) * fallen, _after_my_turn(me, rival, obstacle, first)


def _on_my_turn(me: Vaulter, rival: Vaulter, obstacle: int, first: bool) -> float:
    if obstacle > len(OBSTACLES):
        return share_of_win(score_of(me.highest, me.failures) - score_of(rival.highest, rival.failures))
    if me.failures == MOST_FAILURES:
        return _after_my_turn(me, rival, obstacle, first)
    return max(_chances(me, rival, obstacle, first))


def _after_my_turn(me: Vaulter, rival: Vaulter, obstacle: int, first: bool) -> float:
    return 1 - _on_my_turn(rival, me, obstacle if first else obstacle + 1, not first)


def try_or_pass(yard: Yard, choice: Choice, dice: Dice) -> str:
    me = yard.entrants[choice.side]
    vaulters = list(
        map(Vaulter, (spring(each.knight) for each in yard.entrants), yard.highest, yard.failures)
    )
    duels = [
        _chances(vaulters[me.side], vaulters[rival.side], yard.round, yard.plays_before(me, rival))
        for rival in yard.entrants
        if rival is not me
    ]
    trying, passing = (round(prod(chances), 9) for chances in zip(*duels, strict=True))
    return TRY_OR_PASS[passing > trying]
