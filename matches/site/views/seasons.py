import hashlib
from collections.abc import Iterable
from contextlib import suppress

from csp.constants import NONE
from csp.decorators import csp_replace
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Coalesce, Least
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.errors import LeagueError
from league.http_caching import revalidated
from league.models import Announcement, Season
from league.rosters.catalogue.house_rules import house_rules_in_words
from league.words import played, speak_of
from matches.forecasts.serving import season_odds
from matches.models import Battle, Fixture, FixtureStatus
from matches.models.battles import GRACE
from matches.models.tourneys import Tourney
from matches.site.calendars import calendar_events
from matches.site.chronicle.chapters import chapters_of
from matches.site.chronicle.reading import rounds_to_tell
from matches.site.ics import calendar_response
from matches.site.places import places_of
from matches.site.places_chart import chart_of
from matches.site.schedule import schedule_of
from matches.standings.cache import Standings, read_round, standings_of
from matches.standings.leaderboards import KILLS, leaders_of
from matches.standings.points import round_reached
from matches.standings.tourneys import Placings, only_tourneys, placings_of
from matches.standings.wording import describe_row, explain_standings, figure_heading
from rules.engine.plain import JsonObject

FIXTURES_A_PAGE = 150
MOST_CHAPTERS_A_PAGE = 5
FIXTURES_AT_HOME = 6
ODDS_A_PAGE = 60
ANNOUNCEMENTS_AT_TOP, ANNOUNCEMENTS_A_PAGE = 2, 20
THEMES = ("light", "dark")
FRAMED = {"script-src": None, "connect-src": None, "form-action": [NONE], "frame-ancestors": None}


def visible_season(request: HttpRequest, slug: str) -> Season:
    season = get_object_or_404(Season.objects.visible_to(request.user), slug=slug)
    speak_of(season.pk)
    return season


def _etag(seasons: Iterable[Season]) -> str:
    versions = " ".join(season.version for season in seasons)
    return f'"{hashlib.sha256(versions.encode()).hexdigest()[:32]}"'


def watch_of(season: Season) -> dict[str, str]:
    """What `live.js` asks, to learn whether the page is out of date."""
    return {"url": reverse("season-changes", args=[season.slug]), "etag": _etag([season])}


@require_safe
@never_cache
def changes(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """No content, and an ETag that changes with the season, or else with any season."""
    etag = _etag([visible_season(request, slug)] if slug else Season.objects.visible_to(request.user))
    response = HttpResponse(content_type="text/plain", headers={"ETag": etag})
    return get_conditional_response(request, etag, response=response) or response


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    seasons = list(Season.objects.visible_to(request.user))
    fixtures = Fixture.objects.visible_to(request.user).with_sides()
    # A walkover is written as soon as a team leaves, but is no news until its day.
    happened = Q(status=FixtureStatus.PLAYED) | Q(due_at__lte=timezone.now())
    # An imported result may have been given a day that is still to come.
    when = Coalesce("played_at", Least("due_at", "results__cause__at"))
    decided = fixtures.filter(happened, results__standing=True).annotate(when=when)
    latest = list(decided.order_by("-when", "-results__id")[:FIXTURES_AT_HOME])
    current = latest[0].season if latest else next(iter(seasons), None)
    context: dict[str, object] = {"watch": {"url": reverse("changes"), "etag": _etag(seasons)}}
    if current:
        coming = fixtures.filter(status=FixtureStatus.UNPLAYED, reported=False)
        news = Announcement.objects.filter(season__in=[s for s in seasons if s == current or not s.finished])
        context |= {
            "season": current,
            "seasons": seasons,
            "latest": latest,
            "coming": coming.order_by("due_at", "slot")[:FIXTURES_AT_HOME],
            "announcements": news.select_related("season")[:ANNOUNCEMENTS_AT_TOP],
            "chapters": chapters_of(current, rounds_to_tell(current)[:1], request.user),
            **standings_context(current),
        }
    return render(request, "site/home.html", context)


def _rows(season: Season, standings: Standings) -> list[JsonObject]:
    teams = {entry.team.slug: entry.team for entry in season.entries.select_related("team")}
    rows = standings.data["standings"]
    return [describe_row(season, row) | {"bearer": teams.get(row["team"]["slug"])} for row in rows]


def _placings(season: Season) -> Placings | None:
    """Those that stand for the table of a season that has none."""
    latest = season.tourneys.held().with_games().first() if only_tourneys(season) else None
    return placings_of(latest) if latest else None


def standings_context(season: Season, round: str = "") -> dict[str, object]:
    """A round that the season lacks gives the present table, and says so."""
    try:
        standings, refusal = standings_of(season, read_round(round) if round else None), ""
    except LeagueError as error:
        standings, refusal = standings_of(season), str(error)
    as_of = standings.data["round"]
    return {
        "placings": _placings(season),
        "rows": _rows(season, standings),
        "figure_heading": figure_heading(season),
        "explanation": explain_standings(season),
        "as_of": as_of,
        "as_of_refusal": refusal,
        "as_of_choices": range(1, max(round_reached(season), as_of or 0) + 1),
    }


def _round_asked(request: HttpRequest, name: str) -> int | None:
    with suppress(LeagueError):
        return read_round(request.GET.get(name, ""))
    return None


@require_safe
def season(request: HttpRequest, slug: str) -> HttpResponse:
    season = visible_season(request, slug)
    standings = standings_context(season, request.GET.get("round", ""))
    context = {
        "season": season,
        "announcements": season.announcements.all()[:ANNOUNCEMENTS_AT_TOP],
        "chart": chart_of(places_of(season), request.GET.get("follow", "")),
        "battles": Battle.objects.under_way().filter(
            round__season=season, tapped_at__gt=timezone.now() - GRACE
        ),
        # Only the present table redraws itself.
        "watch": None if standings["as_of"] else watch_of(season),
        **schedule_of(season, request.GET.get("page"), FIXTURES_A_PAGE, _round_asked(request, "fixtures")),
    }
    return render(request, "site/season.html", {**context, **standings})


@require_safe
def tourney(request: HttpRequest, pk: int) -> HttpResponse:
    tourney = get_object_or_404(Tourney.objects.visible_to(request.user).with_games(), pk=pk)
    speak_of(tourney.season_id)
    placings = placings_of(tourney)
    own = [each.team for each in placings.totals if request.user.pk and each.team.coach_id == request.user.pk]
    context = {"tourney": tourney, "placings": placings, "own": own, "watch": watch_of(tourney.season)}
    return render(request, "site/tourney.html", context)


@require_safe
def chronicle(request: HttpRequest, slug: str) -> HttpResponse:
    season = visible_season(request, slug)
    numbers, wanted = rounds_to_tell(season), _round_asked(request, "round")
    each_page = min(MOST_CHAPTERS_A_PAGE, max(1, 2 * FIXTURES_A_PAGE // max(1, season.entries.count())))
    usual = numbers.index(wanted) // each_page + 1 if wanted in numbers else 1
    page = Paginator(numbers, each_page).get_page(request.GET.get("page") or usual)
    chapters = chapters_of(season, list(page), request.user)
    context = {"season": season, "page": page, "chapters": chapters, "watch": watch_of(season)}
    return render(request, "site/chronicle.html", context)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    season = visible_season(request, slug)
    context = {
        "season": season,
        "explanation": explain_standings(season),
        "only_tourneys": only_tourneys(season),
        "programme": season.programme.all(),
        "applied_rules": house_rules_in_words(season),
    }
    return render(request, "site/rules.html", context)


@require_safe
def announcements(request: HttpRequest, slug: str) -> HttpResponse:
    season = visible_season(request, slug)
    page = Paginator(season.announcements.all(), ANNOUNCEMENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "site/announcements.html", {"season": season, "page": page})


@require_safe
def leaders(request: HttpRequest, slug: str) -> HttpResponse:
    season = visible_season(request, slug)
    boards = [board for board in leaders_of(season) if board.places]
    if played().mordheim:
        # A settlement match at another game would bring that game's boards with it.
        own = {KILLS.key, *(board.key for game in played().games for board in game.leaderboards)}
        boards = [board for board in boards if board.key in own]
    return render(request, "site/leaders.html", {"season": season, "boards": boards})


@require_safe
def odds(request: HttpRequest, slug: str) -> HttpResponse:
    season = visible_season(request, slug)
    latest = season_odds(season)
    page = Paginator(latest.fixtures if latest else [], ODDS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "site/odds.html", {"season": season, "odds": latest, "page": page})


@require_safe
def season_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    season = visible_season(request, slug)
    held = calendar_events(Fixture.objects.current().filter(round__season=season), season.rounds.periods())
    return calendar_response(request, name=season.name, slug=slug, held=held)


@require_safe
@xframe_options_exempt
@csp_replace(FRAMED)  # type: ignore[arg-type]  # Its types allow no view with parameters.
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    """Another site may frame it, as it may the map's. It has no form, so a click on it can do nothing."""
    season = Season.objects.visible_to(request.user).filter(slug=slug).first()
    theme = request.GET.get("theme")
    context = {"season": season, "theme": theme if theme in THEMES else ""}
    if season is None:
        return render(request, "site/embed.html", context, status=404)
    speak_of(season.pk)
    table = {"rows": _rows(season, standings_of(season)), "figure": figure_heading(season)}
    page = render(request, "site/embed.html", {**context, **table, "placings": _placings(season)})
    return revalidated(request, page)


urlpatterns = [
    path("", home, name="home"),
    path("changes/", changes, name="changes"),
    path("seasons/<slug:slug>/", season, name="season"),
    path("seasons/<slug:slug>/changes/", changes, name="season-changes"),
    path("seasons/<slug:slug>/chronicle/", chronicle, name="season-chronicle"),
    path("seasons/<slug:slug>/rules/", rules, name="season-rules"),
    path("seasons/<slug:slug>/announcements/", announcements, name="season-announcements"),
    path("seasons/<slug:slug>/leaders/", leaders, name="leaders"),
    path("seasons/<slug:slug>/odds/", odds, name="odds"),
    path("seasons/<slug:slug>/calendar.ics", season_calendar, name="season-calendar"),
    path("seasons/<slug:slug>/embed/", embed, name="season-embed"),
    path("tourneys/<int:pk>/", tourney, name="tourney"),
]
