"""How each season came out, and what that adds up to for each team."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.contrib.humanize.templatetags.humanize import ordinal

from league.models import Season, Team
from matches.schedule.final_places import FinalPlaces, final_places_of
from matches.schedule.playoffs import first_and_second
from rules.engine.plain import JsonObject

GAMES = ("played", "won", "drawn", "lost")


@dataclass(frozen=True)
class Placing:
    """A team's season. `row` is its line of the table, which leaves out its `playoff_games`."""

    season: Season
    team: Team
    row: JsonObject
    champion: bool
    runner_up: bool
    shared: bool
    field: int
    playoff_games: Counter[str]

    @property
    def games(self) -> dict[str, int]:
        return {kind: self.row[kind] + self.playoff_games[kind] for kind in GAMES}

    @property
    def place(self) -> str:
        """Such as "joint 2nd of 8"; "" before its first game, or if the table does not place it."""
        if not (self.row["rank"] and self.row["played"]):
            return ""
        return f"{'joint ' if self.shared else ''}{ordinal(self.row['rank'])} of {self.field}"


@dataclass(frozen=True)
class Outcome:
    season: Season
    placings: list[Placing]
    by_playoffs: bool

    @property
    def champions(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.champion]

    @property
    def runners_up(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.runner_up]

    @property
    def leaders(self) -> list[Placing]:
        first, _ = first_and_second([each.row for each in self.placings])
        return [each for each in self.placings if each.team.slug in first]


@dataclass
class Career:
    """A team's seasons, added up."""

    team: Team
    placings: list[Placing] = field(default_factory=list)

    @property
    def titles(self) -> int:
        return sum(placing.champion for placing in self.placings)

    @property
    def seconds(self) -> int:
        return sum(placing.runner_up for placing in self.placings)

    @property
    def games(self) -> dict[str, int]:
        return {kind: sum(placing.games[kind] for placing in self.placings) for kind in GAMES}


def outcomes_of(seasons: Sequence[Season], teams: Iterable[Team]) -> list[Outcome]:
    """With the placings of only those teams."""
    by_slug = {team.slug: team for team in teams}
    return [
        _outcome(season, places, by_slug)
        for season, places in zip(seasons, final_places_of(seasons), strict=True)
    ]


def _outcome(season: Season, places: FinalPlaces, teams: dict[str, Team]) -> Outcome:
    ranks = [row["rank"] for row in places.rows if row["rank"]]
    placings = [
        Placing(
            season,
            teams[slug],
            row,
            champion=slug in places.champions,
            runner_up=slug in places.runners_up,
            shared=ranks.count(row["rank"]) > 1,
            field=len(ranks),
            playoff_games=Counter(places.playoff_games.get(slug, {})),
        )
        for row in places.rows
        if (slug := row["team"]["slug"]) in teams
    ]
    return Outcome(season, placings, places.by_playoffs)


def careers_of(outcomes: Sequence[Outcome]) -> list[Career]:
    """By titles, then second places, then games won."""
    careers: dict[int, Career] = {}
    for outcome in outcomes:
        for placing in outcome.placings:
            careers.setdefault(placing.team.pk, Career(placing.team)).placings.append(placing)
    return sorted(
        careers.values(),
        key=lambda each: (-each.titles, -each.seconds, -each.games["won"], each.team.name, each.team.slug),
    )
