"""What happens in a battle."""

from dataclasses import dataclass
from functools import cache

from rules.engine.events import Event


@dataclass(frozen=True)
class BattleBegun(Event):
    models: tuple[int, ...]
    grudge: bool


@dataclass(frozen=True)
class ApproachTurn(Event):
    """It is one of so many `turns`, and the warbands are `gap` inches apart."""

    number: int
    turns: int
    gap: int


@dataclass(frozen=True)
class SpellCast(Event):
    knight: str
    spell: str
    faces: tuple[int, ...]
    needed: int
    passed: bool


@dataclass(frozen=True)
class RoundBegun(Event):
    """`models` counts each side's that are still on the field."""

    number: int
    models: tuple[int, ...]


@dataclass(frozen=True)
class FightBegun(Event):
    """`spares` holds each model who joins the pair, with his target. `order` is that of striking."""

    pair: tuple[str, str]
    spares: tuple[tuple[str, str], ...]
    order: tuple[str, ...]
    charger: str | None


@dataclass(frozen=True)
class Throw:
    """One D6 against a number. `roll` is None where no face could reach it."""

    needed: int
    roll: int | None
    passed: bool


@cache
def thrown(needed: int, roll: int | None) -> Throw:
    """There are few, and a battle has hundreds."""
    return Throw(needed, roll, roll is not None and roll >= needed)


@dataclass(frozen=True)
class Attack(Event):
    """A blow, a shot or a spell's hit. A step that was not reached, or needed no roll, is None.

    `wounds` is what the target has left, `critical` the roll on that chart, and `ward` a special save.
    """

    knight: str
    target: str
    weapon: str
    manner: str
    hit: Throw | None
    wounds: int
    parry: Throw | None = None
    wound: Throw | None = None
    critical: int = 0
    save: Throw | None = None
    ward: Throw | None = None


@dataclass(frozen=True)
class KnockedDown(Event):
    """`roll` is the injury roll with its bonuses, and `helmet` a save against being stunned."""

    knight: str
    by: str
    roll: int
    weapon: str
    manner: str
    helmet: Throw | None


@dataclass(frozen=True)
class Stunned(KnockedDown):
    pass


@dataclass(frozen=True)
class JumpedUp(Event):
    """He would have been knocked down."""

    knight: str
    by: str
    roll: int


@dataclass(frozen=True)
class OutOfAction(Event):
    """`roll` is None for a model who was on the ground. `score` is that of the striker's side."""

    knight: str
    by: str
    roll: int | None
    score: int
    weapon: str
    manner: str


@dataclass(frozen=True)
class FearTest(Event):
    knight: str
    of: str
    leadership: int
    faces: tuple[int, ...]
    passed: bool


@dataclass(frozen=True)
class StupidityTest(Event):
    knight: str
    leadership: int
    faces: tuple[int, ...]
    passed: bool


@dataclass(frozen=True)
class GotUp(Event):
    """A knocked-down model has lost his attacks, and is on his feet again."""

    knight: str


@dataclass(frozen=True)
class CameRound(Event):
    knight: str


@dataclass(frozen=True)
class WipedOut(Event):
    side: int


@dataclass(frozen=True)
class RoutTest(Event):
    """`out` of the side's `models` are out of action. It has the Ld of `knight`, if anybody can lead."""

    side: int
    out: float
    models: int
    leadership: int
    faces: tuple[int, ...]
    passed: bool
    knight: str | None


@dataclass(frozen=True)
class Routed(Event):
    """One that goes `by_choice` has taken no test."""

    side: int
    by_choice: bool = False


@dataclass(frozen=True)
class BattleEnded(Event):
    """`sides` are those still on the field: several only when the rounds have run out."""

    sides: tuple[int, ...]
    rounds: int


@dataclass(frozen=True)
class WonOnScore(Event):
    """A winner was needed, and this side had the best score of those still on the field."""

    side: int
