"""The cells of the pitch, and the ways between them (Q4, Q5, Q7, Q8).

A cell has one name for both sides. The first side defends the west, and Left and Right are as it sees them.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

ZONES = ("west_goal", "west_field", "east_field", "east_goal")
LEFT, MID, RIGHT, HIGH = LANES = ("left", "mid", "right", "high")

# A zone's depth is its place counted from a side's own end.
GOAL, REAR, FORWARD, ENEMY_GOAL = range(4)
ZONES_FROM = (ZONES, ZONES[::-1])
DEPTH = tuple({zone: depth for depth, zone in enumerate(zones)} for zones in ZONES_FROM)


class Cell(NamedTuple):
    zone: str
    lane: str


def _zones_apart(one: Cell, other: Cell) -> int:
    return abs(ZONES.index(one.zone) - ZONES.index(other.zone))


def _lanes_apart(one: Cell, other: Cell) -> int:
    return 2 if {one.lane, other.lane} == {LEFT, RIGHT} else int(one.lane != other.lane)


@cache
def pass_armour_class(origin: Cell, to: Cell) -> int:
    if origin.lane in (to.lane, HIGH):
        for_lanes = 0
    else:
        for_lanes = 3 if to.lane == HIGH or _lanes_apart(origin, to) == 2 else 2
    return 8 + 3 * _zones_apart(origin, to) + for_lanes


@cache
def where_a_pass_drops(origin: Cell, to: Cell) -> Cell:
    """Ruling: the zone and the lane are each halved only if the pass crossed more than one of that kind."""
    start, end = ZONES.index(origin.zone), ZONES.index(to.zone)
    if abs(end - start) > 1:
        end += 1 if start > end else -1
    return Cell(ZONES[end], MID if _lanes_apart(origin, to) == 2 else to.lane)


@dataclass(frozen=True, eq=False)
class Grid:
    """`moves` counts the moves between two cells, and `reach` lists those within one, a cell's own first.

    `along` holds the cells a zone forward or back, and `across` those a change of lane away.
    """

    lanes: tuple[str, ...]
    moves: dict[Cell, dict[Cell, int]]
    reach: dict[Cell, tuple[Cell, ...]]
    along: dict[Cell, tuple[Cell, ...]]
    across: dict[Cell, tuple[Cell, ...]]

    def directions(self, cell: Cell) -> tuple[Cell, ...]:
        return self.along[cell] + self.across[cell]


def _grid(lanes: tuple[str, ...]) -> Grid:
    cells = [Cell(zone, lane) for zone in ZONES for lane in lanes]
    moves = {a: {b: max(_zones_apart(a, b), _lanes_apart(a, b)) for b in cells} for a in cells}
    near = {a: [b for b in cells if moves[a][b] == 1] for a in cells}
    return Grid(
        lanes,
        moves,
        reach={a: (a, *near[a]) for a in cells},
        along={a: tuple(b for b in near[a] if b.lane == a.lane) for a in cells},
        across={a: tuple(b for b in near[a] if b.zone == a.zone) for a in cells},
    )


GRIDS = {"flying": _grid(LANES), "low": _grid((LEFT, MID, RIGHT))}
