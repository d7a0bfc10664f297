"""A match as one viewer may see it. It reads rows and runs no rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils import timezone

from league.models import Viewer
from matches.live.answering import handable, last_entry, seats_in_hand
from matches.live.endings import signatories
from matches.live.engines import events_of
from matches.live.lobby import is_ready, may_judge, must_accept
from matches.live.pilot import DICE
from matches.live.prompts import prompts_for, public
from matches.live.settling import may_call_off
from matches.live.sittings import Sitting
from matches.live.verdicts import Verdict, verdict_of
from matches.models import LiveMatch, MatchState, Remark
from matches.models.live import PLAYED_OUT
from rules.engine.commentary import Cast, Line, tell_arrivals, tell_events
from rules.engine.plain import JsonObject, to_json
from rules.engine.setup import Setup

LATEST_REMARKS = 200


@dataclass
class Sight:
    """`after` is the number of events that the viewer has already."""

    match: LiveMatch
    user: Viewer
    after: int | None = None

    @cached_property
    def sitting(self) -> Sitting:
        return Sitting.of(self.match)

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
        return [public(prompt) for prompt in self.match.waiting]

    @property
    def prompts(self) -> list[JsonObject]:
        return prompts_for(self.sitting, self.user)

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
        names = [seat.team.name for seat in must_accept(self.sitting) if not is_ready(match, seat.ready_at)]
        judge_away = match.judge and not match.at_table and not is_ready(match, match.judge_ready_at)
        return [*names, str(match.judge)] if judge_away else names

    @property
    def you(self) -> JsonObject | None:
        match, sitting, user = self.match, self.sitting, self.user
        if not user.is_authenticated:
            return None
        ours, playing = sitting.seats_of(user), match.state == MatchState.PLAYING
        ready = [seat.ready_at for seat in ours] or [match.judge_ready_at if sitting.judges(user) else None]
        entry = (
            last_entry(match)
            if sitting.keeps_score(user) and (playing or match.state in PLAYED_OUT)
            else None
        )
        signs = match.state in PLAYED_OUT and any(
            seat in signatories(sitting) and not seat.agrees for seat in ours
        )
        return {
            "teams": [seat.team.slug for seat in ours],
            "scorekeeper": sitting.keeps_score(user),
            "judge": sitting.judges(user),
            "ready": all(is_ready(match, since) for since in ready),
            "may_judge": may_judge(sitting, user),
            "may_confirm": signs,
            "may_object": playing and match.at_table and any(seat.agrees is None for seat in ours),
            "may_call_off": may_call_off(sitting, user),
            "last_entry": entry and {"id": entry.stamp, "text": entry.entry},
            "hand_overs": [
                {"team": seat.team.slug, "key": key, "name": name, "handed": key in seat.handed}
                for seat in (seats_in_hand(sitting, user) if playing else ())
                for key, name in handable(match, seat, self.cast).items()
                if key != DICE or not match.at_table or sitting.keeps_score(user)
            ],
        }
