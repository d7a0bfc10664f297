"""Where the models without the ball stand: at restarts, in support, and marking."""

from itertools import count

from rules.engine.plain import JsonObject
from rules.hexball.aims import CLEAR_OF_BALL, KICK_OFF_BACK
from rules.hexball.ball import CAUGHT_ON
from rules.hexball.bot.worth import Outlook, nearest, upfield
from rules.hexball.ground import FORWARD, Ground, back
from rules.hexball.hexes import Hex, distance, line, ring
from rules.hexball.margins import kick_off_dice
from rules.hexball.menus import DONE, Menu
from rules.hexball.odds import at_most
from rules.hexball.restarts import FRONT_RANK, Placing
from rules.hexball.state import Pitch, Player

# Each spot is (share of the way from the centre to a sideline, share of the way to the side's own try line).
RECEIVING = ((0.0, 0.0), (-0.55, 0.8), (0.55, 0.8), (-0.65, 0.0), (0.65, 0.0), (0.0, 1.1), (0.0, 0.5))
KICKING = ((0.0, 0.0), (-0.4, 0.0), (0.4, 0.0), (-0.8, 0.0), (0.8, 0.0), (0.0, 1.1), (0.0, 0.5))
BEHIND_THE_FRONT = ((0.0, 1.1), (-0.4, 0.0), (0.4, 0.0), (0.0, 0.5), (0.0, 0.0), (-0.8, 0.0), (0.8, 0.0))
# Each is (hexes from the middle of the opponents' posts, rows short of their try line), the best first.
CHASING = ((-4, -1), (4, -1), (0, 5), (-6, 8), (6, 8))
FRONT_SPACING = 5
IN_POSITION, COVERED = 3, 5
BACKS, KEPT_FOR_THE_BALL = 2, 2


def place(pitch: Pitch, side: int, menu: Menu) -> JsonObject:
    facts: Placing = menu.facts
    ground, restart, rows = pitch.ground, facts.restart, facts.rows
    placed = len(pitch.sides[side])
    action = "place with ball" if "place with ball" in menu.offers else "place"
    waiting = [pitch.players[each] for each in menu.offers[action].players]
    if facts.front:
        if "done" in menu.offers and (restart.kind == "line-out" or len(waiting) == 1):
            return DONE
        wanted = (_front_column(ground, facts, side, placed), rows[0])
    else:
        if restart.kind == "kick-off":
            across, deep = (KICKING if side == restart.side else RECEIVING)[placed]
        else:
            across, deep = BEHIND_THE_FRONT[len(waiting) - 1]
        first = rows[-1] if side == 0 else rows[0]
        depth = max(0, (first - ground.try_lines[side]) * FORWARD[side])
        column = ground.centre[0] + round(across * (ground.centre[0] - ground.left))
        wanted = (column, ground.row_back(side, first, round(deep * depth)))
    if action == "place with ball":
        player = max(waiting, key=lambda each: each.aim)
    else:
        player = max(waiting, key=lambda each: each.tackling + each.strength - each.aim)
    row = wanted[1]
    at = next(
        (column, row)
        for shift in count()
        for column in (wanted[0] + shift, wanted[0] - shift)
        if ground.on_pitch((column, row)) and not pitch.standing_on((column, row))
    )
    return {"action": action, "player": player.id, "at": at}


def _front_column(ground: Ground, facts: Placing, side: int, placed: int) -> int:
    """A line-out stretches in from the thrower, and a penalty out from the middle."""
    mark, middle = facts.restart.at[0], ground.centre[0]
    if facts.restart.kind == "penalty":
        return middle + FRONT_SPACING * (0, -1, 1)[placed % FRONT_RANK]
    inward = 1 if mark < middle else -1
    return mark + inward * (FRONT_SPACING * placed + (0 if side == facts.restart.side else 1))


def kick_off(outlook: Outlook, kicker: Player) -> JsonObject:
    """The hex that the receivers are least likely to catch on, allowing for the chance of kicking it out."""
    ground, receivers = outlook.ground, outlook.pitch.sides[1 - kicker.side]
    half = ground.to_go(kicker.side, ground.centre)
    depths = (KICK_OFF_BACK,) if outlook.style.kick_off == "short" else (half * 3 // 4, half - 2, half)

    def safety(target: Hex) -> float:
        dice = kick_off_dice(distance(kicker.at, target))
        column, row = target
        stays_in = at_most(dice, min(column - ground.left, ground.right - column))
        stays_in += at_most(dice, min(row - ground.top, ground.bottom - row))
        return stays_in - at_most(nearest(receivers, target)[1], CAUGHT_ON) / 2

    targets = [
        back(kicker.side, (ground.centre[0] + across, ground.centre[1]), -depth)
        for depth in depths
        for across in (0, -3, 3)
    ]
    return {"action": "kick", "at": max(targets, key=safety)}


def _chasing_spots(outlook: Outlook) -> list[Hex]:
    middle, row = outlook.goals[outlook.side]
    return [back(outlook.side, (middle + across, row), out) for across, out in CHASING]


def support(outlook: Outlook, menu: Menu) -> JsonObject:
    """Send a model to the first empty chasing spot, but not the backs, or those wanted for the ball."""
    pitch, side = outlook.pitch, outlook.side
    others = [player for player in pitch.sides[side] if player is not pitch.carrier]
    if len(others) == len(pitch.sides[side]):
        others = sorted(others, key=lambda player: distance(player.at, pitch.ball))[KEPT_FOR_THE_BALL:]
    others = sorted(others, key=lambda player: distance(player.at, outlook.goals[1 - side]))[BACKS:]
    empty = []
    for spot in _chasing_spots(outlook):
        player, hexes = nearest(others, spot)
        if player and hexes <= IN_POSITION:
            others.remove(player)
        else:
            empty.append(spot)
    free = [player for player in others if not player.moved]
    for spot in empty:
        player, _ = nearest(free, spot)
        if player and (move := _toward(menu, player, spot, pitch.pace.longest_move)):
            return move
    return DONE


def mark(outlook: Outlook, menu: Menu, mover: Player, longest: int) -> JsonObject:
    """Follow an opponent who has got free ahead of the ball, or else send up a chaser of one's own."""
    pitch, side = outlook.pitch, outlook.side
    ours, theirs = pitch.sides[side], pitch.sides[mover.side]
    free = [each for each in outlook.unmoved[side] if each is not pitch.carrier]
    ahead = (mover.at[1] - pitch.ball[1]) * FORWARD[mover.side] > 0
    if ahead and nearest(ours, mover.at)[1] > COVERED:
        spot = pitch.ground.onto_pitch(back(side, mover.at, 1))
        free = [each for each in free if nearest(theirs, each.at)[1] > IN_POSITION] or free
    elif outlook.has_chasers[side]:
        return DONE
    else:
        spots = _chasing_spots(outlook)
        spot = next((each for each in spots if nearest(ours, each)[1] > COVERED), spots[0])
        free = [each for each in free if not upfield(pitch, each)]
    player, _ = nearest(free, spot)
    return (player and _toward(menu, player, spot, longest)) or DONE


def _toward(menu: Menu, player: Player, spot: Hex, longest: int | None) -> JsonObject | None:
    """The legal move that comes nearest to a spot, if one on the way to it or beside it is legal."""
    aim = menu.offers["move"].aim
    assert aim
    path = line(player.at, spot)[:longest]
    if not path:
        return None
    for at in (path[-1], *ring(path[-1], 1), *reversed(path[-2 * (CLEAR_OF_BALL + 1) :])):
        if aim.refuse(at, player.id) is None:
            return {"action": "move", "player": player.id, "at": at}
    return None
