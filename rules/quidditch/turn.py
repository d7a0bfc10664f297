"""A player's turn: a move and an action, in either order (Q5).

Each is one answer to the choice "turn", which lists all that he may still do:
("move", zone, lane), ("pass", receiver), ("shoot",), ("tackle", carrier), ("foul", victim),
("beat_back", bludger), ("beat_at", bludger, target) and ("end_turn",).
"""

from functools import cache
from typing import Any, NamedTuple

from rules.engine.prompts import Choice, Play, choose
from rules.quidditch.bludgers import beat, targets
from rules.quidditch.grid import DEPTH, ENEMY_GOAL, Cell, Grid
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


class Turn(Choice):
    """Half of all prompts are turns, so a step that is already a tuple of words is not copied."""

    __slots__ = ()

    def accept(self, answer: Any) -> Any:
        return answer if type(answer) is tuple and answer in self.options else super().accept(answer)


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
    while len(steps := _open_steps(pitch, player, left)) > 1:
        step = yield Turn("turn", player.side, player.id, steps, None, None, left)
        if step == END_TURN:
            return
        if step[0] == "move":
            _move(pitch, player, Cell(step[1], step[2]))
        else:
            yield from _act(pitch, player, step)
        if left is not WHOLE_TURN or pitch.over:
            return
        left = ACTION_ONLY if step[0] == "move" else MOVE_ONLY


def _open_steps(pitch: Pitch, player: Player, left: Left) -> tuple[Step, ...]:
    rest = _moves_and_end(pitch.grid, player.cell) if left.move else (END_TURN,)
    actions = _actions(pitch, player) if left.action else ()
    return (*actions, *rest) if actions else rest


@cache
def _moves_and_end(grid: Grid, cell: Cell) -> tuple[Step, ...]:
    return (*(("move", *to) for to in grid.reach[cell][1:]), END_TURN)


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
        for each in pitch.teams[1 - side]:
            if each.cell == cell:
                steps.append(("foul", each.id))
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
