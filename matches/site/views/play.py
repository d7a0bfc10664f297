"""Opening, playing and watching live matches. The match page plays through the API."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, Subquery
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from league.double_submits import ignore_double_submit
from league.errors import LeagueError
from league.models import Team, User
from league.words import speak_of
from matches.live.challenges import LIVE_GAMES, may_be_live
from matches.live.engines import record_of
from matches.live.pastimes import PASTIMES, widest_options
from matches.live.viewing import verdict_of
from matches.models import Fixture, FixtureStatus, LiveMatch, MatchState
from matches.site.challenge_forms import ChallengeForm, FixtureForm, PastimeForm
from matches.site.replays import replay_of
from rules.rings.play import BANDS

MOST_SHOWN = 24
# The most sides that one button picks.
MOST_AT_A_TAP = 8
# In inches, about the target's centre. The halves meet along its middle.
WHOLE_TARGET, HALVES = ["-4.05 -4.05 8.1 8.1"], ["-4.05 -4.05 8.1 4.05", "-4.05 0 8.1 4.05"]
form_methods = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    matches = LiveMatch.objects.visible_to(request.user).with_seats().defer("setup", "waiting")
    context: dict[str, Any] = {"games": LIVE_GAMES.values(), "yours": []}
    if isinstance(user := request.user, User):
        teams = Team.objects.approved().filter(coach=user).order_by("season__finished", "-season_id", "name")
        to_play = Fixture.objects.current().not_begun().filter(status=FixtureStatus.UNPLAYED)
        first = to_play.filter(sides__team=OuterRef("pk")).order_by("due_at", "round__number", "slot")
        coming = to_play.filter(pk__in=teams.annotate(next=Subquery(first.values("pk")[:1])).values("next"))
        yours = list(matches.open().of(user)[:MOST_SHOWN])
        opened = {match.fixture_id for match in yours}
        context |= {
            "teams": teams[:MOST_SHOWN],
            "yours": yours,
            "fixtures": [each for each in coming.with_sides() if may_be_live(each) and each.pk not in opened],
        }
    context["others"] = matches.open().exclude(pk__in=[match.pk for match in context["yours"]])[:MOST_SHOWN]
    context["finished"] = matches.filter(state=MatchState.FINISHED).order_by("-moved_at")[: MOST_SHOWN // 4]
    return render(request, "site/play/index.html", context)


def _challenge(
    request: HttpRequest,
    form: Form,
    opening: Callable[[User], LiveMatch],
    page: str = "challenge",
    **context: Any,
) -> HttpResponse:
    if form.is_valid():
        try:
            return redirect(opening(cast(User, request.user)))
        except LeagueError as error:
            form.add_error(None, str(error))
    return render(request, f"site/play/{page}.html", {"form": form, **context})


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _lineup_url(team: Team | None, game: str) -> str:
    return f"{reverse('admin:league_team_orders', args=[team.pk])}?game={game}" if team else ""


@form_methods
@login_required
@ignore_double_submit
def challenge(request: HttpRequest, slug: str, game: str) -> HttpResponse:
    team = get_object_or_404(Team.objects.approved().select_related("season"), slug=slug, coach=request.user)
    if game not in LIVE_GAMES:
        raise Http404
    form = ChallengeForm(_posted(request), team, LIVE_GAMES[game])
    return _challenge(
        request,
        form,
        form.open,
        crumb=team.name,
        title=form.game.name,
        game=form.game,
        intro="A friendly leaves no mark: no points, gold, experience, injuries or hangovers.",
        lineup=_lineup_url(team, game),
    )


@form_methods
@never_cache
@login_required
@ignore_double_submit
def while_you_wait(request: HttpRequest, slug: str) -> HttpResponse:
    team = get_object_or_404(Team.objects.approved().select_related("season"), slug=slug, coach=request.user)
    speak_of(team.season_id)
    form = PastimeForm(_posted(request), team)
    games = [(game, game.most_sides(widest_options(game))) for game in PASTIMES.values()]
    counts = range(2, min(len(form.rivals) + 1, MOST_AT_A_TAP) + 1)
    return _challenge(request, form, form.open, "while_you_wait", team=team, games=games, counts=counts)


@form_methods
@login_required
def challenge_fixture(request: HttpRequest, pk: int) -> HttpResponse:
    fixture = get_object_or_404(Fixture.objects.visible_to(request.user).with_sides(), pk=pk)
    if match := fixture.live_matches.open().first():
        return redirect(match)
    form = FixtureForm(_posted(request), initial={"where": "table" if fixture.on_table else "online"})
    own = next((team for team, _ in fixture.lines if team.coach_id == request.user.pk), None)
    intro = f"{fixture}. It counts, with its purse and its injuries, and once begun is played to the end."
    if not fixture.on_table:
        intro += " Until every coach has accepted, the server may still simulate it."
    return _challenge(
        request,
        form,
        lambda by: form.open(fixture, by),
        crumb=f"{fixture.season} · {fixture.round}",
        title=fixture.title,
        game=fixture.round.rules,
        intro=intro,
        lineup=_lineup_url(own, fixture.round.game),
    )


@require_safe
@ensure_csrf_cookie
def match(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(LiveMatch.objects.visible_to(request.user).with_seats(), pk=pk)
    board = f"site/boards/{match.game}"
    context: dict[str, Any] = {
        "match": match,
        # The first stretch ends before any person has answered. A full game's pitch needs the whole screen.
        "rules_first": not match.closed and match.length <= (0 if match.rules.full_game else 1),
        "board": static(f"{board}.js"),
        "stylesheet": static(f"{board}.css"),
    }
    if match.state == MatchState.FINISHED:
        teams = [seat.team for seat in match.seats.all() if seat.side is not None]
        replay, verdict = replay_of(record_of(match), teams), verdict_of(match)
        replay.lines[-1] = replace(replay.lines[-1], text=verdict.words)
        context |= {"replay": replay, "verdict": verdict}
    return render(request, "site/play/match.html", context)


@require_safe
def target(request: HttpRequest) -> HttpResponse:
    halves = "halves" in request.GET
    bands = list(zip(BANDS, range(len(BANDS), 0, -1), strict=True))
    context = {"halves": halves, "views": HALVES if halves else WHOLE_TARGET, "bands": bands}
    return render(request, "site/play/target.html", context)


urlpatterns = [
    path("play/", index, name="play"),
    path("play/<int:pk>/", match, name="match"),
    path("play/target/", target, name="ring-target"),
    path("play/fixtures/<int:pk>/", challenge_fixture, name="play-fixture"),
    path("play/teams/<slug:slug>/", while_you_wait, name="while-you-wait"),
    path("play/teams/<slug:slug>/<slug:game>/", challenge, name="play-new"),
]
