"""What a season cannot settle by itself, and asks its organiser. No query is made for a single row."""

from collections.abc import Iterator

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from league.admin.base import admin_url
from league.admin.desk.items import DeskItem, Task
from league.models import Season
from matches.models import Fixture, FixtureStatus, Round, SentOn, SideOutcome, Stage
from matches.schedule.advancing import deciding_sequences, stages_that_may_move
from matches.schedule.deadlines import overdue
from matches.schedule.playoffs import strays
from matches.schedule.rounds import in_words
from rules.engine.commentary import counted

# More overdue fixtures than this in one round are asked about together.
MOST_NAMED = 4
# Of each kind. The rest come up as these are answered.
MOST_ASKED = 50


def _named(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    return fixtures.select_related("round__season").prefetch_related("sides__team")[:MOST_ASKED]


def _stuck(seasons: QuerySet[Season]) -> Iterator[DeskItem]:
    stages = Stage.objects.filter(season__in=seasons).exclude(state=Stage.State.STOPPED)
    later = Round.objects.filter(stage=OuterRef("round__stage"), number__gt=OuterRef("round__number"))
    ruled = SentOn.objects.filter(fixture=OuterRef("pk"), changes=OuterRef("changes"))
    ties = Fixture.objects.filter(
        ~Exists(later), ~Exists(ruled), round__stage__in=stages, round__playoff=True
    )
    won = Q(results__standing=True, results__scores__outcome=SideOutcome.WIN)
    ended = ties.exclude(status=FixtureStatus.UNPLAYED).annotate(winners=Count("results__scores", filter=won))
    for tie in _named(ended.exclude(winners=1).order_by("round", "slot")):
        text = f"Nobody won {tie} ({tie.round}). Who goes on?"
        yield DeskItem(Task.RULING, text, tie.season.name, admin_url(tie.round, "send_on"))
    for side in (
        strays().filter(fixture__round__stage__in=stages).select_related("team", "fixture__round__season")
    ):
        round = side.fixture.round
        text = f"{side.team} is in the draw of “{round}”, but did not go through. Draw it again?"
        yield DeskItem(Task.RULING, text, round.season.name, admin_url(round, "redraw"))
    for stage in stages_that_may_move().filter(season__in=seasons):
        for each in deciding_sequences(stage).select_related("team")[:MOST_ASKED]:
            text = f"The next draw waits for {each.team} to finish its post-battle sequence."
            yield DeskItem(Task.RULING, text, stage.season.name, admin_url(each), about=each)
    for stage in stages.filter(state=Stage.State.RUNNING).exclude(problem="").select_related("season"):
        text = f"“{stage}” cannot be drawn. {stage.problem}"
        yield DeskItem(Task.RULING, text, stage.season.name, admin_url(stage.season))


def _parked(seasons: QuerySet[Season]) -> Iterator[DeskItem]:
    parked = Fixture.objects.current().filter(status=FixtureStatus.UNPLAYED, parked=True)
    for fixture in _named(parked.filter(round__season__in=seasons)):
        text = f"{fixture} ({fixture.round}) could not be simulated. Try it again, or enter a result."
        yield DeskItem(Task.PARKED, text, fixture.season.name, admin_url(fixture), about=fixture)


def _overdue(seasons: QuerySet[Season]) -> Iterator[DeskItem]:
    late = overdue().filter(round__season__in=seasons)
    counts = dict(late.order_by("round").values_list("round").annotate(Count("pk")))
    crowded = [round_id for round_id, count in counts.items() if count > MOST_NAMED]
    for round in Round.objects.filter(pk__in=crowded[:MOST_ASKED]).select_related("season"):
        text = f"{round} has {counted(counts[round.pk], 'fixture')} unplayed after the deadline."
        yield DeskItem(Task.OVERDUE, text, round.season.name, admin_url(round))
    for fixture in _named(late.exclude(round__in=crowded)):
        by = in_words(fixture.deadline or fixture.due_at, fixture.season)
        text = f"{fixture} ({fixture.round}) was to be played by {by}."
        yield DeskItem(Task.OVERDUE, text, fixture.season.name, admin_url(fixture), about=fixture)


def questions_for_organiser(season: Season | None = None) -> list[DeskItem]:
    """For one season, or all the unfinished."""
    seasons = Season.objects.filter(finished=False)
    if season:
        seasons = seasons.filter(pk=season.pk)
    return [*_stuck(seasons), *_parked(seasons), *_overdue(seasons)]
