from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from league.ledger.running_totals import knights_of
from league.words import speak_of
from matches.companion.beginning import may_begin
from matches.forecasts.trials import is_coming_battle, may_ask
from matches.lineups.fielding import options_for
from matches.live.challenges import may_be_live
from matches.models import Battle, Fixture, MatchRecord, MatchState
from matches.reports.stories import shown_stories
from matches.reports.wording import tell_report
from matches.site.battles import followed
from matches.site.highlights import for_chat, highlights
from matches.site.replays import Replay, replay_of
from matches.standings.reading import read_extra_games
from rules.engine.record import Record

LINES_READ_AT_A_SITTING = 120


@require_safe
def fixture(request: HttpRequest, pk: int) -> HttpResponse:
    fixture = get_object_or_404(Fixture.objects.visible_to(request.user).with_sides(), pk=pk)
    speak_of(fixture.round.season_id)
    replay, lines = _replay(fixture), fixture.lines
    commentary = replay.lines if replay else []
    if len(lines) > 2:
        lines.sort(
            key=lambda line: (0, 0) if not line[1] else (line[1].outcome != "win", -(line[1].score or 0))
        )
    extra = read_extra_games(fixture.season).get(fixture.pk, ())
    context = {
        "fixture": fixture,
        "title": _title(fixture),
        "sides": lines,
        "not_counting": [team for team, _ in lines if team.slug in extra],
        "commentary": commentary,
        "replay": replay,
        "stories": shown_stories(fixture),
        "for_chat": for_chat(commentary, request.build_absolute_uri(request.path)),
        "may_try": is_coming_battle(fixture) and may_ask(fixture, request.user),
        "playable": may_be_live(fixture)
        and any(team.coach_id == (request.user.pk or 0) for team, _ in lines),
        **_told_by_coaches(fixture),
    }
    if may_begin(fixture):
        context["keeps_tally"] = any(team.coach_id == (request.user.pk or 0) for team, _ in lines)
        context["scenario"] = fixture.season.scenarios.find(fixture.round.scenario)
        if battle := Battle.objects.under_way().filter(fixture=fixture).first():
            context |= followed(battle)
    if fixture.live or (fixture.result and fixture.result.live):
        context["match"] = fixture.live_matches.exclude(state=MatchState.CALLED_OFF).first()
    if len(commentary) > LINES_READ_AT_A_SITTING:
        context["highlights"] = highlights(commentary)
    return render(request, "site/fixture.html", context)


def _replay(fixture: Fixture) -> Replay | None:
    stored = MatchRecord.objects.filter(result=fixture.result).first() if fixture.result else None
    if not stored:
        return None
    sides = {score.lineup: team for team, score in fixture.lines if score and score.lineup is not None}
    return replay_of(Record.from_json(stored.data), [sides[side] for side in sorted(sides)])


def _title(fixture: Fixture) -> str:
    """Before it is played, with the options that these teams force."""
    if fixture.result:
        return fixture.title
    teams = [team for team, _ in fixture.lines]
    options = options_for(
        fixture, teams, knights_of(teams), grudge=fixture.grudge, simulated=not fixture.on_table
    )
    return fixture.round.rules.title(options)


def _told_by_coaches(fixture: Fixture) -> dict[str, Any]:
    """A simulated game has no report, and steps to tell only once a coach has begun what follows it."""
    reported = fixture.reported or getattr(fixture.result, "report", None)
    if reported or (fixture.result and fixture.post_battles.filter(void=False).exclude(steps=None).exists()):
        return tell_report(fixture, [team for team, _ in fixture.lines])
    return {}


urlpatterns = [
    path("fixtures/<int:pk>/", fixture, name="fixture"),
]
