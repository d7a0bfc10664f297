"""The table, as a pure function of the results."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

FORM_LENGTH = 5
LETTERS = {"win": "W", "draw": "D", "loss": "L", "forfeit": "L"}


class Part(NamedTuple):
    """One team's part in one result. `score` is None where nothing was played."""

    team: str
    outcome: str
    score: int | None = None
    casualties: int = 0


Game = Sequence[Part]


@dataclass
class Row:
    """The caller gives `team` (a slug), `name`, `rating` and `lot`; `rank_teams` fills in the rest."""

    team: str
    name: str
    rating: int = 0
    lot: int = 0
    rank: int = 0
    points: int = 0
    score_for: int = 0
    score_against: int = 0
    casualties: int = 0
    forfeited: int = 0
    letters: str = ""
    decided_by: str | None = None
    games: list[Game] = field(default_factory=list)

    @property
    def form(self) -> str:
        return self.letters[-FORM_LENGTH:]


@dataclass(frozen=True)
class Tie:
    """What a tie-breaker may look at: the teams level on points, all the rows, and the points' values."""

    level: frozenset[str]
    rows: Mapping[str, Row]
    points: Mapping[str, int]

    def meetings(self, row: Row) -> Iterator[tuple[Part, list[Part]]]:
        """Its own part, and those of its level rivals, in each game against any of them."""
        for game in row.games:
            if rivals := [part for part in game if part.team != row.team and part.team in self.level]:
                yield next(part for part in game if part.team == row.team), rivals


def _best(parts: Sequence[Part]) -> int | None:
    return max((part.score for part in parts if part.score is not None), default=None)


def _head_to_head(row: Row, tie: Tie) -> int:
    return sum(tie.points[own.outcome] for own, _ in tie.meetings(row))


def _head_to_head_difference(row: Row, tie: Tie) -> int:
    scores = ((own.score, _best(rivals)) for own, rivals in tie.meetings(row))
    return sum(own - best for own, best in scores if own is not None and best is not None)


def _buchholz(row: Row, tie: Tie) -> int:
    return sum(tie.rows[part.team].points for game in row.games for part in game if part.team != row.team)


class Tiebreaker(NamedTuple):
    label: str
    measure: Callable[[Row, Tie], int]


# The higher measure takes the better place.
TIEBREAKERS = {
    "head_to_head": Tiebreaker("head-to-head points", _head_to_head),
    "head_to_head_difference": Tiebreaker("head-to-head difference", _head_to_head_difference),
    "difference": Tiebreaker("score difference", lambda row, tie: row.score_for - row.score_against),
    "score_for": Tiebreaker("total score", lambda row, tie: row.score_for),
    "wins": Tiebreaker("most wins", lambda row, tie: row.letters.count("W")),
    "buchholz": Tiebreaker("opponents' points (Buchholz)", _buchholz),
    "casualties": Tiebreaker("casualties caused", lambda row, tie: row.casualties),
    "rating": Tiebreaker("higher rating", lambda row, tie: row.rating),
    "lot": Tiebreaker("drawing lots", lambda row, tie: row.lot),
}


def rank_teams(
    rows: Sequence[Row], games: Sequence[Game], points: Mapping[str, int], tiebreakers: Sequence[str]
) -> list[Row]:
    """The rows from first to last. `games` are in the order played, and `points` is by outcome."""
    by_team = {row.team: row for row in rows}
    for game in games:
        _tally(game, by_team, points)
    table: list[Row] = []
    for level in _grouped(rows, lambda row: row.points):
        tie = Tie(frozenset(row.team for row in level), by_team, points)
        for sharing in _separate(level, tie, tiebreakers):
            for row in sharing:
                row.rank = len(table) + 1
            table += sorted(sharing, key=lambda row: (row.name.casefold(), row.team))
    return table


def _tally(game: Game, rows: Mapping[str, Row], points: Mapping[str, int]) -> None:
    # With more than two sides, the score against a team is the best of the others'.
    best, runner_up, *_ = [*sorted((part.score or 0 for part in game), reverse=True), 0]
    for part in game:
        row = rows[part.team]
        row.games.append(game)
        row.letters += LETTERS[part.outcome]
        row.points += points[part.outcome]
        row.casualties += part.casualties
        row.forfeited += part.outcome == "forfeit"
        if part.score is not None:
            row.score_for += part.score
            row.score_against += runner_up if part.score == best else best


def _grouped(rows: Sequence[Row], measure: Callable[[Row], int]) -> list[list[Row]]:
    """The rows in groups of equal measure, the highest first."""
    groups = defaultdict(list)
    for row in rows:
        groups[measure(row)].append(row)
    return [groups[value] for value in sorted(groups, reverse=True)]


def _separate(rows: list[Row], tie: Tie, tiebreakers: Sequence[str]) -> Iterator[list[Row]]:
    if len(rows) == 1 or not tiebreakers:
        yield rows
        return
    name, *later = tiebreakers
    for group in _grouped(rows, lambda row: TIEBREAKERS[name].measure(row, tie)):
        if len(group) == 1:
            group[0].decided_by = name
        yield from _separate(group, tie, later)
