"""All that a league does by the clock, apart from playing its fixtures."""

import logging
from collections.abc import Callable, Iterator
from functools import partial

from league.errors import LeagueError
from league.models import Season
from league.project.outages import is_database_fault
from league.project.time_limits import unless_resting
from matches.live.clocks import look_after, needing_care
from matches.models import Stage
from matches.reports.answering import confirm_if_silent, silent_reports
from matches.schedule.advancing import advance, stages_that_may_move
from matches.schedule.deadlines import enforce_deadline, to_enforce
from matches.schedule.joiners import joiners, take_in_joiners
from matches.schedule.prizes import settle_prize, unsettled_tourneys
from matches.schedule.restarts import finish_restart, restarts_to_finish
from matches.worker.resolving import resolve_all_due
from rules.errors import RulesError

logger = logging.getLogger(__name__)

Job = tuple[str, Callable[[], object]]


def _due_jobs() -> Iterator[Job]:
    """Each is one transaction, and returns something true if it did anything.

    A kind is looked for only after those before it are done, so a forfeit can end a round at once.
    """
    for restart in list(restarts_to_finish()):
        yield f"The new start of team {restart.old_id}", partial(finish_restart, restart=restart)
    for match in list(needing_care()):
        yield f"Live match {match.pk}", partial(look_after, match=match)
    for report in list(silent_reports()):
        yield f"The report of fixture {report.fixture_id}", partial(confirm_if_silent, report=report)
    for fixture_id in list(to_enforce().values_list("pk", flat=True)):
        yield f"The deadline of fixture {fixture_id}", partial(enforce_deadline, fixture_id=fixture_id)
    for season in list(Season.objects.filter(pk__in=joiners().values("season"))):
        yield f"The late joiners of {season.slug}", partial(take_in_joiners, season=season)
    for tourney in list(unsettled_tourneys()):
        yield f"The prize of tourney {tourney.pk}", partial(settle_prize, tourney=tourney)
    for stage in list(stages_that_may_move()):
        yield f"The next draw of {stage.season.slug}", partial(move_on, stage.season)


def run_timed_jobs() -> int:
    """Do all that is due, and return how many jobs did anything. One that fails stops no other."""
    done = 0
    for name, job in _due_jobs():
        try:
            done += bool(unless_resting(name, job))
        except Exception:
            logger.exception("%s failed", name)
    return done


def move_on(season: Season) -> bool:
    """Advance the season as far as it can go. A draw that fails waits for the season to change."""
    moved = False
    while stage := stages_that_may_move().filter(season=season).first():
        try:
            if not advance(stage=stage):
                break
        except Exception as error:
            if is_database_fault(error):
                raise
            problem = str(error)
            if not isinstance(error, LeagueError | RulesError):
                logger.exception("The next draw of %s failed", season.slug)
                problem = (
                    "Something went wrong, and the server's log says what. Save the season to try again."
                )
            running = Stage.objects.filter(pk=stage.pk, state=Stage.State.RUNNING)
            running.update(problem=problem, failed_on=stage.season.version)
            break
        moved = True
    return moved


def work_until_idle() -> Iterator[int]:
    """Run timed jobs and play fixtures until neither is due, yielding the id of each one played."""
    run_timed_jobs()
    while True:
        yield from resolve_all_due()
        if not run_timed_jobs():
            return
