"""The latest finished odds, with the teams and fixtures as they are now. Nothing is computed here."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from league.models import Season, Team
from matches.forecasts.odds import MOST_FIXTURES, fixture_key
from matches.forecasts.reading import MOST_GAMES
from matches.forecasts.snapshot import NoTitle
from matches.models import Fixture, FixtureStatus, Forecast, Side
from matches.schedule.due import QUEUE_ORDER
from matches.schedule.rounds import unplayed
from rules.engine.plain import JsonObject

REASONS: dict[str, str] = {
    NoTitle.NO_SCHEDULE: "The season has no schedule, so nobody's chance of the title can be given.",
    NoTitle.OPEN_PLAY: "In open play coaches arrange their own games, so there is no schedule to play out.",
    NoTitle.NOT_BY_POINTS: "The table goes by rating, wyrdstone or land, which results do not foretell.",
    NoTitle.NO_CHAMPION: "The play-offs ended without a champion.",
    NoTitle.TOO_LARGE: f"A season of more than {MOST_GAMES:,} games is too large to play out.",
}
APPROXIMATIONS = {
    "rosters": "Simulated games are sampled with today's rosters and orders, once everyone is fit to play "
    "again. Injuries, advances and feuds that are yet to come are not foreseen.",
    "table": "Games on the table go by the warbands' ratings and the season's results in that game. They "
    "are only a little better than a guess.",
    "unsampled": "Simulated games that are far off, or too large to sample, go by a rating fitted to the "
    "results and to the games that were sampled.",
    "undrawn": "Rounds that are not drawn yet go by a rating fitted to the results, and to any games that "
    "were sampled.",
    "swiss": "Swiss rounds that are not drawn yet are paired down the table by points, avoiding rematches. "
    "The real draw weighs more than that.",
    "tiebreakers": "A tie-break by lot is drawn afresh each time, and one by rating uses today's ratings.",
}


@dataclass(frozen=True)
class Age:
    """`outdated` is for odds of a season that has changed since."""

    computed_at: datetime
    outdated: bool

    @property
    def seconds(self) -> int:
        return max(0, int((timezone.now() - self.computed_at).total_seconds()))


@dataclass(frozen=True)
class SideOdds:
    team: Team
    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class FixtureOdds:
    """`method` is "engine", with so many `samples`, or "rating"."""

    fixture: Fixture
    method: str
    samples: int | None
    sides: list[SideOdds]

    @property
    def favourites(self) -> list[SideOdds]:
        """A crowd goes by its chances, and a pair as the fixture names it."""
        return sorted(self.sides, key=lambda side: -side.win) if len(self.sides) > 2 else self.sides


@dataclass(frozen=True)
class TeamOdds:
    team: Team
    rank: int | None
    points: int
    expected_points: float
    title: float
    playoffs: float | None


@dataclass(frozen=True)
class SeasonOdds:
    """`samples` is how often the season was played out. With a `reason`, it was not, and has no `teams`."""

    status = "ready"

    season: Season
    age: Age
    samples: int
    reason: str | None
    playoff_places: int | None
    notes: list[str]
    teams: list[TeamOdds]
    fixtures: list[FixtureOdds]

    @property
    def reason_words(self) -> str:
        return REASONS.get(self.reason or "", "")


def _latest(season: Season, part: str) -> tuple[Any, Age] | None:
    """A part of the stored odds. To look at odds that are missing or outdated is to ask for new ones."""
    stored = Forecast.objects.filter(season=season).values_list(part, "made_at", "made_from", "work_at")
    odds, made_at, made_from, work_at = stored.first() or (None, None, None, None)
    if made_from != season.version and work_at is None:
        _ask_for_odds(season)
    return (odds, Age(made_at, made_from != season.version)) if odds and made_at else None


def _ask_for_odds(season: Season) -> None:
    """A page is served although the database is busy, full or read-only. The next look asks again."""
    on_sqlite = connection.vendor == "sqlite"
    with suppress(DatabaseError), connection.cursor() as cursor:
        if on_sqlite:
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout = 500")
        try:
            with transaction.atomic():
                Forecast.objects.bulk_create([Forecast(season=season)], ignore_conflicts=True)
                idle = Forecast.objects.filter(season=season, work_at=None).exclude(made_from=season.version)
                idle.update(work_at=timezone.now())
        finally:
            if on_sqlite:
                cursor.execute(f"PRAGMA busy_timeout = {usual}")


def season_odds(season: Season) -> SeasonOdds | None:
    """None until the first are finished. Fixtures that have been played or changed since are left out."""
    latest = _latest(season, "odds")
    if latest is None:
        return None
    odds, age = latest
    teams = {team.slug: team for team in Team.objects.filter(entries__season=season)}
    by_id = {team.pk: team for team in teams.values()}
    coming = list(
        unplayed(season).filter(reported=False).select_related("round").order_by(*QUEUE_ORDER)[:MOST_FIXTURES]
    )
    sides: dict[int, list[Team]] = {fixture.pk: [] for fixture in coming}
    for fixture_id, team_id in Side.objects.filter(fixture__in=list(sides)).values_list("fixture", "team"):
        if team_id in by_id:
            sides[fixture_id].append(by_id[team_id])
    fixtures = (
        _of_fixture(each, sides[each.pk], odds["fixtures"].get(fixture_key(each.pk))) for each in coming
    )
    return SeasonOdds(
        season=season,
        age=age,
        samples=odds["samples"],
        reason=odds["reason"],
        playoff_places=odds["playoff_places"],
        notes=[APPROXIMATIONS[key] for key in odds["approximations"]],
        teams=[
            TeamOdds(**{**row, "team": teams[row["team"]]}) for row in odds["teams"] if row["team"] in teams
        ],
        fixtures=list(filter(None, fixtures)),
    )


def fixture_odds(fixture: Fixture) -> tuple[FixtureOdds, Age] | None:
    if fixture.status != FixtureStatus.UNPLAYED or fixture.reported:
        return None
    latest = _latest(fixture.season, f"odds__fixtures__{fixture_key(fixture.pk)}")
    if latest and (odds := _of_fixture(fixture, [side.team for side in fixture.sides.all()], latest[0])):
        return odds, latest[1]
    return None


def _of_fixture(fixture: Fixture, teams: list[Team], row: JsonObject | None) -> FixtureOdds | None:
    if row is None or [side["team"] for side in row["sides"]] != [team.slug for team in teams]:
        return None
    sides = [SideOdds(**{**side, "team": team}) for side, team in zip(row["sides"], teams, strict=True)]
    return FixtureOdds(fixture, row["method"], row["samples"], sides)
