"""“How would I fare?”: a coming battle, simulated many times by a worker when one of its coaches asks."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from math import sqrt
from time import thread_time

from django.utils import timezone

from league.errors import LeagueError, NotYoursError
from league.models import Team, User
from league.models.users import Viewer, is_organiser
from matches.forecasts.sampling import Sample, trial_games
from matches.forecasts.snapshot import ComingFixture
from matches.models import Fixture, FixtureStatus, TrialBattles
from rules.engine.dice import derive_seed

BATTLES = 1000
# A very large battle is fought fewer times, and so has a wider margin.
MOST_SECONDS = 30
# Until a step is stored, it keeps other workers off for so long.
TAKEN_FOR = timedelta(minutes=1)
# The true chance lies within so many standard errors 19 times in 20.
Z = 1.96


@dataclass(frozen=True)
class Prospect:
    """One side's chance of winning, and the margin on either side of it."""

    team: Team
    win: float
    margin: float


def _teams(fixture: Fixture) -> list[Team]:
    return [side.team for side in fixture.sides.select_related("team")]


def _stamp(teams: list[Team]) -> str:
    return derive_seed("trials", *(team.version for team in teams))


def is_coming_battle(fixture: Fixture) -> bool:
    return (
        fixture.round.rules.post_battle and fixture.status == FixtureStatus.UNPLAYED and not fixture.reported
    )


def may_ask(fixture: Fixture, user: Viewer) -> bool:
    return is_organiser(user) or any(side.team.coach_id == (user.pk or 0) for side in fixture.sides.all())


def ask_for_trials(*, fixture: Fixture, by: User) -> None:
    """Asking again for the same rosters changes nothing."""
    if not may_ask(fixture, by):
        raise NotYoursError("Only a coach in this battle can ask.")
    if not is_coming_battle(fixture):
        raise LeagueError("Only a battle that is still to come can be tried.")
    TrialBattles.objects.bulk_create([TrialBattles(fixture=fixture)], ignore_conflicts=True)
    idle = TrialBattles.objects.filter(fixture=fixture, work_at=None)
    idle.exclude(made_from=_stamp(_teams(fixture))).update(work_at=timezone.now())


def is_outdated(trials: TrialBattles) -> bool:
    return trials.made_from != _stamp(_teams(trials.fixture))


def prospects(trials: TrialBattles) -> list[Prospect]:
    """None while a worker is at it. The margin is Agresti and Coull's, which is never 0."""
    sample, teams, found = Sample(**trials.sample), _teams(trials.fixture), []
    if trials.work_at or not sample.games or any(len(ending) != len(teams) for ending in sample.endings):
        return []
    for side, team in enumerate(teams):
        won = sum(games for ending, games in sample.endings.items() if ending[side] == "w")
        padded = sample.games + Z**2
        share = (won + Z**2 / 2) / padded
        found.append(Prospect(team, won / sample.games, Z * sqrt(share * (1 - share) / padded)))
    return found


def trials_step(time_is_up: Callable[[], bool]) -> bool:
    """Work for the coach who has waited longest, and say whether there was one."""
    now = timezone.now()
    trials = TrialBattles.objects.filter(work_at__lte=now).order_by("work_at").first()
    if trials is None:
        return False
    row = TrialBattles.objects.filter(pk=trials.pk)
    if not row.filter(work_at=trials.work_at).update(work_at=now + TAKEN_FOR):
        return True
    fixture, round, teams = trials.fixture, trials.fixture.round, _teams(trials.fixture)
    sample = Sample(**trials.sample) if trials.made_from == _stamp(teams) else Sample()
    coming = ComingFixture(
        id=fixture.pk,
        round=round.number,
        game=round.game,
        options=round.options,
        needs_winner=round.needs_winner,
        simulated=True,
        sides=[team.slug for team in teams],
        games_before=[0] * len(teams),
        in_standings=False,
        not_counting=(),
    )
    began, more = thread_time() - sample.seconds, False
    for parts in islice(trial_games(fixture.season, coming, sample.games), BATTLES - sample.games):
        sample.add(parts)
        sample.seconds = thread_time() - began
        if time_is_up():
            more = sample.games < BATTLES and sample.seconds < MOST_SECONDS
            break
    row.update(made_from=_stamp(teams), sample=vars(sample), work_at=timezone.now() if more else None)
    return True
