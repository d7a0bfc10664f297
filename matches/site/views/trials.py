"""“How would I fare?”, for a coach with a battle to come."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from league.models import User
from league.words import speak_of
from matches.forecasts.trials import ask_for_trials, is_coming_battle, is_outdated, may_ask, prospects
from matches.models import Fixture, TrialBattles


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@cache_control(private=True, no_store=True)
def trials(request: HttpRequest, pk: int) -> HttpResponse:
    fixture = get_object_or_404(Fixture.objects.visible_to(request.user).with_sides(), pk=pk)
    if not may_ask(fixture, request.user):
        raise PermissionDenied
    if not is_coming_battle(fixture):
        return redirect("fixture", pk)
    if request.method == "POST":
        ask_for_trials(fixture=fixture, by=cast(User, request.user))
        return redirect(request.path)
    speak_of(fixture.round.season_id)
    asked = TrialBattles.objects.filter(fixture=fixture).first()
    waiting = bool(asked and asked.work_at)
    etag = '"waiting"' if waiting else '"done"'
    context = {
        "fixture": fixture,
        "prospects": prospects(asked) if asked else [],
        "battles": asked and asked.sample.get("games"),
        "outdated": asked and is_outdated(asked),
        "watch": waiting and {"url": request.path, "etag": etag},
    }
    response = render(request, "site/trials.html", context)
    response["ETag"] = etag
    return get_conditional_response(request, etag, response=response) or response


urlpatterns = [path("fixtures/<int:pk>/trials/", trials, name="fixture-trials")]
