"""The table, as a pure function of the games that count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from matches.standings.counting import Part

FORM_LENGTH = 5
LETTERS = {"win": "W", "draw": "D", "loss": "L", "forfeit": "L"}

Game = Sequence[Part]
Figure = int | Fraction


class Unplaced(StrEnum):
    """Why a team has no place, in the order that such teams are listed."""

    TOO_FEW_GAMES = "too_few_games"
    NPC = "npc"
    STRUCK = "struck"


class Method(NamedTuple):
    """How a season ranks its teams."""

    ranked_by: str = "points"
    tiebreakers: Sequence[str] = ()
    min_games: int = 0
    best_games: int = 1


@dataclass
class Scores:
    """A team's, at one kind of game."""

    own: int = 0
    against: int = 0
    games: int = 0


@dataclass
class Row:
    """The caller gives the fields up to `territories`; `rank_teams` fills in the rest.

    `team` is a slug, and `byes` has the points of each bye.
    """

    team: str
    name: str
    rating: int = 0
    lot: int = 0
    wyrdstone: int = 0
    bonus: int = 0
    byes: Sequence[int] = ()
    unplaced: Unplaced | None = None
    territories: int = 0
    rank: int | None = None
    figure: Figure = 0
    points: int = 0
    scores: defaultdict[str, Scores] = field(default_factory=lambda: defaultdict(Scores))
    casualties: int = 0
    forfeited: int = 0
    shared_wins: int = 0
    uncounted: int = 0
    letters: str = ""
    decided_by: str | None = None
    earned: list[int] = field(default_factory=list)
    games: list[tuple[Part, Game]] = field(default_factory=list)

    @property
    def played(self) -> int:
        return len(self.letters)

    @property
    def score_for(self) -> int:
        return sum(each.own for each in self.scores.values())

    @property
    def score_against(self) -> int:
        return sum(each.against for each in self.scores.values())

    @property
    def form(self) -> str:
        return self.letters[-FORM_LENGTH:]


def _average(row: Row, method: Method) -> Figure:
    return Fraction(sum(row.earned) + row.bonus, max(1, row.played))


def _best_games(row: Row, method: Method) -> Figure:
    return sum(sorted([*row.earned, *row.byes], reverse=True)[: method.best_games]) + row.bonus


FIGURES: dict[str, Callable[[Row, Method], Figure]] = {
    "points": lambda row, method: row.points,
    "average": _average,
    "best": _best_games,
    "rating": lambda row, method: row.rating,
    "wyrdstone": lambda row, method: row.wyrdstone,
}


@dataclass(frozen=True)
class Tie:
    """What a tie-breaker may look at: the teams level on the figure that ranks, and all the rows."""

    level: frozenset[str]
    rows: Mapping[str, Row]
    weights: Mapping[str, int]

    def meetings(self, row: Row) -> Iterator[tuple[Part, list[Part]]]:
        """Its own part, and those of its level rivals, in each game that counts for it and any of them."""
        for own, game in row.games:
            if rivals := [
                part for part in game if part is not own and part.counts and part.team in self.level
            ]:
                yield own, rivals


def _best(parts: Sequence[Part]) -> int | None:
    return max((part.score for part in parts if part.score is not None), default=None)


def _head_to_head(row: Row, tie: Tie) -> int:
    return sum(own.points for own, _ in tie.meetings(row))


def _head_to_head_difference(row: Row, tie: Tie) -> int:
    return sum(
        (own.score - best) * tie.weights[own.game]
        for own, rivals in tie.meetings(row)
        if own.score is not None and (best := _best(rivals)) is not None
    )


def _difference(row: Row, tie: Tie) -> int:
    return sum((each.own - each.against) * tie.weights[game] for game, each in row.scores.items())


def _score_for(row: Row, tie: Tie) -> int:
    return sum(each.own * tie.weights[game] for game, each in row.scores.items())


def _weights(rows: Sequence[Row]) -> dict[str, int]:
    """What a point of each game is worth: an average score weighs the same in all. They compare exactly."""
    points: Counter[str] = Counter()
    games: Counter[str] = Counter()
    for row in rows:
        for game, scores in row.scores.items():
            points[game] += scores.own
            games[game] += scores.games
    common = lcm(*filter(None, points.values()))
    return {game: common // (total or common) * games[game] for game, total in points.items()}


def _buchholz(row: Row, tie: Tie) -> int:
    return sum(tie.rows[part.team].points for own, game in row.games for part in game if part is not own)


class Tiebreaker(NamedTuple):
    label: str
    measure: Callable[[Row, Tie], int]


# The higher measure takes the better place.
TIEBREAKERS = {
    "head_to_head": Tiebreaker("head-to-head points", _head_to_head),
    "head_to_head_difference": Tiebreaker("head-to-head difference", _head_to_head_difference),
    "difference": Tiebreaker("score difference", _difference),
    "score_for": Tiebreaker("total score", _score_for),
    "wins": Tiebreaker("most wins", lambda row, tie: row.letters.count("W")),
    "buchholz": Tiebreaker("opponents' points (Buchholz)", _buchholz),
    "casualties": Tiebreaker("casualties caused", lambda row, tie: row.casualties),
    "rating": Tiebreaker("higher rating", lambda row, tie: row.rating),
    "territories": Tiebreaker("territories held", lambda row, tie: row.territories),
    "lot": Tiebreaker("drawing lots", lambda row, tie: row.lot),
}


def rank_teams(rows: Sequence[Row], games: Sequence[Game], method: Method) -> list[Row]:
    """The rows from first to last, and then those without a place. `games` are in the order played."""
    by_team = {row.team: row for row in rows}
    for game in games:
        _tally(game, by_team)
    for row in rows:
        row.points = sum(row.earned) + sum(row.byes) + row.bonus
        row.figure = FIGURES[method.ranked_by](row, method)
        if not row.unplaced and method.ranked_by == "average" and row.played < method.min_games:
            row.unplaced = Unplaced.TOO_FEW_GAMES
    ranked: list[Row] = []
    weights = _weights(rows)
    for unplaced in (None, *Unplaced):
        for level in _grouped([row for row in rows if row.unplaced is unplaced], lambda row: row.figure):
            tie = Tie(frozenset(row.team for row in level), by_team, weights)
            for sharing in _separate(level, tie, method.tiebreakers):
                for row in sharing:
                    row.rank = None if unplaced else len(ranked) + 1
                ranked += sorted(sharing, key=lambda row: (row.name.casefold(), row.team))
    return ranked


def _tally(game: Game, rows: Mapping[str, Row]) -> None:
    # With more than two sides, the score against a team is the best of the others'.
    best, runner_up, *_ = [*sorted((part.score or 0 for part in game), reverse=True), 0]
    for part in game:
        row = rows[part.team]
        if not part.counts:
            row.uncounted += 1
            continue
        row.games.append((part, game))
        row.letters += LETTERS[part.outcome]
        row.earned.append(part.points)
        row.casualties += part.casualties
        if part.outcome == "forfeit":
            row.forfeited += 1
        if part.shared:
            row.shared_wins += 1
        if part.score is not None:
            scores = row.scores[part.game]
            scores.own += part.score
            scores.against += runner_up if part.score == best else best
            scores.games += 1


def _grouped(rows: Sequence[Row], measure: Callable[[Row], Figure]) -> list[list[Row]]:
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
        if len(group) == 1 and not group[0].unplaced:
            group[0].decided_by = name
        yield from _separate(group, tie, later)
