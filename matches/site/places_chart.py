"""Where everything goes in the chart of places by round. Across is in per cent, and down in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal

from league.models import Team
from matches.site.places import Places

MOST_ROUNDS = 12
# With more teams than this, only the leaders are drawn, and the lower places share a band.
MOST_LINES, LEADERS = 16, 12
PLACE_HEIGHT, BAND_HEIGHT, TOP = 28, 112, 38
# The first and last rounds' columns, and the names, which the template puts there too.
LEFT, RIGHT, NAMES = 9, 57, 61
# Eight colours, each plain and dashed.
COLOURS = 8


@dataclass(frozen=True)
class Line:
    """`path` joins its places, and `dots` marks them. `story` says the same in words."""

    team: Team
    path: str
    dots: str
    y: int
    story: str
    style: str
    followed: bool


@dataclass(frozen=True)
class Chart:
    """`columns` are (round, x), and `levels` (place, y). The squeezed places begin at the y of `band`."""

    lines: list[Line]
    columns: list[tuple[int, str]]
    levels: list[tuple[int, int]]
    height: int
    band: int | None
    teams: list[Team]
    skips_rounds: bool


def spread(rounds: Sequence[int], most: int) -> list[int]:
    """At even steps back from the last, and always the first."""
    step = max(1, -(-(len(rounds) - 1) // (most - 1)))
    return sorted({*rounds[:1], *rounds[::-step]})


def chart_of(places: Places, follow: str = "") -> Chart | None:
    """None until there is a line to draw. `follow` is the slug of a team to pick out."""
    rounds = spread(places.rounds, MOST_ROUNDS)
    tables = [places.after(round) for round in rounds]
    placed = [slug for slug, place in tables[-1].items() if place.rank] if len(rounds) > 1 else []
    if len(placed) < 2:
        return None
    count = len(placed)
    full = count if count <= MOST_LINES else LEADERS
    band = TOP + full * PLACE_HEIGHT

    def height_of(rank: int) -> int:
        if rank <= full:
            return TOP + (rank - 1) * PLACE_HEIGHT
        return band + round((rank - full - 1) / (count - full - 1) * BAND_HEIGHT)

    across = [
        f"{LEFT + (RIGHT - LEFT) * (number - rounds[0]) / (rounds[-1] - rounds[0]):.1f}" for number in rounds
    ]
    shown = {slug: at for at, slug in enumerate(placed, 1) if at <= full or slug == follow}
    # By slug, so that a team keeps its colour as it moves.
    styles = {
        slug: f"c{at % COLOURS} dashed" if at // COLOURS % 2 else f"c{at % COLOURS}"
        for at, slug in enumerate(sorted(shown))
    }
    lines = []
    for slug, position in shown.items():
        ranks = [
            (n, x, rank) for n, x, t in zip(rounds, across, tables, strict=True) if (rank := t[slug].rank)
        ]
        points = [f"{x} {height_of(rank)}" for _, x, rank in ranks]
        lines.append(
            Line(
                team=places.teams[slug],
                # Teams that share a place part at the end, each to its own name.
                path=f"M{'L'.join(points)}L{NAMES - 1} {height_of(position)}",
                dots="".join(f"M{point}h0" for point in points),
                y=height_of(position),
                story=", ".join(f"{ordinal(rank)} after round {number}" for number, _, rank in ranks),
                style=styles[slug],
                followed=slug == follow,
            )
        )
    marked = [*range(1, full + 1), *([full + 1, (full + 1 + count) // 2, count] if full < count else [])]
    labelled = spread(rounds, MOST_ROUNDS if rounds[-1] < 10 else 7)
    if len(labelled) > 2 and 2 * (labelled[1] - labelled[0]) <= labelled[2] - labelled[1]:
        del labelled[0]
    return Chart(
        lines=lines,
        columns=[(number, x) for number, x in zip(rounds, across, strict=True) if number in labelled],
        levels=[(rank, height_of(rank)) for rank in marked],
        height=height_of(count) + PLACE_HEIGHT // 2,
        band=band - PLACE_HEIGHT // 2 if full < count else None,
        teams=sorted((places.teams[slug] for slug in placed), key=lambda team: team.name.casefold()),
        skips_rounds=len(rounds) < len(places.rounds),
    )
