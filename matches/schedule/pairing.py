"""Who meets whom, and when: pure functions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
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


def still_owed(
    rounds: Sequence[Sequence[tuple[T, T]]], met: Iterable[tuple[T, T]]
) -> list[list[tuple[T, T]]]:
    """A round robin without the meetings that are had already, each other one as early as it can be."""
    owed = dict.fromkeys(pair for pairs in rounds for pair in pairs)
    for pair in met:
        owed.pop(pair if pair in owed else (pair[1], pair[0]), None)
    packed: list[list[tuple[T, T]]] = []
    busy: dict[T, set[int]] = defaultdict(set)
    for one, other in owed:
        at = next(at for at in count() if at not in busy[one] and at not in busy[other])
        if at == len(packed):
            packed.append([])
        packed[at].append((one, other))
        busy[one].add(at)
        busy[other].add(at)
    return packed


def bracket(teams: int) -> list[int]:
    """The seeds from the top of a knock-out draw to its foot. Those beyond `teams` stand for byes.

    Neighbours meet, and then the winners of neighbouring pairs, so 1 and 2 can meet only in the final.
    """
    seeds = [1]
    while len(seeds) < teams:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds


def knock_out(teams: int, survivors: Collection[int], played: int) -> list[list[int]]:
    """The seeds that meet after so many rounds, the better first. One that is alone has a bye."""
    seeds, span = bracket(teams), 2 ** (played + 1)
    ties = (sorted(set(seeds[at : at + span]).intersection(survivors)) for at in range(0, len(seeds), span))
    return [tie for tie in ties if tie]


def knock_out_names(teams: int) -> list[str]:
    names = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}
    sizes = (2**power for power in range((teams - 1).bit_length(), 0, -1))
    return [names.get(size, f"Round of {size}") for size in sizes]


def local_moment(day: date, at: time, zone: ZoneInfo) -> datetime:
    """A local time, in UTC.

    A time that a change of clocks repeats or skips has two readings. The later is taken, so that a
    fixture is early by nobody's watch.
    """
    local = datetime.combine(day, at, zone)
    return max(local.replace(fold=fold).astimezone(UTC) for fold in (0, 1))


def on_the_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    """What a local clock shows, with no zone, so that sums with it ignore a change of clocks."""
    return moment.astimezone(zone).replace(tzinfo=None)


def shifted(moment: datetime, by: timedelta, zone: ZoneInfo) -> datetime:
    """So much later by the local clock."""
    local = on_the_clock(moment, zone) + by
    return local_moment(local.date(), local.time(), zone)


def calendar(first: date, every_days: int, at: time, zone: ZoneInfo) -> Iterator[datetime]:
    """The same local time on each date, in UTC."""
    return (local_moment(first + timedelta(days=number * every_days), at, zone) for number in count())
