"""What happens in hexball. Pairs are by side.

A replay needs only these to keep its board: `RestartBegun` clears it, `Placed`, `Returned` and `Moved`
put a model on a hex, `Card` and `CarriedOff` take one off, and `BallTaken` and `BallLoose` say where
the ball is. A held ball goes wherever its carrier does, and stays where he was if he is taken off.
"""

from dataclasses import dataclass

from rules.engine.events import Event
from rules.hexball.ground import Ground
from rules.hexball.hexes import Hex


@dataclass(frozen=True)
class Margin:
    """A margin of error (H2). `faces` is empty when only the sixes were reported from the table."""

    dice: int
    faces: tuple[int, ...]
    sixes: int


@dataclass(frozen=True)
class MatchBegun(Event):
    ground: Ground
    players: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class PeriodBegun(Event):
    period: str
    clock: int
    kickers: int


@dataclass(frozen=True)
class PeriodEnded(Event):
    """`why` is "time", "score" (in extra time) or "no players"."""

    period: str
    clock: int
    scores: tuple[int, ...]
    why: str


@dataclass(frozen=True)
class TurnBegun(Event):
    """`clock` includes this turn. `overtime` marks a turn that is played only for a penalty (H26)."""

    number: int
    side: int
    pace: str
    dice: tuple[int, ...]
    minutes: int
    clock: int
    scores: tuple[int, ...]
    overtime: bool


@dataclass(frozen=True)
class TurnUnplayed(Event):
    side: int
    pace: str
    dice: tuple[int, ...]
    minutes: int


@dataclass(frozen=True)
class Initiative(Event):
    side: int


@dataclass(frozen=True)
class TimeWasted(Event):
    """The side was ahead, and used up a normal or slow play to no end (H11)."""

    side: int


@dataclass(frozen=True)
class TurnWasted(Event):
    """The side took no action on the ball (H11)."""

    side: int


@dataclass(frozen=True)
class RestartBegun(Event):
    """A "kick-off", "penalty" or "line-out" for `side`. Every model is lifted, and the ball lies `at`."""

    restart: str
    side: int
    at: Hex


@dataclass(frozen=True)
class Placed(Event):
    player: str
    at: Hex


@dataclass(frozen=True)
class Moved(Event):
    """`via` is the route of a run, and `dice` whatever was rolled for direction or distance."""

    player: str
    start: Hex
    to: Hex
    how: str
    via: tuple[Hex, ...]
    dice: tuple[int, ...]
    # Another model is on `to`, and leaves it in the very next event.
    swapping: bool


@dataclass(frozen=True)
class BallTaken(Event):
    player: str
    at: Hex
    how: str


@dataclass(frozen=True)
class BallLoose(Event):
    """`dice` is whatever was rolled for distance and then direction."""

    start: Hex
    to: Hex
    how: str
    dice: tuple[int, ...]


@dataclass(frozen=True)
class BallOut(Event):
    """`at` is the last hex of the pitch that it crossed, and `side` touched it last."""

    at: Hex
    side: int
    behind: bool


@dataclass(frozen=True)
class RunDeclared(Event):
    player: str
    start: Hex
    route: tuple[Hex, ...]


@dataclass(frozen=True)
class Aimed(Event):
    """A "kick-off", "pass", "throw", "kick" or "field goal", before its dice."""

    player: str
    how: str
    start: Hex
    target: Hex
    hexes: int


@dataclass(frozen=True)
class Launched(Event):
    """The margin of error of what was last `Aimed`."""

    player: str
    how: str
    margin: Margin


@dataclass(frozen=True)
class PassSpoiled(Event):
    """`result` is "short", "scattered" or "stolen"."""

    player: str
    roll: int
    result: str


@dataclass(frozen=True)
class ShotStrayed(Event):
    """`result` is "left", "right", "short" or "long"."""

    player: str
    roll: int
    result: str


@dataclass(frozen=True)
class CatchTried(Event):
    """A "catch", "interception", "chase" or "landing" (H23), held on a margin of `allowed` or less."""

    player: str
    how: str
    at: Hex
    hexes: int
    margin: Margin
    allowed: int
    held: bool


@dataclass(frozen=True)
class Challenged(Event):
    """A tackler sets off. The carrier is "standing", "running" or at the "last ditch"."""

    tackler: str
    carrier: str
    how: str
    at: Hex
    hexes: int


@dataclass(frozen=True)
class StandingTackle(Event):
    tackler: str
    margin: Margin
    made: bool


@dataclass(frozen=True)
class Contest(Event):
    """One opposed roll for a "pick-up" or a "tackle", the tackler first. `winner` is None on a tie."""

    over: str
    at: Hex
    players: tuple[str, str]
    margins: tuple[Margin, Margin]
    winner: str | None


@dataclass(frozen=True)
class TackleTable(Event):
    """If a penalty has `cancelled` the tackle, the roll only says whether it injures (H26, H29)."""

    tackler: str
    carrier: str
    roll: int
    modifier: int
    result: int
    cancelled: bool


@dataclass(frozen=True)
class Foul(Event):
    tackler: str
    victim: str
    at: Hex
    margin: Margin
    seen: bool


@dataclass(frozen=True)
class Card(Event):
    """`back_at` is a minute, or None for a red card."""

    player: str
    colour: str
    back_at: int | None


@dataclass(frozen=True)
class Returned(Event):
    player: str
    at: Hex


@dataclass(frozen=True)
class ToughnessTest(Event):
    player: str
    toughness: int
    roll: int
    passed: bool


@dataclass(frozen=True)
class CarriedOff(Event):
    player: str
    by: str


@dataclass(frozen=True)
class Scored(Event):
    player: str
    at: Hex
    points: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Try(Scored):
    pass


@dataclass(frozen=True)
class FieldGoal(Scored):
    """`at` is where it passed between the posts."""
