"""Who meets whom, and when: pure functions."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import TypeVar
from zoneinfo import ZoneInfo

T = TypeVar("T")


def round_robin(teams: Sequence[T], *, double: bool = False) -> list[list[tuple[T, T]]]:
    """The pairs of each round, by the circle method. With an odd number, one team rests each round.

    Each team is named first in half of its games, to within one; the second half of a double round
    robin repeats the first with the sides changed.
    """
    turning = len(teams) - 1 + len(teams) % 2
    rounds = []
    for at in range(turning):
        pairs = []
        if len(teams) % 2 == 0:
            pairs.append((teams[at], teams[-1]) if at % 2 else (teams[-1], teams[at]))
        for gap in range(1, (turning + 1) // 2):
            ahead, behind = teams[(at + gap) % turning], teams[(at - gap) % turning]
            pairs.append((ahead, behind) if gap % 2 else (behind, ahead))
        rounds.append(pairs)
    returns = [[(second, first) for first, second in pairs] for pairs in rounds]
    return rounds + returns if double else rounds


def calendar(first: date, every_days: int, at: time, zone: ZoneInfo) -> Iterator[datetime]:
    """The same local time on each date, in UTC.

    A time that a change of clocks repeats or skips has two readings. The later is taken, so that a
    fixture is early by nobody's watch.
    """
    for number in count():
        local = datetime.combine(first + timedelta(days=number * every_days), at, zone)
        yield max(local.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
