"""Where the walls, the districts and the river lie, on a square sheet.

It is planned in straight lines. `Plan.path` bends the whole sheet a little, so what touches goes on touching.
"""

from cmath import phase, rect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from math import sin, tau

from league.campaign.city.shapes import Shape, between, centre, clipped, edges, rounded, stepped, unit
from rules.engine.dice import Dice

SIZE = 1000
MIDDLE = complex(SIZE, SIZE) / 2
TOWERS, RADIUS = 15, 448
# Half of each width.
STREET, RIVER, RAMPART = 4.5, 17, 9
# A shorter border is only a corner.
SHORTEST_BORDER = 14


@dataclass
class District:
    """`ground` stops at its streets, and `neighbours` are places in the plan's list."""

    middle: complex
    ground: Shape
    neighbours: list[int] = field(default_factory=list)
    riverside: bool = False
    by_the_wall: bool = False


class Plan:
    def __init__(self, dice: Dice, count: int) -> None:
        self._waves = [
            (
                rect(tau / length, dice.random() * tau),
                rect(length / 46, dice.random() * tau),
                dice.random() * tau,
            )
            for length in (520, 430, 300, 230, 170)
        ]
        turn = dice.random()
        self.wall = [
            MIDDLE + rect(RADIUS + between(dice, -14, 10), (tower + turn) * tau / TOWERS)
            for tower in range(TOWERS)
        ]
        # Spread as a sunflower's are and then shaken, so that no district is much the smallest.
        seeds = [
            MIDDLE
            + rect(410 * ((at + dice.random()) / count) ** 0.5, (at * 0.382 + turn) * tau + dice.random() / 3)
            for at in range(count)
        ]
        for _ in range(8):
            seeds = [centre(_cell(self.wall, seed, seeds, {})) for seed in seeds]
        # Numbered as a page is read.
        seeds.sort(key=lambda seed: (round(seed.imag * count**0.5 / SIZE), seed.real))
        borders = self._borders(seeds)
        banks = self._lay_river(dice, seeds, borders)
        self.bridges = [borders[pair] for pair in banks if abs(borders[pair][0] - borders[pair][1]) > 60]
        touching = [pair for pair, (a, b) in borders.items() if abs(a - b) > SHORTEST_BORDER]
        self.districts = [self._district(at, seeds, touching, banks) for at in range(count)]

    def _borders(self, seeds: Shape) -> dict[tuple[int, int], Shape]:
        """The two ends of each."""
        cells = [_cell(self.wall, seed, seeds, {}) for seed in seeds]
        found = {}
        for one, other in combinations(range(len(seeds)), 2):
            ends = [p for p in cells[one] if abs(abs(p - seeds[one]) - abs(p - seeds[other])) < 1e-6]
            if len(ends) == 2:
                found[one, other] = ends
        return found

    def _lay_river(
        self, dice: Dice, seeds: Shape, borders: dict[tuple[int, int], Shape]
    ) -> list[tuple[int, int]]:
        """It follows the borders from wall to wall. Returns the pairs of districts that it parts."""
        way = rect(1, dice.random() * tau)
        order = sorted(range(len(seeds)), key=lambda at: (seeds[at] / way).real)
        near = set(order[: round(len(seeds) * 0.38)])
        left = {pair: ends for pair, ends in borders.items() if len(near.intersection(pair)) == 1}
        points = [end for ends in left.values() for end in ends]
        mouths = [end for end in points if sum(abs(end - other) < 1e-3 for other in points) == 1]
        line, banks = [max(mouths, key=lambda end: (end / way).imag)], []
        while pair := next(
            (p for p, ends in left.items() if min(abs(e - line[-1]) for e in ends) < 1e-3), None
        ):
            line.append(max(left.pop(pair), key=lambda end: abs(end - line[-1])))
            banks.append(pair)

        def beyond(end: complex) -> Shape:
            bends = ((60, 0), (130, between(dice, -0.12, 0.12)), (320, between(dice, -0.2, 0.2)))
            return [end + rect(far, phase(end - MIDDLE) + bend) for far, bend in bends]

        self.river = rounded(rounded(stepped([*beyond(line[0])[::-1], *line, *beyond(line[-1])], 44)))
        return banks

    def _district(
        self, at: int, seeds: Shape, touching: list[tuple[int, int]], banks: list[tuple[int, int]]
    ) -> District:
        def others(pairs: Sequence[tuple[int, int]]) -> list[int]:
            return [sum(pair) - at for pair in pairs if at in pair]

        gaps: dict[complex, float] = dict.fromkeys(seeds, STREET)
        gaps |= {seeds[other]: RIVER for other in others(banks)}
        ground = _cell(self.wall, seeds[at], seeds, gaps)
        whole = ground
        for a, b in edges(self.wall):
            outward = unit(b - a) * -1j
            ground = clipped(ground, a - outward * RAMPART, outward)
        return District(centre(ground), ground, others(touching), bool(others(banks)), ground != whole)

    def bent(self, point: complex) -> complex:
        return point + sum(push * sin((point * wave).real + start) for wave, push, start in self._waves)

    def path(self, line: Sequence[complex], *, closed: bool = False) -> str:
        """As SVG writes it."""
        points = stepped([*line, line[0]], 18)[:-1] if closed else stepped(line, 18)
        tenths = [(round(point.real * 10), round(point.imag * 10)) for point in map(self.bent, points)]
        steps = " ".join(
            f"{(x - a) / 10:g} {(y - b) / 10:g}" for (a, b), (x, y) in pairwise([(0, 0), *tenths])
        )
        x, y, onward = steps.split(" ", 2)
        return f"M{x} {y}l{onward.replace(' -', '-')}{'z' if closed else ''}"


def _cell(wall: Shape, seed: complex, seeds: Shape, gaps: dict[complex, float]) -> Shape:
    """All that is nearer to the seed than to any other, less the gap towards each."""
    cell = wall
    for other in seeds:
        if other != seed:
            outward = unit(other - seed)
            cell = clipped(cell, (seed + other) / 2 - outward * gaps.get(other, 0), outward)
    return cell
