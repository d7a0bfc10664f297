"""Drawing lots, by a die with one face for each candidate."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

from rules.engine.prompts import Play, die

T = TypeVar("T")


def draw(question: str, candidates: Sequence[T]) -> Play[T]:
    if len(candidates) == 1:
        return candidates[0]
    return candidates[(yield from die(None, question, len(candidates))) - 1]


def highest_first(question: str, items: Iterable[T], key: Callable[[T], int | Fraction]) -> Play[list[T]]:
    """Ties go by lot, so that no side gains by its place in the fixture."""
    order = []
    for _, group in groupby(sorted(items, key=key, reverse=True), key):
        tied = list(group)
        while tied:
            order.append((yield from draw(question, tied)))
            tied.remove(order[-1])
    return order
