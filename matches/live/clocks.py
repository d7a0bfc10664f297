"""What happens to live matches while nobody acts: time runs out, and fixtures and rules change."""

import logging
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from league.project.outages import is_database_fault
from matches.live.answering import time_out
from matches.live.challenges import LIVE_GAMES, lapses_at
from matches.live.endings import abandon, finish, hand_to_organiser, overtaken
from matches.live.engines import engine_of
from matches.live.rooms import Room, lock_match
from matches.live.runner import Runner
from matches.live.turns import move_on, start_clock
from matches.models import Fixture, LiveMatch, MatchState
from rules.engine.driver import check_revision
from rules.errors import RecordError

logger = logging.getLogger(__name__)

# After the server has been off, no coach's turn ends sooner than this.
TIME_TO_RETURN = timedelta(hours=1)
TIMED = (MatchState.LOBBY, MatchState.PLAYING, MatchState.TO_CONFIRM)


def needing_care() -> QuerySet[LiveMatch]:
    outdated = Q(pk__in=[])
    for key, game in LIVE_GAMES.items():
        outdated |= Q(game=key) & ~Q(revision=game.revision)
    lapsed = Fixture.objects.filter(round__settles__isnull=False).exclude(pk__in=Fixture.objects.current())
    return LiveMatch.objects.open().filter(
        Q(state__in=TIMED, due_at__lte=timezone.now())
        | Q(fixture__changes__gt=F("fixture_changes"))
        | Q(fixture__in=lapsed, state=MatchState.LOBBY)
        | Q(outdated, state=MatchState.PLAYING)
    )


def look_after(*, match: LiveMatch) -> bool:
    """Do what is due, and say whether this call did anything. Repeating it is harmless."""
    try:
        with lock_match(match) as room:
            return _look_after(room)
    except RecordError as error:
        return hand_to_organiser(match=match, reason=str(error))
    except Exception as error:
        if is_database_fault(error):
            raise
        logger.exception("Live match %s could not go on", match.pk)
        return hand_to_organiser(match=match, reason="Something went wrong, and the server's log says what.")


def _look_after(room: Room) -> bool:
    match = room.match
    if reason := overtaken(room):
        abandon(room, None, reason)
        return True
    if match.fixture and match.fixture_changes != match.fixture.changes:
        match.fixture_changes = match.fixture.changes
        match.due_at = lapses_at(match) if match.state == MatchState.LOBBY else match.due_at
        room.save()
    if match.state == MatchState.PLAYING:
        check_revision(match.rules, match.game, match.revision or 0)
    if match.state not in TIMED or match.due_at is None or match.due_at > timezone.now():
        return False
    if match.state == MatchState.LOBBY:
        abandon(room, None, "The challenge was not taken up in time.")
    elif match.state == MatchState.TO_CONFIRM:
        room.remark("Nobody disputed the result in time.")
        finish(room, None, "Played at the table, and nobody disputed it in time")
    else:
        with engine_of(match) as engine:
            runner = Runner(room, engine)
            time_out(runner)
            move_on(runner, None)
    return True


def restart_clocks() -> None:
    """For when the server has been off, during which nobody could answer."""
    soonest = timezone.now() + TIME_TO_RETURN
    running = Q(due_at__lt=soonest) | Q(clock_from__isnull=False)
    for match in LiveMatch.objects.filter(running, state=MatchState.PLAYING):
        with lock_match(match) as room:
            held = room.match
            if held.state == MatchState.PLAYING:
                start_clock(held)
                held.due_at = held.due_at and min(held.due_at, soonest)
                room.save()
