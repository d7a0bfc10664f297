from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from league.models import Feud, Team

FEUDS_A_PAGE = 50


@require_safe
def feuds(request: HttpRequest) -> HttpResponse:
    feuds = Feud.objects.visible_to(request.user).order_by(
        Exists(Feud.objects.open().filter(pk=OuterRef("pk"))).desc(), "-id"
    )
    if slug := request.GET.get("team"):
        feuds = feuds.of(get_object_or_404(Team.objects.visible_to(request.user), slug=slug))
    page = Paginator(feuds.with_history(), FEUDS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "site/feuds.html", {"page": page})


urlpatterns = [
    path("feuds/", feuds, name="feuds"),
]
