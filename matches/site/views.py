from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.db import DatabaseError
from django.db.models import Exists, OuterRef, Prefetch
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.errors import LeagueError
from league.models import Deed, Drink, Feud, Injury, Knight, Season, Team
from matches.due import count_due
from matches.lineups import knights_of, options_for
from matches.models import Fixture, MatchRecord
from matches.points import round_reached
from matches.reports.telling import tell_report
from matches.site.schedule import schedule_of
from matches.standings import read_round, standings_of
from matches.table_words import describe_row, explain_table, figure_heading
from rules.engine.commentary import tell
from rules.engine.record import Record

FIXTURES_A_PAGE = 150
FEUDS_A_PAGE = 50
LINES_READ_AT_A_SITTING = 120
RESULTS_AT_HOME = 6
LONGEST_WAIT = timedelta(minutes=10)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    seasons = list(Season.objects.visible_to(request.user))
    played = Fixture.objects.visible_to(request.user).filter(results__standing=True).order_by("-results__id")
    latest = list(played.with_sides()[:RESULTS_AT_HOME])
    current = latest[0].season if latest else next(iter(seasons), None)
    context = {"season": current, "others": [each for each in seasons if each != current], "latest": latest}
    return render(request, "site/home.html", {**context, **(_table(current) if current else {})})


def _table(season: Season, round: str = "") -> dict[str, object]:
    """A round that the season lacks gives the present table, and says so."""
    try:
        table, refusal = standings_of(season, read_round(round) if round else None), ""
    except LeagueError as error:
        table, refusal = standings_of(season), str(error)
    as_of = table.data["round"]
    return {
        "rows": [describe_row(season, row) for row in table.data["standings"]],
        "figure_heading": figure_heading(season),
        "explanation": explain_table(season),
        "as_of": as_of,
        "as_of_refusal": refusal,
        "as_of_choices": range(1, max(round_reached(season), as_of or 0) + 1),
        # Only the present table redraws itself.
        "etag": None if as_of else table.etag,
    }


@require_safe
def season(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_object_or_404(Season.objects.visible_to(request.user), slug=slug)
    table = _table(season, request.GET.get("round", ""))
    context = {"season": season, **schedule_of(season, request.GET.get("page"), FIXTURES_A_PAGE)}
    return render(request, "site/season.html", {**context, **table})


@require_safe
def team(request: HttpRequest, slug: str) -> HttpResponse:
    team = get_object_or_404(
        Team.objects.visible_to(request.user).select_related("season", "coach"), slug=slug
    )
    injuries = Prefetch("injuries", Injury.objects.visible_to(request.user).in_order())
    context = {
        "team": team,
        "knights": team.knights.hired().with_round().prefetch_related(injuries),
        "feuds": Feud.objects.visible_to(request.user).of(team).with_history(),
        "fixtures": Fixture.objects.current()
        .filter(round__season=team.season, sides__team=team)
        .with_sides(),
    }
    return render(request, "site/team.html", context)


@require_safe
def fixture(request: HttpRequest, pk: int) -> HttpResponse:
    fixture = get_object_or_404(Fixture.objects.visible_to(request.user).with_sides(), pk=pk)
    stored = MatchRecord.objects.filter(result=fixture.result).first()
    lines = list(tell(fixture.round.rules.commentary, Record.from_json(stored.data))) if stored else []
    options = fixture.options
    if not fixture.result:
        teams = [team for team, _ in fixture.lines]
        options = options_for(
            fixture, teams, knights_of(teams), grudge=fixture.grudge, simulated=not fixture.on_table
        )
    context = {"fixture": fixture, "title": fixture.round.rules.title(options), "commentary": lines}
    context |= tell_report(fixture, [team for team, _ in fixture.lines])
    if len(lines) > LINES_READ_AT_A_SITTING:
        context["highlights"] = [line for line in lines if line.style in ("highlight", "verdict")]
    return render(request, "site/fixture.html", context)


@require_safe
def knight(request: HttpRequest, pk: int) -> HttpResponse:
    knight = get_object_or_404(Knight.objects.visible_to(request.user).select_related("team"), pk=pk)
    histories: dict[str, Any] = {
        "deeds": Deed.objects.visible_to(request.user).select_related("against"),
        "injuries": Injury.objects.visible_to(request.user).select_related("by"),
        "drinks": Drink.objects.visible_to(request.user),
    }
    context = {name: rows.filter(knight=knight).for_telling() for name, rows in histories.items()}
    return render(request, "site/knight.html", {"knight": knight, **context})


@require_safe
def feuds(request: HttpRequest) -> HttpResponse:
    feuds = Feud.objects.visible_to(request.user).order_by(
        Exists(Feud.objects.open().filter(pk=OuterRef("pk"))).desc(), "-id"
    )
    if slug := request.GET.get("team"):
        feuds = feuds.of(get_object_or_404(Team.objects.visible_to(request.user), slug=slug))
    page = Paginator(feuds.with_history(), FEUDS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "site/feuds.html", {"page": page})


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        overdue = count_due(by=timezone.now() - LONGEST_WAIT)
    except DatabaseError:
        return JsonResponse({"status": "down", "reason": "The database does not answer."}, status=503)
    if overdue:
        reason = f"{overdue} fixture(s) fell due over ten minutes ago. Are the worker and beat running?"
        return JsonResponse({"status": "stalled", "reason": reason}, status=503)
    return JsonResponse({"status": "ok"})
