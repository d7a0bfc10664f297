"""Playing due fixtures. A match is played outside any transaction, and then stored whole or not at all."""

import logging
import traceback
from collections.abc import Iterator, Sequence

from celery.exceptions import SoftTimeLimitExceeded
from django.db import transaction

from league.ledger.locks import locking, publish_changes
from league.models import Team
from league.models.seasons import outdate_standings
from league.notify.deaths_and_feuds import announce_deaths_and_feuds
from league.project.outages import is_database_fault
from matches.consequences.npcs import keep_up_npcs
from matches.lineups.fielding import Muster, Squads, muster_sides
from matches.models import Fixture, FixtureStatus, Side
from matches.results.played import played_result
from matches.results.storing import NewResult, write_results
from matches.schedule import due
from rules.engine.driver import play

logger = logging.getLogger(__name__)

FAILURES_BEFORE_PARKING = 3
MOST_RESTARTS = 10
STUCK = "Playing this fixture took over a minute, so it was stopped."


def resolve_fixtures(fixture_ids: Sequence[int]) -> list[int]:
    """Play those that are ready, all of one season, and return the ids of those that this call stored.

    Repeating it is harmless. A failure counts against each of them, so that each is tried alone next time.
    """
    stored: list[int] = []
    try:
        stored.extend(_resolve(fixture_ids))
    except SoftTimeLimitExceeded:
        logger.error("Fixture %s took too long", ", ".join(map(str, fixture_ids)))
        # Another try would hold the league up for as long again.
        note_failure(fixture_ids, f"{STUCK}\n\n{traceback.format_exc()}", park=len(fixture_ids) == 1)
    except Exception as error:
        if is_database_fault(error):
            raise
        logger.exception("Fixture %s could not be resolved", ", ".join(map(str, fixture_ids)))
        note_failure(fixture_ids, traceback.format_exc())
    return stored


def resolve_all_due() -> Iterator[int]:
    """Go on until nothing is due, yielding the id of each fixture that is played."""
    # No other worker waits for a share.
    while batches := due.ready_batches(most=2 * due.BATCH):
        for batch in batches:
            yield from resolve_fixtures(batch)


def unpark(*, fixture: Fixture) -> None:
    Fixture.objects.filter(pk=fixture.pk).update(parked=False, failures=0)


def _resolve(fixture_ids: Sequence[int]) -> Iterator[int]:
    """Start over whenever a side has changed, but not for ever: the next sweep will try again."""
    for _ in range(MOST_RESTARTS):
        fixtures = _read_ready(fixture_ids)
        squads = Squads([team for teams in fixtures.values() for team in teams])
        played = []
        for fixture, teams in fixtures.items():
            musters, setup = muster_sides(fixture, teams, squads)
            if any(muster.team.npc and not muster.lineup for muster in musters):
                _recruit(fixture, musters)
                continue
            record = (
                play(fixture.round.rules, setup, fixture.seed("match")) if len(setup.lineups) > 1 else None
            )
            played.append(played_result(fixture, musters, setup, record))
        stored = _commit(played) if played else []
        yield from stored
        fixture_ids = [fixture.pk for fixture in fixtures if fixture.pk not in stored]
        if not fixture_ids:
            return
    raise RuntimeError("The teams kept changing while the match was played.")


def _read_ready(fixture_ids: Sequence[int]) -> dict[Fixture, list[Team]]:
    """Each with its teams. They are read before the queue, so that a change to it shows in their versions."""
    sides = Side.objects.filter(fixture__in=fixture_ids, fixture__status=FixtureStatus.UNPLAYED)
    if len(fixture_ids) > 1:
        sides = sides.filter(fixture__failures=0)
    fixtures: dict[Fixture, list[Team]] = {}
    for side in sides.select_related("team", "fixture__round").order_by("fixture_id", "position"):
        fixtures.setdefault(side.fixture, []).append(side.team)
    if not fixtures:
        return {}
    season = next(iter(fixtures)).season
    for fixture, teams in fixtures.items():
        fixture.round.season = season
        for team in teams:
            if team.season_id == season.pk:
                team.season = season
    ready = due.ready_in(season)
    return {fixture: teams for fixture, teams in fixtures.items() if fixture.pk in ready}


def _lock_unchanged(teams: Sequence[Team]) -> set[Team]:
    """Lock the teams, and return those that are as they were read. A result changes all its sides."""
    versions = dict(locking(team.pk for team in teams).values_list("pk", "version"))
    return {team for team in teams if versions.get(team.pk) == team.version}


@transaction.atomic
def _recruit(fixture: Fixture, musters: list[Muster]) -> None:
    """An NPC team that has come short since its last match recruits before this one (C21)."""
    if len(_lock_unchanged([muster.team for muster in musters])) == len(musters):
        short = [muster.team for muster in musters if muster.team.npc and not muster.lineup]
        keep_up_npcs(fixture, short, {muster.team.pk: muster.knights for muster in musters}, None)
        publish_changes(short)


@transaction.atomic
def _commit(played: Sequence[NewResult]) -> list[int]:
    """Store those whose teams are unchanged, and return their fixtures' ids."""
    unchanged = _lock_unchanged([team for new in played for team in new.teams])
    played = [new for new in played if unchanged.issuperset(new.teams)]
    for new, result in zip(played, write_results(played), strict=True):
        # Only a death begins a feud, and only a meeting of enemies ends one.
        if result.grudge or new.deadly:
            announce_deaths_and_feuds(new.teams)
    outdate_standings(new.fixture.season.pk for new in played)
    return [new.fixture.pk for new in played]


@transaction.atomic
def note_failure(fixture_ids: Sequence[int], error: str, *, park: bool = False) -> None:
    unplayed = Fixture.objects.filter(pk__in=fixture_ids, status=FixtureStatus.UNPLAYED).order_by("pk")
    for fixture in unplayed.select_for_update(of=("self",), no_key=True):
        fixture.failures += 1
        fixture.parked, fixture.error = park or fixture.failures >= FAILURES_BEFORE_PARKING, error
        fixture.save(update_fields=["failures", "parked", "error"])
