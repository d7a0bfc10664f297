"""A battle on the table: the companion for its coaches, and its tally for everybody."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from league.models import KnightStatus
from league.rosters.playable import playable_roster
from league.words import speak_of
from matches.companion.tally import BattleTally
from matches.lineups.fielding import still_down
from matches.models import Battle
from matches.site.battles import etag_of, followed, for_phone


def _visible(request: HttpRequest, pk: int) -> Battle:
    battle = get_object_or_404(Battle.objects.visible_to(request.user).select_related("round__season"), pk=pk)
    speak_of(battle.round.season_id)
    return battle


@require_safe
def battle(request: HttpRequest, pk: int) -> HttpResponse:
    """In open play it stands in for the page of a fixture, which the report will make."""
    battle = _visible(request, pk)
    context = {**followed(battle), "keeps_tally": battle.is_kept_by(request.user)}
    return render(request, "site/battle/following.html", context)


@require_safe
@never_cache
def changes(request: HttpRequest, pk: int) -> HttpResponse:
    etag = etag_of(_visible(request, pk))
    response = HttpResponse(content_type="text/plain", headers={"ETag": etag})
    return get_conditional_response(request, etag, response=response) or response


@require_safe
@login_required
@ensure_csrf_cookie
@cache_control(private=True, no_cache=True)
def companion(request: HttpRequest, pk: int) -> HttpResponse:
    battle = _visible(request, pk)
    if not battle.is_kept_by(request.user):
        return redirect(battle)
    tally, sides = BattleTally(battle), []
    for side in tally.sides:
        side.team.season = battle.season
        knights = side.team.knights.filter(status=KnightStatus.ACTIVE).with_round()
        playable, down = playable_roster(side.team, knights, request.user), still_down(side.team)
        sides.append({"side": side, "playable": playable, "still_down": down})
    context = {"battle": battle, "sides": sides, "for_phone": for_phone(tally, request.user)}
    return render(request, "site/battle/companion.html", context)


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker serves only the addresses beneath its own, so it cannot be a static file."""
    return render(request, "site/battle/worker.js", content_type="text/javascript")


urlpatterns = [
    path("battles/<int:pk>/", battle, name="battle"),
    path("battles/<int:pk>/changes/", changes, name="battle-changes"),
    path("battles/<int:pk>/table/", companion, name="battle-companion"),
    path("battles/worker.js", worker, name="battle-worker"),
]
