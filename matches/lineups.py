"""Freezing who plays in a fixture, from the teams as they are at that moment."""

from dataclasses import dataclass, replace

from league.models import Knight, StandingOrder, Team
from league.snapshots import as_roster
from matches.models import Fixture
from rules.campaign.fitness import wounds_flaring
from rules.engine.dice import Dice
from rules.engine.lineups import NO_ORDERS, Orders, field_side
from rules.engine.setup import Lineup, Setup


@dataclass(frozen=True)
class Muster:
    """One side before the match. `lineup` is None if it cannot field enough knights."""

    team: Team
    knights: list[Knight]
    lineup: Lineup | None


def muster_sides(fixture: Fixture, teams: list[Team]) -> list[Muster]:
    """The teams must have been read first: a change after that shows in their versions at the commit."""
    game = fixture.round.rules
    options = game.read_options(fixture.round.options)
    knights: dict[int, list[Knight]] = {team.pk: [] for team in teams}
    for knight in Knight.objects.filter(team__in=teams):
        knights[knight.team_id].append(knight)
    orders = {
        order.team_id: Orders(order.picks, order.settings)
        for order in StandingOrder.objects.filter(team__in=teams, game=game.key)
    }
    musters = []
    for position, team in enumerate(teams):
        roster = as_roster(team, knights[team.pk])
        flaring = wounds_flaring(game, roster, Dice(fixture.seed("old wounds", position)))
        roster = replace(roster, knights=tuple(knight for knight in roster.knights if knight not in flaring))
        lineup = field_side(game, roster, options, len(teams), orders.get(team.pk, NO_ORDERS))
        musters.append(Muster(team, knights[team.pk], lineup))
    return musters


def set_up(fixture: Fixture, musters: list[Muster]) -> Setup:
    lineups = tuple(muster.lineup for muster in musters if muster.lineup)
    return Setup(lineups, fixture.round.rules.read_options(fixture.round.options))
