"""Approved teams that were bought from a list."""

from league.ledger.snapshots import new_knight
from league.rosters.approval import approve_roster
from league.rosters.legality import problems_of
from rules.catalogue.hiring import recruit
from tests.battles import Sequence, agreed, side
from tests.factories import TeamFactory, fixture


def listed_team(season, warband, *rows, **fields):
    """Each row is a type, or a type and a count. Whatever rules it breaks are approved as exceptions."""
    team = TeamFactory(season=season, warband=warband, **{"name": warband.title(), **fields})
    army = team.army_list
    for row in rows:
        type, count = (row, 1) if isinstance(row, str) else row
        knight = new_knight(team, recruit(army, army.warrior(type), type))
        knight.number, knight.count = None, count
        knight.save()
    approve_roster(team=team, by=None, exceptions=[problem.key for problem in problems_of(team)])
    team.refresh_from_db()
    return team


def everyone(team, *falls, claim="", **more):
    active = team.knights.filter(status="active").values_list("number", flat=True)
    return side(claim, *falls, **{"fielded": active, **more})


def fought(team, enemy, *falls, **more):
    """The sequence after a lost battle."""
    agreed(battle := fixture(team, enemy, game="battle"), everyone(team, *falls, **more), side("win"))
    return Sequence(battle, team)
