"""Conkers, a game for the test that adds one: one die says whose conker is smashed."""

from dataclasses import dataclass

from rules.engine.commentary import Commentary
from rules.engine.events import Event
from rules.engine.feats import DeedKind, Leaderboard
from rules.engine.game import Game, Places, random_bot
from rules.engine.options import Option
from rules.engine.prompts import die
from rules.engine.result import Feat, Result, won_by
from rules.engine.setup import State


@dataclass(frozen=True)
class Smash(Event):
    knight: str
    scores: tuple[int, int]


def play(state):
    players = [state.setup.entrants(side)[0] for side in (0, 1)]
    winner = (yield from die(players[0], "swing")) % 2
    scores = (1 - winner, winner)
    state.emit(Smash(players[winner].id, scores))
    return Result(
        scores, won_by(winner), 1, feats=(Feat(players[winner].id, "smash", players[1 - winner].id),)
    )


GAME = Game(
    key="conkers",
    name="Conkers",
    revision=1,
    full_game=False,
    length_unit="swings",
    options=(Option("pickled", False, "Pickled in vinegar"),),
    places=lambda options, sides: Places(("player",), 1),
    aptitude=lambda knight, position: 0,
    start=State,
    play=play,
    bots={"default": random_bot},
    commentary=Commentary({"smash": lambda event, cast: f"{cast[event['knight']]} swings true."}, {}),
    deeds=(
        DeedKind(
            "smash",
            "Conkers smashed",
            "smashed the conker of {victim}",
            once="[shelled] {victim}",
            often="shelled [{count} rivals]",
        ),
    ),
    leaderboards=(Leaderboard("smashes", "Smashes", "Conkers broken", event="smash"),),
    openings=("The chestnuts were strung.",),
    demo_venue="the Dead Orchard",
)
