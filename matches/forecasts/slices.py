"""The time that one task may spend on a forecast."""

import time
from collections.abc import Callable

SLICE_SECONDS = 0.5
BREATH_SECONDS = 0.01


class OutOfTimeError(Exception):
    pass


class Slice:
    """With `rest`, it pauses for a breath after each breath of work.

    A thread that computes without pause holds the interpreter's lock, and a web thread beside it then
    waits for the lock again after every row that it reads.
    """

    def __init__(
        self,
        seconds: float = SLICE_SECONDS,
        clock: Callable[[], float] = time.monotonic,
        rest: Callable[[float], None] | None = None,
    ) -> None:
        self._clock, self._rest = clock, rest
        self._rested = clock()
        self._ends = self._rested + seconds

    def check(self) -> None:
        now = self._clock()
        if now >= self._ends:
            raise OutOfTimeError
        if self._rest and now - self._rested >= BREATH_SECONDS:
            self._rest(BREATH_SECONDS)
            self._rested = self._clock()
