"""What a carrier does: running, passing, throwing, kicking and scoring (H15, H18, H20 to H22, H30, H31)."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from rules.engine.prompts import Play, die
from rules.engine.result import Feat
from rules.hexball.aims import sending
from rules.hexball.ball import SNATCHED_ON, arrive, fly, land, run_for, scatter, stray
from rules.hexball.events import (
    Aimed,
    FieldGoal,
    Launched,
    PassSpoiled,
    RunDeclared,
    Scored,
    ShotStrayed,
    Try,
)
from rules.hexball.ground import FORWARD
from rules.hexball.hexes import Hex, distance, inches, line
from rules.hexball.margins import kick_dice, pass_dice, roll_margin, throw_dice
from rules.hexball.menus import Offer, among, from_menu, ids, send
from rules.hexball.state import FIELD_GOAL_POINTS, TRY_POINTS, Pitch, Player, Restart, Whistle
from rules.hexball.tackles import Tackle, make, set_off, tackle_standing

CATCHABLE_ON = 2
GOAL_ON = 1
FALLS_SHORT_BEYOND_INCHES = 10
WIDE_LANDS_BEHIND = 3
# Each by two faces of a D6.
SPOILED_PASSES = ("short", "scattered", "stolen")
STRAY_SHOTS = ("left", "right", "short")


def run(pitch: Pitch, carrier: Player, route: tuple[Hex, ...]) -> Play[None]:
    carrier.moved = True
    pitch.emit(RunDeclared(carrier.id, carrier.at, route))
    if meeting := (yield from _react(pitch, "tackle run", "tackle", route, "A tackle is made on the route.")):
        tackler, at = meeting
        tackle = Tackle("running", tackler, carrier, at, route.index(at) + 1, route)
        set_off(pitch, tackle)
        offers = {"dodge": Offer(), "pass": Offer(aim=sending(pitch.ground, at))}
        answer = yield from_menu("dodge or pass", carrier.side, offers, tackle, carrier)
        tackle.passing = answer["action"] == "pass"
        with _a_foul_concedes(pitch, carrier, at):
            made = yield from make(pitch, tackle)
        if tackle.passing:
            yield from _pass(pitch, tackle, answer["at"], made)
        if made or tackle.passing:
            return
    pitch.move(carrier, route[-1], "run", via=route)
    pitch.ran = len(route)


def _react(
    pitch: Pitch, question: str, action: str, hexes: tuple[Hex, ...], reason: str
) -> Play[tuple[Player, Hex] | None]:
    """The unmoved model whom the other side sends to one of these hexes, and that hex."""
    side = 1 - pitch.touched_last
    players = pitch.unmoved(side)
    if not players or not hexes:
        return None
    answer = yield from_menu(
        question, side, {action: Offer(ids(players), among(hexes, reason)), "done": Offer()}, hexes
    )
    return None if answer["action"] == "done" else (pitch.players[answer["player"]], answer["at"])


def aim(pitch: Pitch, player: Player, how: str, start: Hex, target: Hex) -> int:
    hexes = distance(start, target)
    player.moved = True
    pitch.emit(Aimed(player.id, how, start, target, hexes))
    return hexes


def launch(pitch: Pitch, player: Player, how: str, dice: int) -> Play[int]:
    margin = yield from roll_margin(pitch, player, how, dice)
    pitch.emit(Launched(player.id, how, margin))
    return margin.sixes


def arrives_on(tackled: bool) -> int:
    return 0 if tackled else CATCHABLE_ON


def _pass(pitch: Pitch, tackle: Tackle, target: Hex, tackled: bool) -> Play[None]:
    """H18. Ruling: it is measured from the tackle hex, and a short one stops at its target."""
    passer = tackle.carrier
    hexes = aim(pitch, passer, "pass", tackle.at, target)
    sixes = yield from launch(pitch, passer, "pass", pass_dice(pitch, passer, hexes))
    if sixes <= arrives_on(tackled):
        fly(pitch, target, "arrives")
        yield from arrive(pitch, passer.side, hexes)
        return
    face = yield from die(passer, "spoiled pass")
    result = SPOILED_PASSES[(face - 1) // 2]
    pitch.emit(PassSpoiled(passer.id, face, result))
    if result == "short":
        length = yield from die(passer, "short pass", 3)
        yield from land(pitch, fly(pitch, line(tackle.at, target)[:length][-1], "falls short", (length,)))
    elif result == "scattered":
        pitch.dead = True
        yield from scatter(pitch, tackle.at)
    else:
        pitch.give_ball(tackle.tackler, "tackle")


def throw(pitch: Pitch, thrower: Player, target: Hex) -> Play[None]:
    """Ruling: its path is the straight line to the hex aimed at, as far as that is on the pitch."""
    hexes = aim(pitch, thrower, "throw", thrower.at, target)
    path = tuple(filter(pitch.ground.on_pitch, line(thrower.at, target)))
    reaction = yield from _react(
        pitch, "intercept", "intercept", path, "That hex is not on the throw's path."
    )
    if not (reaction and (yield from run_for(pitch, reaction[0], "interception", reaction[1], SNATCHED_ON))):
        yield from _deliver(pitch, thrower, "throw", target, throw_dice(pitch, thrower, hexes))


def kick(pitch: Pitch, kicker: Player, target: Hex) -> Play[None]:
    hexes = aim(pitch, kicker, "kick", kicker.at, target)
    yield from _deliver(pitch, kicker, "kick", target, kick_dice(pitch, kicker, hexes))
    yield from _tackle_catcher(pitch, kicker.side)


def _deliver(pitch: Pitch, player: Player, how: str, target: Hex, dice: int) -> Play[None]:
    sixes = yield from launch(pitch, player, how, dice)
    travelled = yield from stray(pitch, target, sixes, "lands")
    if sixes <= CATCHABLE_ON:
        yield from arrive(pitch, player.side, travelled)
    else:
        yield from land(pitch, travelled)


def _tackle_catcher(pitch: Pitch, kickers: int) -> Play[None]:
    """H22."""
    catcher = pitch.carrier
    if catcher is None or catcher.side != kickers:
        return
    if tackler := (yield from send(pitch, "tackle catcher", pitch.unmoved(1 - kickers))):
        with _a_foul_concedes(pitch, catcher, catcher.at):
            yield from tackle_standing(pitch, tackler)


def kick_at_goal(pitch: Pitch, kicker: Player, target: Hex) -> Play[None]:
    """H30. Ruling: left and right are the kicker's, and nobody may run to catch a miss."""
    ground, forward = pitch.ground, FORWARD[kicker.side]
    hexes = aim(pitch, kicker, "field goal", kicker.at, target)
    sixes = yield from launch(pitch, kicker, "field goal", kick_dice(pitch, kicker, hexes))
    if sixes <= GOAL_ON:
        _score(pitch, kicker, FieldGoal, target, FIELD_GOAL_POINTS)
    face = yield from die(kicker, "stray shot")
    result = STRAY_SHOTS[(face - 1) // 2]
    if result == "short" and inches(hexes) <= FALLS_SHORT_BEYOND_INCHES:
        result = "long"
    pitch.emit(ShotStrayed(kicker.id, face, result))
    if result == "short":
        yield from scatter(pitch, target, 6)
    elif result == "long":
        beyond = ground.bottom + 1 if forward > 0 else ground.top - 1
        fly(pitch, (target[0], beyond), "lands")
    else:
        column = target[0] + sixes * (forward if result == "left" else -forward)
        if column in ground.mouth:
            _score(pitch, kicker, FieldGoal, (column, target[1]), FIELD_GOAL_POINTS)
        depth = yield from die(kicker, "wide shot")
        landing = (column, target[1] + (depth + WIDE_LANDS_BEHIND) * forward)
        yield from land(pitch, fly(pitch, landing, "goes wide", (depth,)))
    yield from _tackle_catcher(pitch, kicker.side)


def last_line(pitch: Pitch, side: int) -> list[Player]:
    """Those who may make a last-ditch tackle."""
    return pitch.unmoved(side) or pitch.sides[side]


def last_ditch(pitch: Pitch) -> Play[None]:
    """H31, for whoever holds the ball in the area that he attacks.

    Ruling: he may not pass out of it, and a model who has moved makes it only if all have. Otherwise the
    one whom he has just beaten is always beside him, and tries are too rare to play for.
    """
    while (carrier := pitch.carrier) and pitch.ground.scores_at(carrier.side, carrier.at):
        if tackler := (yield from send(pitch, "last ditch", last_line(pitch, 1 - carrier.side), must=True)):
            tackle = Tackle("last ditch", tackler, carrier, carrier.at, pitch.ran)
            set_off(pitch, tackle)
            with _a_foul_concedes(pitch, carrier, tackle.at):
                if (yield from make(pitch, tackle)):
                    continue
        _score(pitch, carrier, Try, carrier.at, TRY_POINTS)


@contextmanager
def _a_foul_concedes(pitch: Pitch, carrier: Player, at: Hex) -> Iterator[None]:
    """Ruling: a penalty cancels a tackle, so one given against a tackle in the try area leaves a try."""
    try:
        yield
    except Whistle as whistle:
        if whistle.restart.kind == "penalty" and pitch.ground.scores_at(carrier.side, at):
            _award(pitch, carrier, Try, at, TRY_POINTS)
        raise


def _award(pitch: Pitch, scorer: Player, event: type[Scored], at: Hex, points: int) -> None:
    pitch.scores[scorer.side] += points
    feat = Feat(scorer.id, event.kind)
    # Every try is worth a boast, but a kicker's field goals only one between them.
    if event is Try or feat not in pitch.feats:
        pitch.feats.append(feat)
    pitch.emit(event(scorer.id, at, points, tuple(pitch.scores)))


def _score(pitch: Pitch, scorer: Player, event: type[Scored], at: Hex, points: int) -> NoReturn:
    if event is FieldGoal:
        pitch.loosen_ball(at, "goes over")
    _award(pitch, scorer, event, at, points)
    raise Whistle(Restart("kick-off", scorer.side, pitch.ground.centre))
