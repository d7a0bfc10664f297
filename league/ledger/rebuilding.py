"""Rebuilding a team's totals from all its standing rows, for a correction or for `verify`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from league.ledger.conflicts import conflict_values
from league.ledger.histories import (
    current_values,
    holdings,
    leader_of,
    rating_of,
    read_histories,
    read_successions,
    treasury_as_of,
)
from league.ledger.locks import lock_teams, publish_changes
from league.models import Knight, Team
from league.models.seasons import new_token

# For each team and knight, what its columns of present values held before they were worked out.
Held = dict[Team | Knight, dict[str, Any]]


@contextmanager
def rebuilding(*team_ids: int) -> Iterator[list[Team]]:
    """A transaction that locks the teams, and afterwards rebuilds their totals and publishes the change."""
    with transaction.atomic():
        teams = lock_teams(team_ids)
        yield teams
        rebuild_totals(teams)
        publish_changes(teams)


def rebuild_totals(teams: Sequence[Team]) -> dict[int, list[Knight]]:
    """Save the totals of the locked teams and their knights, and return the knights by team id."""
    rosters, held = compute_totals(teams)
    for team in teams:
        for knight in rosters[team.pk]:
            knight.save(update_fields=list(stale_values(knight, held)))
        team.version = new_token()
        team.save(update_fields=["version", *held[team]])
    return rosters


def compute_totals(teams: Sequence[Team]) -> tuple[dict[int, list[Knight]], Held]:
    """Give the teams and their knights their present values, and save nothing. `verify` relies on that."""
    histories = read_histories(teams)
    rosters: dict[int, list[Knight]] = {team.pk: [] for team in teams}
    for knight in Knight.objects.filter(team__in=teams).select_related("hired_by"):
        rosters[knight.team_id].append(knight)
    successions = read_successions(teams)
    held: Held = {}
    for team in teams:
        knights = rosters[team.pk]
        for knight in knights:
            held[knight] = _give(knight, current_values(knight, histories.knights[knight.pk], team.season_id))
        leader = leader_of(knights, successions)
        for knight in knights:
            held[knight] |= _give(knight, {"leader_now": knight is leader})
        gold, shards = treasury_as_of(team, None)
        stash = holdings(team.stash, histories.stashes[team.pk]).held
        held[team] = _give(
            team, {"gold": gold, "shards": shards, "stash_now": stash, "rating": rating_of(knights)}
        )
        held[team] |= _give(team, conflict_values(team, knights, histories) | histories.described[team.pk])
    return rosters, held


def stale_values(row: Team | Knight, held: Held) -> dict[str, Any]:
    """What it held, in those columns that `compute_totals` has changed. The order of skills means nothing."""
    stale = {name: value for name, value in held[row].items() if getattr(row, name) != value}
    if isinstance(row, Knight) and sorted(held[row]["skills_now"]) == sorted(row.skills_now):
        stale.pop("skills_now", None)
    return stale


def _give(row: Team | Knight, values: dict[str, Any]) -> dict[str, Any]:
    held = {name: getattr(row, name) for name in values}
    vars(row).update(values)
    return held
