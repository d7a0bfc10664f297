"""What happens in a battle."""

from dataclasses import dataclass

from rules.engine.events import Event


@dataclass(frozen=True)
class BattleBegun(Event):
    models: tuple[int, ...]
    grudge: bool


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


@dataclass(frozen=True)
class Throw:
    """One D6 against a number. `roll` is None where no face could reach it."""

    needed: int
    roll: int | None
    passed: bool


@dataclass(frozen=True)
class Attack(Event):
    """A step that was not reached is None. `wounds` is what the target has left."""

    knight: str
    target: str
    hit: Throw
    wound: Throw | None
    save: Throw | None
    wounds: int


@dataclass(frozen=True)
class KnockedDown(Event):
    knight: str
    by: str
    roll: int


@dataclass(frozen=True)
class Stunned(Event):
    knight: str
    by: str
    roll: int


@dataclass(frozen=True)
class OutOfAction(Event):
    """`roll` is None for a model who was hit while stunned. `score` is that of the striker's side."""

    knight: str
    by: str
    roll: int | None
    score: int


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
    """`out` of the side's `models` are out of action."""

    side: int
    out: int
    models: int
    leadership: int
    faces: tuple[int, ...]
    passed: bool


@dataclass(frozen=True)
class Routed(Event):
    side: int


@dataclass(frozen=True)
class BattleEnded(Event):
    """`sides` are those still on the field: several only when the rounds have run out."""

    sides: tuple[int, ...]
    rounds: int


@dataclass(frozen=True)
class WonOnScore(Event):
    """A winner was needed, and this side had the best score of those still on the field."""

    side: int
