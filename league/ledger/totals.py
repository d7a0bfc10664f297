"""Rewriting a team's present values from its standing rows, and the locks that this needs."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from league.composing import Ids, composed_once
from league.ledger import history_rows
from league.ledger.conflicts import conflict_values
from league.ledger.histories import current_values, holdings, leader_of, rating_of, read_histories
from league.models import Entry, Knight, Team
from league.models.seasons import new_token, outdate_standings
from league.notify.deaths_and_feuds import announce_deaths_and_feuds

# For each team and knight, what its columns of present values held before they were worked out.
Held = dict[Team | Knight, dict[str, Any]]


def lock_teams(team_ids: Iterable[int]) -> list[Team]:
    """Always in slug order, so that two transactions cannot each hold a team that the other needs."""
    teams = Team.objects.filter(pk__in=list(team_ids)).select_related("season").order_by("slug")
    return list(teams.select_for_update(of=("self",), no_key=True))


def publish_changes(teams: Iterable[Team], *, deaths_or_feuds: bool = True) -> None:
    """Announce the teams' deaths and feuds, and outdate their tables. Call it last in a transaction.

    A caller that knows that no life and no feud has changed saves two queries with `fates=False`.
    """
    teams = list(teams)
    if deaths_or_feuds:
        announce_deaths_and_feuds(teams)
    outdate_standings(_seasons_entered(team.pk for team in teams))


@composed_once
def _seasons_entered(teams: Ids) -> QuerySet[Entry, int]:
    return Entry.objects.filter(team__in=teams).values_list("season_id", flat=True)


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
    for knight in history_rows.knights(rosters):
        rosters[knight.team_id].append(knight)
    treasuries = {team: (gold, shards) for team, gold, shards in history_rows.treasuries(rosters, None)}
    successions = history_rows.successions(rosters, None)
    held: Held = {}
    for team in teams:
        knights = rosters[team.pk]
        for knight in knights:
            held[knight] = _give(knight, current_values(knight, histories.knights[knight.pk], team.season_id))
        leader = leader_of(knights, successions)
        for knight in knights:
            held[knight] |= _give(knight, {"leader_now": knight is leader})
        gold, shards = treasuries.get(team.pk, (0, 0))
        stash = holdings(team.stash, histories.stashes[team.pk]).held
        held[team] = _give(
            team, {"gold": gold, "shards": shards, "stash_now": stash, "rating": rating_of(knights)}
        )
        held[team] |= _give(team, conflict_values(team, knights, histories) | histories.described[team.pk])
    return rosters, held


def stale_values(row: Team | Knight, held: Held) -> dict[str, Any]:
    """What it held, in those columns that `work_out` has changed."""
    return {name: value for name, value in held[row].items() if getattr(row, name) != value}


def _give(row: Team | Knight, values: dict[str, Any]) -> dict[str, Any]:
    held = {name: getattr(row, name) for name in values}
    vars(row).update(values)
    return held
