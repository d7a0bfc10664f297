"""Choosing a range: the one that wastes the fewest turns in putting the rivals out."""

from functools import cache

from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.tartar.play import RANGES, Butts, letters_for, to_hit

# A knight's chance of a hit at each range.
Aim = tuple[float, ...]


@cache
def _leads_lost(mine: Aim, his: Aim, letters: int, distance: int) -> float:
    """How often the lead will pass before a rival has taken so many letters, starting from that range."""
    until_he_misses = (1 - mine[distance]) / (mine[distance] * (1 - his[distance]))
    if (left := letters - letters_for(distance)) <= 0:
        return until_he_misses
    return until_he_misses + min(_leads_lost(mine, his, left, each) for each in RANGES)


def choose_range(butts: Butts, choice: Choice, dice: Dice) -> int:
    aims = [tuple(to_hit(each.knight, distance).chance for distance in RANGES) for each in butts.entrants]
    rivals = [rival.side for rival in butts.rivals(choice.side)]

    def cost(distance: int) -> float:
        lost = (_leads_lost(aims[choice.side], aims[side], butts.points[side], distance) for side in rivals)
        return round(sum(lost), 9)

    # Between ranges that are as good as each other, chance decides.
    return min(dice.shuffled(RANGES), key=cost)
