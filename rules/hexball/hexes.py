"""Hex geometry (H1). A hex is (column, row), and odd rows are shifted half a hex to the right."""

from collections.abc import Iterator
from functools import cache

Hex = tuple[int, int]

# H2: the faces of a D6 go clockwise from the upper right. Each is (half hexes across, rows down).
DIRECTIONS = {1: (1, -1), 2: (2, 0), 3: (1, 1), 4: (-1, 1), 5: (-2, 0), 6: (-1, -1)}


def distance(a: Hex, b: Hex) -> int:
    rows = abs(a[1] - b[1])
    across = abs(2 * (a[0] - b[0]) + (a[1] & 1) - (b[1] & 1))
    return rows if across <= rows else (across + rows) >> 1


def inches(hexes: int) -> int:
    return (hexes + 1) // 2


def step(start: Hex, direction: int, hexes: int = 1) -> Hex:
    across, down = DIRECTIONS[direction]
    return (2 * start[0] + (start[1] & 1) + across * hexes) >> 1, start[1] + down * hexes


def ring(centre: Hex, radius: int) -> Iterator[Hex]:
    """The hexes at exactly that distance, which is at least 1."""
    for direction in DIRECTIONS:
        corner = step(centre, direction, radius)
        for along in range(radius):
            yield step(corner, (direction + 1) % 6 + 1, along)


def line(start: Hex, end: Hex) -> tuple[Hex, ...]:
    """The straight path from one hex to another, with its end and without its start."""
    column, row = start
    offsets = _offsets(row & 1, end[0] - column, end[1] - row)
    return tuple([(column + across, row + down) for across, down in offsets])


@cache
def _offsets(parity: int, columns: int, rows: int) -> tuple[Hex, ...]:
    length = distance((0, parity), (columns, parity + rows))
    across = 2 * columns + ((parity + rows) & 1) - parity
    path = []
    here = (0, parity)
    for taken in range(1, length + 1):
        # Whole numbers, and ties to the left, so that a line and its mirror image at the other end agree.
        gaps = []
        for column, row in ring(here, 1):
            x = (2 * column + (row & 1) - parity) * length - across * taken
            y = (row - parity) * length - rows * taken
            gaps.append((x * x + 3 * y * y, x, (column, row)))
        here = min(gaps)[2]
        path.append((here[0], here[1] - parity))
    return tuple(path)
