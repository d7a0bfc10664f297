"""Who follows a dead leader (C18)."""

from collections.abc import Sequence

from rules.engine.dice import Dice
from rules.knights import Knight, Role, Trait


def heir(knights: Sequence[Knight], dice: Dice) -> Knight | None:
    """The hero with the highest Ld, then the most XP, then by lot."""
    heroes = dice.shuffled(
        knight for knight in knights if knight.role == Role.HERO and Trait.NEVER_LEADS not in knight.traits
    )
    return max(heroes, key=lambda hero: (hero.profile.Ld, hero.xp), default=None)
