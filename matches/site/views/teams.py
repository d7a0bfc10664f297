from typing import Any

from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from league.models import Advance, Captivity, Deed, Drink, Feud, Injury, Knight, Release, Season, Team
from league.models.knights import ON_ROSTER
from matches.models import Fixture, FixtureStatus
from matches.site.careers import career_of, ratings_of, sobriety_of
from matches.site.deeds import feats_of
from matches.site.feud_map import hottest_first
from matches.site.honours import Career, outcomes_of
from matches.site.trends import trend_of

LATEST_DEEDS = 6


def _is_to_come(fixture: Fixture) -> bool:
    """So is a walkover until its day, though it is written as soon as a team leaves."""
    ahead = fixture.due_at > timezone.now() and not fixture.season.finished
    return fixture.status == FixtureStatus.UNPLAYED or (ahead and fixture.status != FixtureStatus.PLAYED)


@require_safe
def team(request: HttpRequest, slug: str) -> HttpResponse:
    user = request.user
    team = get_object_or_404(Team.objects.visible_to(user).select_related("season", "coach"), slug=slug)
    seasons = list(Season.objects.visible_to(user).filter(entries__team=team))
    injuries = Prefetch(
        "injuries", Injury.objects.visible_to(user).exclude(result="full_recovery").in_order()
    )
    knights = list(team.knights.hired().with_round().prefetch_related(injuries))
    fixtures = list(
        Fixture.objects.current().filter(round__season=team.season, sides__team=team).with_sides()
    )
    coming = [each for each in fixtures if _is_to_come(each)]
    past = [each for each in fixtures if each not in coming]
    deeds = Deed.objects.visible_to(user).filter(knight__team=team)
    held = Captivity.objects.held().visible_to(user).filter(captor=team)
    placings = [each for outcome in outcomes_of(seasons) for each in outcome.placings if each.team == team]
    context = {
        "team": team,
        "own": user.is_authenticated and team.coach_id == user.pk,
        "knights": [knight for knight in knights if knight.status in ON_ROSTER],
        "gone": [knight for knight in knights if knight.status not in ON_ROSTER],
        "captives": held.select_related("knight__team").in_order(),
        "career": Career(team, placings),
        "trend": trend_of(ratings_of(team, seasons)),
        "feats": feats_of(user, Q(knight__team=team)),
        "deeds": deeds.with_fixtures().select_related("knight", "against").reverse()[:LATEST_DEEDS],
        "feuds": hottest_first(list(Feud.objects.visible_to(user).of(team).with_history())),
        "coming": coming,
        "results": sorted(past, key=lambda each: each.played_at or each.due_at)[::-1],
    }
    return render(request, "site/team.html", context)


@require_safe
def knight(request: HttpRequest, pk: int) -> HttpResponse:
    user = request.user
    knight = get_object_or_404(Knight.objects.visible_to(user).with_round().select_related("team"), pk=pk)
    ends = Release.objects.standing().filter(cause__season__in=Season.objects.visible_to(user))
    histories: dict[str, Any] = {
        "deeds": Deed.objects.select_related("against"),
        "injuries": Injury.objects.select_related("by__team"),
        "drinks": Drink.objects,
        "advances": Advance.objects,
        "captivities": Captivity.objects.select_related("captor").prefetch_related(
            Prefetch("releases", ends)
        ),
    }
    told = {
        name: list(rows.visible_to(user).filter(knight=knight).with_fixtures())
        for name, rows in histories.items()
    }
    end = next((injury for injury in told["injuries"] if injury.fate), None)
    context = {
        "knight": knight,
        "end": end,
        "career": career_of(knight, told["deeds"], user),
        "feats": feats_of(user, Q(knight=knight)),
        "trend": trend_of(sobriety_of(told["drinks"], end), including=[0]),
    }
    return render(request, "site/knight.html", told | context)


urlpatterns = [
    path("teams/<slug:slug>/", team, name="team"),
    path("knights/<int:pk>/", knight, name="knight"),
]
