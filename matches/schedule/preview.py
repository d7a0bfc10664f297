"""The calendar that planned stages will have if every round ends on time. It reads and saves nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import cycle, islice
from zoneinfo import ZoneInfo

from django.utils import timezone

from league.errors import LeagueError
from league.models import ProgrammeStep
from matches.models import Format, Stage
from matches.schedule.draws import plan_round_robin
from matches.schedule.heats import USUAL_NAME
from matches.schedule.pairing import knock_out_names, local_moment, round_robin
from rules.registry import GAMES


@dataclass(frozen=True)
class PlannedRound:
    """One round, in local time. `starts_at` is None for one that starts at once."""

    stage: str
    name: str
    game: str
    starts_at: datetime | None


def preview_calendar(
    *, stages: Sequence[Stage], steps: Sequence[ProgrammeStep], teams: int, first: date | None, zone: ZoneInfo
) -> list[PlannedRound]:
    """Without `first`, play begins now."""
    dates: list[PlannedRound] = []
    day, last = first or timezone.localdate(timezone=zone), None
    # Only a period of open play lasts until the next date of its own calendar.
    open_play = False
    for stage in stages:
        gap = timedelta(days=stage.every_days)
        if last and stage.first and stage.first > last:
            day = stage.first
        elif last and not open_play:
            day = last + gap
        open_play = stage.format == Format.OPEN_PLAY
        for name, step in _rounds(stage, steps, teams):
            starts_at = local_moment(day, stage.at, zone).astimezone(zone)
            title = GAMES[step.game].title(step.options)
            dates.append(PlannedRound(str(stage), name or f"Round {len(dates) + 1}", title, starts_at))
            last = day
            if stage.format != Format.TOURNEY:
                day += gap
    if first is None:
        # The games of a tourney have one name.
        return [replace(each, starts_at=None) if each.name == dates[0].name else each for each in dates]
    return dates


def _rounds(
    stage: Stage, programme: Sequence[ProgrammeStep], teams: int
) -> Iterator[tuple[str, ProgrammeStep]]:
    """Each with its own name, or with "" if it goes by its number."""
    steps = [step for step in programme if stage.game in ("", step.game)]
    if not steps:
        raise LeagueError(f"The season's programme has no game for “{stage}”.")
    paired = [step for step in steps if not step.all_teams]
    if stage.format == Format.TOURNEY:
        yield from ((USUAL_NAME, step) for step in steps)
    elif stage.format == Format.KNOCK_OUT:
        yield from zip(knock_out_names(min(stage.count, teams)), cycle(paired or steps))
    elif stage.format == Format.OPEN_PLAY:
        yield from (("", step) for step in islice(cycle(paired or steps), stage.count))
    else:
        swiss = stage.format == Format.SWISS
        rounds = stage.count if swiss else len(round_robin(range(teams), double=stage.double))
        yield from (("", step) for step, _ in plan_round_robin(steps, [[]] * rounds, []))
