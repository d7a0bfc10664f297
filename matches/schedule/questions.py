"""What a season cannot settle by itself, and asks its organiser. No query is made for a single row."""

from collections.abc import Callable, Iterator

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse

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

# The season, the question in words, and the admin page that answers it.
Asked = tuple[Season, str, str]


def _page(name: str, row: int) -> str:
    return reverse(f"admin:{name}", args=[row])


def _named(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    return fixtures.select_related("round__season").prefetch_related("sides__team")[:MOST_ASKED]


def _stuck(seasons: QuerySet[Season]) -> Iterator[Asked]:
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
        yield tie.season, text, _page("matches_round_send_on", tie.round_id)
    for side in (
        strays().filter(fixture__round__stage__in=stages).select_related("team", "fixture__round__season")
    ):
        round = side.fixture.round
        text = f"{side.team} is in the draw of “{round}”, but did not go through. Draw it again?"
        yield round.season, text, _page("matches_round_redraw", round.pk)
    for stage in stages_that_may_move().filter(season__in=seasons):
        for each in deciding_sequences(stage).select_related("team")[:MOST_ASKED]:
            text = f"The next draw waits for {each.team} to finish its post-battle sequence."
            yield stage.season, text, _page("matches_postbattle_change", each.pk)
    for stage in stages.filter(state=Stage.State.RUNNING).exclude(problem="").select_related("season"):
        text = f"“{stage}” cannot be drawn. {stage.problem}"
        yield stage.season, text, _page("league_season_change", stage.season_id)


def _parked(seasons: QuerySet[Season]) -> Iterator[Asked]:
    parked = Fixture.objects.current().filter(status=FixtureStatus.UNPLAYED, parked=True)
    for fixture in _named(parked.filter(round__season__in=seasons)):
        text = f"{fixture} ({fixture.round}) could not be simulated. Try it again, or enter a result."
        yield fixture.season, text, _page("matches_fixture_change", fixture.pk)


def _overdue(seasons: QuerySet[Season]) -> Iterator[Asked]:
    late = overdue().filter(round__season__in=seasons)
    counts = dict(late.order_by("round").values_list("round").annotate(Count("pk")))
    crowded = [round_id for round_id, count in counts.items() if count > MOST_NAMED]
    for round in Round.objects.filter(pk__in=crowded[:MOST_ASKED]).select_related("season"):
        text = f"{round} has {counted(counts[round.pk], 'fixture')} unplayed after the deadline."
        yield round.season, text, _page("matches_round_change", round.pk)
    for fixture in _named(late.exclude(round__in=crowded)):
        by = in_words(fixture.deadline or fixture.due_at, fixture.season)
        text = f"{fixture} ({fixture.round}) was to be played by {by}."
        yield fixture.season, text, _page("matches_fixture_change", fixture.pk)


# By their heading on the desk.
KINDS: dict[str, Callable[[QuerySet[Season]], Iterator[Asked]]] = {
    "For you to settle": _stuck,
    "Parked fixtures": _parked,
    "Overdue fixtures": _overdue,
}


def questions_for_organiser(season: Season | None = None) -> list[tuple[str, str]]:
    """Each in words, with the admin page that answers it. For one season, or all the unfinished."""
    seasons = Season.objects.filter(finished=False)
    if season:
        seasons = seasons.filter(pk=season.pk)
    asked = (each for kind in KINDS.values() for each in kind(seasons))
    return [(text if season else f"{about}: {text}", url) for about, text, url in asked]
