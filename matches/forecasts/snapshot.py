"""A season as a forecast sees it: plain values, with nothing drawn from its secret."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from matches.standings.counting import Meeting, Scale
from matches.standings.ranking import Method, Row, Unplaced
from rules.engine.options import Options


class NoTitle(StrEnum):
    """Why nobody's chance of the title is given."""

    NO_SCHEDULE = "no_schedule"
    OPEN_PLAY = "open_play"
    NOT_BY_POINTS = "not_by_points"
    NO_CHAMPION = "no_champion"
    TOO_LARGE = "too_large"


class ComingFixture(NamedTuple):
    """`sides` are slugs, and `games_before` has the full games that each will play first."""

    id: int
    round: int
    game: str
    options: Options
    needs_winner: bool
    simulated: bool
    sides: Sequence[str]
    games_before: Sequence[int]
    in_standings: bool
    not_counting: Sequence[str]


class UndrawnRound(NamedTuple):
    """`meetings` has places in a random order, or None for Swiss."""

    game: str
    meetings: Sequence[Sequence[int]] | None


class TeamRow(NamedTuple):
    """`byes` has those of every drawn round, and `barred` is why the team can have no place."""

    slug: str
    rank: int | None
    points: int
    rating: int
    bonus: int
    byes: Sequence[int]
    barred: Unplaced | None
    playing: bool

    def row(self, lot: int = 0, byes: Sequence[int] = ()) -> Row:
        return Row(self.slug, "", self.rating, lot, 0, self.bonus, [*self.byes, *byes], self.barred)


class Playoffs(NamedTuple):
    """`games` has one for each round that is not drawn yet, and `seeds` is by slug.

    `ties` are those of the last of the `drawn` rounds: the teams that may still go on from each, and
    its fixture if that is unplayed.
    """

    places: int
    seeds: dict[str, int]
    drawn: int = 0
    ties: Sequence[tuple[Sequence[str], ComingFixture | None]] = ()
    games: Sequence[str] = ()


@dataclass
class Snapshot:
    """`played` has the results as the table counts them, and `coming` is in the order due."""

    method: Method
    scales: dict[str, Scale]
    teams: list[TeamRow] = field(default_factory=list)
    played: list[Meeting] = field(default_factory=list)
    coming: list[ComingFixture] = field(default_factory=list)
    undrawn: list[UndrawnRound] = field(default_factory=list)
    playoffs: Playoffs | None = None
    no_title: NoTitle | None = None

    @property
    def standings_are_final(self) -> bool:
        return not self.undrawn and not any(fixture.in_standings for fixture in self.coming)

    @property
    def playing(self) -> list[TeamRow]:
        return [team for team in self.teams if team.playing]
