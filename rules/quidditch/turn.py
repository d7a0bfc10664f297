"""A player's turn: a move and an action, in either order (Q5).

Each is one answer to the choice "turn", which lists all that he may still do:
("move", zone, lane), ("pass", receiver), ("shoot",), ("tackle", carrier), ("foul", victim),
("beat_back", bludger), ("beat_at", bludger, target) and ("end_turn",).
"""

from typing import NamedTuple

from rules.engine.prompts import Play, choose
from rules.quidditch.bludgers import beat, targets
from rules.quidditch.grid import DEPTH, ENEMY_GOAL, GRIDS, Cell
from rules.quidditch.harm import hang_on
from rules.quidditch.quaffle import foul, pass_to, shoot, tackle
from rules.quidditch.snidget import HOLD_OFF, PURSUE, catch_up, pursue
from rules.quidditch.state import BEATER, CHASER, SEEKER, Pitch, Player

Step = tuple[str, ...]

END_TURN: Step = ("end_turn",)
SHOOT: Step = ("shoot",)


class Left(NamedTuple):
    """What remains of a turn: the `about` of its choice."""

    move: bool
    action: bool


WHOLE_TURN, MOVE_ONLY, ACTION_ONLY = Left(True, True), Left(True, False), Left(False, True)
_MOVES = {
    variant: {cell: [("move", *to) for to in reach[1:]] for cell, reach in grid.reach.items()}
    for variant, grid in GRIDS.items()
}


def player_turn(pitch: Pitch, player: Player) -> Play[None]:
    if player.hanging and not (yield from hang_on(pitch, player)):
        return
    # Ruling: one who was already in the cell of a lying Quaffle arrives when he next plays.
    pitch.pick_up(player)
    if player.pursuing:
        if (yield choose(player, "snidget", (PURSUE, HOLD_OFF))) == PURSUE:
            yield from pursue(pitch, player)
            return
        pitch.end_pursuit(player, "gave_up")
    left = WHOLE_TURN
    while steps := open_steps(pitch, player, left):
        step = yield choose(player, "turn", [END_TURN, *steps], left)
        if step == END_TURN:
            return
        if step[0] == "move":
            _move(pitch, player, Cell(step[1], step[2]))
        else:
            yield from _act(pitch, player, step)
        if left is not WHOLE_TURN or pitch.over:
            return
        left = ACTION_ONLY if step[0] == "move" else MOVE_ONLY


def open_steps(pitch: Pitch, player: Player, left: Left) -> list[Step]:
    steps = _actions(pitch, player) if left.action else []
    if left.move:
        steps += _MOVES[pitch.setup.options["variant"]][player.cell]
    return steps


def _actions(pitch: Pitch, player: Player) -> list[Step]:
    cell, side, carrier = player.cell, player.side, pitch.carrier
    steps: list[Step] = []
    if carrier is player:
        if player.position == CHASER and DEPTH[side][cell.zone] == ENEMY_GOAL:
            steps.append(SHOOT)
        steps += [("pass", each.id) for each in pitch.teams[side] if each is not player]
    elif player.position == CHASER and carrier and carrier.side != side and carrier.cell == cell:
        steps.append(("tackle", carrier.id))
    if player.position == BEATER:
        for bludger in pitch.bludgers:
            # Ruling: a Bludger that has been beaten back is out of reach until it has returned.
            if bludger.cell == cell and not bludger.stalled:
                steps.append(("beat_back", bludger.id))
                steps += [("beat_at", bludger.id, each.id) for each in targets(pitch, side, cell)]
    if pitch.cheating:
        steps += [("foul", each.id) for each in pitch.teams[1 - side] if each.cell == cell]
    return steps


def _move(pitch: Pitch, player: Player, to: Cell) -> None:
    pitch.move(player, to, "move")
    player.moved_in_round = pitch.round
    pitch.pick_up(player)
    if player.position == SEEKER:
        catch_up(pitch, player)


def _act(pitch: Pitch, player: Player, step: Step) -> Play[None]:
    match step:
        case ("pass", receiver):
            return pass_to(pitch, player, pitch.players[receiver])
        case ("tackle", carrier):
            return tackle(pitch, player, pitch.players[carrier])
        case ("foul", victim):
            return foul(pitch, player, pitch.players[victim])
        case ("beat_back" | "beat_at", name, *aim):
            bludger = next(each for each in pitch.bludgers if each.id == name)
            return beat(pitch, player, bludger, pitch.players[aim[0]] if aim else None)
        case _:
            return shoot(pitch, player)
