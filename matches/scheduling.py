"""Putting a season's rounds and fixtures on the calendar."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import cycle

from django.db import transaction

from league.errors import LeagueError
from league.models import ProgrammeStep, Season, Team
from league.present import lock_teams, refresh
from matches.models import Bye, Fixture, Result, Round, Side
from matches.pairing import round_robin
from rules.engine.dice import Dice, derive_seed
from rules.registry import game_named

MOST_IN_ROUND_ROBIN = 200

Meetings = Sequence[Sequence[Team]]


@transaction.atomic
def draw_round_robin(*, season: Season, times: Iterable[datetime], double: bool = False) -> list[Round]:
    """Schedule the approved teams, in place of any earlier draw, and close the season to rosters."""
    teams = lock_teams(season.entries.values_list("team_id", flat=True))
    steps = list(season.programme.all())
    if not 2 <= len(teams) <= MOST_IN_ROUND_ROBIN:
        raise LeagueError(
            f"A round robin needs 2 to {MOST_IN_ROUND_ROBIN} approved teams, and there are {len(teams)}."
        )
    if not steps:
        raise LeagueError("Add at least one game to the season's programme first.")
    results = Result.objects.filter(fixture__round__in=season.rounds.league())
    if results.filter(standing=True).exists():
        raise LeagueError("This season has results, so its schedule cannot be drawn again.")
    # Voided results go with their fixtures. Their causes stay, with who voided them and why.
    results.delete()
    season.rounds.league().delete()
    # New versions, so that a worker in mid-match on a fixture of the old draw starts over.
    refresh(teams)
    order = Dice(derive_seed(season.secret, "draw")).shuffled(sorted(teams, key=lambda team: team.name))
    plan = _plan(steps, round_robin(order, double=double), order)
    rounds = [
        add_round(season=season, game=step.game, options=step.options, starts_at=starts_at, meetings=meetings)
        for (step, meetings), starts_at in zip(plan, times, strict=False)
    ]
    season.open_for_rosters = False
    season.save(update_fields=["open_for_rosters"])
    return rounds


def _plan(
    steps: Sequence[ProgrammeStep], pairings: Sequence[Meetings], teams: Sequence[Team]
) -> Iterator[tuple[ProgrammeStep, Meetings]]:
    """An event for all teams is an extra round, unless the programme holds nothing else."""
    left = list(pairings)
    only_events = all(step.all_teams for step in steps)
    for at, step in cycle(enumerate(steps)):
        # The events that follow the last pairing in the programme are still held, as a finale.
        if not left and (at == 0 or only_events or not step.all_teams):
            return
        if only_events:
            left.pop()
        yield step, [teams] if step.all_teams else left.pop(0)


@transaction.atomic
def add_round(
    *, season: Season, game: str, options: dict[str, object], starts_at: datetime, meetings: Meetings
) -> Round:
    """The season's next round. Its teams that are in no meeting have a bye."""
    rules = game_named(game)
    chosen = rules.read_options(options)
    resting = set(season.entries.values_list("team_id", flat=True))
    for sides in meetings:
        rules.check_sides(chosen, len(sides))
        for team in sides:
            if team.pk not in resting:
                raise LeagueError(f"{team} is not in {season}, or is named twice in the round.")
            resting.remove(team.pk)
    round = Round.objects.create(
        season=season,
        number=season.rounds.league().count() + 1,
        game=game,
        options=chosen,
        starts_at=starts_at,
    )
    fixtures = Fixture.objects.bulk_create(
        Fixture(round=round, slot=slot, due_at=starts_at) for slot in range(1, len(meetings) + 1)
    )
    Side.objects.bulk_create(
        Side(fixture=fixture, position=position, team=team)
        for fixture, sides in zip(fixtures, meetings, strict=True)
        for position, team in enumerate(sides)
    )
    Bye.objects.bulk_create(Bye(round=round, team_id=team_id) for team_id in sorted(resting))
    return round
