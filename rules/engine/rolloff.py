"""The roll-off, which settles what nothing else does."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.events import Event
from rules.engine.prompts import Play, Roll
from rules.engine.setup import State


@dataclass(frozen=True)
class RollOff(Event):
    """`prize` finishes "they roll off for …". `winner` is None when the best rolls tie."""

    prize: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    winner: int | None


def roll_off(state: State, prize: str, sides: Sequence[int] = (0, 1)) -> Play[int]:
    """The side with the highest D6. Those who tie for it roll again."""
    while True:
        faces = []
        for side in sides:
            (face,) = yield Roll("roll-off", side, None)
            faces.append(face)
        best = [side for side, face in zip(sides, faces, strict=True) if face == max(faces)]
        state.emit(RollOff(prize, tuple(sides), tuple(faces), best[0] if len(best) == 1 else None))
        if len(best) == 1:
            return best[0]
        sides = best
