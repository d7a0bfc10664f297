"""Who follows a dead leader (C18, W14)."""

from collections.abc import Collection, Iterable, Sequence

from rules.engine.dice import Dice
from rules.knights import Knight, Role, Trait


def _may_lead(knights: Iterable[Knight]) -> list[Knight]:
    return [each for each in knights if each.role == Role.HERO and Trait.NEVER_LEADS not in each.traits]


def claimants(knights: Iterable[Knight], first_in_line: Collection[str] = ()) -> list[Knight]:
    """The heroes with the highest Ld and then the most XP, among the types that are first in line if any."""

    def claim(hero: Knight) -> tuple[bool, int, int]:
        return hero.type in first_in_line, hero.profile.Ld, hero.xp

    heroes = _may_lead(knights)
    return [hero for hero in heroes if claim(hero) == max(map(claim, heroes))]


def heir(knights: Sequence[Knight], dice: Dice, first_in_line: Collection[str] = ()) -> Knight | None:
    """A tie goes by lot, until the coach settles it."""
    return next(iter(claimants(dice.shuffled(_may_lead(knights)), first_in_line)), None)
