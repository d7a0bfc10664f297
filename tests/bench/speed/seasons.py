"""The seasons that are measured."""

from datetime import UTC, datetime, timedelta
from itertools import islice
from random import Random

from django.db import connection, transaction

from league.models import Cause, Entry, RosterStatus, Season, Team
from league.models.seasons import outdate_standings
from league.rosters.approval import generate_npc_teams
from matches.models import Fixture, FixtureStatus, Result, Score
from matches.schedule.pairing import round_robin
from matches.schedule.rounds import create_round
from rules.engine.result import by_score

SLUG = "bench"
STANDINGS = f"/api/v1/seasons/{SLUG}/standings/"
LONG_AGO, FAR_OFF = datetime(2020, 1, 6, tzinfo=UTC), datetime(2200, 1, 6, tzinfo=UTC)


def _season():
    season = Season.objects.create(name="Bench", slug=SLUG, secret=SLUG)
    season.programme.create(game="joust")
    return season


def analyse():
    """Autovacuum would do so within a minute. Until then, PostgreSQL plans for empty tables."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _schedule(season, teams, rounds, first):
    """So many rounds of a round robin, which begins again if they are more than it has."""
    cycle = round_robin(teams)
    for number, meetings in enumerate(islice(cycle * (rounds // len(cycle) + 1), rounds)):
        starts_at = first + timedelta(days=number)
        create_round(season=season, game="joust", options={}, starts_at=starts_at, meetings=meetings)


@transaction.atomic
def jousts_due(teams, rounds):
    """Whole NPC teams, with every round due and none played."""
    season = _season()
    _schedule(season, generate_npc_teams(season=season, count=teams), rounds, LONG_AGO)
    analyse()
    return season


def names_only(teams):
    """A table and a draw read no knights, so these teams have none."""
    season = _season()
    rows = Team.objects.bulk_create(
        Team(season=season, name=f"The Company of {n}", slug=f"company-{n}", status=RosterStatus.APPROVED)
        for n in range(teams)
    )
    Entry.objects.bulk_create(Entry(season=season, team=team) for team in rows)
    return season


def invent_results(season, fixtures):
    """Seeded scores, written in bulk with the rows that a table reads. Playing them would take minutes."""
    fixtures = list(fixtures.select_related("round").prefetch_related("sides"))
    dice = Random(fixtures[0].round.number)
    causes = Cause.objects.bulk_create(
        Cause(season=season, round=each.round.number, slot=each.slot, kind=Cause.Kind.RESULT)
        for each in fixtures
    )
    results = Result.objects.bulk_create(
        Result(fixture=fixture, cause=cause, version=1, kind=FixtureStatus.PLAYED, simulated=False)
        for fixture, cause in zip(fixtures, causes, strict=True)
    )
    rows = []
    for result in results:
        scores = [dice.randrange(15), dice.randrange(15)]
        for side, outcome, score in zip(result.fixture.sides.all(), by_score(scores), scores, strict=True):
            rows.append(Score(result=result, team_id=side.team_id, outcome=outcome, score=score))
    Score.objects.bulk_create(rows)
    Fixture.objects.filter(pk__in=[each.pk for each in fixtures]).update(status=FixtureStatus.PLAYED)
    outdate_standings([season.pk])
    analyse()


@transaction.atomic
def with_results(teams, rounds, to_come=0):
    season = names_only(teams)
    _schedule(season, list(season.teams.order_by("pk")), rounds + to_come, FAR_OFF)
    invent_results(season, Fixture.objects.filter(round__season=season, round__number__lte=rounds))
    return season
