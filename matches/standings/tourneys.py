"""The placings of a tourney. They are worked out from its standing results, and never stored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from league.models import Season, Team
from matches.models import Fixture, FixtureStatus, Format, Round, SideOutcome
from matches.models.tourneys import Tourney

OUTCOMES: tuple[str, ...] = (SideOutcome.WIN, SideOutcome.DRAW, SideOutcome.LOSS)
# How a team did in its heat is (rivals ahead of it, rivals level with it). A bye is as good as a draw.
BYE = (0, 1)


@dataclass(frozen=True)
class Place:
    team: Team
    place: int
    points: int


@dataclass(frozen=True)
class GamePlacings:
    """It has no `places` until every heat has ended. A team that did not play has none."""

    round: Round
    places: list[Place]
    ended: bool


@dataclass(frozen=True)
class Total:
    team: Team
    rank: int
    points: int
    won: int


@dataclass(frozen=True)
class Placings:
    tourney: Tourney
    games: list[GamePlacings]
    totals: list[Total]

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for game in self.games for fixture in game.round.fixtures.all()]

    @property
    def ended(self) -> bool:
        return all(game.ended for game in self.games)

    @property
    def champions(self) -> list[Team]:
        """Walkovers alone make no champion."""
        decided = self.ended and any(each.status == FixtureStatus.PLAYED for each in self.fixtures)
        return [total.team for total in self.totals if decided and total.rank == 1]


def only_tourneys(season: Season) -> bool:
    """Whether it was made to be a tourney, and so has no table."""
    return season.stages.filter(format=Format.TOURNEY).exists() and not season.rounds.league().exists()


def placings_of(tourney: Tourney) -> Placings:
    """The tourney has been read `with_games`."""
    rounds = list(tourney.rounds.all())
    teams = {team for round in rounds for fixture in round.fixtures.all() for team, _ in fixture.lines}
    teams.update(bye.team for round in rounds for bye in round.byes.all())
    games = [_game_placings(round, len(teams)) for round in rounds]
    points, won = dict.fromkeys(teams, 0), dict.fromkeys(teams, 0)
    for game in games:
        for place in game.places:
            points[place.team] += place.points
        for fixture in game.round.fixtures.all() if game.ended else ():
            for team, score in fixture.lines:
                won[team] += bool(score and score.outcome == SideOutcome.WIN)
    ranks = _ranked({team: (-points[team], -won[team]) for team in teams})
    return Placings(tourney, games, [Total(team, rank, points[team], won[team]) for team, rank in ranks])


def _ranked(marks: Mapping[Team, tuple[int, int]]) -> list[tuple[Team, int]]:
    """The lowest mark first. Those that are level share the higher place."""
    order, places = sorted(marks, key=lambda team: (marks[team], team.name)), dict[tuple[int, int], int]()
    return [(team, places.setdefault(marks[team], at)) for at, team in enumerate(order, 1)]


def _game_placings(round: Round, entrants: int) -> GamePlacings:
    """The heats make one list: all their winners, then their seconds, and so on."""
    fixtures = list(round.fixtures.all())
    if any(fixture.status == FixtureStatus.UNPLAYED for fixture in fixtures):
        return GamePlacings(round, [], ended=False)
    marks = dict(mark for fixture in fixtures for mark in _marks_in_heat(fixture))
    if marks:
        marks |= {bye.team: BYE for bye in round.byes.all()}
    places = [Place(team, place, entrants + 1 - place) for team, place in _ranked(marks)]
    return GamePlacings(round, places, ended=True)


def _marks_in_heat(fixture: Fixture) -> Iterator[tuple[Team, tuple[int, int]]]:
    showings = {
        team: (OUTCOMES.index(score.outcome), -(score.score or 0))
        for team, score in fixture.lines
        if score and score.outcome in OUTCOMES
    }
    every = list(showings.values())
    for team, place in _ranked(showings):
        yield team, (place - 1, every.count(showings[team]) - 1)
