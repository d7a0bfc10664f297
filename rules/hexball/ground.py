"""The markings of the board (H1). Side 0 defends the low rows, and side 1 the high ones."""

from dataclasses import dataclass
from functools import cache

from rules.hexball.hexes import Hex

MARGIN = 5
TRY_AREA_ROWS = 5
HEXES_BETWEEN_POSTS = 7
FORWARD = (1, -1)


@dataclass(frozen=True, slots=True)
class Ground:
    """`left`, `right`, `top` and `bottom` are the last columns and rows that are on the pitch.

    Ruling: a try line is a row of hexes, the last one before the try area. `try_lines` is by the side
    that defends them, and `mouth` holds the columns between the posts.
    """

    width: int
    length: int
    left: int
    right: int
    top: int
    bottom: int
    centre: Hex
    try_lines: tuple[int, int]
    mouth: tuple[int, ...]

    def hexes(self) -> list[Hex]:
        return [(column, row) for row in range(self.length) for column in range(self.width)]

    def on_board(self, at: Hex) -> bool:
        return 0 <= at[0] < self.width and 0 <= at[1] < self.length

    def on_pitch(self, at: Hex) -> bool:
        return self.left <= at[0] <= self.right and self.top <= at[1] <= self.bottom

    def onto_board(self, at: Hex) -> Hex:
        return min(max(at[0], 0), self.width - 1), min(max(at[1], 0), self.length - 1)

    def onto_pitch(self, at: Hex) -> Hex:
        return min(max(at[0], self.left), self.right), min(max(at[1], self.top), self.bottom)

    def to_go(self, side: int, at: Hex) -> int:
        """The rows from a hex to the try line that the side attacks; negative in the area behind it."""
        return (self.try_lines[1 - side] - at[1]) * FORWARD[side]

    def scores_at(self, side: int, at: Hex) -> bool:
        return self.to_go(side, at) < 0

    def goal(self, side: int) -> Hex:
        """The middle of the posts that the side attacks."""
        return self.centre[0], self.try_lines[1 - side]

    def row_back(self, side: int, row: int, hexes: int) -> int:
        """H28: where the pitch is too short for a distance, its last row."""
        return min(max(row - hexes * FORWARD[side], self.top), self.bottom)

    def rows_behind(self, side: int, row: int, hexes: int) -> range:
        """The rows at least so many hexes back from a row."""
        first = self.row_back(side, row, hexes)
        return range(self.top, first + 1) if side == 0 else range(first, self.bottom + 1)

    def right_hand_edge(self, side: int) -> int:
        """Side 0 faces down the board, so its right hand is on the board's left."""
        return self.left if side == 0 else self.right


def back(side: int, at: Hex, hexes: int) -> Hex:
    """H17: toward the side's own try line. Ruling: in the same column."""
    return at[0], at[1] - hexes * FORWARD[side]


@cache
def marked_out(width: int, length: int) -> Ground:
    bottom = length - 1 - MARGIN
    column = width // 2
    reach = HEXES_BETWEEN_POSTS // 2
    return Ground(
        width=width,
        length=length,
        left=MARGIN,
        right=width - 1 - MARGIN,
        top=MARGIN,
        bottom=bottom,
        centre=(column, length // 2),
        try_lines=(MARGIN + TRY_AREA_ROWS, bottom - TRY_AREA_ROWS),
        mouth=tuple(range(column - reach, column + reach + 1)),
    )
