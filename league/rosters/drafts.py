"""Filling an unapproved roster from a file."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.ledger.histories import History, current_values
from league.ledger.rebuilding import rebuilding
from league.ledger.snapshots import new_knight
from league.models import Knight, Season, Team, User
from league.models.knights import VALUE_FIELDS
from league.rosters.approval import limits_broken, name_is_taken
from league.rosters.files import Reading
from league.rosters.revisions.cards import tidy_value
from league.words import worded
from rules import knights as plain
from rules.catalogue.lists import WarbandList


def rows_of(team: Team, knights: Sequence[plain.Knight]) -> list[Knight]:
    """Unsaved rows as the editor has them: each henchman group as one, and one leader at most."""
    rows: list[Knight] = []
    for knight, models in groupby(replace(knight, number=0) for knight in knights):
        count = len(list(models))
        for size in [count] if knight.role == plain.Role.HENCHMAN else [1] * count:
            row = new_knight(team, knight)
            row.number, row.group, row.count = None, 0, size
            row.leader = row.leader and not any(other.leader for other in rows)
            vars(row).update({name: tidy_value(getattr(row, name)) for name in VALUE_FIELDS})
            vars(row).update(current_values(row, History(), team.season_id))
            row.leader_now = row.leader
            rows.append(row)
    return rows


def describe_from(team: Team, reading: Reading) -> None:
    """What a team owns goes with its knights, so none of an earlier file's stays. Its words may."""
    roster, stated = reading.roster, reading.stated
    team.stash = list(roster.stash)
    team.stated_gold = roster.gold if "gold" in stated else None
    team.stated_shards = roster.shards if "shards" in stated else None
    words = {"kind": roster.kind, "motto": roster.motto, "station": roster.station.value}
    if roster.warband != team.warband:
        team.kind = roster.kind
    team.warband = roster.warband
    vars(team).update((name, value) for name, value in words.items() if name in stated)
    team.veteran = reading.army is not None and has_played(reading.army, roster.knights)


def has_played(army: WarbandList, knights: Sequence[plain.Knight]) -> bool:
    """Only experience or an injury shows it. A warband that is merely too dear is still a new one."""
    for knight in knights:
        warrior = army.type_of(knight)
        if (
            knight.misfortunes
            or knight.conditions
            or (warrior and warrior.gains_xp and knight.xp > warrior.xp)
        ):
            return True
    return False


def fill_draft(*, team: Team, name: str, reading: Reading, by: User) -> Team:
    """The file's knights take the place of the draft's, which have no history yet."""
    with rebuilding(team.pk) as (team,):
        if not team.with_coach:
            raise LeagueError(f"{team} has been submitted, so a file cannot replace its roster.")
        if name_is_taken(name, team.season, team):
            raise LeagueError(worded("Another team in the season has that name."))
        team.knights.all().delete()
        for row in rows_of(team, reading.roster.knights):
            row.save()
        describe_from(team, reading)
        team.name = name
        if not team.warband:
            team.veteran = any(breach.row is not None for breach in limits_broken(team))
        team.save()
        audit.note(f"Filled the roster of {team} from a file ({reading.kind})", by=by, team=team)
    return team


@transaction.atomic
def draft_from_file(*, season: Season, coach: User | None, name: str, reading: Reading, by: User) -> Team:
    team = Team.objects.create(season=season, coach=coach, name=name)
    return fill_draft(team=team, name=name, reading=reading, by=by)
