from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Difference:
    """`mend` is there only for what can be worked out again from other rows."""

    words: str
    mend: Callable[[], None] | None = None
