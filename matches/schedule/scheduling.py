"""Putting a season's rounds and fixtures on the calendar by hand."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from league.audit import note
from league.errors import LeagueError
from league.models import Season, Team, User
from matches.models import Fixture, Format, Round, Stage
from matches.schedule.draws import lay_out_round_robin
from matches.schedule.pairing import on_the_clock
from matches.schedule.rounds import (
    Meetings,
    check_deadline,
    check_meetings,
    create_fixtures,
    create_round,
    first_in_play,
    in_words,
    lock_round,
    lock_season,
    log_change,
    remove_rounds,
)
from rules.engine.commentary import counted


@transaction.atomic
def draw_round_robin(
    *,
    season: Season,
    times: Iterable[datetime],
    double: bool = False,
    by: User | None = None,
    **calendar: Any,
) -> list[Round]:
    """Schedule the approved teams, in place of any earlier draw, and close the season to rosters.

    It becomes the first stage, and those that are only planned follow it. `calendar` is more of the
    stage's fields, such as `days_to_play`.
    """
    teams = lock_season(season)
    earlier = list(season.rounds.league() | season.rounds.exclude(stage=None))
    if first_in_play(earlier):
        raise LeagueError("This season has results or reports, so its schedule cannot be drawn again.")
    remove_rounds(earlier)
    if (first := season.stages.first()) and first.format == Format.ROUND_ROBIN:
        first.delete()
    season.stages.exclude(state=Stage.State.PLANNED).delete()
    stage = Stage.objects.create(
        season=season,
        position=0,
        format=Format.ROUND_ROBIN,
        double=double,
        state=Stage.State.RUNNING,
        **calendar,
    )
    rounds = lay_out_round_robin(stage, teams, times)
    again = " It replaces the earlier schedule." if earlier else ""
    note(f"Drew the schedule: {stage}, {counted(len(rounds), 'round')}.{again}", by=by, season_id=season.pk)
    season.open_for_rosters = False
    season.save(update_fields=["open_for_rosters"])
    return rounds


@transaction.atomic
def insert_round(
    *,
    season: Season,
    game: str,
    options: dict[str, object],
    starts_at: datetime,
    meetings: Meetings,
    byes: Sequence[Team] = (),
    deadline: datetime | None = None,
    name: str = "",
    by: User | None,
) -> Round:
    """A round for the teams named and no others, in its place by date."""
    check_meetings(season, lock_season(season), meetings, byes)
    check_deadline(starts_at, deadline)
    if not meetings:
        raise LeagueError("A round needs at least one fixture.")
    swiss = season.stages.filter(state=Stage.State.RUNNING, format=Format.SWISS).first()
    if swiss and swiss.next_on and swiss.rounds.filter(event=False).count() < swiss.length:
        day = on_the_clock(starts_at, season.zone).date()
        if day > max(
            swiss.next_on, timezone.localdate(timezone=season.zone) + timedelta(days=swiss.every_days)
        ):
            raise LeagueError(
                "A Swiss round that is not drawn yet comes before that date. Add this once it is."
            )
    rounds, place = season.rounds.league(), dict[str, Any]()
    # Injuries and drink are ordered by round number, so it must not be numbered after games still to come.
    to_come = rounds.filter(starts_at__gt=starts_at) | rounds.periods().filter(deadline__gt=starts_at)
    if to_come.filter(closed=False).exists():
        before = rounds.filter(starts_at__lte=starts_at).last()
        place = {"number": before.number if before else 0, "key": _free_key(season)}
        name = name or "Extra round"
    round = create_round(
        season=season,
        game=game,
        options=options,
        starts_at=starts_at,
        meetings=meetings,
        byes=byes,
        deadline=deadline,
        name=name,
        **place,
    )
    log_change(season.pk, f"Added {round} ({round.title}) on {in_words(starts_at, season)}.", by)
    return round


def _free_key(season: Season) -> str:
    last = season.rounds.filter(key__startswith="extra ").order_by("key").last()
    return f"extra {int(last.key.split()[1]) + 1 if last else 1:04}"


@transaction.atomic
def add_fixture(*, round: Round, sides: Sequence[Team], by: User | None) -> Fixture:
    """One more game in a round. A team may play twice in it, and one that had a bye no longer has."""
    round, teams = lock_round(round)
    if not round.in_standings or round.open_play:
        raise LeagueError(
            "A fixture cannot be added to play-offs, open play, a tourney or a settlement match."
        )
    if round.closed:
        raise LeagueError(f"{round} has been ended.")
    check_meetings(round.season, teams, [sides])
    deadline = round.deadline if round.deadline and round.deadline > timezone.now() else None
    (fixture,) = create_fixtures(round, [sides], due_at=round.starts_at, deadline=deadline)
    round.byes.filter(team__in=sides).delete()
    log_change(round.season_id, f"Added {fixture} to {round}.", by)
    return fixture
