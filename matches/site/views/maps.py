from contextlib import suppress

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.errors import LeagueError
from league.http_caching import revalidated
from league.models import Season, SeasonMap
from league.models.users import is_organiser
from league.words import speak_of
from matches.site.views.seasons import FRAMED, THEMES, watch_of
from matches.standings.cache import read_round
from matches.standings.map_view import MapView


def _map(request: HttpRequest, season: Season) -> MapView | None:
    speak_of(season.pk)
    round = None
    with suppress(LeagueError):
        round = read_round(request.GET.get("round", ""))
    return MapView(season, round) if season.has_map else None


@require_safe
def season_map(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_object_or_404(Season.objects.visible_to(request.user), slug=slug)
    context = {"season": season, "map": _map(request, season), "organiser": is_organiser(request.user)}
    return render(request, "site/map.html", context | {"watch": watch_of(season)})


@require_safe
@xframe_options_exempt
@csp_replace(FRAMED)  # type: ignore[arg-type]  # Its types allow no view with parameters.
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    season, theme = (
        Season.objects.visible_to(request.user).filter(slug=slug).first(),
        request.GET.get("theme"),
    )
    context = {"season": season, "theme": theme if theme in THEMES else ""}
    if season is None:
        return render(request, "site/embed.html", context, status=404)
    # A frame on another site is sent no cookies, so a private season's picture needs the token too.
    more = {"map": _map(request, season), "token": request.GET.get("token", "")}
    return revalidated(request, render(request, "site/map_embed.html", context | more))


@require_safe
def city(request: HttpRequest, slug: str) -> HttpResponse:
    drawn = SeasonMap.objects.filter(season__in=Season.objects.visible_to(request.user)).exclude(digest="")
    ground = get_object_or_404(drawn, season__slug=slug)
    empty = HttpResponse(content_type="image/svg+xml", headers={"ETag": f'"{ground.digest}"'})
    response = revalidated(request, empty)
    if response.status_code == 200:
        response.content = ground.drawing
    return response


urlpatterns = [
    path("seasons/<slug:slug>/map/", season_map, name="season-map"),
    path("seasons/<slug:slug>/map/embed/", embed, name="season-map-embed"),
    path("seasons/<slug:slug>/map/city.svg", city, name="season-city"),
]
