"""Drawing lots, so that no side gains by its place in the fixture."""

from collections.abc import Sequence
from typing import TypeVar

from rules.engine.prompts import Play, Roll

T = TypeVar("T")
# So many that two hardly ever draw the same.
LOTS = 9999


def shuffled(question: str, items: Sequence[T]) -> Play[list[T]]:
    """Each draws a lot, and the lowest comes first."""
    if len(items) < 2:
        return list(items)
    lots = yield Roll(question, None, None, len(items), LOTS)
    return [items[at] for at in sorted(range(len(items)), key=lots.__getitem__)]
