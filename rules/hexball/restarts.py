"""Kick-offs, penalties and line-outs (H5 to H7, H27, H28). Each lifts every model and places him again."""

from dataclasses import dataclass

from rules.engine.prompts import Play
from rules.hexball.aims import KICK_OFF_BACK, kicking_off, placing
from rules.hexball.ball import CAUGHT_ON, land, run_for, stray
from rules.hexball.carrying import aim, last_ditch, launch
from rules.hexball.events import Placed, RestartBegun
from rules.hexball.fouls import released
from rules.hexball.hexes import Hex, distance
from rules.hexball.margins import kick_off_dice
from rules.hexball.menus import Offer, from_menu, ids, send
from rules.hexball.state import TEAM, Pitch, Player, Restart

FRONT_RANK = 3

Waiting = list[list[Player]]


@dataclass(slots=True)
class Placing:
    """The facts of a "place" prompt. `front` is a rank on one row, by the mark of a penalty or line-out."""

    restart: Restart
    rows: range
    front: bool = False


def take_restart(pitch: Pitch, restart: Restart) -> Play[None]:
    """Ruling: if the side that should take it has nobody on the pitch, the ball lies loose on the mark."""
    waiting, pitch.sides = pitch.sides, [[], []]
    for player in released(pitch):
        waiting[player.side].append(player)
    pitch.carrier, pitch.ball, pitch.dead = None, restart.at, False
    pitch.emit(RestartBegun(restart.kind, restart.side, restart.at))
    pitch.give_initiative(restart.side)
    procedure = {"kick-off": _kick_off, "penalty": _penalty, "line-out": _line_out}[restart.kind]
    yield from procedure(pitch, restart, waiting)


def _put(pitch: Pitch, waiting: Waiting, player: Player, at: Hex) -> None:
    waiting[player.side].remove(player)
    player.at = at
    pitch.sides[player.side].append(player)
    pitch.emit(Placed(player.id, at))


def _place_one(
    pitch: Pitch,
    waiting: Waiting,
    side: int,
    facts: Placing,
    actions: tuple[str, ...],
    may_stop: bool = False,
) -> Play[bool]:
    """Whether the side placed a model."""
    offers = dict.fromkeys(actions, Offer(ids(waiting[side]), placing(pitch, facts.rows)))
    if may_stop:
        offers["done"] = Offer()
    answer = yield from_menu("place", side, offers, facts)
    if answer["action"] == "done":
        return False
    player = pitch.players[answer["player"]]
    _put(pitch, waiting, player, answer["at"])
    if answer["action"] == "place with ball":
        pitch.give_ball(player, "restart")
    return True


def _front_rank(
    pitch: Pitch, restart: Restart, waiting: Waiting, side: int, hexes: int, fewest: int, most: int
) -> Play[None]:
    row = pitch.ground.row_back(side, restart.at[1], hexes)
    facts = Placing(restart, range(row, row + 1), front=True)
    for placed in range(min(most, len(waiting[side]))):
        # Ruling: at a penalty, the first model on the line has the ball.
        action = "place with ball" if side == restart.side and not pitch.carrier else "place"
        if not (yield from _place_one(pitch, waiting, side, facts, (action,), placed >= fewest)):
            return


def _the_rest(pitch: Pitch, restart: Restart, waiting: Waiting, side: int, hexes: int) -> Play[None]:
    facts = Placing(restart, pitch.ground.rows_behind(side, restart.at[1], hexes))
    while waiting[side]:
        yield from _place_one(pitch, waiting, side, facts, ("place",))


def _penalty(pitch: Pitch, restart: Restart, waiting: Waiting) -> Play[None]:
    fouled, offenders = restart.side, 1 - restart.side
    yield from _front_rank(pitch, restart, waiting, offenders, 3, fewest=0, most=FRONT_RANK)
    yield from _front_rank(pitch, restart, waiting, fouled, 0, fewest=1, most=FRONT_RANK)
    yield from _the_rest(pitch, restart, waiting, offenders, 5)
    yield from _the_rest(pitch, restart, waiting, fouled, 3)


def _line_out(pitch: Pitch, restart: Restart, waiting: Waiting) -> Play[None]:
    """Ruling: the thrower stands on the pitch's last hex of the line, and is not one of the three."""
    if thrower := (yield from send(pitch, "thrower", waiting[restart.side], must=True)):
        _put(pitch, waiting, thrower, restart.at)
        pitch.give_ball(thrower, "restart")
    order = (1 - restart.side, restart.side)
    for side in order:
        yield from _front_rank(pitch, restart, waiting, side, 2, fewest=FRONT_RANK, most=TEAM)
    for side in order:
        yield from _the_rest(pitch, restart, waiting, side, 10)


def _kick_off(pitch: Pitch, restart: Restart, waiting: Waiting) -> Play[None]:
    kickers, receivers = restart.side, 1 - restart.side
    while any(waiting):
        for side in (receivers, kickers):
            actions: tuple[str, ...] = ("place",)
            if side == kickers and not pitch.carrier:
                actions = ("place", "place with ball") if len(waiting[side]) > 1 else ("place with ball",)
            if waiting[side]:
                rows = pitch.ground.rows_behind(side, restart.at[1], KICK_OFF_BACK)
                yield from _place_one(pitch, waiting, side, Placing(restart, rows), actions)
    if pitch.carrier:
        yield from _kick_and_catch(pitch, pitch.carrier)


def _kick_and_catch(pitch: Pitch, kicker: Player) -> Play[None]:
    """H6, H7. Ruling: these dice have rows of their own in H3, which H4 does not reduce."""
    receivers = 1 - kicker.side
    offers = {"kick": Offer(aim=kicking_off(pitch.ground, receivers))}
    target = (yield from_menu("kick-off", kicker.side, offers, who=kicker))["at"]
    hexes = aim(pitch, kicker, "kick-off", kicker.at, target)
    sixes = yield from launch(pitch, kicker, "kick-off", kick_off_dice(hexes))
    travelled = yield from stray(pitch, target, sixes, "lands")
    catcher = yield from send(pitch, "catch kick-off", pitch.sides[receivers])
    if catcher is None:
        yield from land(pitch, travelled)
    elif not (
        yield from run_for(pitch, catcher, "catch", pitch.ball, CAUGHT_ON, distance(catcher.at, pitch.ball))
    ):
        pitch.touched_last = receivers
        yield from stray(pitch, catcher.at, 1, "is fumbled")
        yield from land(pitch, 1)
    yield from last_ditch(pitch)
