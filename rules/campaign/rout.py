"""When a warband must test for rout, and on whose Leadership (W20)."""

from collections.abc import Collection, Sequence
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
    models = rout_test(fielded, (), ()).models
    if not models:
        return None
    able = in_command(fielded)
    return Rout(
        models=models,
        threshold=ceil(models / 4),
        leader=able[0] if able else None,
        next_ld=max((knight.profile.Ld for knight in able[1:]), default=None),
        halves=_types_with(Trait.HALF_FOR_ROUT, fielded),
        ignored=_types_with(Trait.NONE_FOR_ROUT, fielded),
    )


def in_command(knights: Sequence[Knight]) -> list[Knight]:
    """Those whose Ld may be used, in the order in which it is: the leader, and then the best Ld."""
    able = [k for k in knights if k.role != Role.HIRED_SWORD and Trait.NEVER_LEADS not in k.traits]
    able.sort(key=seniority, reverse=True)
    return able[:1] + sorted(able[1:], key=lambda knight: -knight.profile.Ld)


def rout_weight(knight: Knight) -> float:
    """The models that he counts as when he is out of action."""
    return 0 if Trait.NONE_FOR_ROUT in knight.traits else 0.5 if Trait.HALF_FOR_ROUT in knight.traits else 1


@dataclass(frozen=True)
class RoutTest:
    """`lost` of its `models` are out. It tests on the Ld of `knight`, who is None if nobody can lead."""

    models: int
    lost: float
    knight: Knight | None

    @property
    def due(self) -> bool:
        return 0 < self.models <= 4 * self.lost


def rout_test(fielded: Sequence[Knight], out: Collection[int], stunned: Collection[int]) -> RoutTest:
    """As the battle stands, by roster numbers."""
    able = (k for k in in_command(fielded) if k.number not in out and k.number not in stunned)
    return RoutTest(
        models=sum(rout_weight(knight) > 0 for knight in fielded),
        lost=sum(rout_weight(knight) for knight in fielded if knight.number in out),
        knight=next(able, None),
    )


def _types_with(trait: Trait, knights: Sequence[Knight]) -> list[str]:
    return list(dict.fromkeys(knight.type or knight.name for knight in knights if trait in knight.traits))
