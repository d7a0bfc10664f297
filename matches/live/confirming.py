"""Confirming, disputing and calling off, and what the organiser does with a match that comes to them."""

from league.errors import ClashError, LeagueError, NotYoursError
from league.models import User, Viewer
from league.models.users import is_organiser
from matches.live.endings import (
    abandon,
    await_signatures,
    awaited_signatures,
    finish,
    forget_agreement,
    is_untouched,
    play_out,
    signatories,
)
from matches.live.rooms import Room
from matches.live.turns import acting, play_on
from matches.models import LiveMatch, MatchState
from matches.models.live import CLOSED, PLAYED_OUT

OPEN = [state for state in MatchState.values if state not in CLOSED]


def confirm(*, match: LiveMatch, epoch: int, agrees: bool, by: User, reason: str = "") -> None:
    """`epoch` is the match's as the coach saw it. One who has disputed it may agree later.

    At the table a coach may object before the end, and the organiser is then told at once.
    """
    early = [MatchState.PLAYING] if match.at_table and not agrees else []
    # A friendly ends with its scorekeeper's word, and another coach's that comes after is no mistake.
    late = [MatchState.FINISHED] if match.at_table and agrees and match.fixture_id is None else []
    with acting(match, by, *PLAYED_OUT, *early, *late) as room:
        if room.match.closed:
            return
        held, everyone = room.match, signatories(room)
        ours = [seat for seat in room.seats_of(by) if seat in everyone]
        if not ours:
            raise NotYoursError("The coaches of the sides confirm the result.")
        if agrees and epoch != held.epoch:
            raise ClashError("An entry has been changed since you saw the result. Look at it again.")
        if not agrees and not reason.strip():
            raise LeagueError("Say what is wrong with the result.")
        if all(seat.agrees == agrees for seat in ours):
            raise ClashError("You have said so already.")
        for seat in ours:
            seat.agrees = agrees
            seat.save(update_fields=["agrees"])
        room.log(f"{by} {'confirmed' if agrees else 'disputed'} the result.", by, "" if agrees else reason)
        if not awaited_signatures(room):
            finish(room, by, "Played at the table, and every side agreed")
            return
        disputed = any(seat.agrees is False for seat in everyone)
        held.reason = (held.reason if agrees else reason) if disputed else ""
        if held.state != MatchState.PLAYING:
            await_signatures(room, by)
        room.save()


def may_call_off(room: Room, user: Viewer) -> bool:
    """Once a fixture is under way, a coach who could call it off would never have to lose it."""
    match = room.match
    if match.closed or is_organiser(user):
        return not match.closed
    if match.fixture_id is None or match.state == MatchState.LOBBY:
        return bool(room.seats_of(user)) or user.pk == match.opened_by_id
    return room.keeps_score(user) and is_untouched(match)


def call_off(*, match: LiveMatch, by: User, reason: str = "") -> None:
    with acting(match, by, *OPEN, outsiders=is_organiser(by)) as room:
        if not may_call_off(room, by):
            raise NotYoursError(
                "Only the organiser can call this match off. You can hand the rest of it to the bot."
            )
        abandon(room, by, reason or f"{by} called it off.")


def _as_organiser(by: User) -> None:
    if not is_organiser(by):
        raise NotYoursError("Only an organiser can do that.")


def uphold(*, match: LiveMatch, by: User, reason: str = "") -> None:
    _as_organiser(by)
    with acting(match, by, *PLAYED_OUT, outsiders=True) as room:
        room.log(f"{by} upheld the result.", by, reason)
        finish(room, by, reason or "The organiser upheld the result")


def resume(*, match: LiveMatch, by: User) -> None:
    """Try a stuck match again, as after going back to the release that it was begun under."""
    _as_organiser(by)
    with acting(match, by, MatchState.STUCK, outsiders=True) as room:
        room.match.reason = ""
        room.log(f"{by} resumed the match.", by)
        if room.match.result:
            forget_agreement(room)
            play_out(room, by)
            return
        play_on(room, by)
