"""Playing a due fixture. The match is played outside any transaction, and then stored whole or not at all."""

import logging
import traceback
from collections.abc import Iterator

from celery.exceptions import SoftTimeLimitExceeded
from django.db import transaction
from django.db.models import QuerySet

from league.composing import Ids, composed_once
from league.ledger.totals import publish_changes
from league.models import Team
from league.project.outages import is_database_fault
from matches.consequences.npcs import keep_up_npcs
from matches.lineups.fielding import Muster, muster_sides
from matches.locks import lock_sides
from matches.models import Fixture, FixtureStatus, Side
from matches.results.played import store_played
from matches.schedule import due
from rules.engine.driver import play
from rules.engine.options import Options
from rules.engine.record import Record

logger = logging.getLogger(__name__)

FAILURES_BEFORE_PARKING = 3
MOST_RESTARTS = 10
STUCK = "Playing this fixture took over a minute, so it was stopped."


def resolve_fixture(*, fixture_id: int) -> bool:
    """Play the fixture if it is ready, and say whether this call did. Repeating it is harmless."""
    try:
        return _resolve(fixture_id)
    except SoftTimeLimitExceeded:
        logger.error("Fixture %s took too long, and is parked", fixture_id)
        # Another try would hold the league up for as long again.
        note_failure(fixture_id, f"{STUCK}\n\n{traceback.format_exc()}", park=True)
        return False
    except Exception as error:
        if is_database_fault(error):
            raise
        logger.exception("Fixture %s could not be resolved", fixture_id)
        note_failure(fixture_id, traceback.format_exc())
        return False


def resolve_all_due() -> Iterator[int]:
    """Go on until nothing is due, yielding the id of each fixture that is played."""
    while ready := due.ready_fixtures():
        yield from (fixture_id for fixture_id in ready if resolve_fixture(fixture_id=fixture_id))


def unpark(*, fixture: Fixture) -> None:
    Fixture.objects.filter(pk=fixture.pk).update(parked=False, failures=0)


def _resolve(fixture_id: int) -> bool:
    """Start over whenever a side has changed, but not for ever: the next sweep will try again."""
    for _ in range(MOST_RESTARTS):
        sides = _sides([fixture_id])
        teams = [side.team for side in sides]
        if not sides or not _is_ready(sides[0].fixture, teams):
            return False
        fixture = sides[0].fixture
        for team in teams:
            if team.season_id == fixture.season.pk:
                team.season = fixture.season  # Or its limits would read the season again.
        musters, setup = muster_sides(fixture, teams)
        if any(muster.team.npc and not muster.lineup for muster in musters):
            _recruit(fixture, musters)
            continue
        record = play(fixture.round.rules, setup, fixture.seed("match")) if len(setup.lineups) > 1 else None
        if _commit(fixture, musters, setup.options, record):
            return True
    raise RuntimeError("The teams kept changing while the match was played.")


@composed_once
def _sides(fixtures: Ids) -> QuerySet[Side]:
    return Side.objects.filter(fixture__in=fixtures).select_related("team", "fixture__round__season")


def _is_ready(fixture: Fixture, teams: list[Team]) -> bool:
    return fixture.status == FixtureStatus.UNPLAYED and fixture.pk == due.first_for(
        fixture.season, (team.pk for team in teams)
    )


def _lock_as_read(fixture: Fixture, musters: list[Muster]) -> list[Team] | None:
    """The locked teams, or None if one has changed. A result or a voiding changes all of them."""
    teams = lock_sides(fixture.pk)
    return teams if [team.version for team in teams] == [muster.team.version for muster in musters] else None


@transaction.atomic
def _recruit(fixture: Fixture, musters: list[Muster]) -> None:
    """An NPC team that has come short since its last match recruits before this one (C21)."""
    if teams := _lock_as_read(fixture, musters):
        short = [team for team, muster in zip(teams, musters, strict=True) if team.npc and not muster.lineup]
        keep_up_npcs(fixture, short, None)
        publish_changes(short)


@transaction.atomic
def _commit(fixture: Fixture, musters: list[Muster], options: Options, record: Record | None) -> bool:
    if _lock_as_read(fixture, musters) is None:
        return False
    store_played(fixture=fixture, musters=musters, options=options, record=record)
    return True


@transaction.atomic
def note_failure(fixture_id: int, error: str, *, park: bool = False) -> None:
    fixture = (
        Fixture.objects.select_for_update(of=("self",), no_key=True).filter(pk=fixture_id).order_by().first()
    )
    if fixture and fixture.status == FixtureStatus.UNPLAYED:
        fixture.failures += 1
        fixture.parked, fixture.error = park or fixture.failures >= FAILURES_BEFORE_PARKING, error
        fixture.save(update_fields=["failures", "parked", "error"])
