from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from league.models import Feud, Grievance
from matches.site.feud_map import FEUDS_A_PAGE, MOST_LINES, enemies_of, map_of
from matches.site.feuds import hottest_first, last_killings, with_latest_rows
from matches.site.views.narrowing import narrowing_of


@require_safe
def feuds(request: HttpRequest) -> HttpResponse:
    chosen, found = narrowing_of(request), Feud.objects.all()
    if chosen.team:
        found = found.of(chosen.team)
    if chosen.season:
        killings = Grievance.objects.standing().filter(feud=OuterRef("pk"), cause__season=chosen.season)
        found = found.filter(Exists(killings))
    feuds = hottest_first(found, chosen.seasons)
    page = Paginator(feuds, FEUDS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "chosen": chosen,
        "page": page,
        "cards": with_latest_rows(list(page), chosen.seasons),
        "open": sum(feud.is_open for feud in feuds),
        "map": map_of(feuds, chosen.team, last_killings(feuds[:MOST_LINES], chosen.seasons)),
        "enemies": enemies_of(feuds) if len(feuds) > MOST_LINES and not chosen.team else None,
    }
    return render(request, "site/feuds.html", context)


@require_safe
def feud(request: HttpRequest, pk: int) -> HttpResponse:
    feud = get_object_or_404(Feud.objects.visible_to(request.user), pk=pk)
    return render(request, "site/feud.html", {"feud": feud})


urlpatterns = [
    path("feuds/", feuds, name="feuds"),
    path("feuds/<int:pk>/", feud, name="feud"),
]
