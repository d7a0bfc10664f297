"""The catalogue: the built-in one, or with a `slug` that season's, under its house rules."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from league.models import Season
from league.words import speak_of
from matches.site import catalogue as shown
from rules.campaign.advances import MAXIMA
from rules.campaign.limits import Limits
from rules.catalogue.entries import GRADES
from rules.catalogue.lists import Catalogue, WarbandList
from rules.catalogue.scenarios import Scenarios
from rules.profiles import CHARACTERISTICS

TITLES = {
    "trading-post": "Trading post",
    "skills": "Skills",
    "spells": "Spells",
    "mutations": "Mutations",
    "maxima": "Racial maxima",
    "hired-swords": "Hired swords",
    "named-characters": "Named characters",
    "scenarios": "Scenarios",
    "places": "Places",
    "finds": "Finds",
}
SHELVES = {
    "trading-post": shown.trading_post,
    "skills": shown.skills,
    "spells": shown.spells,
    "mutations": shown.mutations,
    "places": shown.places,
    "finds": shown.finds,
}


class Source(NamedTuple):
    """`root` is the address of its first page."""

    catalogue: Catalogue
    limits: Limits
    root: str
    season: Season | None = None


def _source(request: HttpRequest, slug: str) -> Source:
    if not slug:
        return Source(Catalogue(), Limits(), reverse("catalogue"))
    season = get_object_or_404(Season.objects.visible_to(request.user), slug=slug)
    speak_of(season.pk)
    return Source(season.catalogue, season.limits, reverse("catalogue", args=[slug]), season)


def _render(request: HttpRequest, source: Source, template: str, **context: Any) -> HttpResponse:
    context |= {"season": source.season, "root": source.root, "titles": TITLES}
    return render(request, f"site/catalogue/{template}.html", context)


@require_safe
def warbands(request: HttpRequest, slug: str = "") -> HttpResponse:
    source = _source(request, slug)
    rows = [
        {"grade": GRADES[each.grade], "warband": each, "limits": WarbandList(each).limits(source.limits)}
        for each in source.catalogue.allowed()
    ]
    return _render(request, source, "warbands", title="Warbands", rows=rows)


@require_safe
def warband(request: HttpRequest, warband: str, slug: str = "") -> HttpResponse:
    """A list that the season has stopped allowing keeps its page, for the warbands that use it."""
    source = _source(request, slug)
    army = source.catalogue.find(warband)
    if army is None:
        raise Http404
    return _render(
        request,
        source,
        "warband",
        title=army.warband.name,
        army=army,
        grade=GRADES[army.warband.grade],
        allowed=army.house_rules.allows(army.warband),
        limits=army.limits(source.limits),
        types=shown.warrior_types(army),
        lists=shown.equipment_lists(army),
        shelves=list(shown.own_shelves(army)),
        hirelings=sorted(army.hired_swords(), key=lambda each: (each.named_character, each.name)),
    )


@require_safe
def table(request: HttpRequest, table: str, slug: str = "") -> HttpResponse:
    if table not in TITLES:
        raise Http404
    source = _source(request, slug)
    page = {"table": table, "title": TITLES[table]}
    if table in SHELVES:
        shelves = [shelf for shelf in SHELVES[table](source.catalogue) if shelf.lines]
        return _render(request, source, "shelves", shelves=shelves, **page)
    if table == "scenarios":
        scenarios = source.season.scenarios if source.season else Scenarios()
        rolls = [(total, name, scenarios.table(3)[total]) for total, name in scenarios.table(2).items()]
        return _render(request, source, "scenarios", scenarios=scenarios.all, rolls=rolls, **page)
    if table == "maxima":
        return _render(
            request, source, "maxima", maxima=sorted(MAXIMA.items()), values=CHARACTERISTICS, **page
        )
    types = shown.hirelings(source.catalogue, named_characters=table == "named-characters")
    return _render(request, source, "hirelings", types=types, **page)


urlpatterns = [
    route
    for root in ("catalogue/", "seasons/<slug:slug>/catalogue/")
    for route in (
        path(root, warbands, name="catalogue"),
        path(f"{root}warbands/<slug:warband>/", warband, name="catalogue-warband"),
        path(f"{root}<slug:table>/", table, name="catalogue-table"),
    )
]
