"""The pages that look back over all seasons."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from league.models import Season, Team
from matches.site.deeds import feats_of
from matches.site.graves import deaths_seen_by, graves_of
from matches.site.honours import careers_of, outcomes_of
from matches.site.views.narrowing import narrowing_of

GRAVES_A_PAGE, TEAMS_A_PAGE = 48, 50


@require_safe
def graveyard(request: HttpRequest) -> HttpResponse:
    chosen, deaths = narrowing_of(request), deaths_seen_by(request.user)
    if chosen.team:
        deaths = deaths.filter(knight__team=chosen.team)
    if chosen.season:
        deaths = deaths.filter(cause__season=chosen.season)
    page = Paginator(deaths, GRAVES_A_PAGE).get_page(request.GET.get("page"))
    context = {"chosen": chosen, "page": page, "graves": graves_of(list(page), request.user)}
    return render(request, "site/graveyard.html", context)


@require_safe
def honours(request: HttpRequest) -> HttpResponse:
    outcomes = outcomes_of(list(Season.objects.visible_to(request.user)), Team.objects.approved())
    careers = [career for career in careers_of(outcomes) if career.games["played"] or career.titles]
    context = {
        "decided": [each for each in outcomes if each.champions],
        "undecided": [each for each in outcomes if each.leaders and not each.champions],
        "page": Paginator(careers, TEAMS_A_PAGE).get_page(request.GET.get("page")),
        "feats": feats_of(request.user),
    }
    return render(request, "site/honours.html", context)


urlpatterns = [
    path("graveyard/", graveyard, name="graveyard"),
    path("honours/", honours, name="honours"),
]
