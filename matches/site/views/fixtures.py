from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from matches.lineups import knights_of, options_for
from matches.models import Fixture, MatchRecord
from matches.reports.telling import tell_report
from matches.site.replays import replay_of
from rules.engine.record import Record

LINES_READ_AT_A_SITTING = 120


@require_safe
def fixture(request: HttpRequest, pk: int) -> HttpResponse:
    fixture = get_object_or_404(Fixture.objects.visible_to(request.user).with_sides(), pk=pk)
    stored = MatchRecord.objects.filter(result=fixture.result).first()
    sides = {score.lineup: team for team, score in fixture.lines if score and score.lineup is not None}
    replay = (
        replay_of(Record.from_json(stored.data), [sides[side] for side in sorted(sides)]) if stored else None
    )
    lines = replay.lines if replay else []
    options = fixture.options
    if not fixture.result:
        teams = [team for team, _ in fixture.lines]
        options = options_for(
            fixture, teams, knights_of(teams), grudge=fixture.grudge, simulated=not fixture.on_table
        )
    context = {
        "fixture": fixture,
        "title": fixture.round.rules.title(options),
        "commentary": lines,
        "replay": replay,
    }
    context |= tell_report(fixture, [team for team, _ in fixture.lines])
    if len(lines) > LINES_READ_AT_A_SITTING:
        context["highlights"] = [line for line in lines if line.style in ("highlight", "verdict")]
    return render(request, "site/fixture.html", context)


urlpatterns = [
    path("fixtures/<int:pk>/", fixture, name="fixture"),
]
