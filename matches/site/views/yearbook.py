from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from matches.site.views.seasons import standings_context, visible_season
from matches.site.yearbook import yearbook_of


@require_safe
def yearbook(request: HttpRequest, slug: str) -> HttpResponse:
    season = visible_season(request, slug)
    if not season.finished:
        return redirect("season-chronicle", slug)
    context = {"season": season, "book": yearbook_of(season, request.user), "printed": True}
    return render(
        request, "site/yearbook.html", {**context, **standings_context(season), "as_of_choices": ()}
    )


urlpatterns = [
    path("seasons/<slug:slug>/yearbook/", yearbook, name="season-yearbook"),
]
