"""What the Quaffle is worth in each place, and so whether to carry, pass or shoot.

Worth is the lead, in points, that a side may expect from the present attack. The chance of each roll
is exact; the shares below stand in for looking further ahead.
"""

from collections.abc import Iterator

from rules.quidditch.grid import DEPTH, ENEMY_GOAL, GOAL, Cell, pass_armour_class, where_a_pass_drops
from rules.quidditch.quaffle import GOAL_POINTS, goal_chance, guard_of
from rules.quidditch.rolls import hit_chance
from rules.quidditch.scramble import within_reach
from rules.quidditch.state import CHASER, KEEPER, SEEKER, Pitch, Player
from rules.quidditch.turn import SHOOT, Left, Step

# The share of a shot's worth that a Chaser has in hand, by his depth. From Forward he can move and shoot.
PROSPECTS = (0.25, 0.4, 0.7, 0.75)
# Anyone else must first find a Chaser with a pass.
NOT_A_CHASER = 0.3
# A shot by a plain human at a guarded goal, for when it is not known who will take it.
USUAL_SHOT = GOAL_POINTS * goal_chance(1, guarded=True)

# A plan is its worth, the cell to be in, and what to do there, if anything.
Plan = tuple[float, Cell, Step | None]


def shot_worth(pitch: Pitch, chaser: Player) -> float:
    return GOAL_POINTS * goal_chance(chaser.ranged, guard_of(pitch, 1 - chaser.side) is not None)


def usual_worth(side: int, cell: Cell) -> float:
    """Of the Quaffle in the hands of any of that side's Chasers there."""
    return USUAL_SHOT * PROSPECTS[DEPTH[side][cell.zone]]


def _holding(pitch: Pitch, holder: Player, cells: list[Cell]) -> list[float]:
    """The worth of his having the Quaffle in each cell, after every tackle that can reach him there."""
    side, moves = holder.side, pitch.grid.moves
    shot = shot_worth(pitch, holder) if holder.position == CHASER else USUAL_SHOT * NOT_A_CHASER
    tacklers = [
        (moves[each.cell], 1 - hit_chance(each.melee, holder.armour_class))
        for each in pitch.playing_as(1 - side, CHASER)
        if not each.stalled
    ]
    worths = []
    depths = DEPTH[side]
    for cell in cells:
        kept = 1.0
        for away, misses in tacklers:
            if away[cell] <= 1:
                kept *= misses
        depth = depths[cell.zone]
        worths.append(
            kept * shot * PROSPECTS[depth] - (1 - kept) * USUAL_SHOT * PROSPECTS[ENEMY_GOAL - depth]
        )
    # One who is to lose his turn has to stand a second round of tackles.
    return [min(worth, worth / 2) for worth in worths] if holder.stalled or holder.hanging else worths


def _lost(pitch: Pitch, side: int, cell: Cell) -> float:
    """Of a lost ball there, shared out by the numbers who can reach it."""
    ours, theirs = len(within_reach(pitch, side, cell)), len(within_reach(pitch, 1 - side, cell))
    gain = NOT_A_CHASER * usual_worth(side, cell)
    return (ours * gain - theirs * usual_worth(1 - side, cell)) / max(1, ours + theirs)


def plans_with_quaffle(pitch: Pitch, player: Player, left: Left) -> list[Plan]:
    side, depth = player.side, DEPTH[player.side]
    cells = list(pitch.grid.reach[player.cell]) if left.move else [player.cell]
    if player.position == KEEPER:
        cells = [cell for cell in cells if depth[cell.zone] == GOAL] or cells
    plans: list[Plan] = [
        (worth, cell, None) for worth, cell in zip(_holding(pitch, player, cells), cells, strict=True)
    ]
    if player.position == SEEKER and left.move:
        # To stand still would cost him his look for the Snidget.
        del plans[0]
    if not left.action:
        return plans
    if player.position == CHASER:
        # Hit or miss, the other side starts again from its own goal.
        worth = shot_worth(pitch, player) - USUAL_SHOT * NOT_A_CHASER * PROSPECTS[GOAL]
        plans += [(worth, cell, SHOOT) for cell in cells if depth[cell.zone] == ENEMY_GOAL]
    for receiver in pitch.playing_as(side, CHASER):
        if receiver is not player:
            plans += _passes(pitch, player, receiver, cells)
    return plans


def _passes(pitch: Pitch, passer: Player, receiver: Player, cells: list[Cell]) -> Iterator[Plan]:
    """From the first of the cells, where he is, and from the one with the easiest throw."""
    to = receiver.cell
    (caught,) = _holding(pitch, receiver, [to])
    armour_classes = [pass_armour_class(cell, to) for cell in cells]
    for at in sorted({0, armour_classes.index(min(armour_classes))}):
        chance = hit_chance(passer.ranged, armour_classes[at])
        dropped = _lost(pitch, passer.side, where_a_pass_drops(cells[at], to))
        yield chance * caught + (1 - chance) * dropped, cells[at], ("pass", receiver.id)
