"""The default bot. It keeps no memory, so it can take over any choice in mid-match."""

from collections.abc import Callable
from math import inf
from typing import Any

from rules.engine.dice import Dice
from rules.engine.prompts import Choice
from rules.quidditch.bot.attacking import beats, fouls, tackles
from rules.quidditch.bot.carrying import Plan, plans_with_quaffle
from rules.quidditch.bot.moving import best_cell, dangers, wants_the_catch
from rules.quidditch.bot.orders import caution_of
from rules.quidditch.bot.picking import aptitude
from rules.quidditch.grid import DEPTH, GOAL, HIGH, MID, Cell
from rules.quidditch.harm import CLIMB, HANG_ON
from rules.quidditch.rolls import check_chance
from rules.quidditch.scramble import GO, STAY
from rules.quidditch.snidget import HOLD_OFF, PURSUE
from rules.quidditch.state import BEATER, CHASER, KEEPER, SEEKER, Pitch, Player
from rules.quidditch.turn import END_TURN, Left, Step

# The most danger, in points, that he will dive into for a lost ball.
A_CHANCE_AT_THE_BALL = 0.5
# How much a side would miss a player in his old position, on the scale of a Seeker's aptitude.
MISSED = {BEATER: 0, CHASER: 8, KEEPER: 16}


def default_bot(pitch: Pitch, choice: Choice, dice: Dice) -> Any:
    if choice.who is None:
        rank = _as_new_seeker if choice.question == "new seeker" else _as_shooter
        return max(choice.options, key=lambda name: rank(pitch.players[name]))
    return _DECISIONS[choice.question](pitch, pitch.players[choice.who], choice, dice)


def _as_new_seeker(player: Player) -> float:
    return aptitude(player.entrant.knight, SEEKER) - MISSED[player.position] + player.hit_points / 8


def _as_shooter(player: Player) -> float:
    return player.ranged + player.armour_class / 100


def _turn(pitch: Pitch, player: Player, choice: Choice, dice: Dice) -> Step:
    """The next step of his best plan. Asked again after a move, he finds the rest of it afresh."""
    left: Left = choice.about
    # With no Chaser left to score, whoever has the Quaffle goes on with his own job.
    carrying = pitch.carrier is player and bool(pitch.playing_as(player.side, CHASER))
    if carrying:
        plans = plans_with_quaffle(pitch, player, left)
    else:
        plans = _plans_without_quaffle(pitch, player, left) if left.action else []
    costs = dangers(pitch, player) if left.move else {}
    best, most = None, -inf if carrying else 0.0
    for worth, cell, action in plans:
        if cell in costs and cell != player.cell:
            worth -= costs[cell]
        if worth > most:
            best, most = (cell, action), worth
    if best:
        return _towards(player, *best)
    return _towards(player, best_cell(pitch, player, costs, dice), None) if left.move else END_TURN


def _towards(player: Player, cell: Cell, action: Step | None) -> Step:
    return ("move", *cell) if cell != player.cell else action or END_TURN


def _plans_without_quaffle(pitch: Pitch, player: Player, left: Left) -> list[Plan]:
    # A Keeper's move is for staying in goal, and a Seeker's for the Snidget.
    roams = left.move and player.position in (CHASER, BEATER)
    cells = pitch.grid.reach[player.cell] if roams else (player.cell,)
    plans = fouls(pitch, player, cells)
    if player.position == CHASER:
        plans += tackles(pitch, player, cells)
    elif player.position == BEATER:
        plans += beats(pitch, player, cells)
    return plans


def _starting_lane(pitch: Pitch, player: Player, choice: Choice, dice: Dice) -> str:
    if player.position == BEATER:
        return HIGH if pitch.flying else MID
    if player.position == KEEPER:
        return MID
    danger = pitch.bludgers[0].cell.lane
    return dice.pick([lane for lane in pitch.grid.lanes if lane != danger])


def _lost_ball(pitch: Pitch, player: Player, choice: Choice, dice: Dice) -> str:
    cell: Cell = choice.about
    if cell == player.cell:
        return GO
    if player.position == KEEPER:
        return GO if DEPTH[player.side][cell.zone] == GOAL else STAY
    return STAY if player.pursuing or dangers(pitch, player).get(cell, 0) > A_CHANCE_AT_THE_BALL else GO


def _hanging(pitch: Pitch, player: Player, choice: Choice, dice: Dice) -> str:
    falls = 1 - check_chance(player.scores.CON)
    return HANG_ON if falls <= caution_of(pitch.setup, player.side).nerve else CLIMB


_DECISIONS: dict[str, Callable[[Pitch, Player, Choice, Dice], Any]] = {
    "turn": _turn,
    "starting lane": _starting_lane,
    "lost ball": _lost_ball,
    "hanging": _hanging,
    "snidget": lambda pitch, player, choice, dice: (
        PURSUE if wants_the_catch(pitch, player.side) else HOLD_OFF
    ),
    # Any habit could be read by the other side.
    "hoop": lambda pitch, player, choice, dice: dice.pick(choice.options),
}
