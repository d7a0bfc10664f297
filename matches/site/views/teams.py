from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from league.models import Deed, Drink, Feud, Injury, Knight, Team
from matches.models import Fixture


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
def knight(request: HttpRequest, pk: int) -> HttpResponse:
    knight = get_object_or_404(Knight.objects.visible_to(request.user).select_related("team"), pk=pk)
    histories: dict[str, Any] = {
        "deeds": Deed.objects.visible_to(request.user).select_related("against"),
        "injuries": Injury.objects.visible_to(request.user).select_related("by"),
        "drinks": Drink.objects.visible_to(request.user),
    }
    context = {name: rows.filter(knight=knight).for_telling() for name, rows in histories.items()}
    return render(request, "site/knight.html", {"knight": knight, **context})


urlpatterns = [
    path("teams/<slug:slug>/", team, name="team"),
    path("knights/<int:pk>/", knight, name="knight"),
]
