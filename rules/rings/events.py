"""What happens at the rings."""

from dataclasses import dataclass

from rules.engine.events import Event


@dataclass(frozen=True)
class RideBegun(Event):
    knight: str
    side: int
    needed: int
    extra: bool


@dataclass(frozen=True)
class Ring(Event):
    """`band` is 3 to 6, or 0 off the target. `roll` is None at the table. `score` is the team's."""

    knight: str
    roll: int | None
    band: int
    result: str
    points: int
    score: int
