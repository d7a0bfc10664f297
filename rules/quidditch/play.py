"""The course of a game: the start, the rounds and the result (Q3, Q6, Q24, Q25)."""

from rules.campaign.injuries import out_of_action
from rules.engine.prompts import Play, choose, die
from rules.engine.result import Outcome, Result, by_score, won_by
from rules.engine.rolloff import roll_off
from rules.quidditch.bludgers import bludger_turn
from rules.quidditch.events import (
    Bid,
    Custom,
    GameBegun,
    GameEnded,
    Initiative,
    Placed,
    RoundBegun,
    Starter,
    TurnLost,
)
from rules.quidditch.grid import ZONES, Cell
from rules.quidditch.quaffle import name_chaser
from rules.quidditch.rolls import D20
from rules.quidditch.snidget import rival_of, search
from rules.quidditch.state import Bludger, Pitch, Player
from rules.quidditch.turn import player_turn

CUSTOMS = {Outcome.WIN: "bites", Outcome.LOSS: "offers", Outcome.DRAW: "frees"}


def play(pitch: Pitch) -> Play[Result]:
    options = pitch.setup.options
    first = yield from _begin(pitch)
    order: list[Player | Bludger] = []
    while not pitch.over and pitch.round < options["max_rounds"]:
        pitch.round += 1
        pitch.emit(RoundBegun(pitch.round, tuple(pitch.scores)))
        if not order or options["initiative"] == "each_round":
            order = yield from _initiative(pitch, first)
        yield from play_round(pitch, order)
    return (yield from finish(pitch))


def _begin(pitch: Pitch) -> Play[int]:
    """Returns the side that starts with the Quaffle."""
    starters = (Starter(p.id, p.position, p.hit_points, p.armour_class) for p in pitch.players.values())
    pitch.emit(GameBegun(pitch.setup.options["variant"], ZONES, pitch.grid.lanes, tuple(starters)))
    for bludger in pitch.bludgers:
        pitch.emit(Placed(bludger.id, bludger.cell))
    # Ruling: the sides place a player each in turn, before either knows who will have the Quaffle.
    for pair in zip(*pitch.teams, strict=True):
        for player in pair:
            player.cell = Cell(player.cell.zone, (yield choose(player, "starting lane", pitch.grid.lanes)))
            pitch.emit(Placed(player.id, player.cell))
    side = yield from roll_off(pitch, "the Quaffle")
    pitch.give_quaffle((yield from name_chaser(pitch, side, "first carrier")), "start")
    return side


def _initiative(pitch: Pitch, first: int) -> Play[list[Player | Bludger]]:
    """Ruling: a tie goes to the higher modifier, then to the side that won the Quaffle, Bludgers last."""
    rolled: list[tuple[Player | Bludger, Bid]] = []
    for player in pitch.teams[first] + pitch.teams[1 - first]:
        face = yield from die(player, "initiative", D20)
        rolled.append((player, Bid(player.id, face, face + player.agility)))
    for bludger in pitch.bludgers:
        face = yield from die(None, "bludger's initiative", D20)
        rolled.append((bludger, Bid(bludger.id, face, face)))
    # Of two equal totals, the lower roll has the higher modifier.
    rolled.sort(key=lambda each: (-each[1].total, each[1].roll))
    pitch.emit(Initiative(tuple(bid for _, bid in rolled)))
    return [piece for piece, _ in rolled]


def play_round(pitch: Pitch, order: list[Player | Bludger]) -> Play[None]:
    for piece in order:
        if isinstance(piece, Player) and not piece.playing:
            continue
        if piece.stalled:
            piece.stalled = False
            pitch.emit(TurnLost(piece.id))
        elif isinstance(piece, Player):
            yield from player_turn(pitch, piece)
        else:
            yield from bludger_turn(pitch, piece)
        if pitch.over:
            return
    yield from search(pitch)


def finish(pitch: Pitch) -> Play[Result]:
    catcher = pitch.catcher
    pitch.emit(GameEnded("catch" if catcher else "nobody_left" if pitch.over else "time", pitch.round))
    outcomes = yield from _outcomes(pitch)
    if catcher:
        pitch.emit(Custom(catcher.id, rival_of(pitch, catcher).id, CUSTOMS[outcomes[catcher.side]]))
    casualties = []
    for victim, by in pitch.fallen:
        casualties.append((yield from out_of_action(pitch, victim.entrant, by.entrant if by else None)))
    return Result(tuple(pitch.scores), outcomes, pitch.round, tuple(casualties), tuple(pitch.feats))


def _outcomes(pitch: Pitch) -> Play[tuple[Outcome, ...]]:
    standing = [side for side, team in enumerate(pitch.teams) if team]
    if len(standing) == 1:
        return won_by(standing[0])
    if not pitch.setup.needs_winner or pitch.scores[0] != pitch.scores[1]:
        return by_score(pitch.scores)
    if pitch.catcher:
        return won_by(pitch.catcher.side)
    return won_by((yield from roll_off(pitch, "the victory")))
