"""Warbands of the catalogue's lists, for tests."""

from dataclasses import replace

from league.ledger.rebuilding import rebuilding
from league.rosters.approval import approve_roster
from league.rosters.drafts import rows_of
from rules.catalogue.hiring import recruit
from tests.factories import TeamFactory


def listed(season, name, warband, *warriors, approve=True, **fields):
    """Each warrior is a type, or a type and what differs from a recruit of it."""
    team = TeamFactory(season=season, name=name, warband=warband, **fields)
    army = team.army_list
    pairs = [(each, {}) if isinstance(each, str) else each for each in warriors]
    knights = [replace(recruit(army, army.warrior(type), type), **changes) for type, changes in pairs]
    with rebuilding(team.pk):
        for row in rows_of(team, knights):
            row.save()
    if approve:
        approve_roster(team=team, by=None)
    team.refresh_from_db()
    return team
