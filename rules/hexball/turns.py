"""A turn: its time, the moves off the ball and the actions on it (H9 to H12, H26)."""

from dataclasses import dataclass

from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice, Play, Roll
from rules.hexball.aims import moving, running, sending
from rules.hexball.ball import pick_up
from rules.hexball.carrying import kick, kick_at_goal, last_ditch, run, throw
from rules.hexball.events import TimeWasted, TurnBegun, TurnUnplayed, TurnWasted
from rules.hexball.fouls import bring_back
from rules.hexball.hexes import distance
from rules.hexball.menus import Offer, among, from_menu, ids, send
from rules.hexball.state import NORMAL, PACES, SLOW, Pitch, Player
from rules.hexball.tackles import tackle_standing


@dataclass(slots=True)
class Reply:
    """The facts of a "reply" prompt: who has just moved and how far, or None and 0."""

    mover: Player | None
    hexes: int


def begin_turn(pitch: Pitch, *, after_penalty: bool) -> Play[bool]:
    """Choose the kind of turn and roll its time; say whether it is played.

    The prompt's `about` says whether it follows a penalty, and so is played whatever the time.
    """
    side, period = pitch.initiative, pitch.period
    pitch.dead = False
    for player in pitch.players.values():
        # Ruling: the offenders have spent their move in retiring. Otherwise a penalty, which sends every
        # attacker back behind the ball, is worth more to the side that gives it away.
        player.moved = after_penalty and player.side != side
    pace = PACES[(yield Choice("turn", side, None, tuple(PACES), about=after_penalty))]
    dice = (yield Roll("time", side, None, 1, pace.sides)) if pace.sides else ()
    minutes = pace.minutes + sum(dice)
    pitch.overtime = pitch.clock + minutes > period.last_minute
    # Ruling: the clock stops at the end of the period, so that it never runs backward at half time.
    pitch.clock = min(pitch.clock + minutes, period.end)
    if pitch.overtime and not after_penalty:
        pitch.emit(TurnUnplayed(side, pace.name, dice, minutes))
        return False
    pitch.pace = NORMAL if pitch.overtime and pace is SLOW else pace
    pitch.turns += 1
    scores = tuple(pitch.scores)
    pitch.emit(
        TurnBegun(pitch.turns, side, pitch.pace.name, dice, minutes, pitch.clock, scores, pitch.overtime)
    )
    bring_back(pitch)
    return True


def play_turn(pitch: Pitch) -> Play[None]:
    """An "action" prompt's facts say whether ending the turn now would lose the initiative (H11)."""
    chooser = pitch.initiative
    leading = pitch.scores[chooser] > pitch.scores[1 - chooser]
    pitch.stalling = chooser if leading and not pitch.pace.single_action else None
    acted = False
    forced = not pitch.pace.single_action and (yield from _off_the_ball(pitch))
    while not any(map(pitch.wiped_out, (0, 1))):
        side = pitch.initiative
        offers = (_forced_offers(pitch) if forced else {}) or _offers(pitch)
        forced = False
        if offers:
            answer = yield from_menu("action", side, offers, side == chooser and not acted)
            if answer["action"] == "end turn":
                break
            acted |= side == chooser
            yield from _act(pitch, answer)
        elif not (yield from _left_lying(pitch)):
            break
        if pitch.pace.single_action:
            break
    if not acted and pitch.initiative == chooser:
        pitch.emit(TurnWasted(chooser))
        pitch.give_initiative(1 - chooser)
    elif pitch.initiative == pitch.stalling:
        # Ruling: a leader's open turn must end in a score or a restart, or stalling beats playing.
        pitch.emit(TimeWasted(chooser))
        pitch.give_initiative(1 - chooser)


def _off_the_ball(pitch: Pitch) -> Play[bool]:
    """H12. Says whether the other side cut the moves short."""
    side = pitch.initiative
    while True:
        reply = Reply(None, 0)
        if offers := _moves(pitch, side, pitch.pace.longest_move):
            answer = yield from_menu("move", side, {**offers, "done": Offer()})
            if answer["action"] == "move":
                reply = _move(pitch, answer)
        offers = (_moves(pitch, 1 - side, reply.hexes) if reply.mover else {}) | _challenges(pitch, 1 - side)
        if offers:
            answer = yield from_menu("reply", 1 - side, {**offers, "done": Offer()}, reply)
            if answer["action"] == "move":
                _move(pitch, answer)
            elif answer["action"] != "done":
                yield from _act(pitch, answer)
                return True
        if reply.mover is None:
            return False


def _moves(pitch: Pitch, side: int, longest: int | None) -> dict[str, Offer]:
    movers = [player.id for player in pitch.sides[side] if not player.moved and player is not pitch.carrier]
    return {"move": Offer(movers, moving(pitch, longest))} if movers else {}


def _move(pitch: Pitch, answer: JsonObject) -> Reply:
    player = pitch.players[answer["player"]]
    hexes = distance(player.at, answer["at"])
    player.moved = True
    pitch.move(player, answer["at"], "off the ball")
    return Reply(player, hexes)


def _challenges(pitch: Pitch, side: int) -> dict[str, Offer]:
    """What a side may do about a ball that it does not hold."""
    players = ids(pitch.unmoved(side))
    if not players or pitch.dead or (pitch.carrier and pitch.carrier.side == side):
        return {}
    return {"tackle" if pitch.carrier else "pick up": Offer(players)}


def _forced_offers(pitch: Pitch) -> dict[str, Offer]:
    """H12's run or tackle. Ruling: the run is made even by a model who has moved to win the ball."""
    carrier = pitch.carrier
    if carrier is None:
        return {}
    if carrier.side == pitch.initiative:
        return {"run": Offer(aim=running(pitch, carrier))}
    return _challenges(pitch, pitch.initiative)


def _offers(pitch: Pitch) -> dict[str, Offer]:
    """Ruling: a carrier who has moved in any way may still throw or kick."""
    carrier, ground = pitch.carrier, pitch.ground
    if carrier and carrier.side == pitch.initiative:
        row = ground.goal(carrier.side)[1]
        mouth = [(column, row) for column in ground.mouth if (column, row) != carrier.at]
        offers = {} if carrier.moved else {"run": Offer(aim=running(pitch, carrier))}
        offers["throw"] = offers["kick"] = Offer(aim=sending(ground, carrier.at))
        offers["field goal"] = Offer(
            aim=among(mouth, "A field goal is aimed at another hex between the posts.")
        )
    else:
        offers = _challenges(pitch, pitch.initiative)
    return offers and {**offers, "end turn": Offer()}


def _left_lying(pitch: Pitch) -> Play[bool]:
    """H13: a loose ball that the side with the initiative has nobody left for may go to the other."""
    if pitch.carrier or pitch.dead:
        return False
    player = yield from send(pitch, "pick up", pitch.unmoved(1 - pitch.initiative))
    if player:
        yield from _act(pitch, {"action": "pick up", "player": player.id})
    return player is not None


def _act(pitch: Pitch, answer: JsonObject) -> Play[None]:
    action = answer["action"]
    if action in ("tackle", "pick up"):
        challenge = tackle_standing if action == "tackle" else pick_up
        yield from challenge(pitch, pitch.players[answer["player"]])
    else:
        assert pitch.carrier
        if action == "run":
            yield from run(pitch, pitch.carrier, answer["route"])
        else:
            send_ball = {"throw": throw, "kick": kick, "field goal": kick_at_goal}[action]
            yield from send_ball(pitch, pitch.carrier, answer["at"])
    yield from last_ditch(pitch)
