"""When a warband must test for rout, and on whose Leadership (W20)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.knights import Knight, Role, Trait, seniority


@dataclass(frozen=True)
class Rout:
    """It tests once `threshold` of its `models` are out. `next_ld` is the best after the leader's.

    `halves` and `ignored` name those who count for less.
    """

    models: int
    threshold: int
    leader: Knight | None
    next_ld: int | None
    halves: list[str]
    ignored: list[str]


def rout_of(knights: Sequence[Knight]) -> Rout | None:
    """Of those who are fit to fight, or None if none of them counts.

    Ruling: one who counts as half does so when he falls, and is a whole model of the warband's size.
    One who counts as none is left out of both.
    """
    fielded = [knight for knight in knights if knight.fit]
    models = sum(Trait.NONE_FOR_ROUT not in knight.traits for knight in fielded)
    if not models:
        return None
    able = [k for k in fielded if k.role != Role.HIRED_SWORD and Trait.NEVER_LEADS not in k.traits]
    able.sort(key=seniority, reverse=True)
    return Rout(
        models=models,
        threshold=ceil(models / 4),
        leader=able[0] if able else None,
        next_ld=max((knight.profile.Ld for knight in able[1:]), default=None),
        halves=_types_with(Trait.HALF_FOR_ROUT, fielded),
        ignored=_types_with(Trait.NONE_FOR_ROUT, fielded),
    )


def _types_with(trait: Trait, knights: Sequence[Knight]) -> list[str]:
    return list(dict.fromkeys(knight.type or knight.name for knight in knights if trait in knight.traits))
