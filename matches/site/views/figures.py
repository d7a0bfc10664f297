from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from league.models import Season
from matches.forecasts.serving import season_odds
from matches.standings.leaderboards import leaders_of

FIXTURES_A_PAGE = 60


@require_safe
def leaders(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_object_or_404(Season.objects.visible_to(request.user), slug=slug)
    boards = [board for board in leaders_of(season) if board.places]
    return render(request, "site/leaders.html", {"season": season, "boards": boards})


@require_safe
def odds(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_object_or_404(Season.objects.visible_to(request.user), slug=slug)
    latest = season_odds(season)
    page = Paginator(latest.fixtures if latest else [], FIXTURES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "site/odds.html", {"season": season, "odds": latest, "page": page})


urlpatterns = [
    path("seasons/<slug:slug>/leaders/", leaders, name="leaders"),
    path("seasons/<slug:slug>/odds/", odds, name="odds"),
]
