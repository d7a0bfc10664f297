"""What a killing is worth, and how an NPC team behaves in a blood feud (C24, C25)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign.upkeep import USUAL_COST
from rules.engine.dice import Dice
from rules.knights import Knight

GRUDGE_PURSE = 2
GOLD_FOR_EACH_XP = 2
# By custom disputes are settled at these, where the season has them.
CUSTOMARY_GAMES = ("quidditch", "slam")


@dataclass(frozen=True)
class Terms:
    """A challenge to a settlement match of `game`, or else a blood price of `gold`."""

    game: str = ""
    gold: int = 0


def worth(victim: Knight) -> int:
    """The blood price of one knight."""
    return (victim.cost or USUAL_COST[victim.role]) + GOLD_FOR_EACH_XP * victim.xp


def asking_price(suffered: int, inflicted: int) -> int:
    """The least that an NPC team takes: what its dead were worth beyond those that it killed."""
    return max(1, suffered - inflicted)


def overture(*, suffered: int, inflicted: int, gold: int, games: Sequence[str], dice: Dice) -> Terms | None:
    """What an NPC team proposes on meeting its enemy, if anything. `games` are those both can field."""
    face = dice.die()
    if inflicted > suffered:
        owed = inflicted - suffered
        return Terms(gold=owed) if face <= 2 and owed <= gold else None
    if face <= 2 and games:
        return Terms(game=dice.pick([game for game in games if game in CUSTOMARY_GAMES] or games))
    return None
