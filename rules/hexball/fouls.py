"""Dirty tackles and what they bring: injuries, cards and penalties (H24 to H26, H29)."""

from typing import NoReturn

from rules.campaign.combat import passes_test
from rules.campaign.injuries import out_of_action
from rules.engine.prompts import Play, die
from rules.hexball.events import Card, CarriedOff, Returned, ToughnessTest
from rules.hexball.ground import FORWARD
from rules.hexball.hexes import Hex, distance
from rules.hexball.state import Pitch, Player, Restart, Whistle

YELLOW_ON, RED_ON = 2, 3
MINUTES_OFF = 10
RETURNS_CLEAR_OF_BALL = 10
PENALTY_FROM_TRY_LINE = 5
HURTS_WITH_DICE, HURTS_ON_TABLE = 3, 4


def injure(pitch: Pitch, victim: Player, tackler: Player) -> Play[None]:
    """H29. Ruling: Toughness is his own even without `profiles`, and no skill bears on it."""
    toughness = victim.entrant.knight.profile.T
    face = yield from die(victim, "toughness")
    passed = passes_test(face, toughness)
    pitch.emit(ToughnessTest(victim.id, toughness, face, passed))
    if not passed:
        pitch.take_off(victim)
        pitch.emit(CarriedOff(victim.id, tackler.id))
        pitch.casualties.append((yield from out_of_action(pitch, victim.entrant, tackler.entrant)))


def penalise(pitch: Pitch, offender: Player, at: Hex, sixes: int) -> NoReturn:
    if sixes >= YELLOW_ON:
        pitch.take_off(offender)
        if sixes < RED_ON:
            pitch.sin_bin[offender.id] = pitch.clock + MINUTES_OFF
        pitch.emit(Card(offender.id, "red" if sixes >= RED_ON else "yellow", pitch.sin_bin.get(offender.id)))
    fouled = 1 - offender.side
    too_near = max(0, PENALTY_FROM_TRY_LINE - pitch.ground.to_go(fouled, at))
    raise Whistle(Restart("penalty", fouled, (at[0], at[1] - too_near * FORWARD[fouled])))


def released(pitch: Pitch) -> list[Player]:
    """Those whose ten minutes have run out, who hereby leave the sin bin."""
    due = [each for each, minute in pitch.sin_bin.items() if minute <= pitch.clock]
    for each in due:
        del pitch.sin_bin[each]
    return [pitch.players[each] for each in due]


def bring_back(pitch: Pitch) -> None:
    """H25. Ruling: toward his own end where either way would do, and past any hex that is taken."""
    ground = pitch.ground
    for player in released(pitch):
        edge = [(ground.right_hand_edge(player.side), row) for row in range(ground.top, ground.bottom + 1)]
        player.at = min(
            (
                at
                for at in edge
                if distance(at, pitch.ball) > RETURNS_CLEAR_OF_BALL and not pitch.standing_on(at)
            ),
            key=lambda at: (abs(at[1] - ground.centre[1]), at[1] * FORWARD[player.side]),
        )
        player.moved = False
        pitch.sides[player.side].append(player)
        pitch.emit(Returned(player.id, player.at))
