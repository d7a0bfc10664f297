from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, Q
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from league.heraldry.coats import read_code
from league.heraldry.drawing import draw
from league.models import Advance, Captivity, Deed, Drink, Feud, Injury, Knight, Release, Season, Team
from league.models.knights import ON_ROSTER
from league.rosters.playable import playable_card, playable_roster, sheet_context
from league.words import speak_of
from matches.models import Fixture, FixtureStatus, Round
from matches.site.calendars import calendar_events
from matches.site.careers import career_of, games_of, ratings_after, sobriety_of
from matches.site.deeds import feats_of
from matches.site.feuds import hottest_first, with_latest_rows
from matches.site.honours import Career, outcomes_of
from matches.site.ics import calendar_response
from matches.site.trends import trend_of

LATEST_DEEDS, HOTTEST_FEUDS = 6, 4
RESULTS_A_PAGE, RATINGS_A_PAGE, GONE_A_PAGE = 10, 20, 12
A_YEAR = 365 * 24 * 60 * 60


def _page(request: HttpRequest, name: str, rows: Any, size: int, orphans: int = 0) -> "Page[Any]":
    """A team's page has several lists, and `?list=` says which of them `?page=` turns."""
    number = request.GET.get("page") if request.GET.get("list") == name else 1
    return Paginator(rows, size, orphans).get_page(number)


def _fixtures(request: HttpRequest, team: Team) -> dict[str, object]:
    fixtures = Fixture.objects.current().filter(round__season=team.season, sides__team=team)
    to_come = Q(status=FixtureStatus.UNPLAYED)
    if not team.season.finished:
        # So is a walkover until its day, though it is written as soon as a team leaves.
        to_come |= Q(due_at__gt=timezone.now()) & ~Q(status=FixtureStatus.PLAYED)
    past = fixtures.exclude(to_come).order_by(Coalesce("played_at", "due_at").desc(), "-round__number", "-pk")
    page = _page(request, "results", past.values_list("pk", flat=True), RESULTS_A_PAGE)
    coming, results = list(fixtures.filter(to_come).values_list("pk", flat=True)), list(page)
    shown = Fixture.objects.with_sides().in_bulk([*coming, *results])
    page.object_list = [shown[pk] for pk in results if pk in shown]
    return {"coming": [shown[pk] for pk in coming if pk in shown], "results": page}


def _latest_deeds(team: Team, seasons: list[Season]) -> list[Deed]:
    """They are picked first, so that only these few are joined to their fixtures."""
    deeds = Deed.objects.standing().filter(knight__in=team.knights.hired(), cause__season__in=seasons)
    latest = list(deeds.in_order().reverse().values_list("pk", flat=True)[:LATEST_DEEDS])
    return list(
        Deed.objects.filter(pk__in=latest).with_fixtures().select_related("knight", "against").reverse()
    )


@require_safe
def team(request: HttpRequest, slug: str) -> HttpResponse:
    user = request.user
    team = get_object_or_404(Team.objects.visible_to(user).select_related("season", "coach"), slug=slug)
    speak_of(team.season_id)
    seasons = list(Season.objects.visible_to(user))
    entered = set(team.entries.values_list("season", flat=True))
    gone = team.knights.hired().exclude(status__in=ON_ROSTER).order_by("-number", "-pk")
    # A chart needs two points, so one that is left over joins the page before.
    games = _page(request, "ratings", games_of(team, seasons), RATINGS_A_PAGE, orphans=1)
    feuds = hottest_first(Feud.objects.of(team), seasons)
    held = Captivity.objects.held().visible_to(user).filter(captor=team)
    outcomes = outcomes_of([season for season in seasons if season.pk in entered], [team])
    placings = [each for outcome in outcomes for each in outcome.placings]
    context = {
        "team": team,
        "own": user.is_authenticated and team.coach_id == user.pk,
        "playable": playable_roster(team, team.knights.filter(status__in=ON_ROSTER).with_round(), user),
        "gone": _page(request, "knights", gone, GONE_A_PAGE),
        "captives": held.select_related("knight__team").in_order(),
        "career": Career(team, placings),
        "games": games,
        "trend": trend_of(ratings_after(team, games)),
        "feats": feats_of(user, Q(knight__team=team)),
        "deeds": _latest_deeds(team, seasons),
        "feuds": with_latest_rows(feuds[:HOTTEST_FEUDS], seasons),
        "feud_count": len(feuds),
        **_fixtures(request, team),
    }
    return render(request, "site/team.html", context)


@require_safe
def knight(request: HttpRequest, pk: int) -> HttpResponse:
    user = request.user
    knights = Knight.objects.visible_to(user).with_round().select_related("team__season")
    knight = get_object_or_404(knights, pk=pk)
    speak_of(knight.team.season_id)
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
        "play_card": playable_card(knight, user),
        "end": end,
        "career": career_of(knight, told["deeds"], user),
        "feats": feats_of(user, Q(knight=knight)),
        "trend": trend_of(sobriety_of(told["drinks"], end), including=[0]),
    }
    return render(request, "site/knight.html", told | context)


@require_safe
@cache_control(public=True, max_age=A_YEAR, immutable=True)
def coat_of_arms(request: HttpRequest, code: str) -> HttpResponse:
    coat = read_code(code)
    if coat is None:
        raise Http404
    return HttpResponse(draw(coat), content_type="image/svg+xml; charset=utf-8")


@require_safe
def team_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    team = get_object_or_404(Team.objects.visible_to(request.user), slug=slug)
    fixtures = Fixture.objects.visible_to(request.user).filter(sides__team=team)
    entries = team.entries.filter(
        left=False, struck=False, season__in=Season.objects.visible_to(request.user)
    )
    periods = Round.objects.periods().filter(season__in=entries.values("season"))
    return calendar_response(request, name=team.name, slug=slug, held=calendar_events(fixtures, periods))


@require_safe
def npc_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    """For the member who plays an NPC team on the table. A coach prints their own in the admin."""
    team = get_object_or_404(Team.objects.visible_to(request.user), slug=slug, npc=True)
    speak_of(team.season_id)
    context = sheet_context(team, reverse("team", args=[slug]), request.user)
    return render(request, "league/roster_sheet.html", context)


urlpatterns = [
    path("teams/<slug:slug>/sheet/", npc_sheet, name="npc-sheet"),
    path("teams/<slug:slug>/", team, name="team"),
    path("knights/<int:pk>/", knight, name="knight"),
    path("arms/<slug:code>.svg", coat_of_arms, name="arms"),
    path("teams/<slug:slug>/calendar.ics", team_calendar, name="team-calendar"),
]
