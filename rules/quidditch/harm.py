"""Damage, falls and leaving the game (Q17, Q18, Q23, Q26)."""

from rules.engine.prompts import Choice, Play, ask, choose, roll
from rules.quidditch.events import Climbed, HungOn, Hurt, PlayerLeft
from rules.quidditch.grid import HIGH, MID, Cell
from rules.quidditch.rolls import check
from rules.quidditch.scramble import lose_quaffle
from rules.quidditch.state import SEEKER, Pitch, Player

CLIMB, HANG_ON = "climb_up", "hang_on"
SUBDUAL = "bludger"


def damage_of(how: str, dice: tuple[int, ...]) -> int:
    return sum(dice) * (2 if how == "high_fall" else 1)


def kind_of_fall(victim: Player) -> str:
    return "high_fall" if victim.cell.lane == HIGH else "fall"


def hurt(pitch: Pitch, victim: Player, by: Player | None, how: str, dice: tuple[int, ...]) -> Play[None]:
    """Whichever blow takes the last hit point decides whether he retires or is out of action."""
    damage = damage_of(how, dice)
    victim.hit_points = max(0, victim.hit_points - damage)
    pitch.emit(Hurt(victim.id, by.id if by else None, how, dice, damage, victim.hit_points))
    if victim.hit_points == 0:
        yield from _leave(pitch, victim, by, out_of_action=how != SUBDUAL)


def _leave(pitch: Pitch, player: Player, by: Player | None, *, out_of_action: bool) -> Play[None]:
    pitch.remove(player)
    pitch.end_pursuit(player, "hurt")
    pitch.emit(PlayerLeft(player.id, by.id if by else None, out_of_action))
    if out_of_action:
        pitch.fallen.append((player, by))
    others = [each.id for each in pitch.teams[player.side]]
    if player.position == SEEKER and others:
        pitch.make_seeker(pitch.players[(yield from ask(Choice("new seeker", player.side, None, others)))])
    if pitch.carrier is player:
        yield from lose_quaffle(pitch, player.cell)


def fell(pitch: Pitch, victim: Player, by: Player | None) -> Play[None]:
    """A fall from the broom, or on foot a goring."""
    victim.hanging, victim.hung_by = False, None
    dice = yield from roll(victim, "fall" if pitch.flying else "goring", 2)
    if not pitch.flying:
        # Ruling: with no broom to remount, he keeps his next turn, the Quaffle and his pursuit.
        yield from hurt(pitch, victim, by, "goring", dice)
        return
    origin = victim.cell
    yield from hurt(pitch, victim, by, kind_of_fall(victim), dice)
    if not victim.playing:
        return
    pitch.stall(victim)
    pitch.end_pursuit(victim, "hurt")
    if origin.lane == HIGH:
        pitch.move(victim, Cell(origin.zone, MID), "fall")
    if pitch.carrier is victim:
        yield from lose_quaffle(pitch, origin)


def hang_on(pitch: Pitch, player: Player) -> Play[bool]:
    """The start of a hanging player's turn, and whether he gets to play it."""
    if (yield choose(player, "hanging", (CLIMB, HANG_ON))) == CLIMB:
        player.hanging, player.hung_by = False, None
        pitch.emit(Climbed(player.id))
        return False
    grip = yield from check(player, "CON", player.scores.CON)
    pitch.emit(HungOn(player.id, grip))
    if not grip.passed:
        yield from fell(pitch, player, player.hung_by)
    return grip.passed
