"""How a match ended, and what it leaves behind for a league to carry on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from rules.engine.plain import JsonObject


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


@dataclass(frozen=True)
class Harm:
    """One result of the injury chart, with every amount fixed.

    `fate` is "dead" or "retired" for a knight who leaves the roster. `loses` is "all" for all his
    equipment and "arms" for his weapons and armour. `ransom` is owed to the captor.
    """

    result: str
    roll: int
    changes: dict[str, int] = field(default_factory=dict)
    misses: int = 0
    condition: str = ""
    detail: str = ""
    fate: str = ""
    loses: str = ""
    gold: int = 0
    ransom: int = 0
    xp: int = 0


@dataclass(frozen=True)
class Casualty:
    """A knight who rolled for injury, and the opposing knight who caused it, if any did."""

    knight: str
    by: str | None
    harms: tuple[Harm, ...]

    @property
    def died(self) -> bool:
        return any(harm.fate == "dead" for harm in self.harms)


@dataclass(frozen=True)
class Feat:
    """Something to boast of, such as an "unhorsing", and the knight who suffered it."""

    knight: str
    kind: str
    against: str | None = None


@dataclass(frozen=True)
class Result:
    """Scores and outcomes are by side. `sobriety` is the SV that each drinker left with."""

    scores: tuple[int, ...]
    outcomes: tuple[Outcome, ...]
    length: int
    casualties: tuple[Casualty, ...] = ()
    feats: tuple[Feat, ...] = ()
    sobriety: dict[str, int] = field(default_factory=dict)

    @classmethod
    def from_json(cls, data: JsonObject) -> "Result":
        return cls(
            scores=tuple(data["scores"]),
            outcomes=tuple(Outcome(outcome) for outcome in data["outcomes"]),
            length=data["length"],
            casualties=tuple(
                Casualty(each["knight"], each["by"], tuple(Harm(**harm) for harm in each["harms"]))
                for each in data["casualties"]
            ),
            feats=tuple(Feat(**feat) for feat in data["feats"]),
            sobriety=data["sobriety"],
        )


def by_score(scores: Sequence[int]) -> tuple[Outcome, ...]:
    """The highest score wins; sides that share it draw, and the rest lose."""
    best = max(scores)
    top = Outcome.WIN if scores.count(best) == 1 else Outcome.DRAW
    return tuple(top if score == best else Outcome.LOSS for score in scores)


def won_by(winner: int, sides: int = 2) -> tuple[Outcome, ...]:
    return tuple(Outcome.WIN if side == winner else Outcome.LOSS for side in range(sides))


def side_of(entrant: str) -> int:
    return int(entrant.partition(".")[0])
