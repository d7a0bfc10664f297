"""Arming the sides of a simulated battle from their lists."""

from collections import defaultdict
from collections.abc import Sequence

from league.models import Injury, Team
from rules.catalogue.arming import armed
from rules.engine.game import Game
from rules.engine.setup import Setup

HATRED = "hatred"


def arm_sides(game: Game, setup: Setup, teams: Sequence[Team]) -> Setup:
    """`teams` are those that have a line-up. Any other game's set-up is left as it is."""
    if not game.post_battle:
        return setup
    enmities = defaultdict(list)
    if any(HATRED in knight.conditions for lineup in setup.lineups for knight in lineup.knights):
        sides = {team.pk: side for side, team in enumerate(teams)}
        bitter = Injury.objects.standing().filter(knight__team__in=teams, condition=HATRED).in_order()
        for team, number, whom in bitter.values_list("knight__team", "knight__number", "detail"):
            enmities[sides[team], number or 0].append(whom)
    return armed(game, setup, [team.army_list for team in teams], enmities)
