"""Where a player goes when he has nothing to do with a ball this turn."""

from rules.engine.dice import Dice
from rules.quidditch.bot.attacking import frailty
from rules.quidditch.bot.orders import caution_of
from rules.quidditch.grid import DEPTH, ENEMY_GOAL, FORWARD, GOAL, HIGH, MID, REAR, ZONES_FROM, Cell
from rules.quidditch.snidget import SNIDGET_POINTS, rival_of
from rules.quidditch.state import BEATER, CHASER, KEEPER, SEEKER, Pitch, Player

# In points: each move that he is short of his post, and a place in the other Seeker's pursuit.
OUT_OF_PLACE = 0.4
A_PURSUIT = 6.0


def wants_the_catch(pitch: Pitch, side: int) -> bool:
    return pitch.scores[side] + SNIDGET_POINTS >= pitch.scores[1 - side]


def dangers(pitch: Pitch, player: Player) -> dict[Cell, float]:
    """What he would give to keep out of each Bludger's cell. A fall from High hurts twice as much."""
    if player.position == KEEPER:
        return {}
    fear = caution_of(pitch.setup, player.side).fear * (0.5 + 2 * frailty(player))
    return {
        each.cell: fear * (1.25 if each.cell.lane == HIGH else 1)
        for each in pitch.bludgers
        if not each.stalled
    }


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
    if rival.pursuing:
        return rival.cell, 0
    # From the middle of the pitch he can soon join a pursuit anywhere.
    return Cell(zones[REAR if DEPTH[player.side][rival.cell.zone] <= REAR else FORWARD], MID), 1


def best_cell(pitch: Pitch, player: Player, dice: Dice) -> Cell:
    post, near = _post(pitch, player)
    away, costs = pitch.grid.moves[post], dangers(pitch, player)
    cells = pitch.grid.reach[player.cell]
    if player.position == SEEKER:
        # Only a Seeker who moves can glimpse the Snidget or join a pursuit.
        cells = cells[1:]
        if near == 0:
            costs[post] = costs.get(post, 0) + (
                -A_PURSUIT if wants_the_catch(pitch, player.side) else A_PURSUIT
            )
    elif away[player.cell] <= near and player.cell not in costs:
        return player.cell
    prices = [costs.get(cell, 0) + OUT_OF_PLACE * max(near, away[cell]) for cell in cells]
    least = min(prices)
    return dice.pick([cell for cell, price in zip(cells, prices, strict=True) if price == least])
