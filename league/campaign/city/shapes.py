"""Convex polygons. A point is a complex number, so that adding and turning need no code."""

from cmath import rect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.engine.dice import Dice

Shape = list[complex]


def between(dice: Dice, low: float, high: float) -> float:
    return low + (high - low) * dice.random()


def unit(way: complex) -> complex:
    return way / (abs(way) or 1)


def dot(one: complex, other: complex) -> float:
    return (one * other.conjugate()).real


def edges(shape: Shape) -> list[tuple[complex, complex]]:
    return list(pairwise([*shape, *shape[:1]]))


def area(shape: Shape) -> float:
    return abs(sum((a.conjugate() * b).imag for a, b in edges(shape))) / 2


def centre(shape: Shape) -> complex:
    weighed = [((a.conjugate() * b).imag, a + b) for a, b in edges(shape)]
    return sum(weight * point for weight, point in weighed) / (3 * sum(weight for weight, _ in weighed))


def inside(shape: Shape, point: complex) -> bool:
    return len({dot(point - a, (b - a) * 1j) > 0 for a, b in edges(shape)}) == 1


def clipped(shape: Shape, point: complex, outward: complex) -> Shape:
    """Without what lies beyond a line through the point."""
    kept = []
    for a, b in edges(shape):
        from_a, from_b = dot(a - point, outward), dot(b - point, outward)
        if from_a <= 0:
            kept.append(a)
        if from_a * from_b < 0:
            kept.append(a + (b - a) * from_a / (from_a - from_b))
    return kept


def divided(shape: Shape, dice: Dice, largest: float, gap: float, skew: float) -> Iterator[Shape]:
    """Cut across its longest side, and so on, until no piece is over the `largest` area."""
    if area(shape) <= largest * between(dice, 0.7, 1.3):
        if area(shape) > largest / 8:
            yield shape
        return
    a, b = max(edges(shape), key=lambda edge: abs(edge[1] - edge[0]))
    point, way = a + (b - a) * between(dice, 0.38, 0.62), unit(b - a) * rect(1, between(dice, -skew, skew))
    for outward in (way, -way):
        yield from divided(clipped(shape, point - outward * gap / 2, outward), dice, largest, gap, skew)


def stepped(line: Sequence[complex], step: float) -> Shape:
    """The same line, with a point at least every step."""
    points = []
    for a, b in pairwise(line):
        parts = int(abs(b - a) / step) + 1
        points += [a + (b - a) * part / parts for part in range(parts)]
    return [*points, line[-1]]


def rounded(line: Shape) -> Shape:
    """With its corners cut."""
    cut = (point for a, b in pairwise(line) for point in (a + (b - a) / 4, b - (b - a) / 4))
    return [line[0], *cut, line[-1]]
