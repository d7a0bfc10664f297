from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from league.errors import LeagueError
from league.models import Season
from matches.models import Fixture
from matches.points import round_reached
from matches.site.schedule import schedule_of
from matches.standings import read_round, standings_of
from matches.table_words import describe_row, explain_table, figure_heading

FIXTURES_A_PAGE = 150
RESULTS_AT_HOME = 6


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


urlpatterns = [
    path("", home, name="home"),
    path("seasons/<slug:slug>/", season, name="season"),
]
