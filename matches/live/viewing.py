"""A match as one viewer may see it. It reads rows and runs no rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils import timezone

from league.models import Viewer
from matches.live.answering import handable, last_entry, seats_in_hand
from matches.live.confirming import may_call_off
from matches.live.endings import signatories
from matches.live.engines import events_of
from matches.live.lobby import is_ready, may_judge, must_accept
from matches.live.rooms import Room
from matches.live.runner import DICE
from matches.models import Fixture, LiveMatch, MatchState, Remark
from matches.models.live import PLAYED_OUT
from matches.results.storing import tell_result
from rules.engine.commentary import Cast, Line, tell_arrivals, tell_events, tell_verdict
from rules.engine.plain import JsonObject, to_json
from rules.engine.result import Result
from rules.engine.setup import Setup

LATEST_REMARKS = 200
# What anyone may know of a prompt. A key is secret unless it is listed.
PUBLIC = ("id", "side", "knight", "question", "text", "judged", "clock")
AMENDED, VOIDED = "amended", "voided"


@dataclass(frozen=True)
class Verdict:
    """`words` say who won, and `counts_for` what comes of that once the match is finished."""

    words: str = ""
    result: JsonObject | None = None
    counts_for: str = ""
    correction: str | None = None


def verdict_of(match: LiveMatch) -> Verdict:
    """How it ended, as that stands after any correction by the organiser."""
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


@dataclass
class VisibleMatch:
    """`after` is the number of events that the viewer has already."""

    match: LiveMatch
    user: Viewer
    after: int | None = None

    @cached_property
    def room(self) -> Room:
        return Room.of(self.match)

    @cached_property
    def cast(self) -> Cast | None:
        return Cast(Setup.from_json(self.match.setup)) if self.match.setup else None

    @cached_property
    def events(self) -> Sequence[JsonObject]:
        return events_of(self.match, self.after or 0)

    @property
    def setup(self) -> JsonObject | None:
        """Only on a first read. A side's standing orders would tell the other how its bot will choose."""
        if self.cast is None or self.after is not None:
            return None
        setup, cast = self.cast.setup, self.cast
        told: JsonObject = to_json(
            replace(setup, lineups=tuple(replace(each, orders={}) for each in setup.lineups))
        )
        names = {each.id: cast[each.id] for side in range(len(cast.teams)) for each in setup.entrants(side)}
        return {**told, "names": names}

    @property
    def lines(self) -> list[JsonObject]:
        if self.cast is None:
            return []
        lines: list[Line] = list(tell_arrivals(self.cast)) if self.after is None else []
        lines += tell_events(self.match.rules.commentary, self.cast, self.events, self.after or 0)
        return [
            {"text": line.text, "style": line.style, "moment": 0 if line.event is None else line.event + 1}
            for line in lines
        ]

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self.match)

    @property
    def remarks(self) -> list[Remark]:
        return list(self.match.remarks.order_by("-id")[:LATEST_REMARKS])[::-1]

    @property
    def waiting(self) -> list[JsonObject]:
        return [{key: prompt[key] for key in PUBLIC} for prompt in self.match.waiting]

    @property
    def prompts(self) -> list[JsonObject]:
        """A scorekeeper who takes another side's secret answer is shown nothing that hints at it."""
        shown = []
        for prompt in self.match.waiting:
            if self.room.may_answer(self.user, prompt):
                hidden = prompt["secret"] and not self.room.coaches(self.user, prompt["side"])
                shown.append({**prompt, "private": {}, "suggested": None} if hidden else prompt)
        return shown

    @property
    def clock(self) -> JsonObject | None:
        """`elapsed` is by the server's own time, since a phone's may be wrong."""
        start = self.match.clock_from
        if start is None:
            return None
        return {
            "elapsed": round((timezone.now() - start).total_seconds(), 1),
            "begun": bool(self.match.begun_at),
        }

    @property
    def awaited(self) -> list[str]:
        """In the lobby, the names of those who have yet to say that they are ready."""
        match = self.match
        if match.state != MatchState.LOBBY:
            return []
        names = [seat.team.name for seat in must_accept(self.room) if not is_ready(match, seat.ready_at)]
        judge_away = match.judge and not match.at_table and not is_ready(match, match.judge_ready_at)
        return [*names, str(match.judge)] if judge_away else names

    @property
    def you(self) -> JsonObject | None:
        match, room, user = self.match, self.room, self.user
        if not user.is_authenticated:
            return None
        ours, playing = room.seats_of(user), match.state == MatchState.PLAYING
        ready = [seat.ready_at for seat in ours] or [match.judge_ready_at if room.judges(user) else None]
        entry = (
            last_entry(match) if room.keeps_score(user) and (playing or match.state in PLAYED_OUT) else None
        )
        signs = match.state in PLAYED_OUT and any(
            seat in signatories(room) and not seat.agrees for seat in ours
        )
        return {
            "teams": [seat.team.slug for seat in ours],
            "scorekeeper": room.keeps_score(user),
            "judge": room.judges(user),
            "ready": all(is_ready(match, since) for since in ready),
            "may_judge": may_judge(room, user),
            "may_confirm": signs,
            "may_object": playing and match.at_table and any(seat.agrees is None for seat in ours),
            "may_call_off": may_call_off(room, user),
            "last_entry": entry and {"id": entry.stamp, "text": entry.entry},
            "hand_overs": [
                {"team": seat.team.slug, "key": key, "name": name, "handed": key in seat.handed}
                for seat in (seats_in_hand(room, user) if playing else ())
                for key, name in handable(match, seat, self.cast).items()
                if key != DICE or not match.at_table or room.keeps_score(user)
            ],
        }
