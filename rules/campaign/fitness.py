"""Who is kept out of a game at the last moment (C6)."""

from rules.engine.dice import Dice
from rules.engine.game import Game
from rules.knights import Knight, Roster

OLD_WOUND = "old_battle_wound"


def wounds_flaring(game: Game, roster: Roster, dice: Dice) -> list[Knight]:
    """The fit knights whose old battle wound keeps them out of this game."""
    if not game.full_game:
        return []
    return [k for k in roster.knights if k.fit and OLD_WOUND in k.conditions and dice.die() == 1]


def dependable(knight: Knight) -> bool:
    """Fit for any game, whatever the dice say."""
    return knight.fit and OLD_WOUND not in knight.conditions
