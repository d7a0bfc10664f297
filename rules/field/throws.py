"""A throw of dice that succeeds or fails, and its exact odds."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple


class Throw(NamedTuple):
    """It succeeds on a total of `needed` or more, or with `under`, of `needed` or less."""

    needed: int
    dice: int = 1
    under: bool = False
    sides: int = 6

    def passes(self, total: int) -> bool:
        return total <= self.needed if self.under else total >= self.needed

    def came_to(self, faces: tuple[int, ...], *, made: bool) -> "Attempt":
        return Attempt(self.needed, self.under, self.sides, faces, made)

    @property
    def chance(self) -> float:
        return _chance(self)


@dataclass(frozen=True)
class Attempt:
    """A throw as an event stores it. It has no `faces` in a table form, or if its outcome was certain."""

    needed: int
    under: bool
    sides: int
    faces: tuple[int, ...]
    made: bool


@cache
def _chance(throw: Throw) -> float:
    ways = [throw.passes(sum(faces)) for faces in product(range(1, throw.sides + 1), repeat=throw.dice)]
    return sum(ways) / len(ways)


def two_dice_under(value: int) -> Throw:
    """F2: a 2 always succeeds, and a 12 always fails."""
    return Throw(max(2, min(11, value)), dice=2, under=True)


def one_die_under(value: int) -> Throw:
    """A 6 fails."""
    return Throw(min(5, value), under=True)


def needing(needed: int, under: bool) -> str:
    return f"needing {needed} or {'less' if under else 'more'}"
