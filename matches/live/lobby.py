"""Between a challenge and the first prompt: who is ready, who judges, and the start."""

from datetime import datetime, timedelta

from django.utils import timezone

from league.errors import ClashError, LeagueError, NotYoursError
from league.ledger.locks import publish_changes
from league.models import User, Viewer
from matches.live.lineups import take_field
from matches.live.notices import tell_of_start, wait_for
from matches.live.rooms import Room
from matches.live.turns import acting, play_on
from matches.models import Fixture, LiveMatch, MatchState, Seat
from matches.schedule import due
from matches.schedule.rounds import alter
from rules.engine.plain import to_json

# For a game of one sitting, "ready" means "here", and must be said again within this long.
PRESENT_FOR = timedelta(seconds=30)


def is_ready(match: LiveMatch, since: datetime | None) -> bool:
    lapses = match.one_sitting and not match.at_table
    return since is not None and (not lapses or timezone.now() - since < PRESENT_FOR)


def must_accept(room: Room) -> list[Seat]:
    """One phone is enough for a game that was meant for the table. Any other needs every coach's word."""
    match = room.match
    if match.at_table and (match.fixture is None or match.fixture.on_table):
        return []
    return [seat for seat in room.seats if not seat.bot and seat.team.coach_id]


def check_playable(fixture: Fixture) -> None:
    round, season = fixture.round, fixture.season
    if season.finished or not season.live_fixtures:
        raise LeagueError(
            f"{season} has ended." if season.finished else f"In {season} only friendlies are played live."
        )
    if round.open_play and not season.rounds.open_now().filter(number=round.number).exists():
        raise LeagueError("This period of open play is over.")
    if fixture.on_table:
        return
    queue = due.queue(season, by=fixture.due_at).filter(sides__team__in=fixture.sides.values("team"))
    if (first := queue.first()) and first.pk != fixture.pk:
        raise LeagueError(f"{first} ({first.round}) has to be played first.")


def set_ready(*, match: LiveMatch, by: User, ready: bool = True, judge: str | None = None) -> None:
    """Accept the challenge, or say that one is still here. The match starts with the last to be ready.

    `judge` is the judge's name as the coach saw it, or "" for none, so that no other is accepted unseen.
    """
    # "I am still here" is repeated until the start, and so may arrive just after it.
    states = (MatchState.LOBBY, MatchState.PLAYING) if ready else (MatchState.LOBBY,)
    with acting(match, by, *states) as room:
        if room.match.state == MatchState.PLAYING:
            return
        if judge is not None and judge != str(room.match.judge or ""):
            raise ClashError("The judge has changed. Say again that you are ready.")
        mark_ready(room, by, ready=ready)


def mark_ready(room: Room, by: User, *, ready: bool) -> None:
    match, now = room.match, timezone.now() if ready else None
    for seat in room.seats_of(by):
        seat.ready_at = now
        seat.save(update_fields=["ready_at"])
    if room.judges(by):
        match.judge_ready_at = now
    awaited = [seat for seat in must_accept(room) if not is_ready(match, seat.ready_at)]
    judge_is_here = match.at_table or not match.judge_id or is_ready(match, match.judge_ready_at)
    may_start = bool(must_accept(room)) or room.keeps_score(by)
    if ready and may_start and judge_is_here and not awaited:
        _start(room, by)
    else:
        wait_for(room, awaited, by)
        room.save()


def _start(room: Room, by: User) -> None:
    match, fixture = room.match, room.match.fixture
    if fixture:
        check_playable(fixture)
    setup = take_field(room, for_good=True)
    match.setup, match.options, match.revision = to_json(setup), setup.options, match.rules.revision
    match.save(update_fields=["setup"])
    if fixture:
        # A worker that is simulating it finds its teams changed, and gives it up.
        alter(Fixture.objects.filter(pk=fixture.pk), live=True)
        fixture.refresh_from_db(fields=["live", "changes"])
        match.seed, match.fixture_changes = fixture.seed("match"), fixture.changes
    where = f"at the table, with {match.opened_by} as scorekeeper" if match.at_table else "online"
    judge = f" {match.judge} judges." if match.judge_id else ""
    room.log(f"The match began {where}.{judge}", by)
    play_on(room, by)
    if fixture:
        tell_of_start(room, [seat for seat in room.seats if not seat.bot and not seat.ready_at])
        publish_changes(room.teams)


def may_judge(room: Room, user: Viewer) -> bool:
    match = room.match
    playing = any(seat.team.coach_id == user.pk for seat in room.seats)
    free = match.state == MatchState.LOBBY and match.judge_id is None
    return user.is_authenticated and bool(match.guide.judged) and free and not playing


def set_judge(*, match: LiveMatch, by: User, judging: bool) -> None:
    """Offer to judge, or else step down or send the judge away. The coaches then say "ready" again."""
    with acting(match, by, MatchState.LOBBY, outsiders=judging) as room:
        held = room.match
        if not held.guide.judged:
            raise LeagueError(f"{held.rules.name} has no judge.")
        if judging == bool(held.judge_id):
            raise ClashError("This match has a judge." if judging else "This match has no judge.")
        if judging and not may_judge(room, by):
            raise NotYoursError("A coach cannot judge a match of their own team.")
        held.judge, held.judge_ready_at = (by, timezone.now()) if judging else (None, None)
        held.seats.update(ready_at=None)
        wait_for(room, must_accept(room), by)
        room.save()
