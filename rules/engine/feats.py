"""What a league counts and tells of a game's knights."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.plain import JsonObject


@dataclass(frozen=True)
class DeedKind:
    """A kind of `Feat`. In its phrases `{victim}` is whoever suffered it.

    `words` follow a knight's name. The chronicle says `once`, or `often` with a `{count}`, and links what is
    in square brackets to the game. One that is a `Feat` only once a match is counted by a `leaderboard`.
    """

    key: str
    heading: str
    words: str
    once: str = ""
    often: str = ""
    leaderboard: str = ""


@dataclass(frozen=True)
class Leaderboard:
    """It counts a kind of `deed`, or each `event` that passes `only`, for the knight in its field `by`."""

    key: str
    title: str
    counts: str
    event: str = ""
    by: str = "knight"
    only: Callable[[JsonObject], bool] = lambda event: True
    deed: str = ""
