"""What happens in Quidditch. A `piece` is a player's id or a Bludger's, and `scores` are by side.

A replay needs no rules: only `Placed` and `Moved` put a piece somewhere, only `QuaffleHeld` and
`QuaffleLost` change possession, and only `Hurt` changes hit points.
"""

from dataclasses import dataclass

from rules.engine.events import Event
from rules.quidditch.grid import Cell
from rules.quidditch.rolls import Attack, Check


@dataclass(frozen=True)
class Starter:
    player: str
    position: str
    hit_points: int
    armour_class: int


@dataclass(frozen=True)
class Bid:
    """A d20 in a contest that the highest total wins."""

    piece: str
    roll: int
    total: int


@dataclass(frozen=True)
class GameBegun(Event):
    variant: str
    zones: tuple[str, ...]
    lanes: tuple[str, ...]
    players: tuple[Starter, ...]


@dataclass(frozen=True)
class Placed(Event):
    piece: str
    cell: Cell


@dataclass(frozen=True)
class RoundBegun(Event):
    number: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Initiative(Event):
    order: tuple[Bid, ...]


@dataclass(frozen=True)
class Moved(Event):
    """`why` is move, scramble, pursuit or fall for a player, and roam, beaten or rebound for a Bludger.

    `dice` chose the way, where chance did. A Bludger that stays has the same cell twice.
    """

    piece: str
    origin: Cell
    to: Cell
    why: str
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Stalled(Event):
    """The piece is to lose its next turn."""

    piece: str


@dataclass(frozen=True)
class TurnLost(Event):
    piece: str


@dataclass(frozen=True)
class QuaffleHeld(Event):
    """`how` is start, pass, tackle, shot, scramble or found."""

    player: str
    cell: Cell
    how: str


@dataclass(frozen=True)
class QuaffleLost(Event):
    cell: Cell


@dataclass(frozen=True)
class Scramble(Event):
    """`winner` is None when the best totals tie."""

    bids: tuple[Bid, ...]
    winner: str | None


@dataclass(frozen=True)
class Pass(Event):
    player: str
    receiver: str
    origin: Cell
    to: Cell
    attack: Attack


@dataclass(frozen=True)
class Tackle(Event):
    """`result` is miss, loose, steal or vicious."""

    player: str
    carrier: str
    attack: Attack
    result: str


@dataclass(frozen=True)
class Shot(Event):
    """`keeper`, `aim` and `guard` are None when the hoops are unguarded."""

    player: str
    free: bool
    keeper: str | None
    aim: str | None
    guard: str | None
    attack: Attack


@dataclass(frozen=True)
class Goal(Event):
    player: str
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Foul(Event):
    player: str
    victim: str
    check: Check


@dataclass(frozen=True)
class Beat(Event):
    """`target` is None for a beat back."""

    player: str
    bludger: str
    target: str | None
    attack: Attack


@dataclass(frozen=True)
class BludgerAttack(Event):
    """On a hit, `roll` is the d12 and `effect` is bruised, off_course, hanging or felled; else both None."""

    bludger: str
    target: str
    by: str | None
    attack: Attack
    roll: int | None
    effect: str | None


@dataclass(frozen=True)
class Climbed(Event):
    player: str


@dataclass(frozen=True)
class HungOn(Event):
    player: str
    check: Check


@dataclass(frozen=True)
class Hurt(Event):
    """`how` is bludger (subdual), or tackle, fall, high_fall or goring. `hit_points` are those left."""

    player: str
    by: str | None
    how: str
    dice: tuple[int, ...]
    damage: int
    hit_points: int


@dataclass(frozen=True)
class PlayerLeft(Event):
    """One who is not out of action has retired, and rolls for no injury."""

    player: str
    by: str | None
    out_of_action: bool


@dataclass(frozen=True)
class SeekerNamed(Event):
    player: str
    was: str


@dataclass(frozen=True)
class Search(Event):
    seeker: str
    roll: int
    glimpsed: bool


@dataclass(frozen=True)
class PursuitBegun(Event):
    seeker: str
    joined: bool


@dataclass(frozen=True)
class Pursuit(Event):
    """`result` is escapes, grass, climbs, crowd, flees, gaining or grab."""

    seeker: str
    roll: int
    bonus: int
    result: str
    check: Check | None


@dataclass(frozen=True)
class PursuitEnded(Event):
    """`why` is lost, fled, gave_up or hurt."""

    seeker: str
    why: str


@dataclass(frozen=True)
class Catch(Event):
    seeker: str
    scores: tuple[int, ...]


@dataclass(frozen=True)
class GameEnded(Event):
    """`why` is catch, time or nobody_left."""

    why: str
    rounds: int


@dataclass(frozen=True)
class Custom(Event):
    """What the catcher does with the Snidget: bites, offers (to `rival`) or frees."""

    seeker: str
    rival: str
    act: str
