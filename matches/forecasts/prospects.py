"""A season as a forecast sees it: plain values, frozen at one version, with nothing drawn from its secret."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from matches.standings.counting import Part, Scale
from matches.standings.ranking import Method, Row, Unplaced
from rules.engine.options import Options
from rules.engine.plain import JsonObject


class NoTitle(StrEnum):
    """Why nobody's chance of the title is given."""

    NO_SCHEDULE = "no_schedule"
    OPEN_PLAY = "open_play"
    NOT_BY_POINTS = "not_by_points"
    NO_CHAMPION = "no_champion"
    TOO_LARGE = "too_large"


class Contest(NamedTuple):
    """A way of playing, which many games share."""

    game: str
    options: Options
    needs_winner: bool
    simulated: bool

    @property
    def rated_as(self) -> str:
        return f"{self.game} {'simulated' if self.simulated else 'table'}"


class Matchup(NamedTuple):
    """A coming fixture or, with no `fixture`, a trial of a pairing that a later draw may make.

    `contest` is an index into the prospect's. `rests` has each side's full games before this one.
    """

    fixture: int | None
    contest: int
    round: int
    sides: Sequence[str]
    rests: Sequence[int]
    in_standings: bool = False
    not_counting: Sequence[str] = ()


class Undrawn(NamedTuple):
    """A round that is not drawn yet. `meetings` has places in a random order, or None for Swiss."""

    contest: int
    meetings: Sequence[Sequence[int]] | None


class Runner(NamedTuple):
    """A row of the table. `byes` has those of every drawn round, and `barred` is why it can have no place."""

    slug: str
    rank: int | None
    points: int
    rating: int
    bonus: int
    byes: Sequence[int]
    barred: str | None
    playing: bool

    def row(self, lot: int = 0, byes: Sequence[int] = ()) -> Row:
        barred = Unplaced(self.barred) if self.barred else None
        return Row(self.slug, "", self.rating, lot, 0, self.bonus, [*self.byes, *byes], barred)


class Playoffs(NamedTuple):
    """`contests` has one for each round that there could be. The rest is empty until they are drawn.

    `seeds` is by slug. `ties` are those of the last of the `drawn` rounds: the teams that may still go
    on from each, and the index of its matchup if it is unplayed.
    """

    places: int
    contests: Sequence[int]
    seeds: dict[str, int]
    drawn: int = 0
    ties: Sequence[tuple[Sequence[str], int | None]] = ()


@dataclass
class Prospect:
    """`played` has the game and the counted parts of each result. `matchups` are in the order due."""

    method: Method
    scales: dict[str, Scale]
    runners: list[Runner] = field(default_factory=list)
    played: list[tuple[str, Sequence[Part]]] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    matchups: list[Matchup] = field(default_factory=list)
    undrawn: list[Undrawn] = field(default_factory=list)
    playoffs: Playoffs | None = None
    no_title: str | None = None

    @property
    def standings_are_final(self) -> bool:
        return not self.undrawn and not any(matchup.in_standings for matchup in self.matchups)

    def contest(self, contest: Contest) -> int:
        """Its index, once it has one."""
        if contest not in self.contests:
            self.contests.append(contest)
        return self.contests.index(contest)

    @classmethod
    def from_json(cls, data: JsonObject) -> "Prospect":
        """`vars` gives the other way."""
        return cls(
            method=Method(*data["method"]),
            scales={game: Scale(*scale) for game, scale in data["scales"].items()},
            runners=[Runner(*each) for each in data["runners"]],
            played=[(game, [Part(*part) for part in parts]) for game, parts in data["played"]],
            contests=[Contest(*each) for each in data["contests"]],
            matchups=[Matchup(*each) for each in data["matchups"]],
            undrawn=[Undrawn(*each) for each in data["undrawn"]],
            playoffs=data["playoffs"] and Playoffs(*data["playoffs"]),
            no_title=data["no_title"],
        )
