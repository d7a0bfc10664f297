"""Turning the samples and the runs of a season into the odds that are stored and served."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from matches.forecasts.certainty import certainties
from matches.forecasts.projection import Projection, Run
from matches.forecasts.snapshot import Snapshot
from rules.engine.plain import JsonObject

MOST_FIXTURES = 1_000
# Only what is certain is given as 0 or 1.
RAREST = 0.0001


@dataclass
class Totals:
    """Sums over the runs so far, by slug."""

    runs: int = 0
    titles: dict[str, float] = field(default_factory=dict)
    seeded: dict[str, int] = field(default_factory=dict)
    points: dict[str, int] = field(default_factory=dict)

    def add(self, run: Run) -> None:
        self.runs += 1
        for team in run.champions:
            self.titles[team] = self.titles.get(team, 0) + 1 / len(run.champions)
        for team in run.seeded:
            self.seeded[team] = self.seeded.get(team, 0) + 1
        for team, points in run.points.items():
            self.points[team] = self.points.get(team, 0) + points


def fixture_key(fixture_id: int) -> str:
    """Not a bare number, which a query on JSON would take for an index."""
    return f"f{fixture_id}"


def _chance(share: float, certain: bool | None = None) -> float:
    return round(min(max(share, RAREST), 1 - RAREST), 4) if certain is None else float(certain)


def state_odds(projection: Projection, totals: Totals) -> JsonObject:
    snapshot, fixtures = projection.snapshot, {}
    for fixture in snapshot.coming[:MOST_FIXTURES]:
        sample = projection.samples.get(fixture.id)
        fixtures[fixture_key(fixture.id)] = {
            "method": "engine" if sample else "rating",
            "samples": sample.games if sample else None,
            "sides": [
                {
                    "team": team,
                    "win": _chance(win),
                    "draw": 0.0 if fixture.needs_winner else _chance(draw),
                    "loss": _chance(1 - win - draw),
                }
                for team, (win, draw) in zip(fixture.sides, projection.chances(fixture), strict=True)
            ],
        }
    return {
        "reason": snapshot.no_title,
        "samples": 0 if snapshot.no_title else totals.runs,
        "playoff_places": snapshot.playoffs and snapshot.playoffs.places,
        "approximations": list(_approximations(projection)),
        "teams": [] if snapshot.no_title else _teams(snapshot, totals),
        "fixtures": fixtures,
    }


def _teams(snapshot: Snapshot, totals: Totals) -> list[JsonObject]:
    certain, runs = certainties(snapshot), totals.runs
    rows: list[JsonObject] = [
        {
            "team": team,
            "rank": rank,
            "points": points,
            "expected_points": round(totals.points[team] / runs, 1),
            "title": _chance(totals.titles.get(team, 0) / runs, certain.title.get(team)),
            "playoffs": snapshot.playoffs
            and _chance(totals.seeded.get(team, 0) / runs, certain.playoffs.get(team)),
        }
        for team, rank, points, *_ in snapshot.teams
    ]
    return sorted(rows, key=lambda row: (-row["title"], -(row["playoffs"] or 0), -row["expected_points"]))


def _approximations(projection: Projection) -> Iterator[str]:
    """The keys of those that `serving` has words for."""
    snapshot = projection.snapshot
    if projection.samples:
        yield "rosters"
    if not all(fixture.simulated for fixture in snapshot.coming):
        yield "table"
    if any(fixture.simulated and fixture.id not in projection.samples for fixture in snapshot.coming):
        yield "unsampled"
    if snapshot.undrawn or (snapshot.playoffs and snapshot.playoffs.games):
        yield "undrawn"
    if any(each.meetings is None for each in snapshot.undrawn):
        yield "swiss"
    undecided = not (snapshot.no_title or snapshot.standings_are_final)
    if undecided and {"lot", "rating"}.intersection(snapshot.method.tiebreakers):
        yield "tiebreakers"
