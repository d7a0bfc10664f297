"""Adding new rows to the totals that teams and knights hold, at a cost that does not grow with history.

A correction, and `verify`, use `league.ledger.rebuilding` to work the same values out from all the rows.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from django.db.models import Q

from league.ledger.histories import (
    current_values,
    holdings,
    leader_of,
    rating_of,
    read_records,
    read_successions,
)
from league.ledger.rebuilding import rebuild_totals
from league.models import (
    Absence,
    Advance,
    Appearance,
    Captivity,
    Cause,
    Change,
    Drink,
    Experience,
    Injury,
    Kit,
    Knight,
    KnightStatus,
    LedgerEntry,
    Release,
    Succession,
    Team,
)
from league.models.history import Row
from league.models.knights import ON_ROSTER
from league.models.seasons import new_token
from rules.campaign.advances import advanced_to
from rules.knights import Role
from rules.profiles import HIGHEST, Profile

# Each team's knights, by its id.
Rosters = Mapping[int, Sequence[Knight]]


def knights_of(teams: Sequence[Team]) -> dict[int, list[Knight]]:
    knights: dict[int, list[Knight]] = {team.pk: [] for team in teams}
    by_id = {team.pk: team for team in teams}
    for knight in Knight.objects.filter(team__in=by_id):
        knight.team = by_id[knight.team_id]
        knights[knight.team_id].append(knight)
    return knights


def add_to_totals(teams: Sequence[Team], causes: Sequence[Cause], rosters: Rosters | None = None) -> Rosters:
    """Add what has just been written under the causes to the locked teams, and return their knights.

    Nothing may have been voided since the totals were right. `rosters` saves reading the knights, and is
    left as it is. Only the whole history can judge a conflict, so a team that may have one is rebuilt.
    """
    rosters = rosters or knights_of(teams)
    rows = [row for cause in causes for row in cause.new_rows]
    before = {knight.pk: knight for roster in rosters.values() for knight in roster}
    unfit = any(
        before[row.knight_id].misses or before[row.knight_id].status != KnightStatus.ACTIVE
        for row in rows
        if isinstance(row, Appearance)
    )
    other_season = any(cause.season_id != team.season_id for cause in causes for team in teams)
    if unfit or other_season or any(team.conflicts or _is_overdrawn(team) for team in teams):
        return rebuild_totals(teams)

    changed = _changed_knights(before, rows)
    after = {pk: [changed.get(knight.pk, knight) for knight in roster] for pk, roster in rosters.items()}
    for team in teams:
        _add_to_team(team, after[team.pk], rows)
    unearned = any(k.advanced_to > k.xp_now for pk in changed for k in (before[pk], changed[pk]))
    if unearned or any(_is_overdrawn(team) for team in teams):
        return rebuild_totals(teams)

    for pk, knight in changed.items():
        fields = (field.attname for field in Knight._meta.concrete_fields)
        knight.save(update_fields=[name for name in fields if vars(knight)[name] != vars(before[pk])[name]])
    for team in teams:
        # The lead passes only in a team that has lost somebody, or has hired a leader.
        lost = any(knight.status not in ON_ROSTER for knight in after[team.pk])
        if lost or any(isinstance(row, Succession) for row in rows):
            _name_leader(team, after[team.pk])
        team.version = new_token()
        team.save(update_fields=["gold", "shards", "stash_now", "rating", "version"])
    return after


def _is_overdrawn(team: Team) -> bool:
    return team.gold < 0 or team.shards < 0


def _changed_knights(before: Mapping[int, Knight], rows: Iterable[Row]) -> dict[int, Knight]:
    """By id, a copy with its new values of each knight whom the rows name, and of each new recruit."""
    changed: dict[int, Knight] = {}

    def knight(pk: int) -> Knight:
        if pk not in changed:
            changed[pk] = copy(before[pk])
        return changed[pk]

    # Those with something new on their records.
    marked = {pk for pk, recruit in before.items() if not recruit.profile_now}
    for pk in marked:
        knight(pk).xp_now = before[pk].xp
    for row in rows:
        match row:
            case Appearance():
                knight(row.knight_id).games += 1
            case Experience():
                knight(row.knight_id).xp_now += row.xp
            case Drink():
                drink = [row.round, row.left_with, row.sobering]
                knight(row.knight_id).drinking = [*knight(row.knight_id).drinking, drink]
            case Absence() if before[row.knight_id].misses:
                knight(row.knight_id).misses -= 1
            case Injury() | Change():
                knight(row.knight_id).misses = max(0, knight(row.knight_id).misses + row.misses)
                marked.add(row.knight_id)
            case Advance() if _is_plain_gain(knight(row.knight_id), row):
                _add_advance(knight(row.knight_id), row)
            case Advance() | Captivity() | Kit() if row.knight_id:
                marked.add(row.knight_id)
            case Release():
                marked.add(row.captivity.knight_id)
    if marked:
        _read_again([knight(pk) for pk in marked])
    return changed


def _is_plain_gain(knight: Knight, advance: Advance) -> bool:
    """A value at its floor or its ceiling may hide changes that went past it."""
    return (
        not advance.characteristic
        or 1 < getattr(Profile(*knight.profile_now), advance.characteristic) < HIGHEST
    )


def _add_advance(knight: Knight, advance: Advance) -> None:
    knight.advanced_to = advanced_to(knight.role_now, knight.advanced_to, [advance.promoted])
    if advance.promoted:
        knight.role_now = Role.HERO.value
    if advance.skill:
        knight.skills_now = [*knight.skills_now, advance.skill]
    if advance.characteristic:
        knight.raised = [*knight.raised, advance.characteristic]
        knight.profile_now = list(Profile(*knight.profile_now).changed({advance.characteristic: 1}))


def _read_again(knights: Sequence[Knight]) -> None:
    """Work out all but their games, XP and drink from their own injuries, advances and kit."""
    theirs = Q(knight__in=knights)
    records = read_records(theirs, theirs).knights
    for knight in knights:
        history = records[knight.pk]
        history.xp, history.games, history.drinking = knight.xp_now - knight.xp, knight.games, knight.drinking
        vars(knight).update(current_values(knight, history, knight.team.season_id), misses=knight.misses)


def _add_to_team(team: Team, knights: Sequence[Knight], rows: Sequence[Row]) -> None:
    for row in rows:
        if isinstance(row, LedgerEntry) and row.team_id == team.pk:
            team.gold += row.gold
            team.shards += row.shards
        elif isinstance(row, Kit) and row.team_id == team.pk and row.knight_id is None:
            team.stash_now = holdings(team.stash_now, [row]).held
    team.rating = rating_of(knights)


def _name_leader(team: Team, knights: list[Knight]) -> None:
    leader = leader_of(knights, read_successions([team]))
    for at, knight in enumerate(knights):
        if knight.leader_now != (knight is leader):
            knights[at] = copy(knight)
            knights[at].leader_now = knight is leader
            knights[at].save(update_fields=["leader_now"])
