"""Where a model may be placed, move, run or send the ball, and the reason when he may not."""

from collections.abc import Sequence

from rules.engine.dice import Dice
from rules.hexball.ground import Ground
from rules.hexball.hexes import Hex, distance, line
from rules.hexball.menus import Aim
from rules.hexball.state import Pitch, Player

CLEAR_OF_BALL = 5
KICK_OFF_BACK = 10
OFF_THE_PITCH = "That hex is off the pitch."
TAKEN = "Another model stands there."
# How far the random bot strays: near enough that some of its throws are caught.
RANDOM_REACH = 9


def _near(dice: Dice, at: Hex, reach: int = RANDOM_REACH) -> Hex:
    across, down = dice.roll(2, 2 * reach + 1)
    return at[0] + across - reach - 1, at[1] + down - reach - 1


def _anywhere_in(ground: Ground, rows: range, dice: Dice) -> Hex:
    return dice.pick(range(ground.left, ground.right + 1)), dice.pick(rows)


def placing(pitch: Pitch, rows: range) -> Aim:
    def refuse(at: Hex, _: str) -> str | None:
        if not pitch.ground.on_pitch(at):
            return OFF_THE_PITCH
        if at[1] not in rows:
            where = f"on row {rows[0]}" if len(rows) == 1 else f"on rows {rows[0]} to {rows[-1]}"
            return f"This model must be placed {where}."
        return TAKEN if pitch.standing_on(at) else None

    return Aim(refuse, lambda dice, _: _anywhere_in(pitch.ground, rows, dice))


def kicking_off(ground: Ground, receivers: int) -> Aim:
    """H6. Ruling: no shorter than the receivers must stand, or dropping it just over half way always pays."""
    rows = ground.rows_behind(receivers, ground.centre[1], KICK_OFF_BACK)

    def refuse(at: Hex, _: str) -> str | None:
        if ground.on_pitch(at) and at[1] in rows:
            return None
        return f"A kick-off is aimed at the pitch, at least {KICK_OFF_BACK} hexes into the receivers' half."

    return Aim(refuse, lambda dice, _: _anywhere_in(ground, rows, dice))


def moving(pitch: Pitch, longest: int | None) -> Aim:
    """H12."""

    def refuse(at: Hex, player: str) -> str | None:
        hexes = distance(pitch.players[player].at, at)
        if not pitch.ground.on_pitch(at):
            return OFF_THE_PITCH
        if hexes == 0:
            return "The model is there already."
        if longest is not None and hexes > longest:
            return f"That is {hexes} hexes, and this move may be {longest} at most."
        if distance(at, pitch.ball) <= CLEAR_OF_BALL:
            return f"A move off the ball may not end within {CLEAR_OF_BALL} hexes of it."
        return TAKEN if pitch.standing_on(at) else None

    return Aim(refuse, lambda dice, player: _near(dice, pitch.players[player].at))


def sending(ground: Ground, start: Hex) -> Aim:
    """A pass, throw or kick. Ruling: it may be aimed into the margin, to put the ball out."""

    def refuse(at: Hex, _: str) -> str | None:
        if not ground.on_board(at):
            return "That hex is off the board."
        return "Aim at a hex other than the one that the ball leaves." if at == start else None

    return Aim(refuse, lambda dice, _: _near(dice, start))


def running(pitch: Pitch, carrier: Player) -> Aim:
    """H15. Ruling: a route stays on the pitch, and ends where it enters the opponents' try area."""
    ground, longest = pitch.ground, pitch.pace.longest_run

    def refuse(route: Sequence[Hex], _: str) -> str | None:
        if not route:
            return "A route has at least one hex."
        if longest is not None and len(route) > longest:
            return f"A carrier runs {longest} hexes at most in a {pitch.pace.name}."
        if len({carrier.at, *route}) <= len(route):
            return "A route leaves out the hex where it starts, and repeats none."
        if any(distance(*pair) != 1 for pair in zip((carrier.at, *route), route, strict=False)):
            return "Each hex of a route must adjoin the one before it."
        if not all(map(ground.on_pitch, route)):
            return "A route must stay on the pitch."
        if any(ground.scores_at(carrier.side, at) for at in route[:-1]):
            return "A route ends at the hex where it enters the try area."
        return None

    return Aim(refuse, lambda dice, _: line(carrier.at, _near(dice, carrier.at)), key="route")
