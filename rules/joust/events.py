"""What happens in a joust. Pairs are by side."""

from dataclasses import dataclass

from rules.engine.events import Event


@dataclass(frozen=True)
class JoustBegun(Event):
    style: str
    by_lot: bool
    war: bool
    riders: tuple[str, ...]
    values: tuple[int, ...]


@dataclass(frozen=True)
class PassBegun(Event):
    number: int
    first: str
    extra: bool


@dataclass(frozen=True)
class Knock(Event):
    """An aimed die. `faces` are the target's before it, and `now` the struck die's new face, or None."""

    knight: str
    target: str
    faces: tuple[int, ...]
    die: int
    roll: int
    now: int | None


@dataclass(frozen=True)
class Strike(Event):
    """One knight's final dice in a pass, and his score after it."""

    knight: str
    faces: tuple[int, ...]
    value: int
    result: str
    points: int
    score: int


@dataclass(frozen=True)
class Unhorsed(Event):
    knight: str
    by: str


@dataclass(frozen=True)
class ToughnessTest(Event):
    knight: str
    toughness: int
    roll: int
    passed: bool


@dataclass(frozen=True)
class Save(Event):
    """`roll` is None where no die could save him."""

    knight: str
    needed: int
    roll: int | None
    saved: bool


@dataclass(frozen=True)
class Stopped(Event):
    knight: str
    by: str
    hurt: bool
