"""How a match ends: with a result, which at the table is first confirmed, or by being called off."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from league.ledger.locks import publish_changes
from league.ledger.running_totals import knights_of
from league.models import User
from matches.lineups.fielding import Muster
from matches.live.engines import record_of
from matches.live.notices import wait_for
from matches.live.rooms import Room, lock_match
from matches.models import Fixture, FixtureStatus, LiveMatch, MatchState, Seat
from matches.results.played import played_result
from matches.results.storing import write_results
from matches.schedule.rounds import alter


def overtaken(room: Room) -> str:
    """Why the match's fixture is no longer its own to play, or ""."""
    match, fixture = room.match, room.match.fixture
    if fixture is None or match.closed:
        return ""
    if fixture.status == FixtureStatus.VOID:
        return "The fixture was called off."
    if fixture.status != FixtureStatus.UNPLAYED or fixture.reported or (match.setup and not fixture.live):
        return "The fixture was settled another way."
    if [team.pk for team in room.teams] != [seat.team_id for seat in room.seats]:
        return "The fixture's sides have changed."
    if not match.setup and fixture.round.settles_id and not Fixture.objects.current().filter(pk=fixture.pk):
        return "The feud that it was to settle has ended."
    return ""


def signatories(room: Room) -> list[Seat]:
    """The scorekeeper's own side is one, so that a last entry can be taken back before it counts."""
    return [seat for seat in room.by_side.values() if not seat.bot]


def awaited_signatures(room: Room) -> list[Seat]:
    """Nothing hangs on a friendly, so it waits only for the phone that kept its score, and any objector."""
    everyone = signatories(room)
    if room.match.fixture_id is None and (own := room.seats_of(room.match.opened_by)):
        everyone = [seat for seat in everyone if seat in own or seat.agrees is False]
    return [seat for seat in everyone if not seat.agrees]


def forget_agreement(room: Room) -> None:
    for seat in room.seats:
        seat.agrees = seat.agrees and None
    room.match.seats.filter(agrees=True).update(agrees=None)


def is_untouched(match: LiveMatch) -> bool:
    """It began at a table, and nothing has been entered or rolled."""
    return match.at_table and match.length == 1 and not match.epoch


def play_out(room: Room, by: User | None) -> None:
    match = room.match
    match.clock_from = match.begun_at = match.due_at = None
    if not match.at_table:
        finish(room, by)
        return
    await_signatures(room, by)
    room.save()


def await_signatures(room: Room, by: User | None) -> None:
    match = room.match
    # An objection stands until its coach or the organiser ends it, whatever is entered since.
    disputed = any(seat.agrees is False for seat in room.seats)
    match.state = MatchState.DISPUTED if disputed else MatchState.TO_CONFIRM
    silence = match.due_at or timezone.now() + timedelta(hours=match.season.confirm_hours)
    match.due_at = None if disputed else silence
    objecting = [seat for seat in room.seats_of(by) if seat.agrees is False]
    wait_for(room, [seat for seat in awaited_signatures(room) if seat not in objecting], by)


def finish(room: Room, by: User | None, why: str = "") -> None:
    """A fixture gets the record and the consequences that a worker would give it."""
    match = room.match
    _close(room, MatchState.FINISHED, "")
    if match.fixture is None:
        return
    record, knights = record_of(match), knights_of(room.teams)
    musters = [
        Muster(team, knights[team.pk], None if seat.side is None else record.setup.lineups[seat.side])
        for team, seat in zip(room.teams, room.seats, strict=True)
    ]
    feuding = [seat.team_id for seat in room.seats if seat.feuding]
    new = replace(
        played_result(match.fixture, musters, record.setup, record),
        simulated=False,
        live=True,
        feuding=feuding,
    )
    write_results([new], by=by, why=why or f"Played {'at the table' if match.at_table else 'online'}")
    publish_changes(room.teams)


def abandon(room: Room, by: User | None, reason: str) -> None:
    """A fixture that is still to play goes back to the schedule, with new dice if these were seen."""
    match, fixture = room.match, room.match.fixture
    _close(room, MatchState.CALLED_OFF, reason)
    if not match.setup:
        return
    room.log("The match was called off.", by, reason)
    if fixture and fixture.status in (FixtureStatus.UNPLAYED, FixtureStatus.VOID) and not fixture.reported:
        # Otherwise a scorekeeper could call it off until the old wounds flared in the other side.
        attempts = 0 if is_untouched(match) else 1
        alter(Fixture.objects.filter(pk=fixture.pk), live=False, attempt=F("attempt") + attempts)
        publish_changes(room.teams)


def hand_to_organiser(*, match: LiveMatch, reason: str) -> bool:
    """For one that cannot be resumed or finished. All that was played is kept."""
    with lock_match(match) as room:
        if room.match.closed or room.match.state == MatchState.STUCK:
            return False
        _close(room, MatchState.STUCK, reason)
        room.log("The match cannot go on, and has gone to the organiser.", None)
    return True


def _close(room: Room, state: str, reason: str) -> None:
    match = room.match
    match.state, match.reason, match.waiting, match.moved_at = state, reason, [], timezone.now()
    match.clock_from = match.begun_at = match.due_at = None
    wait_for(room, [], None)
    room.save()
