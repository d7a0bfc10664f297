"""Scenarios, and what they award (W18)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.catalogue.entries import Entry
from rules.catalogue.rewards import Reward


class Earner(StrEnum):
    """Who does the deed. What the whole warband earns of XP is its leader's."""

    WARRIOR = "warrior"
    HERO = "hero"
    WARBAND = "warband"
    # Every side that wins has it, and is not asked.
    WINNER = "winner"


@dataclass(frozen=True, kw_only=True)
class Award(Entry):
    """Its name is the deed. It gives its `xp` and the rest each time, up to `most` times for a side."""

    earner: Earner = Earner.WARBAND
    most: int = 1
    xp: int = 0
    gives: tuple[Reward, ...] = ()


class Deed(NamedTuple):
    """So many times, an award was earned by the knight of that number, or with 0 by the warband."""

    award: str
    knight: int = 0
    times: int = 1


def deeds_done(awards: Sequence[Award], claimed: Iterable[Deed], *, won: bool) -> list[Deed]:
    """Those that a side's report claims, and those that come of winning."""
    return [*claimed, *(Deed(award.name) for award in awards if won and award.earner == Earner.WINNER)]


def awarded_xp(awards: Sequence[Award], deeds: Iterable[Deed], leader: int) -> Counter[int]:
    """By roster number."""
    worth = {award.name: award.xp for award in awards}
    xp: Counter[int] = Counter()
    for deed in deeds:
        xp[deed.knight or leader] += deed.times * worth[deed.award]
    return xp
