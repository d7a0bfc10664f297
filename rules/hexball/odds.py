"""Exact odds. A margin of error is binomial, so every roll in the game has a closed form."""

from functools import cache
from itertools import accumulate

from rules.hexball.carrying import GOAL_ON
from rules.hexball.ground import HEXES_BETWEEN_POSTS
from rules.hexball.margins import halved


@cache
def sixes(dice: int) -> tuple[float, ...]:
    """The chance of each margin, from 0 up."""
    ways, rolls = 5**dice, 6**dice
    chances = []
    for margin in range(dice + 1):
        chances.append(ways / rolls)
        ways = ways * (dice - margin) // (5 * (margin + 1))
    return tuple(chances)


@cache
def at_most(dice: int, margin: int) -> float:
    return sum(sixes(dice)[: margin + 1]) if margin < dice else 1.0


@cache
def wins(dice: int, against: int) -> float:
    """The chance of the lower margin in an opposed roll, with its ties rolled again (H13)."""
    dice, against = max(1, dice), max(1, against)
    if dice == against:
        return 0.5
    ours, theirs = sixes(dice), sixes(against)
    lower = sum(chance * (1 - reached) for chance, reached in zip(ours, accumulate(theirs), strict=False))
    level = sum(a * b for a, b in zip(ours, theirs, strict=False))
    return lower + level * wins(halved(dice), halved(against))


@cache
def scores_goal(dice: int, off_centre: int = 0) -> float:
    """H30, aimed so many hexes from the middle of the posts."""
    reach = HEXES_BETWEEN_POSTS // 2
    drifts_in = sum(
        chance / 3
        for margin, chance in enumerate(sixes(dice))
        for drift in (margin, -margin)
        if margin > GOAL_ON and abs(off_centre + drift) <= reach
    )
    return at_most(dice, GOAL_ON) + drifts_in
