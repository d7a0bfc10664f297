"""How a live match ended, as that stands after any correction by the organiser."""

from dataclasses import dataclass

from matches.models import Fixture, LiveMatch, MatchState
from matches.results.storing import tell_result
from rules.engine.commentary import Cast, tell_verdict
from rules.engine.plain import JsonObject
from rules.engine.result import Result
from rules.engine.setup import Setup

AMENDED, VOIDED = "amended", "voided"


@dataclass(frozen=True)
class Verdict:
    """`words` say who won, and `counts_for` what comes of that once the match is finished."""

    words: str = ""
    result: JsonObject | None = None
    counts_for: str = ""
    correction: str | None = None


def verdict_of(match: LiveMatch) -> Verdict:
    if not match.result or match.state == MatchState.CALLED_OFF:
        return Verdict()
    words = tell_verdict(Result.from_json(match.result), Cast(Setup.from_json(match.setup)))
    if match.state != MatchState.FINISHED:
        return Verdict(words, match.result)
    if match.fixture_id is None:
        return Verdict(words, match.result, "A friendly leaves no mark: no points, gold, injuries or deaths.")
    fixture = Fixture.objects.with_sides().get(pk=match.fixture_id)
    # A result that stands after a voiding is that of another game.
    voided = fixture.results.filter(cause__superseded=False, cause__voided_at__gte=match.moved_at)
    if fixture.result is None or voided.exists():
        return Verdict("The organiser voided the result.", None, "This match counts for nothing.", VOIDED)
    if fixture.result.live:
        return Verdict(words, match.result, _counts_for(fixture))
    return _amended(match, fixture)


def _amended(match: LiveMatch, fixture: Fixture) -> Verdict:
    scores = {team: score for team, score in fixture.lines if score}
    told = tell_result(
        list(scores), [each.outcome for each in scores.values()], [each.score for each in scores.values()]
    )
    by_side = [scores[seat.team] for seat in match.seats.all() if seat.side is not None]
    amended = {"scores": [each.score for each in by_side], "outcomes": [each.outcome for each in by_side]}
    return Verdict(
        f"The organiser amended the result: {told}.", match.result | amended, _counts_for(fixture), AMENDED
    )


def _counts_for(fixture: Fixture) -> str:
    if fixture.round.playoff:
        return "The result stands. A play-off earns no points."
    if fixture.round.settles_id:
        return "The result stands. A settlement match earns no points."
    return "The result stands."
