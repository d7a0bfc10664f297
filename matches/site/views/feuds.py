from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from league.models import Feud, Grievance
from matches.site.feud_map import MOST_LINES, enemies_of, hottest_first, map_of
from matches.site.views.narrowing import narrowing_of

FEUDS_A_PAGE = 50


@require_safe
def feuds(request: HttpRequest) -> HttpResponse:
    chosen, found = narrowing_of(request), Feud.objects.visible_to(request.user)
    if chosen.team:
        found = found.of(chosen.team)
    if chosen.season:
        killings = Grievance.objects.standing().filter(feud=OuterRef("pk"), cause__season=chosen.season)
        found = found.filter(Exists(killings))
    feuds = hottest_first(list(found.with_history()))
    context = {
        "chosen": chosen,
        "page": Paginator(feuds, FEUDS_A_PAGE).get_page(request.GET.get("page")),
        "open": sum(feud.is_open for feud in feuds),
        "map": map_of(feuds, chosen.team),
        "enemies": enemies_of(feuds) if len(feuds) > MOST_LINES and not chosen.team else None,
    }
    return render(request, "site/feuds.html", context)


urlpatterns = [
    path("feuds/", feuds, name="feuds"),
]
