"""What follows any change to a match in play: the bots move, it is stored, and the next prompts are put."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from league.errors import ClashError, NotYoursError
from league.models import User
from matches.live.endings import overtaken, play_out
from matches.live.engines import engine_of
from matches.live.notices import wait_for
from matches.live.rooms import Room, lock_match
from matches.live.runner import Runner
from matches.models import LiveMatch, MatchState
from rules.engine.plain import JsonObject, to_json

# A timed prompt's clock starts this long after it is put, by when the page has shown it.
WARNING = timedelta(seconds=3)
# An answer that was sent in time may still be on its way.
IN_TRANSIT = timedelta(seconds=2)
# For what is not timed, in a game of one sitting.
SHORT_TURN = timedelta(seconds=90)
STATE_WORDS = {
    MatchState.LOBBY.value: "has not started",
    MatchState.PLAYING.value: "is in play",
    MatchState.TO_CONFIRM.value: "is over, and waits to be confirmed",
    MatchState.DISPUTED.value: "is over, and is disputed",
    MatchState.STUCK.value: "cannot go on, and is with the organiser",
    MatchState.FINISHED.value: "is over",
    MatchState.CALLED_OFF.value: "was called off",
}


@contextmanager
def acting(match: LiveMatch, by: User, *states: str, outsiders: bool = False) -> Iterator[Room]:
    """Hold a match for one who takes part, if it is in one of the states.

    After a `RecordError` the caller, outside its transaction, gives the match to `hand_to_organiser`.
    """
    with lock_match(match) as room:
        if not outsiders and not room.takes_part(by):
            raise NotYoursError("You are not playing in this match.")
        if room.match.state not in states:
            raise ClashError(f"This match {STATE_WORDS[room.match.state]}.")
        if reason := overtaken(room):
            raise ClashError(reason)
        yield room


def play_on(room: Room, by: User | None) -> None:
    """From where the stored match stands, with no new answer."""
    with engine_of(room.match) as engine:
        move_on(Runner(room, engine), by)


def move_on(runner: Runner, by: User | None, entry: str = "") -> None:
    room, match = runner.room, runner.match
    asked, stamp = runner.run(), match.stamp
    runner.engine.store(match, entry=entry, final=runner.opened_seals)
    before = {prompt["id"] for prompt in match.waiting}
    match.state, match.waiting = MatchState.PLAYING, [runner.describe(prompt) for prompt in asked]
    match.result = to_json(runner.game.result)
    if match.stamp != stamp:
        match.moved_at = timezone.now()
    if match.result:
        play_out(room, by)
        return
    if before.isdisjoint(prompt["id"] for prompt in match.waiting):
        start_clock(match)
        # Even the seat that was wanted before has something new to answer.
        for seat in room.seats:
            seat.wanted &= seat in room.seats_of(by) or match.at_table or not _is_asked(match, seat.side)
    wait_for(room, [] if match.at_table else [s for s in room.seats if _is_asked(match, s.side)], by)
    room.save()


def _is_asked(match: LiveMatch, side: int | None) -> bool:
    return any(side is not None and each["side"] == side and not each["judged"] for each in match.waiting)


def timed_prompt(match: LiveMatch) -> JsonObject | None:
    return next((prompt for prompt in match.waiting if prompt["clock"]), None)


def start_clock(match: LiveMatch) -> None:
    """At the table nothing runs out, and the scorekeeper starts a timed answer's clock."""
    now, timed = timezone.now(), timed_prompt(match)
    match.clock_from = match.begun_at = match.due_at = None
    if match.at_table:
        return
    if timed:
        match.clock_from = now + WARNING
        match.due_at = match.clock_from + timedelta(seconds=timed["clock"]["seconds"]) + IN_TRANSIT
    else:
        match.due_at = now + (SHORT_TURN if match.one_sitting else match.season.turn_limit)
