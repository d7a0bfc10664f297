"""The bots of a small game, and the sums with which they play for a win and not only for points."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from math import prod
from typing import Any, TypeVar

from rules.engine.dice import Dice
from rules.engine.game import Bot
from rules.engine.prompts import Choice
from rules.field.contest import HOW_PLAYED, WITH_DICE, Contest
from rules.knights import Knight

T = TypeVar("T")
# Numbers of points, each with its chance.
Spread = tuple[tuple[int, float], ...]


def bots(decide: Bot, fixed: Iterable[str], name_of: Callable[[Any], str] = str) -> dict[str, Bot]:
    """The default bot, and for F4 a bot of each `fixed` name, which takes that option whenever it may."""

    def bot(favourite: str, contest: Contest, choice: Choice, dice: Dice) -> Any:
        if choice.question == HOW_PLAYED:
            return WITH_DICE
        if choice.sample:
            return choice.sample(dice)
        if liked := [option for option in choice.options if name_of(option) == favourite]:
            return liked[0] if len(liked) == 1 else decide(contest, replace(choice, options=liked), dice)
        return decide(contest, choice, dice)

    return {name: partial(bot, name) for name in ("default", *fixed)}


def share_of_win(lead: int) -> float:
    """A draw is worth half."""
    return 1 if lead > 0 else 0.5 if lead == 0 else 0


def mean(spread: Spread) -> float:
    return sum(points * chance for points, chance in spread)


def merged(outcomes: Iterable[tuple[int, float]]) -> Spread:
    chances: dict[int, float] = defaultdict(float)
    for points, chance in outcomes:
        chances[points] += chance
    return tuple(chances.items())


@cache
def _repeated(turn: Spread, times: int) -> Spread:
    if not times:
        return ((0, 1),)
    return merged((a + b, p * q) for a, p in turn for b, q in _repeated(turn, times - 1))


def best_gamble(
    contest: Contest, side: int, gambles: Mapping[T, Spread], usual: Callable[[Knight], Spread], rounds: int
) -> T:
    """In a race for points, the likeliest to win if every later turn is a `usual` one. Then the richest."""
    me, left = contest.entrants[side], rounds - contest.round
    rivals = [
        (contest.points[each.side], _repeated(usual(each.knight), left + contest.plays_before(me, each)))
        for each in contest.rivals(side)
    ]

    @cache
    def wins(total: int) -> float:
        return prod(sum(p * share_of_win(total - has - more) for more, p in rest) for has, rest in rivals)

    def worth(gamble: T) -> tuple[float, float]:
        later, has = _repeated(usual(me.knight), left), contest.points[side]
        chance = sum(p * q * wins(has + now + more) for now, p in gambles[gamble] for more, q in later)
        return round(chance, 9), mean(gambles[gamble])

    return max(gambles, key=worth)
