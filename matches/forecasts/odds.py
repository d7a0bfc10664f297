"""Turning a finished pass into the odds that are stored and served."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from matches.forecasts.certainty import certainties
from matches.forecasts.projection import Projection, Run
from matches.forecasts.prospects import Prospect
from matches.forecasts.samples import Sample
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


def state_odds(
    prospect: Prospect, projection: Projection, samples: Mapping[int, Sample], totals: Totals
) -> JsonObject:
    fixtures = {}
    for at, matchup in enumerate(prospect.matchups[:MOST_FIXTURES]):
        if matchup.fixture:
            contest = prospect.contests[matchup.contest]
            fixtures[fixture_key(matchup.fixture)] = {
                "method": "engine" if at in samples else "rating",
                "samples": samples[at].games if at in samples else None,
                "sides": [
                    {
                        "team": team,
                        "win": _chance(win),
                        "draw": _chance(draw, False if contest.needs_winner else None),
                        "loss": _chance(1 - win - draw),
                    }
                    for team, (win, draw) in zip(matchup.sides, projection.chances(at), strict=True)
                ],
            }
    return {
        "reason": prospect.no_title,
        "samples": totals.runs,
        "playoff_places": prospect.playoffs and prospect.playoffs.places,
        "approximations": list(_approximations(prospect, samples)),
        "teams": [] if prospect.no_title else _teams(prospect, totals),
        "fixtures": fixtures,
    }


def _teams(prospect: Prospect, totals: Totals) -> list[JsonObject]:
    certain, runs = certainties(prospect), totals.runs
    rows: list[JsonObject] = [
        {
            "team": team,
            "rank": rank,
            "points": points,
            "expected_points": round(totals.points[team] / runs, 1),
            "title": _chance(totals.titles.get(team, 0) / runs, certain.title.get(team)),
            "playoffs": prospect.playoffs
            and _chance(totals.seeded.get(team, 0) / runs, certain.playoffs.get(team)),
        }
        for team, rank, points, *_ in prospect.runners
    ]
    return sorted(rows, key=lambda row: (-row["title"], -(row["playoffs"] or 0), -row["expected_points"]))


def _approximations(prospect: Prospect, samples: Mapping[int, Sample]) -> Iterator[str]:
    """The keys of those that `serving` has words for."""
    playoffs = prospect.playoffs
    used = [prospect.contests[each.contest] for each in prospect.matchups]
    later = [prospect.contests[at] for at in (playoffs.contests if playoffs else ())]
    later += [prospect.contests[each.contest] for each in prospect.undrawn]
    if any(contest.simulated for contest in used):
        yield "rosters"
    if not all(contest.simulated for contest in (*used, *later)):
        yield "table"
    if any(
        used[at].simulated and at not in samples for at, each in enumerate(prospect.matchups) if each.fixture
    ):
        yield "unsampled"
    if any(contest.simulated for contest in later):
        yield "undrawn"
    if any(each.meetings is None for each in prospect.undrawn):
        yield "swiss"
    if not (prospect.no_title or prospect.standings_are_final) and {"lot", "rating"} & {
        *prospect.method.tiebreakers
    }:
        yield "tiebreakers"
