"""Every game, by key. A new game is a folder beside this file, and its name in `FOLDERS`."""

from importlib import import_module

from rules.engine.feats import DeedKind
from rules.engine.game import Game
from rules.errors import SetupError

FOLDERS = (
    "joust",
    "rings",
    "quidditch",
    "slam",
    "hexball",
    "battle",
    "quintain",
    "tartar",
    "vault",
    "baston",
    "cards",
    "knucklebones",
    "stacking",
)

GAMES: dict[str, Game] = {folder: import_module(f"rules.{folder}").GAME for folder in FOLDERS}
# A killing may happen in any game, or outside them all.
DEEDS = {"kill": DeedKind("kill", "Kills", "killed {victim}")} | {
    deed.key: deed for game in GAMES.values() for deed in game.deeds
}


def game_named(key: str) -> Game:
    if key not in GAMES:
        raise SetupError(f"There is no game “{key}”. The games are {', '.join(GAMES)}.")
    return GAMES[key]


def deed_named(key: str) -> DeedKind:
    """A stored deed outlasts its game's declaring it."""
    words = key.replace("_", " ")
    return DEEDS.get(key) or DeedKind(key, words.capitalize(), words)
