"""Keeping a catch, or tossing it again."""

from math import comb

from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.field.bots import Spread, best_gamble, mean, merged
from rules.field.contest import Contest
from rules.knights import Knight
from rules.knucklebones.play import CATCH, TURNS, bones_of, to_double


def _gambles(knight: Knight, caught: int) -> dict[str, Spread]:
    doubles = to_double(knight, caught).chance
    return {"keep": ((caught, 1),), "toss": ((2 * caught, doubles), (0, 1 - doubles))}


def _richest_turn(knight: Knight) -> Spread:
    bones, catch = bones_of(knight), CATCH.chance
    return merged(
        (points, chance * comb(bones, caught) * catch**caught * (1 - catch) ** (bones - caught))
        for caught in range(bones + 1)
        for points, chance in max(_gambles(knight, caught).values(), key=mean)
    )


def keep_or_toss(contest: Contest, choice: Choice, dice: Dice) -> str:
    gambles = _gambles(contest.entrants[choice.side].knight, choice.about)
    return best_gamble(contest, choice.side, gambles, _richest_turn, TURNS)
