"""Moving fixtures and rounds, calling them off, and setting a round's venue and scenario."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from league.errors import LeagueError
from league.models import Team, User
from matches.models import Fixture, FixtureStatus, Round, Stage, Withdrawal
from matches.schedule.pairing import on_the_clock, shifted
from matches.schedule.rounds import (
    alter,
    call_off,
    check_deadline,
    check_not_live,
    close_round,
    for_table,
    in_words,
    lock_round,
    log_change,
    unplayed,
)
from matches.schedule.stages import rounds_drawn_from
from rules.engine.commentary import counted


def _lock_fixture(seen: Fixture) -> tuple[Fixture, list[Team]]:
    _, teams = lock_round(seen.round)
    fixture = Fixture.objects.current().with_sides().filter(pk=seen.pk).first()
    if fixture is None or fixture.result or fixture.reported:
        raise LeagueError("This fixture has been played or reported.")
    check_not_live(Fixture.objects.filter(pk=fixture.pk))
    return fixture, teams


def _times(round: Round, starts_at: datetime, deadline: datetime | None) -> str:
    until = f", to be played by {in_words(deadline, round.season)}" if deadline else ""
    return in_words(starts_at, round.season) + until


@transaction.atomic
def move_fixture(
    *, fixture: Fixture, starts_at: datetime, deadline: datetime | None, by: User | None, reason: str = ""
) -> None:
    """Give it a time and a deadline of its own. One that was called off is on again."""
    fixture, teams = _lock_fixture(fixture)
    round, sides = fixture.round, [team for team, _ in fixture.lines]
    check_deadline(starts_at, deadline)
    if gone := next((team for team in sides if team not in teams), None):
        raise LeagueError(f"{gone} has left the season.")
    if round.open_play:
        raise LeagueError("In open play the coaches arrange their own games.")
    if fixture.status == FixtureStatus.VOID and round.playoff and rounds_drawn_from(fixture):
        raise LeagueError("The play-offs have gone on without this fixture.")
    deadline = deadline if for_table(round, sides) else None
    row = Fixture.objects.filter(pk=fixture.pk)
    alter(row, status=FixtureStatus.UNPLAYED, due_at=starts_at, deadline=deadline, left_to_dice=False)
    log_change(
        round.season_id, f"Moved {fixture} ({round}) to {_times(round, starts_at, deadline)}.", by, reason
    )


@transaction.atomic
def move_round(
    *,
    round: Round,
    starts_at: datetime,
    deadline: datetime | None,
    later_too: bool = False,
    by: User | None,
    reason: str = "",
) -> None:
    """With its unplayed fixtures. Later rounds, drawn or not, move as far by the local clock."""
    round, _ = lock_round(round)
    season, zone = round.season, round.season.zone
    if round.closed:
        raise LeagueError(f"{round} has been ended.")
    if round.open_play and (round.key or deadline is None):
        raise LeagueError("Move the period of open play itself, and give it an end.")
    if round.open_play and season.rounds.periods().filter(number__gt=round.number).exists():
        raise LeagueError("This period is over, and the next has begun.")
    check_deadline(starts_at, deadline)
    # What follows a period of open play follows its end.
    old, new = (round.deadline, deadline) if round.open_play else (None, None)
    shift = on_the_clock(new or starts_at, zone) - on_the_clock(old or round.starts_at, zone)
    if later_too:
        later = season.rounds.league().filter(closed=False, starts_at__gt=round.starts_at)
        for each in later.exclude(open_play=True, key__gt=""):
            ends = shifted(each.deadline, shift, zone) if each.deadline else None
            if ends and shift < timedelta(0) and ends <= timezone.now():
                raise LeagueError(f"That would put the deadline of {each} in the past.")
            _place(each, shifted(each.starts_at, shift, zone), ends)
        for stage in season.stages.filter(state__in=(Stage.State.RUNNING, Stage.State.PLANNED)):
            _shift_calendar(stage, shift, on_the_clock(old or round.starts_at, zone))
    _place(round, starts_at, deadline)
    what = f"Moved {round} to {_times(round, starts_at, deadline)}."
    log_change(round.season_id, f"{what} The later rounds moved with it." if later_too else what, by, reason)


def _place(round: Round, starts_at: datetime, deadline: datetime | None) -> None:
    round.starts_at, round.deadline = starts_at, deadline
    round.save(update_fields=["starts_at", "deadline"])
    if round.open_play:
        return
    to_play = unplayed(round.season).filter(round=round)
    alter(to_play.filter(reported=False), due_at=starts_at, left_to_dice=False)
    # What a leaver gave up moves too, in case it comes back.
    given_up = Fixture.objects.filter(pk__in=Withdrawal.objects.filter(round=round).values("fixture"))
    given_up = given_up.filter(status__in=(FixtureStatus.VOID, FixtureStatus.FORFEIT))
    given_up.update(due_at=starts_at)
    moved = [*to_play.with_sides(), *given_up.with_sides()]
    on_table = [each.pk for each in moved if for_table(round, dict(each.lines))]
    Fixture.objects.filter(pk__in=on_table).update(deadline=deadline)


def _shift_calendar(stage: Stage, shift: timedelta, moved: datetime) -> None:
    days = (moved + shift).date() - moved.date()
    if stage.next_on:
        stage.next_on += days
    elif stage.first:
        stage.first += days
    if stage.at == moved.time():
        stage.at = (moved + shift).time()
    stage.save(update_fields=["next_on", "first", "at"])


@transaction.atomic
def call_off_fixture(*, fixture: Fixture, by: User | None, reason: str) -> None:
    fixture, _ = _lock_fixture(fixture)
    if not call_off(Fixture.objects.filter(pk=fixture.pk)):
        raise LeagueError("This fixture has been called off already.")
    log_change(fixture.round.season_id, f"Called off {fixture} ({fixture.round}).", by, reason)


def may_end(round: Round) -> bool:
    if round.open_play:
        return not (round.closed or round.key or (round.deadline and round.deadline <= timezone.now()))
    return unplayed(round.season).filter(round=round).not_begun().exists()


@transaction.atomic
def end_round(*, round: Round, by: User | None, reason: str) -> None:
    """Call off what is unplayed in it, so that the season can go on."""
    round, _ = lock_round(round)
    if not may_end(round):
        raise LeagueError(f"{round} has nothing left to call off.")
    log_change(
        round.season_id,
        f"Ended {round} early, and called off {counted(close_round(round), 'fixture')}.",
        by,
        reason,
    )


@transaction.atomic
def set_scene(*, round: Round, scenario: str, venue: str, later_too: bool = False, by: User | None) -> None:
    """With `later_too`, the later rounds that are drawn take the venue, and keep their own scenarios."""
    round, _ = lock_round(round)
    round.scenario, round.venue = scenario, venue
    round.save(update_fields=["scenario", "venue"])
    what = f"{round}: the scenario is {scenario or 'not set'}, and the venue is {venue or 'not set'}."
    if later_too:
        later = round.season.rounds.league().filter(starts_at__gte=round.starts_at, number__gte=round.number)
        count = later.exclude(pk=round.pk).update(venue=venue)
        what += f" So is the venue of {counted(count, 'later round')}."
    log_change(round.season_id, what, by)
