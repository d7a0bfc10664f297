"""The d20 scores that Quidditch and the slam derive from a knight's profile (Q2)."""

from typing import NamedTuple

from rules.knights import Knight

LOWEST, HIGHEST = 3, 18


class Scores(NamedTuple):
    STR: int
    DEX: int
    CON: int
    WIS: int
    CHA: int


def scores(knight: Knight) -> Scores:
    """Derived from his present profile, except where the organiser has set one."""
    p = knight.profile
    derived = (4 + 2 * p.S, 4 + 2 * p.I, 4 + 2 * p.T, 2 * p.Ld - 4, 2 * p.Ld - 4)
    return Scores(*(min(HIGHEST, max(LOWEST, score)) for score in derived))._replace(**knight.scores)


def modifier(score: int) -> int:
    return (score - 10) // 2


def full_sobriety(knight: Knight) -> int:
    """His Sobriety Value when sober (S5)."""
    return 4 + modifier(scores(knight).CON)
