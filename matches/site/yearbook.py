"""All that an ended season's yearbook holds, but for its table."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Min, Q
from django.db.models.functions import Coalesce

from league.models import Feud, Grievance, Knight, Peace, Season, Team, Viewer
from matches.models import Fixture, FixtureStatus
from matches.site.chronicle.chapters import Chapter, chapters_of
from matches.site.chronicle.reading import rounds_to_tell
from matches.site.graves import Grave, deaths_seen_by, graves_of
from matches.site.honours import Outcome, outcomes_of
from matches.standings.leaderboards import Board, leaders_of

HONOURED = 3


@dataclass(frozen=True)
class Yearbook:
    """`portraits` has each team that has a tale, or knights with tales, together with those knights."""

    outcome: Outcome
    first_game: datetime | None
    last_game: datetime | None
    boards: list[Board]
    portraits: list[tuple[Team, list[Knight]]]
    graves: list[Grave]
    feuds: list[Feud]
    chapters: list[Chapter]


def yearbook_of(season: Season, viewer: Viewer) -> Yearbook:
    (outcome,) = outcomes_of([season], Team.objects.filter(entries__season=season))
    played = Fixture.objects.filter(round__season=season, status=FixtureStatus.PLAYED)
    day = Coalesce("played_at", "due_at")
    return Yearbook(
        outcome=outcome,
        **played.aggregate(first_game=Min(day), last_game=Max(day)),
        boards=[board for board in leaders_of(season, HONOURED) if board.places],
        portraits=_portraits(season, viewer),
        graves=graves_of(list(deaths_seen_by(viewer).filter(cause__season=season).reverse()), viewer),
        feuds=_feuds(season, viewer),
        chapters=chapters_of(season, sorted(rounds_to_tell(season)), viewer),
    )


def _portraits(season: Season, viewer: Viewer) -> list[tuple[Team, list[Knight]]]:
    """Without the knights who were hired in a later season, or died in an earlier one."""
    teams = Team.objects.visible_to(viewer).filter(entries__season=season).select_related("tale__face")
    dead = deaths_seen_by(viewer).filter(cause__season__lt=season.pk).values("knight")
    told = Knight.objects.hired().filter(team__in=teams, tale__isnull=False).exclude(pk__in=dead)
    knights = list(told.exclude(hired_by__season__gt=season.pk).select_related("tale__face"))
    rosters = [(team, [each for each in knights if each.team_id == team.pk]) for team in teams]
    return [(team, roster) for team, roster in rosters if roster or hasattr(team, "tale")]


def _feuds(season: Season, viewer: Viewer) -> list[Feud]:
    """Each as it stood when the season ended, with only that season's story. The bloodiest come first."""
    stirred = Q(pk__in=Grievance.objects.standing().filter(cause__season=season).values("feud"))
    stirred |= Q(pk__in=Peace.objects.standing().filter(cause__season=season).values("feud"))
    feuds = list(Feud.objects.filter(stirred).visible_to(viewer))
    peaces = Peace.objects.standing().filter(feud__in=feuds, cause__season__lte=season.pk)
    settled = set(peaces.values_list("settles", flat=True))
    for feud in feuds:
        killings = [each for each in feud.grievances.all() if each.cause.season_id <= season.pk]
        feud.is_open = any(each.pk not in settled for each in killings)
        feud.dead = sum(each.cause.season_id == season.pk for each in killings)
        feud.story = [row for row in feud.story if row.cause.season_id == season.pk]
    return sorted(feuds, key=lambda feud: (-feud.dead, feud.pk))
