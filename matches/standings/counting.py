"""Which games count for whom, and what each is worth, as a pure function of the results."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from heapq import merge
from itertools import groupby
from typing import NamedTuple


class Scale(NamedTuple):
    """What one game's outcomes earn. `turning_up` is added to any but a forfeit or a bye."""

    win: int
    shared_win: int
    draw: int
    loss: int
    forfeit: int
    bye: int
    turning_up: int


class Part(NamedTuple):
    """One team's part in one result. `score` is None where nothing was played.

    `count_games` fills in `points`, `shared` and `game`, and clears `counts` for one over the cap.
    """

    team: str
    outcome: str
    score: int | None = None
    casualties: int = 0
    points: int = 0
    counts: bool = True
    shared: bool = False
    game: str = ""


class Meeting(NamedTuple):
    """A fixture's result. `fixture` rises in the order that fixtures were made, and outlasts corrections."""

    fixture: int
    round: int
    sibling: str
    slot: int
    game: str
    open_play: bool
    parts: Sequence[Part]


def count_games(
    meetings: Iterable[Meeting],
    scales: Mapping[str, Scale],
    *,
    struck: Collection[str] = (),
    games_a_round: int | None = None,
) -> list[Meeting]:
    """The meetings in the order played, with their points, and without the struck teams' parts."""
    counted = []
    games: Counter[tuple[int, str]] = Counter()
    for meeting in _in_order(meetings):
        # A win stays shared when the ally is struck out.
        allied = sum(part.outcome == "win" for part in meeting.parts) > 1
        parts = [part for part in meeting.parts if part.team not in struck]
        if len(parts) < 2:
            continue
        for at, part in enumerate(parts):
            if meeting.open_play:
                games[meeting.round, part.team] += 1
            capped = meeting.open_play and games_a_round and games[meeting.round, part.team] > games_a_round
            shared = allied and part.outcome == "win"
            points = _worth("shared_win" if shared else part.outcome, scales[meeting.game])
            parts[at] = Part(*part[:4], points, part.counts and not capped, shared, meeting.game)
        counted.append(meeting._replace(parts=parts))
    return counted


def not_counting(parts: Sequence[Part], teams: Collection[str]) -> list[Part]:
    return [part._replace(counts=False) if part.team in teams else part for part in parts]


def _worth(outcome: str, scale: Scale) -> int:
    points: int = getattr(scale, outcome)
    return points if outcome == "forfeit" else points + scale.turning_up


def _in_order(meetings: Iterable[Meeting]) -> Iterator[Meeting]:
    """By round and slot. Rounds that share a number are interleaved as their games were reported."""
    by_slot = sorted(meetings, key=lambda each: (each.round, each.sibling, each.slot))
    for _, of_round in groupby(by_slot, key=lambda each: each.round):
        siblings = [list(sibling) for _, sibling in groupby(of_round, key=lambda each: each.sibling)]
        yield from merge(*siblings, key=lambda each: each.fixture)
