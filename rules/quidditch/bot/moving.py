"""Where a player goes when he has nothing to do with a ball this turn."""

from functools import cache
from math import inf

from rules.engine.dice import Dice
from rules.quidditch.bot.attacking import frailty
from rules.quidditch.bot.orders import caution_of
from rules.quidditch.grid import DEPTH, ENEMY_GOAL, FORWARD, GOAL, HIGH, MID, REAR, ZONES_FROM, Cell, Grid
from rules.quidditch.snidget import SNIDGET_POINTS, rival_of
from rules.quidditch.state import BEATER, CHASER, KEEPER, SEEKER, Pitch, Player

# In points: each move that he is short of his post.
OUT_OF_PLACE = 0.4


def wants_the_catch(pitch: Pitch, side: int) -> bool:
    return pitch.scores[side] + SNIDGET_POINTS >= pitch.scores[1 - side]


def dangers(pitch: Pitch, player: Player) -> dict[Cell, float]:
    """What he would give to keep out of each Bludger's cell. A fall from High hurts twice as much."""
    if player.position == KEEPER:
        return {}
    fear = caution_of(pitch.setup, player.side).fear * (0.5 + 2 * frailty(player))
    costs = {}
    for bludger in pitch.bludgers:
        if not bludger.stalled:
            costs[bludger.cell] = 1.25 * fear if bludger.cell.lane == HIGH else fear
    return costs


def _chaser_post(pitch: Pitch, chaser: Player) -> Cell:
    carrier = pitch.carrier
    if carrier is None:
        return pitch.lying or chaser.cell
    depth, zones = DEPTH[chaser.side][carrier.cell.zone], ZONES_FROM[chaser.side]
    if carrier.side != chaser.side:
        # Between the carrier and the goal, in the lane that reaches all the others.
        return Cell(zones[max(GOAL, depth - 1)], MID)
    # A zone ahead and in the same lane is the easiest pass that gains ground.
    return Cell(zones[min(ENEMY_GOAL, depth + 1)], carrier.cell.lane)


def _post(pitch: Pitch, player: Player) -> tuple[Cell, int]:
    """The cell that he should be near, and how many moves from it is near enough."""
    zones = ZONES_FROM[player.side]
    if player.position == CHASER:
        return _chaser_post(pitch, player), 0
    if player.position == KEEPER:
        return Cell(zones[GOAL], MID), 0
    if player.position == BEATER:
        if pitch.lying:
            return pitch.lying, 0
        moves = pitch.grid.moves[player.cell]
        return min([bludger.cell for bludger in pitch.bludgers], key=moves.__getitem__), 1
    rival = rival_of(pitch, player)
    if rival.pursuing and wants_the_catch(pitch, player.side):
        return rival.cell, 0
    # From the middle of the pitch he can soon join a pursuit anywhere.
    return Cell(zones[REAR if DEPTH[player.side][rival.cell.zone] <= REAR else FORWARD], MID), 1


def best_cell(pitch: Pitch, player: Player, costs: dict[Cell, float], dice: Dice) -> Cell:
    """The cell within one move that is nearest his post, allowing for `costs`, the dangers of some."""
    post, near = _post(pitch, player)
    # Only a Seeker who moves can glimpse the Snidget or join a pursuit.
    must_move = player.position == SEEKER
    if must_move:
        rival = rival_of(pitch, player)
        if rival.pursuing:
            # No Bludger keeps him from a pursuit that he wants, and he stays out of one that he does not.
            costs = {**costs, rival.cell: 0 if wants_the_catch(pitch, player.side) else inf}
    best: list[Cell] = []
    least = inf
    for price, cell in _by_nearness(pitch.grid, player.cell, post, near):
        if price > least:
            break
        if cell == player.cell and must_move:
            continue
        price += costs.get(cell, 0.0)
        if price < least:
            best, least = [cell], price
        elif price == least:
            best.append(cell)
    return player.cell if player.cell in best else dice.pick(best)


@cache
def _by_nearness(grid: Grid, origin: Cell, post: Cell, near: int) -> list[tuple[float, Cell]]:
    return sorted((OUT_OF_PLACE * max(0, grid.moves[post][cell] - near), cell) for cell in grid.reach[origin])
