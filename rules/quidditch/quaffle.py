"""Passing, tackling, shooting and cheating (Q7, Q8, Q11 to Q14)."""

from functools import cache

from rules.engine.prompts import Choice, Play, ask, choose, roll, sealed
from rules.engine.result import Feat
from rules.quidditch.events import Foul, Goal, Pass, Shot, Tackle
from rules.quidditch.grid import DEPTH, GOAL, pass_armour_class, where_a_pass_drops
from rules.quidditch.harm import hurt
from rules.quidditch.rolls import D20, Attack, attack, check, hit_chance
from rules.quidditch.scramble import lose_quaffle
from rules.quidditch.state import CHASER, KEEPER, Pitch, Player

HOOPS = ("left", "middle", "right")
OPEN_HOOP, GUARDED_HOOP = 10, 15
GOAL_POINTS = 10


def pass_to(pitch: Pitch, passer: Player, receiver: Player) -> Play[None]:
    origin, to = passer.cell, receiver.cell
    throw = yield from attack(passer, "pass", passer.ranged, pass_armour_class(origin, to), receiver)
    pitch.emit(Pass(passer.id, receiver.id, origin, to, throw))
    if throw.hit:
        pitch.give_quaffle(receiver, "pass")
    else:
        yield from lose_quaffle(pitch, where_a_pass_drops(origin, to))


def tackle_result(blow: Attack) -> str:
    """Ruling: a natural 1 or 20 stands even where its total equals the AC."""
    if not blow.hit:
        return "miss"
    if blow.roll == D20:
        return "vicious"
    return "loose" if blow.roll + blow.bonus == blow.armour_class else "steal"


def tackle(pitch: Pitch, chaser: Player, carrier: Player) -> Play[None]:
    blow = yield from attack(chaser, "tackle", chaser.melee, carrier.armour_class, carrier)
    result = tackle_result(blow)
    pitch.emit(Tackle(chaser.id, carrier.id, blow, result))
    if result == "miss":
        pitch.stall(chaser)
    elif result == "loose":
        yield from lose_quaffle(pitch, carrier.cell)
    else:
        pitch.give_quaffle(chaser, "tackle")
    if result == "vicious":
        pitch.credit(Feat(chaser.id, "vicious_tackle", carrier.id))
        yield from hurt(pitch, carrier, chaser, "tackle", (yield from roll(chaser, "damage")))


def guard_of(pitch: Pitch, side: int) -> Player | None:
    """A side's Keeper, if he is in his Goal zone and is not to lose his turn."""
    for keeper in pitch.playing_as(side, KEEPER):
        if DEPTH[side][keeper.cell.zone] == GOAL and not keeper.stalled:
            return keeper
    return None


@cache
def goal_chance(ranged: int, guarded: bool) -> float:
    """Against a Keeper who picks each hoop equally often, as neither can do better."""
    matched = 1 / len(HOOPS) if guarded else 0.0
    return matched * hit_chance(ranged, GUARDED_HOOP) + (1 - matched) * hit_chance(ranged, OPEN_HOOP)


def shoot(pitch: Pitch, chaser: Player, *, free: bool = False) -> Play[None]:
    keeper = guard_of(pitch, 1 - chaser.side)
    aim = guard = None
    if keeper:
        aim, guard = yield from sealed(*(choose(each, "hoop", HOOPS, chaser) for each in (chaser, keeper)))
    armour_class = GUARDED_HOOP if keeper and aim == guard else OPEN_HOOP
    shot = yield from attack(chaser, "shot", chaser.ranged, armour_class)
    pitch.emit(Shot(chaser.id, free, keeper.id if keeper else None, aim, guard, shot))
    if shot.hit:
        pitch.scores[chaser.side] += GOAL_POINTS
        pitch.emit(Goal(chaser.id, tuple(pitch.scores)))
        pitch.credit(Feat(chaser.id, "goal"))
    if free:
        return
    if keeper:
        pitch.give_quaffle(keeper, "shot")
    else:
        yield from lose_quaffle(pitch, chaser.cell)


def foul(pitch: Pitch, cheat: Player, victim: Player) -> Play[None]:
    sleight = yield from check(cheat, "DEX", cheat.scores.DEX)
    pitch.emit(Foul(cheat.id, victim.id, sleight))
    pitch.stall(victim if sleight.passed else cheat)
    if not sleight.passed and pitch.playing_as(victim.side, CHASER):
        yield from shoot(pitch, (yield from name_chaser(pitch, victim.side, "free shot")), free=True)


def name_chaser(pitch: Pitch, side: int, question: str) -> Play[Player]:
    chasers = [chaser.id for chaser in pitch.playing_as(side, CHASER)]
    return pitch.players[(yield from ask(Choice(question, side, None, chasers)))]
