"""The city in ink on parchment, as SVG. It has no words, and is pale enough to take its holders' colours."""

from cmath import phase, rect
from collections import defaultdict
from collections.abc import Sequence
from math import degrees, tau

from league.campaign.city.names import Character, Ground
from league.campaign.city.plan import MIDDLE, RADIUS, RIVER, SIZE, District, Plan
from league.campaign.city.shapes import Shape, area, between, centre, divided, edges, inside, stepped, unit
from rules.engine.dice import Dice

INK, PAPER, STONE = "#43331f", "#ecdfbf", "#d9cba8"
# In the order in which they are laid down.
LAYERS = {
    "fields": 'fill="#d9cc9c" stroke="#a8976a" stroke-width=".7"',
    "furrows": 'stroke="#b5a574" stroke-width=".7"',
    "road edges": 'stroke="#8f7c55" stroke-width="11"',
    "roads": 'stroke="#efe4c7" stroke-width="9"',
    "streets": 'fill="#f4ead0"',
    "wards": 'fill="#e3d4ae" stroke="#a08d66" stroke-width=".8"',
    "grass": 'fill="#cfcf9f"',
    "scorch": 'fill="url(#scorch)"',
    "shadows": f'fill="{INK}" opacity=".42" transform="translate(1.4 1.7)"',
    "tiles": f'fill="#c9a077" stroke="{INK}" stroke-width=".6"',
    "thatch": f'fill="#d8be8e" stroke="{INK}" stroke-width=".6"',
    "slates": f'fill="#aaa592" stroke="{INK}" stroke-width=".6"',
    "ridges": f'stroke="{INK}" stroke-width=".45" opacity=".75"',
    "ashes": f'fill="{INK}" opacity=".13"',
    "ruins": f'stroke="{INK}" stroke-width="1.15" stroke-linecap="butt"',
    "rubble": 'stroke="#6d5b40" stroke-width="1.5"',
    "graves": f'stroke="{INK}" stroke-width="1.1"',
    "cracks": f'stroke="{INK}" stroke-width="1.3"',
    "rim": f'fill="#a8946c" stroke="{INK}" stroke-width="1.6"',
    "pit": f'fill="url(#pit)" stroke="{INK}" stroke-width="1.1"',
    "slopes": f'stroke="{INK}" stroke-width=".7"',
    "shards": 'fill="#c4f5b4" stroke="#1f4a2e" stroke-width=".8"',
    "banks": f'stroke="{INK}" stroke-width="{2 * RIVER - 4}"',
    "shallows": f'stroke="#9db8b0" stroke-width="{2 * RIVER - 7}"',
    "water": f'stroke="#87a7a5" stroke-width="{RIVER}"',
    "ripples": 'stroke="#e6eee0" stroke-width=".9"',
    "bridges": f'fill="{STONE}" stroke="{INK}" stroke-width="1.4"',
    "trees": 'fill="#a3ad78" stroke="#4c5530" stroke-width=".8"',
    "wall shadows": f'stroke="{INK}" stroke-width="10" opacity=".35" transform="translate(2.5 3)"',
    "walls": f'stroke="{INK}" stroke-width="10" stroke-linecap="butt"',
    "walks": f'stroke="{STONE}" stroke-width="6" stroke-linecap="butt"',
    "merlons": f'stroke="{INK}" stroke-width="2" stroke-dasharray="3 4" stroke-linecap="butt"',
    "towers": f'fill="{STONE}" stroke="{INK}" stroke-width="2"',
    "tower tops": f'fill="#94805c" stroke="{INK}" stroke-width=".8"',
}
PAINTS = (
    f'<radialGradient id="paper" r=".75"><stop offset=".55" stop-color="{PAPER}"/>'
    '<stop offset="1" stop-color="#c9b080"/></radialGradient>'
    '<radialGradient id="scorch"><stop offset=".2" stop-color="#3f7d4e" stop-opacity=".65"/>'
    f'<stop offset=".55" stop-color="{INK}" stop-opacity=".22"/>'
    f'<stop offset="1" stop-color="{INK}" stop-opacity="0"/></radialGradient>'
    '<radialGradient id="pit"><stop stop-color="#b9f7b0"/><stop offset=".45" stop-color="#4c9a62"/>'
    '<stop offset="1" stop-color="#26301f"/></radialGradient>'
)
COMPASS = (
    f'<circle r="37" fill="{PAPER}"/><circle r="32" stroke-dasharray="1 4.03" stroke-width="4"/>'
    f'<path d="M0-8 24-24 8 0 24 24 0 8-24 24-8 0-24-24z" fill="{STONE}"/>'
    f'<path d="M0-56 8-8 48 0 8 8 0 48-8 8-48 0-8-8z" fill="{PAPER}"/>'
    f'<path d="M0 0 48 0 8 8zM0 0 0 48-8 8zM0 0-48 0-8-8z" fill="{INK}"/>'
    '<path d="M0 0 0-56 8-8z" fill="#9a261d"/>'
)
COMET = (
    '<path d="M-9-11C20-30 52-14 96-40 66-6 34-12 13 0 36 10 68 4 102 30 58 14 22 30-9 11z" fill="#d98b3c"/>'
    '<path d="M8-8C30-17 50-13 68-22M8 8C30 15 52 11 72 18" stroke="#f6dc9a" stroke-width="2"/>'
    '<circle r="14" fill="#f0bf3c"/><path d="M0-10 3-3 10 0 3 3 0 10-3 3-10 0-3-3z" fill="#fbf2d5"/>'
)


def draw_city(plan: Plan, characters: Sequence[Character], dice: Dice) -> str:
    pen = _Pen(
        plan,
        dice,
        next(d for d, c in zip(plan.districts, characters, strict=True) if c.ground is Ground.CRATER),
    )
    pen.countryside()
    for district, character in zip(plan.districts, characters, strict=True):
        pen.district(district, character.ground)
    pen.crater()
    pen.river()
    pen.walls()
    layers = "".join(f'<path d="{"".join(pen.paths[name])}" {look}/>' for name, look in LAYERS.items())
    corners = [complex(x, y) for x in (88, SIZE - 88) for y in (92, SIZE - 88)]
    comet, compass = sorted(corners, key=pen.from_river)[-2:]
    tilt = degrees(phase(comet - MIDDLE)) + 90
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE} {SIZE}" width="{SIZE}" height="{SIZE}" '
        f'fill="none" stroke-linecap="round" stroke-linejoin="round"><defs>{PAINTS}</defs>'
        f'<rect width="{SIZE}" height="{SIZE}" fill="url(#paper)"/>{layers}<g stroke="{INK}">'
        f'<g transform="translate({compass.real:g} {compass.imag:g})">{COMPASS}</g>'
        f'<g transform="translate({comet.real:g} {comet.imag:g}) rotate({tilt:.0f}) translate(-44)">'
        f"{COMET}</g>"
        '<g stroke-linejoin="miter">'
        f'<rect width="{SIZE}" height="{SIZE}" stroke="#dcc89c" stroke-width="28"/>'
        f'<rect x="7" y="7" width="{SIZE - 14}" height="{SIZE - 14}" stroke-width="3"/>'
        f'<rect x="14" y="14" width="{SIZE - 28}" height="{SIZE - 28}"/></g></g></svg>'
    )


class _Pen:
    def __init__(self, plan: Plan, dice: Dice, stricken: District) -> None:
        self.plan, self.dice, self.impact = plan, dice, stricken.middle
        self.blast = min(75, 0.36 * area(stricken.ground) ** 0.5)
        self.paths: dict[str, list[str]] = defaultdict(list)
        self.fires = [self.near(MIDDLE, RADIUS) for _ in range(9)]

    def draw(self, line: Sequence[complex], *layers: str, closed: bool = False) -> None:
        path = self.plan.path(line, closed=closed)
        for layer in layers:
            self.paths[layer].append(path)

    def near(self, point: complex, reach: float) -> complex:
        return point + rect(reach * self.dice.random() ** 0.5, self.dice.random() * tau)

    def ring(self, point: complex, radius: float, corners: int, rough: float = 0) -> Shape:
        turn = self.dice.random()
        return [
            point + rect(radius * (1 - rough * self.dice.random()), (corner + turn) * tau / corners)
            for corner in range(corners)
        ]

    def from_river(self, point: complex) -> float:
        return min(abs(point - each) for each in self.plan.river[::2])

    def rubble(self, point: complex, reach: float, stones: int) -> None:
        for stone in (self.near(point, reach) for _ in range(stones)):
            self.draw([stone, self.near(stone, 1.2)], "rubble")

    def tree(self, point: complex) -> None:
        self.draw(self.ring(point, between(self.dice, 5, 8.5), 9, 0.25), "shadows", "trees", closed=True)

    def countryside(self) -> None:
        sheet = [0j, complex(SIZE, 0), complex(SIZE, SIZE), complex(0, SIZE)]
        for plot in divided(sheet, self.dice, 3400, 5, 0.3):
            middle, luck = centre(plot), self.dice.random()
            cornered = min(abs(middle - corner) for corner in sheet) < 185
            if abs(middle - MIDDLE) < RADIUS + 25 or cornered or self.from_river(middle) < 40:
                continue
            if luck < 0.55:
                self.draw(plot, "fields", closed=True)
                if len(plot) == 4:
                    a, b, c, d = plot
                    for part in range(1, 8):
                        self.draw([a + (b - a) * part / 8, d + (c - d) * part / 8], "furrows")
            elif luck < 0.9:
                for _ in range(9):
                    if not inside(self.plan.wall, point := self.near(middle, 24)):
                        self.tree(point)
        self.draw(self.plan.wall, "streets", closed=True)

    def district(self, district: District, ground: Ground) -> None:
        self.draw(district.ground, "wards", closed=True)
        reach = area(district.ground) ** 0.5
        for block in divided(district.ground, self.dice, 2300, 5, 0.22):
            open_ground = abs(centre(block) - district.middle) < min(90, 0.42 * reach)
            if open_ground and ground in (Ground.TREES, Ground.GRAVES):
                self.garden(block, ground)
                continue
            for lot in divided(block, self.dice, 150 if ground is Ground.HOVELS else 290, 0.6, 0.04):
                self.building(lot, ground)

    def garden(self, block: Shape, ground: Ground) -> None:
        self.draw(block, "grass", closed=True)
        for point in map(centre, divided(block, self.dice, 190, 0, 0)):
            if ground is Ground.TREES and self.dice.die() > 2:
                self.tree(self.near(point, 3))
            elif ground is Ground.GRAVES and self.dice.die() > 1:
                self.draw([point - 3.5j, point + 3.5j], "graves")
                self.draw([point - 2.2 - 1.2j, point + 2.2 - 1.2j], "graves")

    def building(self, lot: Shape, ground: Ground) -> None:
        """The nearer to the crater or to an old fire, the likelier it is to be a ruin."""
        middle, dice = centre(lot), self.dice
        away = abs(middle - self.impact) - self.blast
        if away < 4 or self.from_river(middle) < RIVER + 5 or dice.random() < 0.05:
            return
        burnt = 1 - min(abs(middle - fire) for fire in self.fires) / 75
        harm = max(0.2, 1.15 - away / 130, burnt) - dice.random()
        size = between(dice, 0.8, 0.98)
        lot = [middle + (corner - middle) * size for corner in lot]
        if harm > 0:
            self.draw(lot, "ashes", closed=True)
            self.rubble(middle, 7, 3)
            outline = stepped([*lot, lot[0]], 4)
            start = dice.die(len(outline) // 3)
            if harm < 0.7:
                self.draw(outline[start : start + max(2, int(len(outline) * (0.75 - harm)))], "ruins")
            return
        roofs = (
            ("thatch", "thatch", "tiles")
            if ground is Ground.HOVELS
            else ("tiles", "tiles", "thatch", "slates")
        )
        self.draw(lot, "shadows", dice.pick(roofs), closed=True)
        if len(lot) == 4:
            sides = edges(lot)
            first = min((0, 1), key=lambda at: abs(sides[at][0] - sides[at][1]))
            self.draw([sum(sides[first]) / 2, sum(sides[first + 2]) / 2], "ridges")

    def crater(self) -> None:
        impact, blast, dice = self.impact, self.blast, self.dice
        self.draw(self.ring(impact, blast * 2.7, 24), "scorch", closed=True)
        for start in self.ring(impact, blast * 0.9, 13):
            crack = [start]
            for _ in range(dice.die(4) + 2):
                crack.append(crack[-1] + rect(blast / 5, phase(start - impact) + between(dice, -0.8, 0.8)))
            self.draw(crack, "cracks")
        self.draw(self.ring(impact, blast, 30, 0.12), "rim", closed=True)
        self.draw(self.ring(impact, blast * 0.74, 22, 0.14), "pit", closed=True)
        for top in self.ring(impact, blast * 0.88, 64):
            self.draw([top, impact + (top - impact) * between(dice, 0.68, 0.86)], "slopes")
        for _ in range(16):
            self.draw(self.ring(self.near(impact, blast * 1.3), 4.5, 4, 0.6), "shards", closed=True)

    def river(self) -> None:
        river = self.plan.river
        self.draw(river, "banks", "shallows", "water")
        for at in range(0, len(river) - 3, 2):
            aside = unit(river[at + 2] - river[at]) * 1j * between(self.dice, -9, 9)
            self.draw([point + aside for point in river[at : at + 2]], "ripples")
        for a, b in self.plan.bridges:
            along, middle = unit(b - a), (a + b) / 2
            # A broken one has lost its middle.
            for start, end in ((-19, 19),) if self.dice.die() > 2 else ((-19, -6), (7, 19)):
                corners = (complex(-6, start), complex(6, start), complex(6, end), complex(-6, end))
                self.draw([middle + along * corner for corner in corners], "bridges", closed=True)

    def walls(self) -> None:
        for number, (a, b) in enumerate(edges(self.plan.wall)):
            line, along = stepped([a, b], 6), unit(b - a)
            gap = line[len(line) // 2] if number % 4 == 0 else self.dice.pick(line[6:-6])
            gate = number % 4 == 0 and self.from_river(gap) > 60
            half = 9 if gate else between(self.dice, 14, 26) if self.dice.die() > 3 else 0
            stretch: Shape = []
            for point in (*line, None):
                if point is not None and abs(point - gap) >= half and self.from_river(point) > RIVER:
                    stretch.append(point)
                    continue
                if len(stretch) > 1:
                    self.draw([stretch[0], stretch[-1]], "wall shadows", "walls", "walks", "merlons")
                stretch = []
            if gate:
                bends = (between(self.dice, -14, 14) for _ in range(5))
                road = [gap + along * complex(bend * far / 2, -55 * far) for far, bend in enumerate(bends)]
                self.draw(road, "road edges", "roads")
                self.tower(gap + along * 15, 9)
                self.tower(gap - along * 15, 9)
            elif half and self.from_river(gap) > RIVER + half:
                self.rubble(gap, half, 45)
            if self.from_river(a) > RIVER + 6:
                self.tower(a, 12)

    def tower(self, point: complex, radius: float) -> None:
        self.draw(self.ring(point, radius, 12), "towers", closed=True)
        self.draw(self.ring(point, radius / 2, 8), "tower tops", closed=True)
