"""Rewriting a team's present values from its standing rows, and the locks that this needs."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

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
from league.models import Entry, Knight, Team
from league.models.seasons import new_token, outdate_standings
from league.notify.deaths_and_feuds import announce_deaths_and_feuds

# For each team and knight, what its columns of present values held before they were worked out.
Held = dict[Team | Knight, dict[str, Any]]


def locking(team_ids: Iterable[int]) -> QuerySet[Team]:
    """Always in slug order, so that two transactions cannot each hold a team that the other needs."""
    return (
        Team.objects.filter(pk__in=list(team_ids))
        .order_by("slug")
        .select_for_update(of=("self",), no_key=True)
    )


def lock_teams(team_ids: Iterable[int]) -> list[Team]:
    return list(locking(team_ids).select_related("season"))


def publish_changes(teams: Iterable[Team]) -> None:
    """Announce the teams' deaths and feuds, and outdate their standings. Call it last in a transaction."""
    teams = list(teams)
    announce_deaths_and_feuds(teams)
    outdate_standings(Entry.objects.filter(team__in=teams).values_list("season_id", flat=True))


@contextmanager
def adding_to(*team_ids: int) -> Iterator[list[Team]]:
    """A transaction that locks the teams, and afterwards gives them new versions and publishes the change.

    Whoever writes rows in it calls `add_to_totals`.
    """
    with transaction.atomic():
        teams = lock_teams(team_ids)
        yield teams
        outdate_teams(teams)
        publish_changes(teams)


def outdate_teams(teams: Iterable[Team]) -> None:
    """A worker that is in mid-match with one of them then starts over."""
    Team.objects.filter(pk__in=[team.pk for team in teams]).update(version=new_token())


@contextmanager
def changing(*team_ids: int) -> Iterator[list[Team]]:
    """A transaction that locks the teams, and afterwards brings them and their tables up to date."""
    with transaction.atomic():
        teams = lock_teams(team_ids)
        yield teams
        refresh(teams)
        publish_changes(teams)


def refresh(teams: Sequence[Team]) -> dict[int, list[Knight]]:
    """Rewrite the locked teams and their knights, and return the knights by team id."""
    rosters, held = work_out(teams)
    for team in teams:
        for knight in rosters[team.pk]:
            knight.save(update_fields=list(stale_values(knight, held)))
        team.version = new_token()
        team.save(update_fields=["version", *held[team]])
    return rosters


def work_out(teams: Sequence[Team]) -> tuple[dict[int, list[Knight]], Held]:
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
    """What it held, in those columns that `work_out` has changed. The order of skills means nothing."""
    stale = {name: value for name, value in held[row].items() if getattr(row, name) != value}
    if isinstance(row, Knight) and sorted(held[row]["skills_now"]) == sorted(row.skills_now):
        stale.pop("skills_now", None)
    return stale


def _give(row: Team | Knight, values: dict[str, Any]) -> dict[str, Any]:
    held = {name: getattr(row, name) for name in values}
    vars(row).update(values)
    return held
