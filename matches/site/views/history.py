"""The pages that look back over all seasons: feuds, the graveyard and the honours."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from league.models import Feud, Grievance, Season, Team
from matches.models.tourneys import Tourney
from matches.site.deeds import feats_of
from matches.site.feud_map import FEUDS_A_PAGE, MOST_LINES, enemies_of, map_of
from matches.site.feuds import hottest_first, last_killings, with_latest_rows
from matches.site.graves import deaths_seen_by, graves_of
from matches.site.honours import careers_of, outcomes_of

GRAVES_A_PAGE, TEAMS_A_PAGE = 48, 50


@dataclass(frozen=True)
class Filters:
    """A list's `?season=` and `?team=`. `seasons` and `teams` are all that the viewer may see."""

    seasons: list[Season]
    teams: list[Team]
    season: Season | None
    team: Team | None


def _filters(request: HttpRequest) -> Filters:
    seasons = {season.slug: season for season in Season.objects.visible_to(request.user)}
    teams = {team.slug: team for team in Team.objects.visible_to(request.user).only("name", "slug", "arms")}
    season, team = request.GET.get("season", ""), request.GET.get("team", "")
    if (season and season not in seasons) or (team and team not in teams):
        raise Http404
    return Filters(list(seasons.values()), list(teams.values()), seasons.get(season), teams.get(team))


@require_safe
def feuds(request: HttpRequest) -> HttpResponse:
    chosen, found = _filters(request), Feud.objects.all()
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


@require_safe
def graveyard(request: HttpRequest) -> HttpResponse:
    chosen, deaths = _filters(request), deaths_seen_by(request.user)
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
    tourneys = Tourney.objects.visible_to(request.user).with_champions().select_related("season")
    context = {
        "tourneys": [each for each in tourneys if each.won],
        "decided": [each for each in outcomes if each.champions],
        "undecided": [each for each in outcomes if each.leaders and not each.champions],
        "page": Paginator(careers, TEAMS_A_PAGE).get_page(request.GET.get("page")),
        "feats": feats_of(request.user),
    }
    return render(request, "site/honours.html", context)


urlpatterns = [
    path("feuds/", feuds, name="feuds"),
    path("feuds/<int:pk>/", feud, name="feud"),
    path("graveyard/", graveyard, name="graveyard"),
    path("honours/", honours, name="honours"),
]
