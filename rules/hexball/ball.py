"""A ball that nobody holds: scattering, landing, going out, and being caught or picked up."""

from typing import NoReturn

from rules.engine.prompts import Play, die
from rules.hexball.events import BallOut, CatchTried
from rules.hexball.ground import FORWARD, Ground, back
from rules.hexball.hexes import Hex, distance, line, step
from rules.hexball.margins import contest, roll_margin, running_dice
from rules.hexball.menus import send
from rules.hexball.state import Pitch, Player, Restart, Whistle

CAUGHT_ON = 1
# An interception, a chase, or a ball that lands on him.
SNATCHED_ON = 0
LINE_OUT_FROM_TRY_LINE, LINE_OUT_WHEN_BEHIND = 5, 10


def fly(pitch: Pitch, to: Hex, how: str, dice: tuple[int, ...] = ()) -> int:
    """Send the ball to a hex, or out of bounds, and say how far it went."""
    start = pitch.ball
    pitch.loosen_ball(to, how, dice)
    if not pitch.ground.on_pitch(to):
        _out_of_bounds(pitch, start, to)
    return distance(start, to)


def _out_of_bounds(pitch: Pitch, start: Hex, end: Hex) -> NoReturn:
    """H28. Ruling: it crossed where the straight line to its landing last leaves the pitch."""
    ground = pitch.ground
    path = (start, *line(start, end))
    last = max(index for index, at in enumerate(path) if ground.on_pitch(at))
    behind = not ground.top <= path[last + 1][1] <= ground.bottom
    pitch.emit(BallOut(path[last], pitch.touched_last, behind))
    raise Whistle(Restart("line-out", 1 - pitch.touched_last, line_out_mark(ground, path[last], behind)))


def line_out_mark(ground: Ground, crossed: Hex, behind: bool) -> Hex:
    """Ruling: from the centre column, the sideline on the board's left counts as the nearer."""
    column, row = crossed
    if behind:
        defenders = int(row > ground.centre[1])
        row = ground.try_lines[defenders] + LINE_OUT_WHEN_BEHIND * FORWARD[defenders]
    else:
        low, high = ground.try_lines
        row = min(max(row, low + LINE_OUT_FROM_TRY_LINE), high - LINE_OUT_FROM_TRY_LINE)
    return ground.left if column <= ground.centre[0] else ground.right, row


def stray(pitch: Pitch, target: Hex, hexes: int, how: str) -> Play[int]:
    """Send the ball so many hexes from its target in a random direction, and say how far it went."""
    if hexes == 0:
        return fly(pitch, target, how)
    direction = yield from die(None, "direction")
    return fly(pitch, step(target, direction, hexes), how, (direction,))


def scatter(pitch: Pitch, around: Hex, sides: int = 3, *, dropped: bool = False) -> Play[None]:
    """A ball that is `dropped` travels from the catcher, who may stand off the hex where it came down."""
    hexes = yield from die(None, "scatter", sides)
    direction = yield from die(None, "direction")
    flown = fly(pitch, step(around, direction, hexes), "scatters", (hexes, direction))
    yield from land(pitch, hexes if dropped else flown)


def land(pitch: Pitch, travelled: int) -> Play[None]:
    """H23. Ruling: a ball that he misses lies loose on his hex, and he has not touched it."""
    if player := pitch.standing_on(pitch.ball):
        dice = running_dice(pitch, player, travelled)
        if (yield from _grasp(pitch, player, "landing", pitch.ball, travelled, dice, SNATCHED_ON)):
            pitch.give_ball(player, "landing")


def _grasp(
    pitch: Pitch, player: Player, how: str, at: Hex, hexes: int, dice: int, allowed: int
) -> Play[bool]:
    margin = yield from roll_margin(pitch, player, how, dice)
    held = margin.sixes <= allowed
    pitch.emit(CatchTried(player.id, how, at, hexes, margin, allowed, held))
    return held


def run_for(
    pitch: Pitch, player: Player, how: str, at: Hex, allowed: int, dice: int | None = None
) -> Play[bool]:
    """A model runs to a hex and tries to take the ball there, with running dice unless others are given.

    Ruling: one who stands there already has not moved.
    """
    hexes = distance(player.at, at)
    if dice is None:
        dice = running_dice(pitch, player, hexes)
    pitch.move(player, at, how)
    player.moved |= hexes > 0
    held = yield from _grasp(pitch, player, how, at, hexes, dice, allowed)
    if held:
        pitch.give_ball(player, how, hexes)
    return held


def arrive(pitch: Pitch, side: int, travelled: int) -> Play[None]:
    """A ball that the side which sent it may run to catch (H19).

    Ruling: an opponent on its hex tries first, and a team-mate there tries if nobody is sent (H23).
    """
    under_it = pitch.standing_on(pitch.ball)
    if under_it and under_it.side != side:
        yield from land(pitch, travelled)
        if pitch.carrier:
            return
    if catcher := (yield from send(pitch, "catch", pitch.unmoved(side))):
        if not (yield from run_for(pitch, catcher, "catch", pitch.ball, CAUGHT_ON)):
            yield from scatter(pitch, catcher.at, dropped=True)
    elif under_it and under_it.side == side:
        yield from land(pitch, travelled)


def pick_up(pitch: Pitch, first: Player) -> Play[None]:
    """H13."""
    at = pitch.ball
    second = yield from send(pitch, "pick up", pitch.unmoved(1 - first.side), against=first)
    winner, ran = first, distance(first.at, at)
    if second:
        theirs = distance(second.at, at)
        first_dice, second_dice = running_dice(pitch, first, ran), running_dice(pitch, second, theirs)
        lead = yield from contest(pitch, "pick-up", at, first, first_dice, second, second_dice)
        winner, loser, ran = (first, second, ran) if lead > 0 else (second, first, theirs)
        loser.moved = True
        pitch.move(loser, back(loser.side, at, abs(lead)), "stands back")
    winner.moved |= ran > 0
    pitch.move(winner, at, "pick-up")
    pitch.give_ball(winner, "pick-up", ran)
