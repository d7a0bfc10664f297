"""What a new team may hold (C19)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.knights import Role


@dataclass(frozen=True)
class Limits:
    starting_gold: int = 500
    min_models: int = 3
    max_models: int = 15
    max_heroes: int = 6


@dataclass(frozen=True)
class Hire:
    """One row of a roster: `count` models at `cost` each."""

    role: str
    cost: int = 0
    count: int = 1


@dataclass(frozen=True)
class Breach:
    """`row` is the first that goes over the limit, and `field` its part at fault; None for too few."""

    row: int | None
    field: str
    message: str


def breaches(rows: Sequence[Hire], limits: Limits) -> list[Breach]:
    models = [row.count if row.role != Role.HIRED_SWORD else 0 for row in rows]
    heroes = [row.count if row.role == Role.HERO else 0 for row in rows]
    spent = [row.count * row.cost for row in rows]
    found = []
    for field, amounts, most, message in (
        ("count", models, limits.max_models, "This makes {} models, and the limit is {}."),
        ("role", heroes, limits.max_heroes, "This makes {} heroes, and the limit is {}."),
        ("cost", spent, limits.starting_gold, "The roster costs {} gold, and the limit is {}."),
    ):
        if sum(amounts) > most:
            row = next(row for row in range(len(rows)) if sum(amounts[: row + 1]) > most)
            found.append(Breach(row, field, message.format(sum(amounts), most)))
    if sum(models) < limits.min_models:
        message = (
            f"A roster needs at least {limits.min_models} models "
            f"besides hired swords; this has {sum(models)}."
        )
        found.append(Breach(None, "count", message))
    return found
