"""What is shown outside the site: the calendars, and the table for a club's own pages."""

from csp.constants import NONE
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.http_caching import revalidated
from league.models import Season, Team
from matches.models import Fixture, Round
from matches.site.calendars import occasions
from matches.site.ics import calendar_response
from matches.standings.cache import standings_of
from matches.standings.wording import describe_row, figure_heading

THEMES = ("light", "dark")
FRAMED = {"script-src": None, "connect-src": None, "form-action": [NONE], "frame-ancestors": None}


@require_safe
def season_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_object_or_404(Season.objects.visible_to(request.user), slug=slug)
    held = occasions(Fixture.objects.current().filter(round__season=season), season.rounds.periods())
    return calendar_response(request, name=season.name, slug=slug, held=held)


@require_safe
def team_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    team = get_object_or_404(Team.objects.visible_to(request.user), slug=slug)
    fixtures = Fixture.objects.visible_to(request.user).filter(sides__team=team)
    entries = team.entries.filter(
        left=False, struck=False, season__in=Season.objects.visible_to(request.user)
    )
    periods = Round.objects.periods().filter(season__in=entries.values("season"))
    return calendar_response(request, name=team.name, slug=slug, held=occasions(fixtures, periods))


@require_safe
@xframe_options_exempt
@csp_replace(FRAMED)  # type: ignore[arg-type]  # Its types allow no view with parameters.
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    """The one page that another site may frame. It has no form, so a click on it can do nothing."""
    season = Season.objects.visible_to(request.user).filter(slug=slug).first()
    theme = request.GET.get("theme")
    context = {"season": season, "theme": theme if theme in THEMES else ""}
    if season is None:
        return render(request, "site/embed.html", context, status=404)
    table = standings_of(season).data["standings"]
    teams = {team.slug: team for team in Team.objects.filter(entries__season=season)}
    rows = [{**describe_row(season, row), "bearer": teams.get(row["team"]["slug"])} for row in table]
    page = render(request, "site/embed.html", {**context, "rows": rows, "figure": figure_heading(season)})
    return revalidated(request, page)


urlpatterns = [
    path("seasons/<slug:slug>/calendar.ics", season_calendar, name="season-calendar"),
    path("teams/<slug:slug>/calendar.ics", team_calendar, name="team-calendar"),
    path("seasons/<slug:slug>/embed/", embed, name="season-embed"),
]
