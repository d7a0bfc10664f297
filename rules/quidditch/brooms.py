"""Which teams can take to the air (Q27)."""

from collections.abc import Iterable

from rules.knights import name_key

STATIONS_WITH_BROOMS = ("gentry", "hill_tribe")
BROOM = name_key("Broom")
BROOMS_NEEDED = 7


def can_fly(station: str, items: Iterable[str]) -> bool:
    """`items` names all that the team owns, carried or stashed. A fixture is flown only if both sides can."""
    return station in STATIONS_WITH_BROOMS or sum(name_key(item) == BROOM for item in items) >= BROOMS_NEEDED
