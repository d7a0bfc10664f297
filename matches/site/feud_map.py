"""Laying out the map of feuds: a ring for a few teams, and for more a ladder of names joined by arcs.

The teams are HTML on top of the drawing, so their names keep their size on a phone. Places across are
in hundredths of the width; places down are in the same unit for a ring, and in pixels for a ladder.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import cos, dist, pi, sin

from league.models import Feud, Team
from rules.engine.commentary import counted

MOST_IN_RING, MOST_LINES_IN_RING = 9, 16
# More than these cannot be followed by eye on a phone.
MOST_LINES = 24
FEUDS_A_PAGE = 10
RING_HEIGHT, ROW_HEIGHT, RUNG = 108, 38, 34
# Where a ladder's names end and its arcs begin.
RAIL = 56

Spot = tuple[float, float]


@dataclass(frozen=True)
class Node:
    """`x` and `y` are in hundredths of the map's width and height."""

    team: Team
    x: float
    y: float
    open_feuds: int
    # In the upper half of a ring, where its name goes above it.
    high: bool


@dataclass(frozen=True)
class Line:
    """Only a ring has a `badge`, which is placed as a node is. `page` is where the feud is in the list."""

    feud: Feud
    path: str
    badge: Spot | None = None
    last_killing: str = ""
    page: int = 1

    @property
    def width(self) -> int:
        return min(self.feud.dead + 1, 4)

    @property
    def why(self) -> str:
        state, earlier = "At feud" if self.feud.is_open else "At peace", self.feud.dead - 1
        before = f", after {counted(earlier, 'earlier killing')}" if earlier else ""
        return f"{state}: {self.last_killing}{before}."


@dataclass(frozen=True)
class FeudMap:
    ring: bool
    height: int
    nodes: list[Node]
    lines: list[Line]


def enemies_of(feuds: Sequence[Feud]) -> dict[Team, dict[Team, Feud]]:
    """Each team's enemies, in the order of the feuds. The teams are in the order of their names."""
    enemies: dict[Team, dict[Team, Feud]] = defaultdict(dict)
    for feud in feuds:
        enemies[feud.first][feud.second] = enemies[feud.second][feud.first] = feud
    return dict(sorted(enemies.items(), key=lambda each: (each[0].name.casefold(), each[0].slug)))


def map_of(feuds: Sequence[Feud], hub: Team | None, last_killings: Mapping[int, str]) -> FeudMap | None:
    """Of as many as can be made out, from the first. If all are one team's, that is the `hub`."""
    # The first are drawn last, and so on top.
    drawn = list(reversed(feuds[:MOST_LINES]))
    if not drawn:
        return None
    teams = _in_order(enemies_of(drawn), hub)
    if ring := len(teams) <= MOST_IN_RING and len(drawn) <= MOST_LINES_IN_RING:
        height = ROW_HEIGHT if len(teams) <= (3 if hub else 2) else RING_HEIGHT
        spots = _ring(teams, hub) if height == RING_HEIGHT else _row(teams)
        lines = _chords(drawn, spots, height)
    else:
        height = RUNG * len(teams)
        spots = {team: (RAIL, RUNG * (at + 0.5)) for at, team in enumerate(teams)}
        lines = _arcs(drawn, spots)
    pages = {feud: at // FEUDS_A_PAGE + 1 for at, feud in enumerate(reversed(drawn))}
    lines = [
        replace(each, last_killing=last_killings.get(each.feud.pk, ""), page=pages[each.feud])
        for each in lines
    ]
    open_feuds = Counter(team for feud in feuds if feud.is_open for team in feud.teams)
    nodes = [
        Node(
            team,
            x,
            round(100 * y / height, 2),
            open_feuds[team],
            ring and height != ROW_HEIGHT and y < height / 2,
        )
        for team, (x, y) in spots.items()
    ]
    return FeudMap(ring, height, nodes, lines)


def _in_order(enemies: dict[Team, dict[Team, Feud]], hub: Team | None) -> list[Team]:
    """Enemies near each other, so that lines are short: each web of feuds is walked from its edge."""

    def loneliest(team: Team) -> tuple[bool, int, str]:
        return team != hub, len(enemies[team]), team.slug

    webs: list[list[Team]] = []
    seen: set[Team] = set()
    for start in sorted(enemies, key=loneliest):
        if start not in seen:
            web = [start]
            seen.add(start)
            for team in web:
                web += sorted(set(enemies[team]) - seen, key=loneliest)
                seen.update(enemies[team])
            webs.append(web)
    return [team for web in sorted(webs, key=len, reverse=True) for team in web]


def _row(teams: list[Team]) -> dict[Team, Spot]:
    """Two teams, or the first between two others."""
    across = (18, 82) if len(teams) == 2 else (50, 14, 86)
    return {team: (x, ROW_HEIGHT * 0.4) for team, x in zip(teams, across, strict=True)}


def _ring(teams: list[Team], hub: Team | None) -> dict[Team, Spot]:
    spots: dict[Team, Spot] = {hub: (50, RING_HEIGHT / 2)} if hub else {}
    around = [team for team in teams if team != hub]
    for at, team in enumerate(around):
        angle = 2 * pi * at / len(around)
        spots[team] = round(50 + 37 * sin(angle), 2), round(RING_HEIGHT / 2 - 35 * cos(angle), 2)
    return spots


def _chords(feuds: Sequence[Feud], spots: dict[Team, Spot], height: int) -> list[Line]:
    lines, taken, middle = [], list(spots.values()), (50, height / 2)
    for feud in feuds:
        start, end = spots[feud.first], spots[feud.second]
        straight = height == ROW_HEIGHT or middle in (start, end)
        bend = _between(_between(start, end, 0.5), middle, 0 if straight else 0.45)
        along = [
            _between(_between(start, bend, part), _between(bend, end, part), part)
            for part in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)
        ]
        # As near the middle of its line as leaves it clear of the shields and the other badges.
        badge = max(along, key=lambda spot: min(9, *(dist(spot, other) for other in taken)))
        taken.append(badge)
        path = "M{} {}Q{} {} {} {}".format(*start, *bend, *end)
        lines.append(Line(feud, path, (badge[0], round(100 * badge[1] / height, 2))))
    return lines


def _between(start: Spot, end: Spot, part: float) -> Spot:
    return round(start[0] + (end[0] - start[0]) * part, 2), round(start[1] + (end[1] - start[1]) * part, 2)


def _arcs(feuds: Sequence[Feud], spots: dict[Team, Spot]) -> list[Line]:
    """The farther apart two teams are, the farther out their arc swings."""
    ends = [sorted(spots[team][1] for team in feud.teams) for feud in feuds]
    longest = max(4 * RUNG, *(bottom - top for top, bottom in ends))
    lines = []
    for feud, (top, bottom) in zip(feuds, ends, strict=True):
        reach = round((98 - RAIL) * ((bottom - top) / longest) ** 0.75, 2)
        lines.append(Line(feud, f"M{RAIL} {top}A{reach} {(bottom - top) / 2} 0 0 1 {RAIL} {bottom}"))
    return lines
