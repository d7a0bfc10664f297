"""Experience from a battle (C10, C11)."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence

from rules.knights import Knight, Role, seniority

# An enemy rated higher by more than each of these is worth one more point.
UNDERDOG_GAPS = (50, 75, 100, 150, 300)


def underdog_bonus(ratings: Sequence[int], winners: Collection[int], side: int) -> int:
    """Ruling: it is measured against the highest rated enemy, and sides that win together are not enemies."""
    allies = winners if side in winners else (side,)
    enemies = [rating for other, rating in enumerate(ratings) if other not in allies]
    return bisect_left(UNDERDOG_GAPS, max(enemies, default=0) - ratings[side])


def _sharing(knight: Knight) -> object:
    """A group shares what it gains, even while its models have taken different advances."""
    return ("group", knight.group or knight.number) if knight.role == Role.HENCHMAN else knight.number


def battle_xp(
    roster: Sequence[Knight],
    *,
    fought: Collection[int],
    takedowns: Mapping[int, int],
    won: bool,
    underdog: int,
    awards: Mapping[int, int],
) -> dict[int, int]:
    """What each knight gains if he survives, all by roster number. `awards` are the scenario's.

    Ruling: where the leader did not fight, the senior knight who did has led.
    """
    fighters = [knight for knight in roster if knight.number in fought]
    leader = max(fighters, key=seniority, default=None)
    earned: dict[object, int] = {}
    for knight in fighters:
        xp = 1 + underdog + awards.get(knight.number, 0)
        if won and knight is leader:
            xp += 1
        if knight.role == Role.HERO:
            xp += takedowns.get(knight.number, 0)
        earned[_sharing(knight)] = max(xp, earned.get(_sharing(knight), 0))
    gaining = (knight for knight in roster if _sharing(knight) in earned and knight.gains_xp)
    return {knight.number: earned[_sharing(knight)] for knight in gaining}
