"""Every game, by key. A new game is added here and nowhere else."""

from rules import battle, hexball, joust, quidditch, rings, slam
from rules.engine.game import Game
from rules.errors import SetupError

GAMES: dict[str, Game] = {
    game.key: game
    for game in (
        joust.GAME,
        rings.GAME,
        quidditch.GAME,
        slam.GAME,
        hexball.GAME,
        battle.GAME,
    )
}


def game_named(key: str) -> Game:
    if key not in GAMES:
        raise SetupError(f"There is no game “{key}”. The games are {', '.join(GAMES)}.")
    return GAMES[key]
